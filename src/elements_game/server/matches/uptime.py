"""Measure outages: each server notes that it is alive, and a gap in those notes is downtime."""

import time
from collections.abc import Callable
from math import inf

import sqlalchemy as sa

from elements_game.server.db.database import Database
from elements_game.server.db.tables import uptime
from elements_game.server.errors import DatabaseError
from elements_game.table.clock import Moment

_SHORTEST_STALL = 5.0

_NOW = sa.bindparam("now", type_=sa.Double)
_ALIVE = sa.update(uptime).values(alive_at=_NOW)
_BACK = _ALIVE.values(
    downtime=uptime.c.downtime
    + sa.case((uptime.c.alive_at < _NOW, _NOW - uptime.c.alive_at), else_=0.0)
)
_DOWNTIME = sa.select(uptime.c.downtime)


class Uptime:
    """Knows the moment. `note_alive` is due every `every` seconds."""

    def __init__(self, database: Database, clock: Callable[[], float], every: float) -> None:
        self._database, self._clock = database, clock
        self._stall = max(_SHORTEST_STALL, 2.5 * every)
        self._downtime, self._noted_at = 0.0, -inf

    def now(self) -> Moment:
        """The present, with the downtime as it was last read."""
        return Moment(self._clock(), self._downtime)

    async def note_alive(self) -> None:
        """Also counts the time since any server's last note, if this one was out meanwhile.

        It was out before its start, while the database refused, and while the computer slept.
        """
        # Not the monotonic clock, which stands still in sleep.
        began, now = time.time(), self._clock()
        note = _BACK if began - self._noted_at > self._stall else _ALIVE

        def work(db: sa.Connection) -> float:
            db.execute(note, {"now": now})
            return float(db.execute(_DOWNTIME).scalar_one())

        try:
            self._downtime = await self._database.write(work)
        except DatabaseError:
            self._noted_at = -inf
            raise
        self._noted_at = began
