import math
from dataclasses import replace
from itertools import count
from random import Random

import numpy as np
import pytest

from elements_game import STANDARD_DECK, Deck, ElementsError, Move, Round, View
from elements_game.bots import make_bot
from elements_game.engine.game.position import pack, position_after
from elements_game.engine.game.stakes import FOR_POINTS, Stakes, prospects, work_back
from elements_game.engine.game.tree import all_deals
from elements_game.engine.nets.weights import shipped
from elements_game.engine.search import resolving, search
from elements_game.engine.search.fallible import fallible_policy
from elements_game.engine.search.judge import Judge
from elements_game.engine.search.resolving import Resolver
from elements_game.engine.search.settings import SAGE
from elements_game.engine.solver.small_decks import exploitability_of
from elements_game.rules.moves import parse_moves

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


@pytest.mark.slow
def test_solving_again_at_each_move_is_hard_to_exploit():
    deck = Deck([1, 3, 3, 6, 6], 2)
    solver = Resolver(
        deck, None, SAGE._replace(modelled_share=0.0, fallible_share=0.0, most_spare=3)
    )

    def policy(view):
        hand = solver.deals.number(pack(view.dealt))
        return dict(enumerate(solver.resolve(view.moves, FOR_POINTS).policy[hand]))

    assert exploitability_of(deck, policy) < 0.02


@pytest.mark.slow
def test_any_history_gets_finite_advice_on_legal_moves():
    judge, master = Judge(QUICK), make_bot("master", effort=QUICK)
    for view in wild_views(0, 24):
        judgement = judge.judge(view)
        assert tuple(judgement.chances) == view.legal_moves()
        assert judgement.policy == judge.policy(view)
        for policy in judgement.policy, master.policy(view):
            assert set(policy) <= set(view.legal_moves())
            assert sum(policy.values()) == pytest.approx(1)
        assert all(-1e-9 <= chance <= 1 + 1e-9 for chance in judgement.chances.values())
        assert all(map(math.isfinite, judgement.noise.values()))
        assert set(judgement.opponent_hands) == set(view.opponent_hands())
        assert sum(judgement.opponent_hands.values()) == pytest.approx(1)


def test_a_judgement_does_not_depend_on_what_was_asked_before():
    views, seasoned = list(wild_views(1, 6)), Judge(effort=QUICK)
    for view in views:
        for ply in range(len(view.moves) % 2, len(view.moves), 2):
            seasoned.judge(View.from_moves(view.dealt, view.moves[:ply], target=6))
    assert [seasoned.judge(view) for view in views] == [
        Judge(effort=QUICK).judge(view) for view in views
    ]


def test_a_small_endgame_is_followed_to_its_end():
    view = View.from_moves([1, 2, 3, 6, 6, 6], "X X X X P1 D P2 D P3 P5 D P4 X P4")
    assert Judge().judge(view).complete
    assert not Judge(effort=QUICK).judge(View.from_moves([1, 2, 3, 6, 6, 6])).complete


def test_a_knock_is_valued_by_the_beliefs():
    view = View.from_moves([1, 2, 3, 6, 6, 6], "P6 P5 P6 P2")
    judgement = Judge(effort=QUICK).judge(view)
    hands = judgement.opponent_hands
    beaten = sum(hands[hand] for hand in hands if view.total <= sum(hand) <= view.limit)
    assert judgement.points[Move.KNOCK] == pytest.approx(2 - 4 * beaten, abs=1e-3)
    assert judgement.points[Move.FOLD] == -1


def test_a_low_hand_is_a_lucky_deal():
    judge = Judge(effort=QUICK)
    for starter in (0, 1):
        low = judge.deal_chances(View.from_moves([1, 1, 2, 2, 3, 3], starter=starter, target=6))
        high = judge.deal_chances(View.from_moves([3, 3, 4, 4, 5, 5], starter=starter, target=6))
        assert low[0] == high[0] == pytest.approx(0.5, abs=0.1)
        assert low[1] > max(low[0], high[1])


