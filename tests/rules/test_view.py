from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from elements_game import ElementsError, Move, Round, View

HAND = [2, 4, 5, 5, 6, 6]


def test_the_unseen_cards_leave_out_all_that_was_shown():
    view = View.from_moves(HAND, "6 D X")
    assert view.unseen == (1, 1, 2, 3, 3, 4, 6, 6)


@given(st.integers(), st.integers(1, 20), st.sampled_from([0, 1]))
def test_the_chances_of_totals_match_a_count_of_every_pick(random_match, seed, length, seat):
    match = random_match(seed, length=length)
    view, other = match.view(seat), 1 - seat
    true_total = match.round.total(other)
    if view.outcome and view.outcome.hands:
        assert view.opponent_totals() == {true_total: 1}
        return
    drawn = sum(view.table.drawn[other])
    picks = combinations(view.unseen, len(match.round.hand(other)))
    counts = Counter(sum(pick) + drawn for pick in picks)
    assert view.opponent_totals() == {n: Fraction(counts[n], counts.total()) for n in counts}
    assert true_total in counts


def test_a_view_from_moves_equals_that_of_the_round():
    round_ = Round.from_hands(HAND, [1, 2, 3, 6, 6, 6], starter=1).play("6").play("X").play("1")
    assert View.from_moves(HAND, "6 X 1") == round_.view(0)


def test_the_waiting_seat_has_no_legal_move():
    view = View.from_moves(HAND, starter=1)
    assert view.legal_moves() == ()
    assert str(view.why_illegal(Move.FOLD)) == "It is not your turn"


@pytest.mark.parametrize(
    ("moves", "options", "reason"),
    [
        ("5", {}, "cannot have another 5"),
        ("1 6 1 6 1", {}, "cannot have another 1"),
        ("1 2 1 4 2 5 3 5 3 6 4 6 6", {}, "no card left"),
        ("1 6", {}, "no 1 in your hand"),
        ("D", {}, "no card on the pile"),
        ("6 6 K", {}, "needs both hands"),
        ("F 6", {}, "round is over"),
        ("F", {"target": 1}, "single round"),
        ("", {"target": 31}, "from 1 to 30, not 31"),
        ("", {"target": 6, "score": (6, 0)}, "from 0 to 5"),
        ("", {"score": (-1, 0)}, "A score is"),
    ],
)
def test_moves_that_no_deal_fits_are_refused(moves, options, reason):
    with pytest.raises(ElementsError, match=reason):
        View.from_moves(HAND, moves, **options)
