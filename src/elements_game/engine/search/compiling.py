"""Compile the search on two cores: each process takes the next step that nobody is at."""

import os
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

import numpy as np
from filelock import FileLock

from elements_game import machine_code
from elements_game.engine.game.position import position_after
from elements_game.engine.game.stakes import FOR_POINTS
from elements_game.engine.game.tree import all_deals
from elements_game.engine.nets.weights import shipped
from elements_game.engine.search.fallible import fallible_policy
from elements_game.engine.search.growth import expand_leaves, score_leaves
from elements_game.engine.search.search import Ranges, Search, new_evaluator
from elements_game.engine.search.settings import SAGE
from elements_game.engine.solver.proof import forced_wins
from elements_game.rules.cards import STANDARD_DECK
from elements_game.rules.view import View

_PATIENCE_SECONDS = 200


def compile_search() -> None:
    """Fill the cache, unless it is full. What this leaves undone compiles on its first use."""
    if machine_code.compiled_share() < 1:
        with machine_code.compiling_aside():
            _take_steps(patience=0)
            _take_steps(_PATIENCE_SECONDS)


def _take_steps(patience: float) -> None:
    """Do each step that is free in time. One that another process has done only loads its code."""
    for step in _STEPS:
        lock = FileLock(machine_code.folder() / f"{step.__name__}.lock", timeout=patience)
        with suppress(OSError), lock:
            step()


def _proof() -> None:
    forced_wins(View.from_moves([1, 2, 3, 6, 6, 6], "P6"))


def _networks() -> None:
    _search().describe()


def _iteration() -> None:
    _search().iterate(0)


def _growth() -> None:
    search = _search()
    expand_leaves(search.tree, search.solution, np.zeros(0, np.int64), 0, SAGE.pruning, 0)
    score_leaves(search.tree, search.solution, np.zeros(0))


def _reading() -> None:
    fallible_policy(all_deals(STANDARD_DECK), shipped().nets, (), FOR_POINTS)


def _search() -> Search:
    deals, weights, settings = all_deals(STANDARD_DECK), shipped(), SAGE.at_effort(0.01)
    ranges = Ranges(*np.ones((3, len(deals.hands))))
    evaluator = new_evaluator(weights.nets, weights.beliefs, settings.work)
    return Search(deals, position_after(()), 0, FOR_POINTS, ranges, evaluator, settings)


# The last two need a tree, which the first compiles meanwhile.
_STEPS: tuple[Callable[[], object], ...] = (_growth, _proof, _reading, _networks, _iteration)


def _end_with_parent() -> None:
    os.read(0, 1)
    os._exit(1)


if __name__ == "__main__":
    Thread(target=_end_with_parent, daemon=True).start()
    _take_steps(patience=0)
    os._exit(0)  # Clearing up the compiler's heap would take a core from the first hint.
