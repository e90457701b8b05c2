import multiprocessing

import numpy as np
import pytest

from elements_game import ElementsError, Move
from elements_game.arena import measure


class Folder:
    def choose(self, view, rng):
        return Move.FOLD


class Diarist:
    """Never folds first, and keeps what it was shown."""

    def __init__(self):
        self.views, self.prepared = [], 0

    def prepare(self):
        assert not self.views
        self.prepared += 1

    def choose(self, view, rng):
        self.views.append(view)
        return view.legal_moves()[0]


class Failing:
    def __init__(self, after, fail):
        self.after, self.fail = after, fail

    def choose(self, view, rng):
        self.after -= 1
        return Move.FOLD if self.after >= 0 else self.fail()


def test_a_folder_loses_one_point_a_round():
    result = measure(Folder(), Diarist(), rounds=20)
    assert (result.played, result.wins, result.estimate.mean) == (20, (0, 20), -1)
    assert result.estimate.low < -1 < result.estimate.high < 0


def test_matches_give_the_share_won_and_bots_see_the_score():
    diarist = Diarist()
    result = measure(diarist, Folder(), matches=3, target=3)
    assert (result.played, result.target, result.estimate.mean) == (4, 3, 1)
    assert {view.target for view in diarist.views} == {3}
    assert {view.score[view.seat] for view in diarist.views} == {0, 1, 2}


def test_each_bot_gets_each_hand_once_and_is_prepared_once():
    one, other = Diarist(), Diarist()
    measure(one, other, rounds=10)
    assert set(one.views) == set(other.views)
    assert len({view.dealt for view in one.views}) > 5
    assert {view.target for view in one.views} == {None}
    assert (one.prepared, other.prepared) == (1, 1)


@pytest.mark.parametrize("length", [{"rounds": 40}, {"matches": 6}])
def test_luck_cancels_between_equal_bots(length):
    result = measure("random", "random", **length)
    assert result.wins[0] == result.wins[1]


def test_the_seed_decides_and_the_number_of_processes_does_not():
    alone = measure("novice", "random", rounds=50, seed=1)
    assert measure("novice", "random", rounds=50, seed=1, jobs=3) == alone
    assert measure("novice", "random", rounds=50, seed=2) != alone
    assert not multiprocessing.active_children()


@pytest.mark.parametrize(
    ("fail", "words"),
    [
        (lambda: 1 / 0, "ZeroDivisionError: division by zero (test_contest.py:"),
        (lambda: Move.KNOCK, "illegal move K"),
        (lambda: None, "illegal move None"),
        (lambda: 8, "illegal move K (= 8)"),
        (lambda: 10, "illegal move 10"),
        (lambda: -1, "illegal move -1"),
        (lambda: 9.0, "illegal move 9.0"),
        (lambda: True, "illegal move True"),
    ],
)
def test_a_failing_bot_forfeits_and_finished_pairs_are_kept(fail, words):
    result = measure(Diarist(), Failing(5, fail), rounds=100)
    assert (result.played, result.forfeit.bot) == (4, 1)
    assert words in str(result.forfeit.reason)


@pytest.mark.parametrize("fold", [9, np.int64(9), np.uint8(9), np.array(9), "fold"], ids=repr)
def test_a_bot_may_answer_with_the_number_of_an_action(fold):
    result = measure(Failing(0, lambda: fold), Diarist(), rounds=4)
    assert (result.forfeit, result.estimate.mean) == (None, -1)


def test_ctrl_c_keeps_the_finished_pairs():
    def interrupt(played):
        if played == 6:
            raise KeyboardInterrupt

    result = measure("random", "random", progress=interrupt)
    assert (result.played, result.interrupted) == (6, True)


@pytest.mark.parametrize(
    "settings",
    [
        {"rounds": 0},
        {"matches": -2},
        {"rounds": 2, "matches": 2},
        {"target": 3},
        {"matches": 2, "target": 0},
        {"jobs": 0},
        {"effort": float("nan")},
        {"timeout": float("inf")},
    ],
    ids=str,
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(ElementsError):
        measure("random", "random", **settings)
