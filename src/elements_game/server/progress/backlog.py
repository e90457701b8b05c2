"""The matches that wait for their review, each query inside a transaction.

A row of `performances` waits while it has a `lease`. Once that time has passed, any process may
take it. Whoever clears the lease stores the review, so it counts once. One that has its figures
may wait again for the cases of its habits, and keeps the figures whatever happens.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from elements_game.ratings.model import Shelf, counts
from elements_game.rules.seat import SEATS
from elements_game.server.db.inserts import insert_new
from elements_game.server.db.tables import performances, results, seats
from elements_game.study.progress.views import MOST_WAITING
from elements_game.table.match import OnlineMatch

MOST_OF_A_PLAYER = MOST_WAITING

_WAITS = performances.c.lease.is_not(None)
_LATEST_FIRST = performances.c.ended_at.desc(), performances.c.match_id
_PLACE = sa.func.row_number().over(partition_by=performances.c.player_id, order_by=_LATEST_FIRST)
_WAITING = sa.select(performances, _PLACE.label("place")).where(_WAITS).subquery()
# Every player's latest match comes before anyone's second latest, so nobody crowds others out.
_LINE = sa.select(_WAITING.c.player_id, _WAITING.c.match_id).order_by(
    _WAITING.c.place, _WAITING.c.ended_at.desc(), _WAITING.c.player_id
)


class Entry(NamedTuple):
    """One player's side of one match."""

    player_id: str
    match_id: str

    @property
    def waits(self) -> sa.ColumnElement[bool]:
        same = performances.c.player_id == self.player_id, performances.c.match_id == self.match_id
        return sa.and_(*same, _WAITS)


def add_finished(db: sa.Connection, match: OnlineMatch) -> None:
    """One of the repository's `finishers`."""
    if counts(match):
        seated = filter(None, map(match.player_in, SEATS))
        _add(db, [(player_id, match.id, match.updated_at) for player_id in seated])


def overlooked(db: sa.Connection, player_id: str) -> Sequence[Sequence[Any]]:
    """Those of the player's latest matches that were dropped, or ended before they were theirs."""
    theirs = seats.c.player_id == player_id, seats.c.shelf == int(Shelf.OVER)
    latest = sa.select(seats).where(*theirs).order_by(seats.c.listed_at.desc())
    seat = latest.limit(MOST_OF_A_PLAYER).subquery()
    result = sa.and_(results.c.match_id == seat.c.match_id, results.c.seat == seat.c.seat)
    known = performances.c.player_id == player_id, performances.c.match_id == seat.c.match_id
    query = sa.select(seat.c.player_id, seat.c.match_id, results.c.ended_at).join(results, result)
    counted = results.c.outcome != "called_off", ~results.c.one_device
    return db.execute(query.where(*counted, ~sa.exists().where(*known))).all()


def add_overlooked(db: sa.Connection, player_id: str) -> None:
    """Have them wait."""
    _add(db, overlooked(db, player_id))


def add_unread(db: sa.Connection, player_id: str, rows: Sequence[sa.Row[Any]]) -> None:
    """Have these matches wait, also those whose review has no cases."""
    _add(db, [(player_id, row.match_id, row.ended_at) for row in rows])
    these = performances.c.match_id.in_([row.match_id for row in rows])
    unread = performances.c.player_id == player_id, these, performances.c.cases.is_(None), ~_WAITS
    db.execute(sa.update(performances).where(*unread).values(lease=0, tries=0))


def count_waiting(db: sa.Connection, player_id: str) -> int:
    """How many of the player's matches wait."""
    return (
        db.scalar(sa.select(sa.func.count()).where(performances.c.player_id == player_id, _WAITS))
        or 0
    )


def excess(db: sa.Connection, most: int) -> set[Entry]:
    """The end of the line, and the oldest of a player who has too many in it."""
    queries = _LINE.offset(most), _LINE.where(_WAITING.c.place > MOST_OF_A_PLAYER)
    return {Entry(*row) for query in queries for row in db.execute(query.limit(200))}


def drop(db: sa.Connection, entries: Iterable[Entry]) -> None:
    """Take them out of the line."""
    for entry in sorted(entries):
        db.execute(sa.delete(performances).where(entry.waits, performances.c.moves.is_(None)))
        db.execute(sa.update(performances).where(entry.waits).values(lease=None))


def next_due(db: sa.Connection, now: float) -> Entry | None:
    """The first in line that no process works on."""
    row = db.execute(_LINE.where(_WAITING.c.lease <= now).limit(1)).first()
    return Entry(*row) if row else None


def take(db: sa.Connection, entry: Entry, now: float, until: float) -> int | None:
    """The number of this try, or None if another process was quicker."""
    due = sa.update(performances).where(entry.waits, performances.c.lease <= now)
    if not db.execute(due.values(lease=until, tries=performances.c.tries + 1)).rowcount:
        return None
    tries: int | None = db.scalar(sa.select(performances.c.tries).where(entry.waits))
    return tries


def renew(db: sa.Connection, entry: Entry, until: float) -> None:
    """Tell other processes that this one is still at work."""
    db.execute(sa.update(performances).where(entry.waits).values(lease=until))


def _add(db: sa.Connection, finished: Sequence[Sequence[Any]]) -> None:
    rows = [
        {"player_id": player_id, "match_id": match_id, "ended_at": at, "lease": 0, "tries": 0}
        for player_id, match_id, at in finished
    ]
    insert_new(db, performances, rows)
