"""Solving a small deck, beside OpenSpiel's C++ CFR+ and LiteEFG. Only iterations are timed."""

import io
import os
import tempfile
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from statistics import median

from benchmarks.peers.efg import efg_text
from benchmarks.peers.timing import Row, use_one_core

GOAL = 0.001
# OpenSpiel's exploitability costs as much as forty of its iterations.
CHECK_EVERY = 5
TURNS = 5


def rows() -> list[Row]:
    use_one_core()
    import pyspiel

    from elements_game.engine import Solver

    import_module("elements_game.adapters.openspiel")
    game = pyspiel.load_game("python_elements(deck=123466,hand_size=2)")
    efg = pyspiel.load_efg_game(efg_text(game))

    solver = pyspiel.CFRPlusSolver(efg)
    needed = _iterations(
        solver.evaluate_and_update_policy,
        lambda: pyspiel.exploitability(efg, solver.average_policy()),
        CHECK_EVERY,
    )
    our_solver = Solver(game.deck)
    we_need = _iterations(our_solver.iterate, our_solver.exploitability, 1)
    turns = [
        (
            _seconds(Solver(game.deck).iterate, we_need),
            _seconds(pyspiel.CFRPlusSolver(efg).evaluate_and_update_policy, needed),
        )
        for _ in range(TURNS)
    ]
    ours, theirs = map(median, zip(*turns, strict=True))
    work = f"Solve deck 123466 to {GOAL}"
    found = [Row(work, ours, "OpenSpiel's C++ CFR+", theirs, "s", 50)]
    if find_spec("LiteEFG"):
        seconds, name = _lite_efg(efg)
        found.append(Row("The same", ours, f"LiteEFG's {name}", seconds, "s", 2))
    return found


def _iterations(step: Callable[[], object], exploitability: Callable[[], float], every: int) -> int:
    """The first iteration after the last check that failed, which errs in the solver's favour."""
    done = 0
    while True:
        for _ in range(every):
            step()
        if exploitability() <= GOAL:
            return done + 1
        done += every


def _seconds(step: Callable[[], object], iterations: int) -> float:
    started = time.process_time()
    for _ in range(iterations):
        step()
    return time.process_time() - started


def _lite_efg(efg) -> tuple[float, str]:
    """The time of the fastest of three of LiteEFG's own solvers, and its name."""
    import LiteEFG

    with tempfile.TemporaryDirectory() as home, redirect_stdout(io.StringIO()):
        # It writes the converted game into the home folder.
        os.environ["HOME"] = os.environ["USERPROFILE"] = home
        LiteEFG.OpenSpielEnv(efg)
        (file,) = Path(home).glob("game_instances/*.openspiel")
        return min(
            (_lite_efg_seconds(LiteEFG.FileEnv(str(file), traverse_type="Enumerate"), module), name)
            for module, name in (("CFRplus", "CFR+"), ("DCFR", "DCFR"), ("PCFR", "PCFR+"))
        )


def _lite_efg_seconds(env, module: str) -> float:
    graph = import_module(f"LiteEFG.baselines.{module}").graph()
    env.set_graph(graph)
    # As in each solver's own script: DCFR averages by itself.
    if module == "DCFR":
        strategy, average = graph.current_strategy("average-iterate"), "last-iterate"
    else:
        strategy, average = graph.current_strategy(), "linear-avg-iterate"

    def step() -> None:
        graph.update_graph(env)
        env.update_strategy(strategy)

    seconds = _seconds(step, 1)
    while sum(env.exploitability(strategy, average)) / 2 > GOAL:
        seconds += _seconds(step, 1)
    return seconds
