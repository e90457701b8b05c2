"""The queries for matches. A write names the version that it replaces, which settles every race."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import sqlalchemy as sa

from elements_game.ratings.stakes import Notes
from elements_game.rules.seat import SEATS, Seat
from elements_game.server.db.database import Database
from elements_game.server.db.locks import lock, note_locks
from elements_game.server.db.news import announce, tell_other_processes
from elements_game.server.db.tables import matches, mistakes, players, results, seats
from elements_game.server.errors import DatabaseError
from elements_game.server.live.names import club_topic, player_topic, topic_of
from elements_game.server.matches import expired, rows
from elements_game.server.settings import Settings
from elements_game.table.match import DAY_SECONDS, ID_PATTERN, OnlineMatch
from elements_game.table.refusals import ForbiddenError

# Runs inside a match's transaction, on another thread.
Hook = Callable[[sa.Connection, OnlineMatch], object]

_BATCH = 500
_AMONG = matches.c.id.in_(sa.bindparam("ids", expanding=True))
# Built once: making a statement costs more than running it.
_JOINED = sa.select(matches, seats).join_from(matches, seats, seats.c.match_id == matches.c.id)
_LOAD = _JOINED.where(matches.c.id == sa.bindparam("id"))
_LOAD_MANY = _JOINED.where(_AMONG)
_VERSIONS = sa.select(matches.c.id, matches.c.version).where(_AMONG)
_UPDATE = (
    sa.update(matches)
    .where(matches.c.id == sa.bindparam("old_id"), matches.c.version == sa.bindparam("old_version"))
    .values(rounds=matches.c.rounds + sa.bindparam("added", type_=sa.Text))
)


class MatchRepository:
    """Matches by id. Every method raises DatabaseError if the database does not answer.

    Whatever must happen exactly once when a match ends goes into `finishers`. Each of `starters`
    is asked when a match that has waited begins, and may refuse by raising.
    """

    def __init__(
        self,
        database: Database,
        lease_seconds: float = 6,
        move_seconds: float = Settings.claim_seconds,
    ) -> None:
        self.database = database
        self._lease_seconds, self._move_seconds = lease_seconds, move_seconds
        self.starters: list[Hook] = []
        self.finishers: list[Hook] = []
        self.attendants: list[Callable[[OnlineMatch, Seat], Awaitable[None]]] = []

    async def load(self, match_id: str) -> OnlineMatch | None:
        """The match, if it is stored."""
        if not ID_PATTERN.fullmatch(match_id):
            return None
        found = await self.database.read(lambda db: db.execute(_LOAD, {"id": match_id}).all())
        return rows.from_rows(found, self._move_seconds) if found else None

    async def load_many(self, ids: Collection[str]) -> dict[str, OnlineMatch]:
        """Those of the matches that are stored and can be read."""

        def work(db: sa.Connection) -> dict[str, OnlineMatch]:
            found, loaded = defaultdict(list), {}
            for batch in _batches(ids):
                for row in db.execute(_LOAD_MANY, {"ids": batch}).all():
                    found[row.id].append(row)
            for match_id, both in found.items():
                with suppress(DatabaseError):
                    loaded[match_id] = rows.from_rows(both, self._move_seconds)
            return loaded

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

    async def add(
        self,
        match: OnlineMatch,
        only_if: Callable[[sa.Connection, OnlineMatch], bool] | None = None,
    ) -> bool:
        """Store a new match, unless `only_if`, which runs in the same transaction, says no."""

        def work(db: sa.Connection) -> bool:
            if only_if and not only_if(db, match):
                return False
            _hold_players(db, match.player_ids)
            db.execute(sa.insert(matches), rows.match_row(match, self._lease_seconds))
            both = [rows.seat_row(match, seat) | {"hinted": False} for seat in SEATS]
            db.execute(sa.insert(seats), both)
            _tell_players(db, match.player_ids)
            _tell_clubs(db, [match.club_id])
            return True

        return await self.database.write(work)

    async def save(self, before: OnlineMatch, after: OnlineMatch) -> bool:
        """Replace `before`. False means that another change came first, and nothing was written."""
        return await self.database.write(lambda db: self.save_in(db, before, after))

    def save_in(self, db: sa.Connection, before: OnlineMatch, after: OnlineMatch) -> bool:
        """The same inside a transaction. This is the one place where a match ends."""
        values = rows.play_columns(after, self._lease_seconds)
        values["added"] = rows.added_text(before.game, after.game)
        values["old_id"], values["old_version"] = before.id, before.version
        if (others := rows.other_columns(after)) != rows.other_columns(before):
            values |= others
        note_locks(db, matches, [(before.id,)])
        if db.execute(_UPDATE, values).rowcount == 0:
            return False
        ends = after.result is not None and before.result is None
        reseated = (after.seats, after.removed_by) != (before.seats, before.removed_by)
        if reseated or (ends and after.player_ids):
            for seat in SEATS:
                db.execute(_update_seat(after.id, seat).values(rows.seat_row(after, seat)))
        if after.player_ids != before.player_ids:
            _hold_players(db, after.player_ids)
        for seat in after.removed_by - before.removed_by:
            theirs = mistakes.c.match_id == after.id, mistakes.c.player_id == after.player_in(seat)
            db.execute(sa.delete(mistakes).where(*theirs))
        if before.waiting and not after.waiting:
            _change_link(db, after.rematch_of, after.id, rematch_waits_since=None)
            for starter in self.starters:
                starter(db, after)
        if ends:
            self._finish(db, after)
        _tell_players(db, after.player_ids)
        if after.club_id and (after.status, after.game.score) != (before.status, before.game.score):
            _tell_clubs(db, [after.club_id])
        tell_other_processes(db, topic_of(after.id), after.version)
        return True

    async def note(self, match_id: str, seat: Seat, notes: Notes) -> None:
        """Add to what is noted of the match."""
        await self.database.write(lambda db: add_notes(db, match_id, seat, notes))

    async def note_shown(self, match: OnlineMatch, seat: Seat | None) -> None:
        """Before a seat is sent its hand. A bad one must not get a league match called off."""
        if seat is not None and match.waiting:
            for attendant in self.attendants:
                await attendant(match, seat)
        elif seat is not None and match.is_news_to(seat):
            in_play = sa.update(matches).where(matches.c.id == match.id, ~matches.c.claimed)
            # A full disk must not hide the table.
            with suppress(DatabaseError):
                await self._count(in_play.values(shown=matches.c.shown.bitwise_or(1 << seat)))

    async def remove(self, match_id: str, version: int | None = None) -> bool:
        """Remove the match, if it is stored and, where one is named, still at this version."""
        if not ID_PATTERN.fullmatch(match_id):
            return False
        unchanged = sa.true() if version is None else matches.c.version == version
        return bool(await self.database.write(partial(delete_matches, [match_id], unchanged)))

    async def remove_invitations(self, now: float, invite_seconds: float = 0) -> int:
        """Remove the matches that have waited for a player in vain, and count them."""
        lapsed = matches.c.waiting_for.is_not(None) & (matches.c.created_at <= now - invite_seconds)
        seconds = sa.func.coalesce(matches.c.move_seconds, self._move_seconds)
        lapsed &= (seconds < DAY_SECONDS) | (matches.c.created_at + seconds <= now)
        lapsed &= matches.c.league_id.is_(None)
        return await self._remove_all(lapsed, partial(expired.note, now=now))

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

    def _finish(self, db: sa.Connection, match: OnlineMatch) -> None:
        noted = sa.select(seats.c.hinted).where(seats.c.match_id == match.id).order_by(seats.c.seat)
        hinted = db.scalars(noted).all()
        both = [rows.result_row(match, seat, hinted[seat]) for seat in SEATS]
        db.execute(sa.insert(results), both)
        _drop_link(db, match.rematch_of, match.id)
        for finisher in self.finishers:
            finisher(db, match)

    async def _remove_all(
        self,
        where: sa.ColumnElement[bool],
        first: Callable[[sa.Connection, Sequence[str]], None] = lambda _db, _ids: None,
    ) -> int:
        def work(ids: Sequence[str], db: sa.Connection) -> int:
            first(db, ids)
            return delete_matches(ids, where, db)

        # In short transactions, so that moves get their turn in between.
        removed = 0
        while ids := await self._ids(where, _BATCH):
            removed += await self.database.write(partial(work, ids))
        return removed

    async def _ids(
        self, where: sa.ColumnElement[bool], most: int, order: sa.Column[float] | None = None
    ) -> Sequence[str]:
        query = sa.select(matches.c.id).where(where).order_by(order).limit(most)
        return await self.database.read(lambda db: db.scalars(query).all())

    async def _count(self, statement: sa.Executable, **params: object) -> int:
        return await self.database.write(lambda db: db.execute(statement, params).rowcount)


def add_notes(db: sa.Connection, match_id: str, seat: Seat, notes: Notes) -> None:
    """They are kept with the seat that gave the cause."""
    for name, noted in notes._asdict().items():
        if noted:
            unnoted = _update_seat(match_id, seat).where(seats.c[name].is_not(True))
            db.execute(unnoted.values({name: True}))


def read_notes(match_id: str, db: sa.Connection) -> Notes:
    """Those of both seats together."""
    query = sa.select(seats.c.hinted, seats.c.casual).where(seats.c.match_id == match_id)
    both = db.execute(query).all()
    return Notes(any(row.hinted for row in both), any(row.casual for row in both))


def _hold_players(db: sa.Connection, ids: Sequence[str]) -> None:
    """Deleting a player takes the same lock, so it cannot miss the seat that they get here."""
    if ids and len(lock(db, sa.select(players.c.id).where(players.c.id.in_(ids)))) < len(set(ids)):
        raise ForbiddenError("server.player_unknown")


def _update_seat(match_id: str, seat: Seat) -> sa.Update:
    return sa.update(seats).where(seats.c.match_id == match_id, seats.c.seat == int(seat))


def _tell_players(db: sa.Connection, player_ids: Iterable[str | None]) -> None:
    for player_id in filter(None, player_ids):
        announce(db, player_topic(player_id))


def _tell_clubs(db: sa.Connection, club_ids: Iterable[str | None]) -> None:
    for club_id in filter(None, club_ids):
        announce(db, club_topic(club_id))


def delete_matches(ids: Sequence[str], where: sa.ColumnElement[bool], db: sa.Connection) -> int:
    """Those of the matches for which `where` still holds go, with their cards. Results stay."""
    among = {"ids": list(ids)}
    ties = sa.select(matches.c.id, matches.c.rematch_of, matches.c.club_id)
    earlier = db.execute(ties.where(_AMONG), among).all()
    count = db.execute(sa.delete(matches).where(_AMONG, where), among).rowcount
    kept = set(db.scalars(sa.select(matches.c.id).where(_AMONG), among))
    gone = {row.id: row.rematch_of for row in earlier if row.id not in kept}
    _tell_clubs(db, {row.club_id for row in earlier if row.id in gone})
    emptied = seats.c.match_id.in_(gone)
    _tell_players(db, set(db.scalars(sa.select(seats.c.player_id).where(emptied))))
    db.execute(sa.delete(seats).where(emptied))
    db.execute(sa.delete(mistakes).where(mistakes.c.match_id.in_(gone)))
    for match_id, before in gone.items():
        _drop_link(db, before, match_id)
        announce(db, topic_of(match_id))
    return count


def _drop_link(db: sa.Connection, match_id: str | None, rematch: str) -> None:
    _change_link(db, match_id, rematch, rematch_id=None, rematch_by=None)


def _change_link(db: sa.Connection, match_id: str | None, rematch: str, /, **values: Any) -> None:
    """Keep what a match says of its rematch true, in the transaction that changes the rematch."""
    if match_id is not None:
        linked = sa.update(matches).where(matches.c.id == match_id, matches.c.rematch_id == rematch)
        if db.execute(linked.values(version=matches.c.version + 1, **values)).rowcount:
            announce(db, topic_of(match_id))


def _batches(ids: Collection[str]) -> Iterator[list[str]]:
    valid = [match_id for match_id in ids if ID_PATTERN.fullmatch(match_id)]
    for start in range(0, len(valid), _BATCH):
        yield valid[start : start + _BATCH]
