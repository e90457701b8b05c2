from itertools import pairwise
from random import Random

import pytest

from elements_game import Move, Round, View
from elements_game.arena import measure
from elements_game.bots import BOT_NAMES, make_bot
from elements_game.bots.lapsing import LapsingBot
from elements_game.bots.racing import RacingBot
from elements_game.rules.table import knock_wins


@pytest.mark.slow
@pytest.mark.parametrize("name", ["beginner", "apprentice", "expert"])
def test_a_level_between_two_others_makes_no_absurd_move(name):
    bot, rng, seen = make_bot(name), Random(0), set()
    for _ in range(25):
        round_ = Round.deal(rng)
        while not round_.outcome:
            view = round_.view(round_.turn)
            policy = bot.policy(view)
            wins = {knock_wins(view.total, total, view.limit) for total in view.opponent_totals()}
            assert sum(policy.values()) == pytest.approx(1)
            if wins == {True}:
                assert policy.keys() == {Move.KNOCK}
            elif wins == {False}:
                assert Move.KNOCK not in policy
            assert view.moves or Move.FOLD not in policy
            seen.add(frozenset(wins))
            round_ = round_.play(bot.choose(view, rng))
    assert len(seen) == 3


def test_lapses_are_that_share_of_the_policy():
    view = View.from_moves([2, 5, 6, 6, 6, 6], "X 5 5 D 3 D 2", target=6)
    novice, hasty = make_bot("novice"), make_bot("random")
    policy = LapsingBot(novice, hasty, lapses=0.4).policy(view)
    assert policy[Move.FOLD] == pytest.approx(0.6 + 0.4 / len(view.legal_moves()))


def test_a_racer_plays_its_highest_card_first():
    assert RacingBot().policy(View.from_moves([1, 2, 3, 4, 5, 6])) == {Move.P6: 1}


@pytest.mark.deep
@pytest.mark.parametrize(("below", "level"), [*pairwise(BOT_NAMES[1:-1]), ("adept", "sage")])
def test_each_level_wins_most_matches_from_the_one_below(below, level):
    assert measure(level, below, matches=200, effort=0.3).estimate.mean > 0.53
