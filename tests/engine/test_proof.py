import json
from pathlib import Path
from random import Random

import pytest

from elements_game import Deck, ElementsError, Move, Round, View
from elements_game.engine import forced_wins


def wins_within(view, move, length):
    """The same proof, by the readable rules and against one hand after another."""
    seat, table = view.seat, view.table
    rounds = []
    for held in view.opponent_hands():
        hands = [view.dealt, held + table.shed[seat.other]]
        round_ = Round.from_hands(*hands[:: 1 - 2 * seat], table.starter, deck=table.deck)
        for made in (*view.moves, move):
            round_ = round_.play(made)
        rounds.append(round_)
    if move is Move.KNOCK:
        return all(round_.outcome.winner == seat for round_ in rounds)
    replies = {r.play(reply).view(seat) for r in rounds for reply in r.legal_moves()}
    return all(
        reply.outcome.winner == seat
        if reply.outcome
        else length > 1
        and any(wins_within(reply, m, length - 1) for m in reply.legal_moves() if m != Move.FOLD)
        for reply in replies
    )


def test_proofs_agree_with_the_readable_rules():
    rng, deck, proved = Random(4), Deck([1, 2, 3, 4, 5, 6, 6], 3), 0
    for _ in range(60):
        round_ = Round.deal(rng, deck=deck)
        for _ in range(rng.randint(2, 5)):
            round_ = round_.play(rng.choice([m for m in round_.legal_moves() if m < Move.KNOCK]))
        view = round_.view(round_.turn)
        expected = {}
        for move in view.legal_moves()[:-1]:
            if length := next((n for n in (1, 2, 3) if wins_within(view, move, n)), None):
                expected[move] = length
        assert forced_wins(view, within=3) == expected
        proved += bool(expected)
    assert proved > 10


def test_every_reference_position_has_exactly_its_winning_moves():
    for line in Path(__file__).with_name("forced_wins.jsonl").read_text().splitlines():
        case = json.loads(line)
        wins = forced_wins(View.from_moves(case["hand"], case["moves"], target=1))
        assert ([str(move) for move in wins], min(wins.values())) == (
            case["wins"],
            case["own_moves"],
        )


def test_a_win_in_three_is_not_found_within_two():
    view = View.from_moves([1, 2, 3, 4, 6, 6], "P2 X P6 D P3 D")
    assert list(forced_wins(view)) == [Move.P4, Move.P6, Move.DISCARD]
    assert forced_wins(view, within=2) == {}


def test_the_waiting_seat_has_no_winning_move():
    assert forced_wins(View.from_moves([1, 2, 3, 4, 6, 6], "P2", starter=0)) == {}


def test_a_deck_beyond_the_standard_size_is_refused():
    with pytest.raises(ElementsError, match="at most 16"):
        forced_wins(View.from_moves([6] * 12, deck=Deck([6] * 24, 12)))
