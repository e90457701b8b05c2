import json
from importlib.resources import files
from random import Random

import pytest

from elements_game import Move, Round, View
from elements_game.arena import measure
from elements_game.bots import make_bot

QUICK = 0.03


@pytest.fixture(params=["adept", "master"])
def bot(request):
    return make_bot(request.param, effort=QUICK)


def test_hidden_cards_change_no_seeded_move(bot):
    moves = []
    for other in ([2, 4, 5, 5, 6, 6], [1, 2, 3, 4, 4, 6]):
        view = Round.from_hands([1, 2, 3, 6, 6, 6], other).play("P6").play("P4").view(0)
        moves.append([bot.choose(view, Random(seed)) for seed in range(20)])
    assert moves[0] == moves[1]


def test_a_hopeless_round_is_folded_unless_that_loses_the_match(bot):
    hand, moves = [4, 5, 5, 6, 6, 6], "P6 P4 P6 D P6 D P3 D P3"
    assert bot.policy(View.from_moves(hand, moves, target=6)).get(Move.FOLD, 0) > 0.5
    assert Move.FOLD not in bot.policy(View.from_moves(hand, moves, score=(0, 5), target=6))


def test_a_sure_knock_is_made(bot):
    view = View.from_moves([1, 1, 2, 2, 3, 3], "P3 P6 P3 D P2 D P2 D")
    assert bot.policy(view) == {Move.KNOCK: 1}


def test_master_keeps_every_forced_win(shared):
    master = make_bot("master", effort=0.001)
    for line in (shared / "cases" / "forced_wins.jsonl").read_text().splitlines():
        case = json.loads(line)
        policy = master.policy(View.from_moves(case["hand"], case["moves"], target=1))
        assert {str(move) for move in policy} <= set(case["wins"])


def test_adept_beats_novice():
    assert measure("adept", "novice", rounds=400).estimate.low > 0.2


def test_master_beats_novice_even_with_little_work():
    assert measure("master", "novice", rounds=120, effort=QUICK).estimate.low > 0


def test_the_exploiter_gains_from_adept():
    assert measure("exploiter", "adept", rounds=120, effort=0.1).estimate.low > 0


def test_the_weights_stay_small():
    assert len(files("elements_game.engine.nets").joinpath("weights.npz").read_bytes()) < 5_000_000
