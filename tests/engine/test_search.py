import math
from random import Random

import numpy as np
import pytest

from elements_game import Deck, ElementsError, Move, Round, View
from elements_game.engine.game.position import pack
from elements_game.engine.game.stakes import FOR_POINTS, Stakes, prospects, work_back
from elements_game.engine.nets.weights import shipped
from elements_game.engine.search.judge import Judge
from elements_game.engine.search.planner import Planner
from elements_game.engine.solver.small_decks import exploitability_of

QUICK = 0.03


def wild_views(seed, count):
    """Positions of random card moves, which the search would not expect."""
    rng = Random(seed)
    for _ in range(count):
        round_ = Round.deal(rng)
        for _ in range(rng.randint(0, 24)):
            if moves := [move for move in round_.legal_moves() if move < Move.KNOCK]:
                round_ = round_.play(rng.choice(moves))
        target = rng.choice([1, 2, 6, 30])
        score = rng.randrange(target), rng.randrange(target)
        yield View.from_moves(round_.dealt[round_.turn], round_.moves, score=score, target=target)


def test_solving_again_at_each_move_is_hard_to_exploit():
    deck = Deck([1, 3, 3, 6, 6], 2)
    planner = Planner(deck, None)

    def policy(view):
        hand = planner.deals.number(pack(view.dealt))
        return dict(enumerate(planner.plan(view.moves, FOR_POINTS).policy[hand]))

    assert exploitability_of(deck, policy) < 0.02


def test_any_history_gets_finite_advice_on_legal_moves():
    judge = Judge(QUICK)
    for view in wild_views(0, 40):
        judgement = judge.judge(view)
        assert tuple(judgement.chances) == view.legal_moves()
        assert set(judgement.policy) <= set(view.legal_moves())
        assert sum(judgement.policy.values()) == pytest.approx(1)
        assert all(-1e-9 <= chance <= 1 + 1e-9 for chance in judgement.chances.values())
        assert all(map(math.isfinite, judgement.noise.values()))
        assert set(judgement.opponent_hands) == set(view.opponent_hands())
        assert sum(judgement.opponent_hands.values()) == pytest.approx(1)


def test_a_judgement_does_not_depend_on_what_was_asked_before():
    views, seasoned = list(wild_views(1, 6)), Judge(QUICK)
    for view in views:
        for ply in range(len(view.moves) % 2, len(view.moves), 2):
            seasoned.judge(View.from_moves(view.dealt, view.moves[:ply], target=6))
    assert [seasoned.judge(view) for view in views] == [Judge(QUICK).judge(view) for view in views]


def test_a_small_endgame_is_followed_to_its_end():
    view = View.from_moves([1, 2, 3, 6, 6, 6], "X X X X P1 D P2 D P3 P5 D P4 X P4")
    assert Judge().judge(view).complete
    assert not Judge(QUICK).judge(View.from_moves([1, 2, 3, 6, 6, 6])).complete


def test_a_knock_is_valued_by_the_beliefs():
    view = View.from_moves([1, 2, 3, 6, 6, 6], "P6 P5 P6 P2")
    judgement = Judge(QUICK).judge(view)
    hands = judgement.opponent_hands
    beaten = sum(hands[hand] for hand in hands if view.total <= sum(hand) <= view.limit)
    assert judgement.points[Move.KNOCK] == pytest.approx(2 - 4 * beaten, abs=1e-3)
    assert judgement.points[Move.FOLD] == -1


def test_a_low_hand_is_a_lucky_deal():
    judge = Judge(QUICK)
    for starter in (0, 1):
        low = judge.deal_chances(View.from_moves([1, 1, 2, 2, 3, 3], starter=starter, target=6))
        high = judge.deal_chances(View.from_moves([3, 3, 4, 4, 5, 5], starter=starter, target=6))
        assert low[0] == high[0] == pytest.approx(0.5, abs=0.1)
        assert low[1] > max(low[0], high[1])


def test_a_clock_gives_a_legal_move():
    view = View.from_moves([1, 2, 3, 6, 6, 6], "P5 P6 X")
    assert set(Judge(think_ms=1).judge(view).policy) <= set(view.legal_moves())


def test_only_the_mover_of_the_standard_deck_is_judged():
    with pytest.raises(ElementsError, match="not your turn"):
        Judge(QUICK).judge(View.from_moves([1, 2, 3, 6, 6, 6], "P6", starter=0))
    with pytest.raises(ElementsError, match="standard deck"):
        Judge(QUICK).judge(View.from_moves([1, 2], deck=Deck([1, 2, 3, 4], 2)))


def test_winning_chances_are_worked_back_from_the_end():
    chances = work_back(lambda _: [0.25] * 4, 3)
    assert chances[1, 1] == chances[3, 3] == 0.5
    assert chances[1, 2] == 0.625
    assert prospects(chances, 1, 2) == (1, 1, 0.5, 0)
    assert prospects(chances, 1, 2).stakes == Stakes(1, 0)
    assert prospects(chances, 1, 1).stakes == Stakes(1, -1)


def test_the_shipped_table_favours_whoever_needs_less():
    chances = shipped().chances[1:, 1:]
    assert chances.shape == (30, 30)
    assert (np.diff(chances, axis=0) < 0).all()
    assert (np.diff(chances, axis=1) > 0).all()
