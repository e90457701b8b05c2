import json
from importlib.resources import files
from pathlib import Path

import pytest

from elements_game import Move, Round, View
from elements_game.arena import measure
from elements_game.bots import make_bot

QUICK = 0.03
FORCED_WINS = Path(__file__).parents[1] / "engine" / "forced_wins.jsonl"


@pytest.fixture(params=["adept", "master", "sage"])
def name(request):
    return request.param


@pytest.fixture
def bot(name):
    return make_bot(name, effort=QUICK)


def test_other_hands_that_a_bot_was_asked_about_change_no_answer(bot, name):
    # A bot that plays both seats, as on a server, has seen the opponent's real hand.
    round_ = Round.from_hands([1, 2, 3, 6, 6, 6], [2, 4, 5, 5, 6, 6]).play("P6")
    bot.policy(round_.view(1))
    bot.policy(View.from_moves([3, 3, 4, 5, 6, 6], "P6 P4"))
    view = round_.play("P4").view(0)
    assert bot.policy(view) == make_bot(name, effort=QUICK).policy(view)


def test_a_hopeless_round_is_folded_unless_that_loses_the_match(bot):
    hand, moves = [4, 5, 5, 6, 6, 6], "P6 P4 P6 D P6 D P3 D P3"
    assert bot.policy(View.from_moves(hand, moves, target=6)).get(Move.FOLD, 0) > 0.5
    assert Move.FOLD not in bot.policy(View.from_moves(hand, moves, score=(0, 5), target=6))


def test_a_sure_knock_is_made(bot):
    view = View.from_moves([1, 1, 2, 2, 3, 3], "P3 P6 P3 D P2 D P2 D")
    assert bot.policy(view) == {Move.KNOCK: 1}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["master", "sage"])
@pytest.mark.parametrize("step", [5, pytest.param(1, marks=pytest.mark.deep)])
def test_every_forced_win_is_kept(name, step):
    bot = make_bot(name, effort=0.001)
    for line in FORCED_WINS.read_text().splitlines()[::step]:
        case = json.loads(line)
        policy = bot.policy(View.from_moves(case["hand"], case["moves"], target=1))
        assert {str(move) for move in policy} <= set(case["wins"])


def test_adept_beats_novice():
    assert measure("adept", "novice", rounds=400).estimate.low > 0.2


@pytest.mark.slow
def test_master_beats_novice_even_with_little_work():
    assert measure("master", "novice", rounds=240, effort=QUICK).estimate.low > 0


@pytest.mark.slow
def test_the_exploiter_gains_from_adept():
    assert measure("exploiter", "adept", rounds=120, effort=0.1).estimate.low > 0


def test_the_weights_stay_small():
    assert len(files("elements_game.engine.nets").joinpath("weights.npz").read_bytes()) < 5_000_000
