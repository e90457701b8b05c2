import runpy
from pathlib import Path

import pytest

from elements_game.arena import measure

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"

pytestmark = pytest.mark.needs_module("pyspiel", "pettingzoo")


def test_ismcts_on_a_clock_plays_legally():
    ismcts = runpy.run_path(str(BENCHMARKS / "ismcts.py"))["Ismcts"](think_ms=1)
    result = measure(ismcts, "novice", rounds=6)
    assert (result.played, result.forfeit) == (6, None)


def test_openspiels_solver_gets_the_same_game_as_efg():
    import pyspiel

    from elements_game.adapters.openspiel import ElementsGame

    game = ElementsGame({"deck": 12366, "hand_size": 1})
    efg = pyspiel.load_efg_game(runpy.run_path(str(BENCHMARKS / "speed.py"))["efg_text"](game))
    ours, theirs = (
        pyspiel.nash_conv(each, pyspiel.UniformRandomPolicy(each)) for each in (game, efg)
    )
    assert ours == pytest.approx(theirs, abs=1e-12)
    assert ours > 0.1
