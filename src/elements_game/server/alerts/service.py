"""Decide when a player is alerted. A move only sets a timer, so it never waits for any of this."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from elements_game.rules.errors import ElementsError
from elements_game.rules.seat import Seat
from elements_game.server.alerts import repository
from elements_game.server.alerts.model import (
    Subscription,
    kept_seconds,
    message,
    seat_to_alert,
    service_of,
)
from elements_game.server.db.database import Database
from elements_game.server.errors import DatabaseError
from elements_game.server.matches.service import MatchService
from elements_game.server.settings import Settings
from elements_game.table.match import OnlineMatch
from elements_game.table.occupants import hash_token

if TYPE_CHECKING:
    from elements_game.server.alerts.sender import Sender

_MOST_UNDER_WAY = 200

log = logging.getLogger(__name__)


def make_sender(settings: Settings) -> "Sender | None":
    """None unless the host has switched alerts on. Raises ElementsError without the extra."""
    if settings.push_contact is None:
        return None
    try:
        from elements_game.server.alerts.sender import Sender
    except ImportError:
        raise ElementsError("server.push_missing") from None
    return Sender(f"mailto:{settings.push_contact}", settings.push_services, settings.push_seconds)


class Alerts:
    """Alerts are a courtesy: one that a restart or a failing service loses is not sent again."""

    def __init__(
        self,
        sender: "Sender",
        database: Database,
        matches: MatchService,
        settings: Settings,
        clock: Callable[[], float],
    ) -> None:
        self._sender, self._database, self._matches = sender, database, matches
        self._settings, self._clock = settings, clock
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._under_way: set[asyncio.Task[None]] = set()
        self._key: str | None = None

    async def public_key(self) -> str:
        """What a browser subscribes with."""
        return self._sender.public_key(await self._site_key())

    async def subscribe(self, player_id: str, token: str, new: Subscription) -> None:
        """Alert this browser from now on. Raises ElementsError if it cannot be."""
        if service_of(new.endpoint, self._settings.push_services) is None:
            raise ElementsError("server.push_service_unknown")
        if not self._sender.can_encrypt_for(new):
            raise ElementsError("server.bad_request", field="keys")
        token_hash, now = hash_token(token), self._clock()
        await self._database.write(lambda db: repository.add(db, player_id, token_hash, new, now))

    async def unsubscribe(self, player_id: str, endpoint: str) -> None:
        """Alert this browser no more."""
        await self._database.write(lambda db: repository.drop(db, player_id, endpoint))

    def notice(self, match: OnlineMatch) -> None:
        """An observer of matches. Whoever answers within the pause needs no alert."""
        if timer := self._timers.pop(match.id, None):
            timer.cancel()
        # A finished match changes once more for a rematch or a removal, which is no new result.
        if match.result and (match.rematch or match.removed_by):
            return
        seat = seat_to_alert(match)
        if seat is not None and (player_id := match.player_in(seat)):
            begin = partial(self._begin, match.id, match.version, seat, player_id)
            pause = self._settings.push_pause_seconds
            self._timers[match.id] = asyncio.get_running_loop().call_later(pause, begin)

    async def close(self) -> None:
        """Drop what has not been sent."""
        for timer in self._timers.values():
            timer.cancel()
        for task in self._under_way:
            task.cancel()
        await asyncio.gather(*self._under_way, return_exceptions=True)
        await self._sender.close()

    def _begin(self, match_id: str, version: int, seat: Seat, player_id: str) -> None:
        del self._timers[match_id]
        if len(self._under_way) >= _MOST_UNDER_WAY:
            return log.warning("An alert was dropped, since too many are under way")
        task = asyncio.create_task(self._alert(match_id, version, seat, player_id))
        self._under_way.add(task)
        return task.add_done_callback(self._under_way.discard)

    async def _alert(self, match_id: str, version: int, seat: Seat, player_id: str) -> None:
        with suppress(DatabaseError):
            browsers = await self._database.read(lambda db: repository.of_player(db, player_id))
            # Another process may have taken the answer.
            match = await self._matches.find(match_id) if browsers else None
            if match and match.version == version:
                await asyncio.gather(*(self._send(match, seat, player_id, to) for to in browsers))

    async def _send(self, match: OnlineMatch, seat: Seat, player_id: str, to: Subscription) -> None:
        kept = kept_seconds(match, self._clock(), self._settings.invite_seconds)
        news = message(match, seat, to.language)
        if not await self._sender.send(await self._site_key(), to, news, kept):
            await self.unsubscribe(player_id, to.endpoint)

    async def _site_key(self) -> str:
        if self._key is None:
            new = self._sender.new_key()
            self._key = await self._database.write(lambda db: repository.site_key(db, new))
        return self._key
