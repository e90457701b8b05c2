"""Long work as a coroutine that stops after each search, so that a move can come between."""

import sys
from collections.abc import Callable, Generator, Iterator
from importlib import invalidate_caches
from importlib.util import find_spec
from pathlib import Path
from types import coroutine
from typing import TypeVar

from elements_game.coach.positions import CARD_MOVES, opening
from elements_game.rules.view import View

T = TypeVar("T")

_ENGINE = Path(__file__).parents[1] / "engine"


class NeedsEngineError(Exception):
    """The page has yet to fetch NumPy and the engine."""


def has_engine() -> bool:
    """Whether they have arrived."""
    if "numpy" in sys.modules:
        return _ENGINE.is_dir()
    if not _ENGINE.is_dir():
        return False
    invalidate_caches()
    return find_spec("numpy") is not None


class Searches:
    """The engine's jobs of one piece of work. It pauses before each but the first."""

    def __init__(self) -> None:
        self._begun = False

    async def run(self, job: Callable[[], T]) -> T:
        if not has_engine():
            raise NeedsEngineError
        if self._begun:
            await _pause()
        self._begun = True
        return job()


def own_turns(last: View) -> Iterator[View]:
    """The seat's view at each move that it has made in the round.

    A search starts from the one before it, so asking for these in turn keeps each job to one.
    """
    view = opening(last)
    for move in last.moves:
        if view.turn == view.seat:
            yield view
        if move in CARD_MOVES:
            view = view.after(move)


@coroutine
def _pause() -> Generator[None, None, None]:
    yield