@pytest.mark.parametrize(("score", "target"), [((0, 0), 6), ((4, 1), 6), ((0, 0), 1), ((3, 9), 30)])
def test_both_chances_before_a_deal_add_up_to_one(score, target):
    judge, round_ = Judge(effort=QUICK), Round.deal(Random(0))
    views = [replace(round_.view(seat), score=score, target=target) for seat in (0, 1)]
    assert sum(judge.deal_chances(view)[0] for view in views) == pytest.approx(1)


def test_a_clock_ends_the_search(monkeypatch):
    def readings_taken(think_ms):
        # Each look at this clock takes 10 ms, and each step of a search looks once.
        ticks = count()
        for module in (resolving, search):
            monkeypatch.setattr(module, "monotonic", lambda: 1 + next(ticks) / 100)
        view = View.from_moves([1, 2, 3, 6, 6, 6])
        assert set(Judge(think_ms=think_ms).judge(view).policy) <= set(view.legal_moves())
        return next(ticks)

    assert readings_taken(1) < readings_taken(200) <= 20


def test_a_move_that_no_good_player_makes_is_read_as_a_slip():
    resolver = Resolver(STANDARD_DECK, shipped(), SAGE.at_effort(QUICK))

    def fallible_share(moves):
        beliefs = resolver.resolve(parse_moves(moves), FOR_POINTS).beliefs
        hands = resolver.deals.possible(position_after(parse_moves(moves))).sum(axis=0)
        return beliefs.fallible @ hands / (beliefs.opponent @ hands)

    assert fallible_share("") == pytest.approx(SAGE.fallible_share)
    usual, slip = fallible_share("P5 P4"), fallible_share("P6 D")
    assert usual < SAGE.fallible_share < slip
    assert slip / (1 - slip) > 1.5 * usual / (1 - usual)


def test_the_fallible_player_can_make_every_legal_move():
    view, deals = View.from_moves([1, 2, 3, 6, 6, 6], "P6 P5 P6 P2"), all_deals(STANDARD_DECK)
    policy = fallible_policy(deals, shipped().nets, view.moves, FOR_POINTS)
    chances = policy[deals.number(pack(view.dealt))]
    assert tuple(np.flatnonzero(chances)) == view.legal_moves()
    adept, novice = (make_bot(name).policy(view) for name in ("adept", "novice"))
    for move in view.legal_moves():
        mixed = (
            0.75 * adept.get(move, 0) + 0.2 * novice.get(move, 0) + 0.05 / len(view.legal_moves())
        )
        assert chances[move] == pytest.approx(mixed, abs=1e-6)


def test_the_knock_that_is_shown_is_the_one_that_the_search_weighed():
    judge = Judge(effort=0.2)
    view = View.from_moves([1, 3, 4, 5, 6, 6], "X X P5 P6 P6 P1 D D P4 P5")
    found, hand, _ = judge._resolve(view)
    weighed = 2 * found.values[hand, Move.KNOCK]
    assert judge.judge(view).points[Move.KNOCK] == pytest.approx(weighed, abs=0.02)


def test_only_the_mover_of_the_standard_deck_is_judged():
    with pytest.raises(ElementsError, match="not your turn"):
        Judge(effort=QUICK).judge(View.from_moves([1, 2, 3, 6, 6, 6], "P6", starter=0))
    with pytest.raises(ElementsError, match="standard deck"):
        Judge(effort=QUICK).judge(View.from_moves([1, 2], deck=Deck([1, 2, 3, 4], 2)))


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


@pytest.mark.parametrize("deck", [STANDARD_DECK, Deck([1, 2, 3, 6, 6], 2)])
def test_the_deals_have_the_chances_that_the_rules_count(deck):
    hands, ways = deck.hands(), deck.deals()
    counted = np.array([[ways.get((first, second), 0) for second in hands] for first in hands])
    assert np.array_equal(all_deals(deck).chances, counted / counted.sum())
