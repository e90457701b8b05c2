"""Make the features, connect what they declare, and run their chores beside the requests."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager
from random import Random

from fastapi import APIRouter

from elements_game.machine_code import compiled_share
from elements_game.server.alerts.feature import Alerting
from elements_game.server.bots.feature import Bots
from elements_game.server.clubs.feature import Clubs
from elements_game.server.errors import DatabaseError
from elements_game.server.features import Chore, Feature, Host
from elements_game.server.lobby.feature import Lobby
from elements_game.server.matches.feature import Matches
from elements_game.server.players.feature import Players
from elements_game.server.progress.feature import Progress
from elements_game.server.settings import Settings
from elements_game.server.site.feature import Site
from elements_game.server.study.feature import Study

# Each after those that it needs. Their routes are tried, and their hooks run, in this order.
FEATURES: tuple[Callable[[Host], Feature], ...] = (
    Matches,
    Players,
    Study,
    Bots,
    Alerting,
    Clubs,
    Progress,
    Lobby,
    Site,
)

log = logging.getLogger(__name__)


class Wiring(Host):
    """No route sees this. Raises ElementsError if the database or a setting cannot be used."""

    def __init__(self, settings: Settings, rng: Random, clock: Callable[[], float]) -> None:
        super().__init__(settings, rng, clock)
        with ExitStack() as on_failure:
            on_failure.callback(self.close)
            for make in FEATURES:
                self.features.append(make(self))
            on_failure.pop_all()

        # What the app and the host's commands work with.
        matches, players, clubs = self.find(Matches), self.find(Players), self.find(Clubs)
        self.matches, self.repository = matches.service, matches.repository
        self.uptime, self.players, self.access = matches.uptime, players.service, players.access
        self.clubs, self.leagues, self.fixtures = clubs.service, clubs.leagues, clubs.fixtures

        for feature in self.features:
            self.matches.admissions += feature.admissions
            self.matches.observers += feature.observers
            self.repository.attendants += feature.attendants
            self.repository.starters += feature.starters
            self.repository.finishers += feature.finishers
            self.players.features |= feature.of_players

    def routers(self) -> list[APIRouter]:
        """The API."""
        return [router for feature in self.features for router in feature.routers]

    def wind_down(self) -> None:
        """End the streams and the engine's work, and leave the bots' turns to the next process."""
        self.streams.close()
        for feature in self.features:
            feature.wind_down()
        if self._warming:
            self._warming.cancel()
        self.pool.refuse_all()

    def close(self) -> None:
        """Close every part."""
        with ExitStack() as closing:
            closing.callback(self.database.close)
            closing.callback(self.pool.close)
            for feature in self.features:
                closing.callback(feature.close)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Do the chores, and at the end close every part."""
        async with AsyncExitStack() as closing:
            closing.callback(self.close)
            for feature in self.features:
                closing.push_async_callback(feature.stop)
            closing.callback(self.wind_down)
            for feature in self.features:
                await feature.start()
            # Loading waits for the first visitor, so that a server that nobody browses stays small.
            if self.settings.warm_up and compiled_share() < 1:
                self.warm_up()
            if self.database.path is None:
                closing.callback(self._hear_other_processes())
            chores = [chore for feature in self.features for chore in feature.chores]
            for chore in (*chores, Chore(self.sweep, self.settings.sweep_seconds)):
                closing.callback(asyncio.create_task(_repeat(*chore)).cancel)
            yield

    async def sweep(self) -> None:
        """Catch up on whatever no request and no notification has brought."""
        for feature in self.features:
            for sweep in feature.sweeps:
                await sweep()

    def _hear_other_processes(self) -> Callable[[], None]:
        from elements_game.server.db.notifications import Notifications

        soon = asyncio.get_running_loop().call_soon_threadsafe
        notifications = Notifications(
            self.database.url,
            changed=lambda topic, version: soon(self.topics.hear, topic, version),
            connected=lambda: soon(self.topics.hear_all),
        )
        notifications.start()
        return notifications.stop


async def _repeat(chore: Callable[[], Awaitable[None]], pause: float) -> None:
    while True:
        try:
            await chore()
        except DatabaseError:
            pass  # The database has logged it, and the next turn makes up for it.
        except Exception:
            log.exception("A background chore failed")
        await asyncio.sleep(pause)
