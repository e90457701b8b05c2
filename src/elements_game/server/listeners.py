"""The streams that are open in this process, and the latest state of their matches."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from elements_game.server.hosted import HostedMatch
from elements_game.server.store.matches import Store


@dataclass(slots=True)
class Channel:
    """One match's latest state. A slow listener skips versions, so nothing piles up."""

    hosted: HostedMatch
    gone: bool = False
    bells: set[asyncio.Event] = field(default_factory=set)

    def ring(self) -> None:
        """Wake each listener."""
        for bell in self.bells:
            bell.set()


class Listeners:
    """Wakes the streams of a match when it changes, in this process or in another."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._channels: dict[str, Channel] = {}
        self._doubtful: set[str] = set()
        self._doubt = asyncio.Event()
        self.closed = False

    @contextmanager
    def listen(self, hosted: HostedMatch) -> Iterator[tuple[Channel, asyncio.Event]]:
        """The match's channel, and a bell that rings when there may be news."""
        channel, bell = self._channels.setdefault(hosted.id, Channel(hosted)), asyncio.Event()
        self.publish(hosted)
        channel.bells.add(bell)
        # The match may have changed between its loading and now.
        self.doubt(hosted.id)
        try:
            yield channel, bell
        finally:
            channel.bells.remove(bell)
            if not channel.bells:
                del self._channels[hosted.id]

    def publish(self, hosted: HostedMatch) -> None:
        """Pass on a committed state, unless a newer one is known."""
        channel = self._channels.get(hosted.id)
        if channel and hosted.version > channel.hosted.version:
            channel.hosted = hosted
            channel.ring()

    def doubt(self, match_id: str, version: int | None = None) -> None:
        """Have the match read again, unless it is known to be at this version."""
        channel = self._channels.get(match_id)
        if channel and channel.hosted.version != version:
            self._doubtful.add(match_id)
            self._doubt.set()

    def doubt_all(self) -> None:
        """Have every watched match checked against the database."""
        for match_id in self._channels:
            self.doubt(match_id)

    def ring_all(self) -> None:
        """Have every stream look whether its view has changed."""
        for channel in self._channels.values():
            channel.ring()

    def close(self) -> None:
        """End every stream, and any that is opened later."""
        self.closed = True
        self.ring_all()

    async def catch_up(self) -> None:
        """Wait for a doubt, then settle all that there are. Raises DatabaseError."""
        await self._doubt.wait()
        self._doubt.clear()
        ids, self._doubtful = self._doubtful, set()
        versions, behind = await self._store.versions(ids), []
        for match_id in ids & self._channels.keys():
            channel = self._channels[match_id]
            if match_id not in versions:
                channel.gone = True
                channel.ring()
            elif versions[match_id] > channel.hosted.version:
                behind.append(match_id)
        if behind:
            for hosted in (await self._store.load_many(behind)).values():
                self.publish(hosted)
