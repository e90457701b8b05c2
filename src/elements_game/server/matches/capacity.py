"""Refuse new matches before the running ones get slow."""

import asyncio
import time
from collections import OrderedDict, deque
from collections.abc import Callable
from statistics import median

from elements_game.table.match import OnlineMatch
from elements_game.table.refusals import UnavailableError

_LIVE_SECONDS = 60
_PROBE_SECONDS = 0.25
_PROBES = 12
_LATE_SECONDS = 0.02
# Below this, matches are not what holds the process up, and refusing one would not help.
_FEW_MATCHES = 100


class Capacity:
    """A match is live while it is unfinished and has changed here within a minute."""

    def __init__(self, most: int, clock: Callable[[], float]) -> None:
        self._most, self._clock = most, clock
        self._live: OrderedDict[str, float] = OrderedDict()
        self._delays = deque([0.0] * _PROBES, _PROBES)

    def notice(self, match: OnlineMatch) -> None:
        """Count a match that has changed."""
        self._live.pop(match.id, None)
        if match.result is None:
            self._live[match.id] = self._clock()

    def admit(self) -> None:
        """Raise UnavailableError at the host's limit, or if this machine is behind before that."""
        live = self._count()
        if live >= self._most or (live > _FEW_MATCHES and median(self._delays) > _LATE_SECONDS):
            raise UnavailableError("server.full", seconds=_LIVE_SECONDS // 2)

    async def probe(self) -> None:
        """Measure how long work waits for its turn."""
        due = time.monotonic() + _PROBE_SECONDS
        await asyncio.sleep(_PROBE_SECONDS)
        self._delays.append(time.monotonic() - due)
        self._count()

    def _count(self) -> int:
        while self._live and next(iter(self._live.values())) <= self._clock() - _LIVE_SECONDS:
            self._live.popitem(last=False)
        return len(self._live)
