"""The parts of a running server, wired together, and the chores that run beside the requests."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import ExitStack, asynccontextmanager
from random import Random

from elements_game.rules.seat import Seat
from elements_game.server.bot_turns import BotTurns
from elements_game.server.bots import Bots
from elements_game.server.errors import DatabaseError
from elements_game.server.hosted import HostedMatch
from elements_game.server.limits import Rate, StreamSlots
from elements_game.server.listeners import Listeners
from elements_game.server.payloads import MatchView
from elements_game.server.pool import EnginePool, Priority
from elements_game.server.service import MatchService
from elements_game.server.settings import Settings
from elements_game.server.store.database import Database, parse_url
from elements_game.server.store.matches import Store
from elements_game.server.views import match_view

_SWEEPS_IN_A_LEASE = 3

log = logging.getLogger(__name__)


class Parts:
    """All that a route may need. Raises ElementsError if the database cannot be used."""

    def __init__(self, settings: Settings, rng: Random, clock: Callable[[], float]) -> None:
        self.settings, self.clock = settings, clock
        queues = {Priority.MOVE: settings.bot_queue, Priority.STUDY: settings.study_queue}
        self.pool = EnginePool(settings.workers, queues)
        self.bots = Bots(settings, self.pool, rng, ready=lambda: self.listeners.ring_all())
        self.database = Database(parse_url(settings.database))
        self.store = Store(self.database, _SWEEPS_IN_A_LEASE * settings.sweep_seconds)
        self.listeners: Listeners = Listeners(self.store)
        self.matches = MatchService(self.store, settings, rng, clock)
        self._bot_turns = BotTurns(self.matches, self.store, self.bots, clock)
        self.matches.observers += self._bot_turns.notice, self.listeners.publish
        self.new_matches = Rate(settings.matches_per_hour, 3600, "server.too_many_matches", clock)
        self.lookups = Rate(settings.lookups_per_minute, 60, "server.too_many_requests", clock)
        self.streams = StreamSlots(settings.streams, settings.streams_per_client)

    def view(self, hosted: HostedMatch, seat: Seat | None) -> MatchView:
        """What the seat, or a watcher, is sent now."""
        preparing = self.bots.is_preparing(hosted.bot)
        return match_view(hosted, seat, self.settings, self.clock(), preparing)

    def wind_down(self) -> None:
        """End the streams, and leave the bots' turns to the next process."""
        self.listeners.close()
        self._bot_turns.close()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Do the chores, and at the end close every part."""
        with ExitStack() as closing:
            for part in (self.database, self.pool, self.bots):
                closing.callback(part.close)
            closing.callback(self.wind_down)
            if self.database.path is None:
                closing.callback(self._hear_other_processes())
            for chore, pause in (
                (self.listeners.catch_up, 0.0),
                (self.sweep, self.settings.sweep_seconds),
            ):
                closing.callback(asyncio.create_task(_repeat(chore, pause)).cancel)
            yield

    def _hear_other_processes(self) -> Callable[[], None]:
        from elements_game.server.store.notifications import Notifications

        soon = asyncio.get_running_loop().call_soon_threadsafe
        notifications = Notifications(
            self.database.url,
            changed=lambda match_id, version: soon(self.listeners.doubt, match_id, version),
            connected=lambda: soon(self.listeners.doubt_all),
        )
        notifications.start()
        return notifications.stop

    async def sweep(self) -> None:
        """Catch up on whatever no request and no notification has brought."""
        # The net under the notifications: it also finds what `elements remove` has done.
        self.listeners.doubt_all()
        await self._bot_turns.sweep()
        await self.matches.remove_expired()


async def _repeat(chore: Callable[[], Awaitable[None]], pause: float) -> None:
    while True:
        try:
            await chore()
        except DatabaseError:
            pass  # The store has logged it, and the next sweep makes up for it.
        except Exception:
            log.exception("A background chore failed")
        await asyncio.sleep(pause)
