"""Compile the search on two cores: one half here, and the other in a second process."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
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
    if machine_code.compiled_share() == 1:
        return
    # Whoever comes second waits, and then finds the code on disk.
    lock = FileLock(machine_code.folder() / "lock", timeout=_PATIENCE_SECONDS)
    with suppress(OSError, subprocess.TimeoutExpired), lock:
        if machine_code.compiled_share() < 1:
            with _other_half():
                _own_half()


def _own_half() -> None:
    search = _search()
    search.iterate(0)
    open_leaves(search.tree, search.solution, np.zeros(0, np.int64), 0, SAGE.focus, 0)
    promises(search.tree, search.solution, np.zeros(0))
    forced_wins(View.from_moves([1, 2, 3, 6, 6, 6], "P6"))


@contextmanager
def _other_half() -> Iterator[None]:
    with ExitStack() as stack:
        if (os.cpu_count() or 1) > 1:
            other = stack.enter_context(
                subprocess.Popen(
                    [sys.executable, "-m", __name__],
                    cwd=Path(machine_code.__file__).parents[1],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                )
            )
            stack.callback(other.kill)
            yield
            other.wait(_PATIENCE_SECONDS)
        else:
            yield


def _search() -> Search:
    deals, weights, style = all_deals(STANDARD_DECK), shipped(), SAGE.at_effort(0.01)
    beliefs = Beliefs.at_deal(len(deals.hands), style.modelled_share)
    guide = new_guide(weights.nets, weights.beliefs, style.work)
    return Search(deals, position_after(()), 0, FOR_POINTS, beliefs, guide, style)


def _end_with_parent() -> None:
    os.read(0, 1)
    os._exit(1)


if __name__ == "__main__":
    Thread(target=_end_with_parent, daemon=True).start()
    _search().describe()
