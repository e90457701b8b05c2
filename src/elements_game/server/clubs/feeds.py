"""One reading of a club for all of its streams in this process, and who is here."""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

import sqlalchemy as sa
from pydantic_core import to_json

from elements_game.ratings.model import Player
from elements_game.server.clubs import repository
from elements_game.server.clubs.model import Club
from elements_game.server.clubs.views import HERE_SECONDS, ClubViews
from elements_game.server.db.database import Database
from elements_game.server.db.news import announce
from elements_game.server.db.tables import members
from elements_game.server.errors import DatabaseError
from elements_game.server.live.names import CLUB_TOPIC, club_topic
from elements_game.server.live.streams import Look, Snapshot
from elements_game.server.live.topics import Topics
from elements_game.table.refusals import ForbiddenError, NotFoundError

# Names, ratings and who has left change without a word to the club, so a reading grows old.
_FRESH_SECONDS = 5


class _Reading(NamedTuple):
    began: float
    answer: asyncio.Task[tuple[Club, bytes]]


class ClubFeeds:
    """A change costs one reading, however many members look on."""

    def __init__(
        self, database: Database, views: ClubViews, topics: Topics, clock: Callable[[], float]
    ) -> None:
        self._database, self._views, self._topics, self._clock = database, views, topics, clock
        self._streams: Counter[str] = Counter()
        self._readings: dict[str, dict[str | None, _Reading]] = {}
        topics.keepers[CLUB_TOPIC] = self._doubt

    async def admit(self, player: Player, club_id: str) -> None:
        """Raise unless the player is a member, who then counts as here."""
        club = await self._database.read(lambda db: repository.get_club(db, club_id))
        await self._note_here(club, player)

    async def view(self, player: Player, club_id: str, league_id: str | None) -> bytes:
        """A `ClubView` as JSON, read now."""
        await self.admit(player, club_id)
        return _for_member(*await self._read(club_id, league_id), player)

    @contextmanager
    def feed(
        self, find: Callable[[], Awaitable[Player | None]], club_id: str, league_id: str | None
    ) -> Iterator[Look]:
        """The same for a stream, for as long as `find` gives a member."""

        async def look() -> Snapshot | None:
            with suppress(ForbiddenError, NotFoundError):
                if player := await find():
                    club, shared = await self._shared(club_id, league_id)
                    await self._note_here(club, player)
                    return Snapshot(_for_member(club, shared, player))
            return None

        self._streams[club_id] += 1
        # They may have joined in another process, whose word has yet to arrive.
        self._readings.pop(club_id, None)
        try:
            yield look
        finally:
            self._streams[club_id] -= 1
            if not self._streams[club_id]:
                del self._streams[club_id]
                self._readings.pop(club_id, None)

    def _doubt(self, club_id: str, _: int | None) -> None:
        self._readings.pop(club_id, None)
        self._topics.ring(club_topic(club_id))

    async def _shared(self, club_id: str, league_id: str | None) -> tuple[Club, bytes]:
        since = time.monotonic() - _FRESH_SECONDS
        known = self._readings.get(club_id, {}).items()
        fresh = self._readings[club_id] = {key: each for key, each in known if each.began > since}
        if league_id not in fresh:
            answer = asyncio.create_task(self._read(club_id, league_id))
            fresh[league_id] = _Reading(time.monotonic(), answer)
        return await asyncio.shield(fresh[league_id].answer)

    async def _read(self, club_id: str, league_id: str | None) -> tuple[Club, bytes]:
        club, shared = await self._views.club(club_id, league_id)
        return club, to_json(shared)

    async def _note_here(self, club: Club, player: Player) -> None:
        club.check_member(player.id)
        now = self._clock()
        away = now - club.members[player.id].seen_at

        def work(db: sa.Connection) -> None:
            own = sa.update(members).where(repository.is_member(club.id, player.id))
            db.execute(own.values(seen_at=now))
            if away >= HERE_SECONDS:
                announce(db, club_topic(club.id))

        if away > HERE_SECONDS / 2:
            # A full disk must not hide the standings.
            with suppress(DatabaseError):
                await self._database.write(work)


def _for_member(club: Club, shared: bytes, player: Player) -> bytes:
    club.check_member(player.id)
    return b'{"you":%b,%b' % (to_json(player.id), shared[1:])
