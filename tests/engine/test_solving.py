import json
from collections import defaultdict

import pytest

from elements_game import STANDARD_DECK, Deck, ElementsError, Round, View
from elements_game.engine import Solver
from elements_game.engine.solver.small_decks import exploitability_of, tree_size

TINY = Deck([1, 2, 3, 6, 6], 2)


def even(view):
    return dict.fromkeys(view.legal_moves(), 1 / len(view.legal_moves()))


def best_response(rounds, seat, policy):
    """The most that the seat wins from weighted rounds that it cannot tell apart."""
    groups = defaultdict(dict)
    first = next(iter(rounds))
    if outcome := first.outcome:
        return sum(rounds.values()) * outcome.points * (1 if outcome.winner == seat else -1)
    for round_, weight in rounds.items():
        mine = round_.turn == seat
        chances = even(round_.view(seat)) if mine else policy(round_.view(round_.turn))
        for move, chance in chances.items():
            after = round_.play(move)
            groups[move, after.view(seat)][after] = weight * (1 if mine else chance)
    by_move = defaultdict(float)
    for (move, _), group in groups.items():
        by_move[move] += best_response(group, seat, policy)
    return max(by_move.values()) if first.turn == seat else sum(by_move.values())


def readable_exploitability(deck, policy):
    deals, gain = deck.deals(), 0.0
    for seat in (0, 1):
        for hand in deck.hands():
            rounds = {
                Round.from_hands(*d, deck=deck): n for d, n in deals.items() if d[seat] == hand
            }
            gain += best_response(rounds, seat, policy)
    return gain / sum(deals.values()) / 2


@pytest.mark.parametrize(
    ("deck", "information_sets", "value"),
    [
        (Deck([1, 2, 3, 4, 6, 6], 2), 10_141, -0.270370),
        (Deck([1, 1, 2, 3, 3, 6, 6], 3), 357_160, -0.0625),
    ],
)
def test_small_decks_reach_their_known_values(deck, information_sets, value):
    solver = Solver(deck)
    solver.iterate(100)
    assert solver.information_sets == information_sets
    assert solver.exploitability() < 0.001
    assert solver.value() == pytest.approx(value, abs=0.001)


def test_the_best_response_is_exact():
    solver = Solver(TINY)
    solver.iterate(3)
    expected = readable_exploitability(TINY, solver.policy)
    assert expected > 0.05
    assert solver.exploitability() == pytest.approx(expected, abs=1e-6)
    assert exploitability_of(TINY, even) == pytest.approx(readable_exploitability(TINY, even))


def test_a_range_of_one_hand_gives_finite_figures():
    deck = Deck([6, 6, 6, 6], 2)
    solver = Solver(deck)
    solver.iterate(50)
    assert solver.exploitability() < 0.001
    assert sum(solver.policy(View.from_moves([6, 6], deck=deck)).values()) == pytest.approx(1)


def test_a_view_of_another_game_has_no_policy():
    with pytest.raises(ElementsError, match="its own deck"):
        Solver(TINY).policy(View.from_moves([1, 2, 3, 6, 6, 6]))


@pytest.mark.parametrize("deck", [STANDARD_DECK, Deck([6] * 60, 30), Deck([*range(1, 7)] * 30, 10)])
def test_a_large_deck_is_refused_by_counting(deck):
    with pytest.raises(ElementsError, match="too large"):
        tree_size(deck)


def test_the_command_prints_value_and_exploitability(elements):
    status, out, _ = elements("solve", "--deck", "123466", "--hand-size", 2, "--json")
    figures = json.loads(out)
    assert status == 0
    assert figures["value"] == pytest.approx(-0.270370, abs=0.001)
    assert 0 <= figures["exploitability"] < 0.001
    assert "-0.270" in elements("solve", "--lang", "de").out


@pytest.mark.parametrize("arguments", [("--deck", "127"), ("--hand-size", 4), ("--hand-size", 0)])
def test_the_command_refuses_a_deck_that_cannot_be_dealt(elements, arguments):
    status, out, err = elements("solve", *arguments)
    assert (status, out, err.count("\n")) == (1, "", 1)
