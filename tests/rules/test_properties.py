import pickle
import subprocess
import sys
from collections import Counter
from dataclasses import FrozenInstanceError, fields, replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from elements_game import DealError, Deck, ElementsError, IllegalMoveError, Match, Move, Round
from elements_game.locales import LANGUAGES

seeds, targets = st.integers(), st.integers(1, 4)


@given(seeds, targets)
def test_cards_are_conserved(random_match, seed, target):
    for match, _ in random_match(seed, target).history():
        round_, table = match.round, match.round.table
        sixes = (6,) * (table.discards(0) + table.discards(1))
        present = round_.hand(0) + round_.hand(1) + table.pile + sum(table.drawn, ()) + sixes
        assert Counter(present) == Counter(round_.dealt[0] + round_.dealt[1])


@given(seeds, st.booleans())
def test_every_round_ends_even_if_both_put_it_off(seed, single):
    rng = Random(seed)
    round_ = Round.deal(rng, single=single)
    for _ in range(25):
        if moves := round_.legal_moves():
            round_ = round_.play(rng.choice([move for move in moves if move < Move.KNOCK] or moves))
    assert round_.outcome is not None


@given(seeds, st.integers(1, 16), st.sampled_from([0, 1]))
def test_changing_only_hidden_cards_changes_no_view(random_match, seed, length, seat):
    match = random_match(seed, length=length)
    view, other = match.view(seat), 1 - seat
    for hidden in view.opponent_hands():
        hands = {seat: view.dealt, other: hidden + view.table.shed[other]}
        twin = Round.from_hands(hands[0], hands[1], match.round.starter)
        for move in view.moves:
            twin = twin.play(move)
        seen = replace(match, rounds=(*match.rounds[:-1], twin)).view(seat)
        assert seen == view
        assert repr(seen) == repr(view)


@given(seeds, targets)
def test_exactly_the_illegal_moves_are_refused_with_a_reason(random_match, seed, target):
    for match, _ in random_match(seed, target, length=20).history():
        assert match.view(match.turn).legal_moves() == match.legal_moves()
        for move in set(Move) - set(match.legal_moves()):
            with pytest.raises(IllegalMoveError) as caught:
                match.play(move)
            assert len({caught.value.text(language) for language in LANGUAGES}) == len(LANGUAGES)


def test_values_are_immutable_hashable_and_picklable(random_match):
    match = random_match(1)
    round_ = match.round
    for value in (match, round_, match.view(0), round_.table, round_.outcome, match.deck):
        assert {value} == {pickle.loads(pickle.dumps(value))}
        for name in (fields(value)[0].name, "turn"):
            with pytest.raises(FrozenInstanceError):
                setattr(value, name, None)
            with pytest.raises(FrozenInstanceError):
                delattr(value, name)
    assert hash(Match(6, list(match.rounds))) == hash(match)


def test_an_error_survives_pickling():
    error = IllegalMoveError("error.over_limit", total=21, limit=19)
    assert str(pickle.loads(pickle.dumps(error))) == "Your total 21 is over the limit 19"


def test_the_same_seed_deals_the_same(random_match):
    assert random_match(5) == random_match(5) != random_match(6)


def test_the_shuffle_is_fair():
    deck, rng, tries = Deck([1, 2, 6, 6], 1), Random(0), 6000
    seen, ways = Counter(deck.deal(rng) for _ in range(tries)), deck.deals()
    for deal, count in ways.items():
        assert seen[deal] / tries == pytest.approx(count / sum(ways.values()), abs=0.02)


def test_a_small_deck_plays_by_the_same_rules():
    round_ = Round.from_hands([1, 6], [2, 3], deck=Deck([1, 2, 3, 4, 6, 6], 2))
    assert round_.view(0).unseen == (2, 3, 4, 6)
    assert round_.play("6").play("K").outcome.totals == (1, 5)


@pytest.mark.parametrize("hand_size", [0, 3, 1.5, True])
def test_a_deck_must_deal_two_hands(hand_size):
    with pytest.raises(DealError):
        Deck([1, 2, 3, 4], hand_size)


@pytest.mark.parametrize("target", [0, 31, 2.0, "6", True, None])
def test_the_target_is_1_to_30(target):
    with pytest.raises(ElementsError, match="from 1 to 30"):
        Match(target)


@pytest.mark.parametrize("seat", [-1, 2, "a"])
def test_a_seat_is_0_or_1(seat):
    match = Match().deal(Random(0))
    for call in (match.view, match.resign, match.round.view, match.round.hand, match.round.total):
        with pytest.raises(ElementsError, match="A seat is 0 or 1"):
            call(seat)


def test_a_match_refuses_steps_out_of_order(random_match):
    rng, over = Random(0), random_match(0)
    steps = [
        (lambda: Match().play("F"), "No round has been dealt"),
        (lambda: Match().deal(rng).deal(rng), "not finished"),
        (lambda: over.deal(rng), "match is over"),
        (lambda: over.resign(0), "match is over"),
        (lambda: Match().deal(rng).resign(0).play("F"), "match is over"),
    ]
    for step, reason in steps:
        with pytest.raises(IllegalMoveError, match=reason):
            step()


def test_the_library_and_the_first_bots_load_only_the_standard_library():
    code = (
        "import sys; before = set(sys.modules); import elements_game.bots;"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before}"
        " - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"elements_game"]
