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
from elements_game.engine.search.beliefs import Beliefs
from elements_game.engine.search.growth import open_leaves, promises
from elements_game.engine.search.search import Search, new_guide
from elements_game.engine.search.styles import SAGE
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
    open_leaves(search.tree, search.solution, np.zeros(0, np.int64), 0, SAGE.focus, 0)
    promises(search.tree, search.solution, np.zeros(0))


def _search() -> Search:
    deals, weights, style = all_deals(STANDARD_DECK), shipped(), SAGE.at_effort(0.01)
    beliefs = Beliefs.at_deal(len(deals.hands), style.modelled_share)
    guide = new_guide(weights.nets, weights.beliefs, style.work)
    return Search(deals, position_after(()), 0, FOR_POINTS, beliefs, guide, style)


# The last two need a tree, which the first compiles meanwhile.
_STEPS: tuple[Callable[[], object], ...] = (_growth, _proof, _networks, _iteration)


def _end_with_parent() -> None:
    os.read(0, 1)
    os._exit(1)


if __name__ == "__main__":
    Thread(target=_end_with_parent, daemon=True).start()
    _take_steps(patience=0)
    os._exit(0)  # Clearing up the compiler's heap would take a core from the first hint.
