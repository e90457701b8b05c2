"""What matches add to the server."""

from contextlib import suppress

from elements_game.server.errors import DatabaseError
from elements_game.server.features import Chore, Feature, Host
from elements_game.server.matches.capacity import Capacity
from elements_game.server.matches.feeds import MatchFeeds
from elements_game.server.matches.repository import MatchRepository
from elements_game.server.matches.routes import play_routes, seating_routes
from elements_game.server.matches.service import MatchService
from elements_game.server.matches.uptime import Uptime
from elements_game.table.views import Views


class Matches(Feature):
    def __init__(self, host: Host) -> None:
        settings = host.settings
        self.repository = MatchRepository(host.database, host.lease_seconds, settings.claim_seconds)
        self.uptime = Uptime(host.database, host.clock, settings.sweep_seconds)
        self.service = MatchService(self.repository, self.uptime, settings, host.rng)
        self.views = Views(settings.invite_seconds, self.uptime.now)
        self._feeds = MatchFeeds(self.repository, host.topics, self.views)
        capacity = Capacity(settings.live_matches, host.clock)

        self.routers = (
            play_routes(self.service, self.views, self._feeds, host.streams),
            seating_routes(self.service, self.views, host.rates, settings.claim_seconds),
        )
        self.admissions = (lambda _: capacity.admit(),)
        self.observers = self._feeds.publish, capacity.notice
        self.sweeps = (self._sweep,)
        self.chores = (
            Chore(self._feeds.catch_up, 0),
            Chore(capacity.probe, 0),
            Chore(self.uptime.note_alive, settings.sweep_seconds),
        )

    async def start(self) -> None:
        """The first request must find the outage counted."""
        with suppress(DatabaseError):
            await self.uptime.note_alive()

    async def _sweep(self) -> None:
        # The net under the notifications: it also finds what `elements remove` has done.
        self._feeds.doubt_all()
        await self.service.remove_expired()
