"""How the two sides of a comparison are timed."""

import os
import time
from collections.abc import Callable
from statistics import median
from typing import NamedTuple

TURNS = 7
TURN_SECONDS = 0.2


class Row(NamedTuple):
    """One figure beside its peer's. `unit` is `s` for a time, or else what is counted a second."""

    work: str
    ours: float
    peer: str
    theirs: float
    unit: str
    floor: float = 0  # A lower ratio fails the run.

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours if self.unit == "s" else self.ours / self.theirs


def use_one_core() -> None:
    """Keep this process on one core, where the system allows it. Call it before importing JAX."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def rates(*works: Callable[[], int], clock: Callable[[], float] = time.process_time) -> list[float]:
    """Each work's median count a second. They take turns, so that a busy machine slows all alike.

    The first call of each is not timed, because it may compile.
    """
    for work in works:
        work()
    turns = [[_rate(work, clock) for work in works] for _ in range(TURNS)]
    return [median(column) for column in zip(*turns, strict=True)]


def _rate(work: Callable[[], int], clock: Callable[[], float]) -> float:
    count, started = 0, clock()
    while (seconds := clock() - started) < TURN_SECONDS:
        count += work()
    return count / seconds
