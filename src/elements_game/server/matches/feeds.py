"""The latest state of each match that has a stream in this process."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from elements_game.rules.seat import Seat
from elements_game.server.live.names import TOPIC, topic_of
from elements_game.server.live.streams import Look, Snapshot
from elements_game.server.live.topics import Topics
from elements_game.server.matches.repository import MatchRepository
from elements_game.server.matches.sending import view_json
from elements_game.table.match import OnlineMatch
from elements_game.table.occupants import Person
from elements_game.table.refusals import ForbiddenError
from elements_game.table.views import Views


@dataclass(slots=True)
class _Followed:
    match: OnlineMatch
    streams: int = 0
    gone: bool = False


class MatchFeeds:
    """Rings a match's topic once its new state is here, so that no stream reads the database."""

    def __init__(self, repository: MatchRepository, topics: Topics, views: Views) -> None:
        self._repository, self._topics, self._views = repository, topics, views
        self._followed: dict[str, _Followed] = {}
        self._doubtful: set[str] = set()
        self._doubt = asyncio.Event()
        topics.keepers[TOPIC] = self.doubt

    @contextmanager
    def feed(self, match: OnlineMatch, seat: Seat | None) -> Iterator[Look]:
        """The seat's view for a stream, until the seat's secret is replaced."""
        followed = self._followed.setdefault(match.id, _Followed(match))
        followed.streams += 1
        self.publish(match)
        # The match may have changed between its loading and now.
        self.doubt(match.id)
        secret, shown = _secret(match, seat), False

        async def look() -> Snapshot | None:
            nonlocal shown
            latest = followed.match
            if followed.gone or seat in latest.removed_by:
                return None
            if _secret(latest, seat) != secret:
                raise ForbiddenError("server.token_wrong")
            if not shown:
                await self._repository.note_shown(latest, seat)
                shown = not latest.waiting
            return Snapshot(
                view_json(self._views, latest, seat), b'{"version":%d}' % latest.version
            )

        try:
            yield look
        finally:
            followed.streams -= 1
            if not followed.streams:
                del self._followed[match.id]

    def publish(self, match: OnlineMatch) -> None:
        """Pass on a committed state, unless a newer one is known."""
        followed = self._followed.get(match.id)
        if followed and match.version > followed.match.version:
            followed.match = match
            self._topics.ring(topic_of(match.id))

    def doubt(self, match_id: str, version: int | None = None) -> None:
        """Have the match read again, unless it is known to be at this version."""
        followed = self._followed.get(match_id)
        if followed and (version is None or version > followed.match.version):
            self._doubtful.add(match_id)
            self._doubt.set()

    def doubt_all(self) -> None:
        """Have every followed match checked against the database."""
        if self._followed:
            self._doubtful.update(self._followed)
            self._doubt.set()

    async def catch_up(self) -> None:
        """Wait for a doubt, then settle all that there are. Raises DatabaseError."""
        await self._doubt.wait()
        self._doubt.clear()
        ids, self._doubtful = self._doubtful, set()
        versions, behind = await self._repository.versions(ids), []
        for match_id in ids & self._followed.keys():
            followed = self._followed[match_id]
            if match_id not in versions:
                followed.gone = True
                self._topics.ring(topic_of(match_id))
            elif versions[match_id] > followed.match.version:
                behind.append(match_id)
        if behind:
            for match in (await self._repository.load_many(behind)).values():
                self.publish(match)


def _secret(match: OnlineMatch, seat: Seat | None) -> str | None:
    occupant = None if seat is None else match.seats[seat]
    return occupant.token_hash if isinstance(occupant, Person) else None
