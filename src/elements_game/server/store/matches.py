"""The store's queries. A write names the version that it replaces, which settles every race."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

import sqlalchemy as sa

from elements_game.server.errors import DatabaseError
from elements_game.server.hosted import ID_PATTERN, HostedMatch
from elements_game.server.store.database import Database
from elements_game.server.store.rows import from_row, matches, to_row

CHANNEL = "elements_matches"
REMOVED = -1

_BATCH = 500
_AMONG = matches.c.id.in_(sa.bindparam("ids", expanding=True))
_UNCHANGED = (matches.c.id == sa.bindparam("old_id")) & (
    matches.c.version == sa.bindparam("old_version")
)
# Built once: making a statement costs more than running it.
_LOAD = sa.select(matches).where(matches.c.id == sa.bindparam("id"))
_LOAD_MANY = sa.select(matches).where(_AMONG)
_VERSIONS = sa.select(matches.c.id, matches.c.version).where(_AMONG)
_INSERT = sa.insert(matches)
_UPDATE = sa.update(matches).where(_UNCHANGED)


class Store:
    """Matches by id. Every method raises DatabaseError if the database does not answer."""

    def __init__(self, database: Database, lease_seconds: float = 6) -> None:
        self.database = database
        self._lease_seconds = lease_seconds

    async def check(self) -> None:
        """Return if the table of matches can be read."""
        await self.database.read(lambda db: db.execute(sa.select(matches.c.id).limit(1)).all())

    async def load(self, match_id: str) -> HostedMatch | None:
        """The match, if it is stored."""
        if not ID_PATTERN.fullmatch(match_id):
            return None
        row = await self.database.read(lambda db: db.execute(_LOAD, {"id": match_id}).first())
        return None if row is None else from_row(row)

    async def load_many(self, ids: Collection[str]) -> dict[str, HostedMatch]:
        """Those of the matches that are stored and can be read."""

        def work(db: sa.Connection) -> dict[str, HostedMatch]:
            found = {}
            for batch in _batches(ids):
                for row in db.execute(_LOAD_MANY, {"ids": batch}).all():
                    with suppress(DatabaseError):
                        found[row.id] = from_row(row)
            return found

        return await self.database.read(work)

    async def versions(self, ids: Collection[str]) -> dict[str, int]:
        """The version of each of the matches that is stored."""
        return await self.database.read(
            lambda db: {
                match_id: version
                for batch in _batches(ids)
                for match_id, version in db.execute(_VERSIONS, {"ids": batch}).all()
            }
        )

    async def add(self, hosted: HostedMatch) -> None:
        """Store a new match."""
        row = to_row(hosted, self._lease_seconds)
        await self.database.write(lambda db: db.execute(_INSERT, row).close())

    async def save(self, hosted: HostedMatch, rematch: HostedMatch | None = None) -> bool:
        """Replace the version before this one, adding the rematch in the same transaction.

        False means that another change came first, and that nothing was written.
        """
        row = to_row(hosted, self._lease_seconds)
        row |= {"old_id": row.pop("id"), "old_version": hosted.version - 1}

        def work(db: sa.Connection) -> bool:
            if db.execute(_UPDATE, row).rowcount == 0:
                return False
            if rematch:
                db.execute(_INSERT, to_row(rematch, self._lease_seconds))
            _announce(db, hosted.id, hosted.version)
            return True

        return await self.database.write(work)

    async def remove(self, match_id: str, version: int | None = None) -> bool:
        """Remove the match, if it is stored and, where one is named, still at this version."""
        if not ID_PATTERN.fullmatch(match_id):
            return False
        delete = sa.delete(matches).where(matches.c.id == match_id)
        if version is not None:
            delete = delete.where(matches.c.version == version)

        def work(db: sa.Connection) -> bool:
            if db.execute(delete).rowcount == 0:
                return False
            _announce(db, match_id, REMOVED)
            return True

        return await self.database.write(work)

    async def remove_invitations(self, made_before: float) -> int:
        """Remove the matches that still wait for a player, and count them."""
        lapsed = matches.c.waiting_for.is_not(None) & (matches.c.created_at <= made_before)
        return await self._remove_all(lapsed)

    async def remove_idle(self, changed_before: float) -> int:
        """Remove the matches that have not changed since then, and count them."""
        return await self._remove_all(matches.c.updated_at < changed_before)

    async def renew_bot_turns(self, ids: Collection[str], now: float) -> None:
        """Tell other processes that this one is still working on these turns."""
        renew = sa.update(matches).where(_AMONG, matches.c.bot_lease.is_not(None))
        renew = renew.values(bot_lease=now + self._lease_seconds)
        for batch in _batches(ids):
            await self._count(renew, ids=batch)

    async def take_bot_turns(self, now: float, most: int, *, early: bool = False) -> list[str]:
        """Take over bots' turns whose lease has run out, or with `early` whatever their lease."""
        due = matches.c.bot_lease.is_not(None) if early else matches.c.bot_lease <= now
        taken = []
        for match_id in await self._ids(due, most, order=matches.c.bot_lease):
            take = sa.update(matches).where(due, matches.c.id == match_id)
            if await self._count(take.values(bot_lease=now + self._lease_seconds)):
                taken.append(match_id)
        return taken

    async def _remove_all(self, where: sa.ColumnElement[bool]) -> int:
        # In short transactions, so that moves get their turn in between.
        removed = 0
        while ids := await self._ids(where, _BATCH):
            removed += await self._count(sa.delete(matches).where(where, _AMONG), ids=ids)
        return removed

    async def _ids(
        self, where: sa.ColumnElement[bool], most: int, order: sa.Column[float] | None = None
    ) -> Sequence[str]:
        query = sa.select(matches.c.id).where(where).order_by(order).limit(most)
        return await self.database.read(lambda db: db.scalars(query).all())

    async def _count(self, statement: sa.Executable, **params: object) -> int:
        return await self.database.write(lambda db: db.execute(statement, params).rowcount)


def _announce(db: sa.Connection, match_id: str, version: int) -> None:
    if db.dialect.name == "postgresql":
        db.execute(sa.select(sa.func.pg_notify(CHANNEL, f"{match_id} {version}")))


def _batches(ids: Collection[str]) -> Iterator[list[str]]:
    valid = [match_id for match_id in ids if ID_PATTERN.fullmatch(match_id)]
    for start in range(0, len(valid), _BATCH):
        yield valid[start : start + _BATCH]
