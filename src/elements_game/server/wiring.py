"""Make each feature's parts, hand them what they need, and run the chores beside the requests."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, suppress
from functools import partial
from random import Random

from fastapi import APIRouter

from elements_game.machine_code import compiled_share
from elements_game.server.alerts.repository import StoredAlerts
from elements_game.server.alerts.routes import alert_routes
from elements_game.server.alerts.service import Alerts, make_sender
from elements_game.server.bots.roster import Roster
from elements_game.server.bots.turns import BotTurns
from elements_game.server.clubs.exports import Exports
from elements_game.server.clubs.feeds import ClubFeeds
from elements_game.server.clubs.leagues import LeagueService
from elements_game.server.clubs.meetings import count_for_league
from elements_game.server.clubs.membership import Membership
from elements_game.server.clubs.routes import (
    club_routes,
    export_routes,
    invitation_routes,
    league_routes,
)
from elements_game.server.clubs.service import ClubService
from elements_game.server.clubs.views import ClubViews
from elements_game.server.db.database import Database, parse_url
from elements_game.server.errors import DatabaseError
from elements_game.server.http.credentials import PlayerCookie
from elements_game.server.http.limits import Rates
from elements_game.server.live.streams import Streams
from elements_game.server.live.topics import Topics
from elements_game.server.matches.access import Access
from elements_game.server.matches.capacity import Capacity
from elements_game.server.matches.feeds import MatchFeeds
from elements_game.server.matches.model import OnlineMatch
from elements_game.server.matches.repository import MatchRepository
from elements_game.server.matches.routes import play_routes, seating_routes
from elements_game.server.matches.service import MatchService
from elements_game.server.matches.uptime import Uptime
from elements_game.server.matches.views import Views
from elements_game.server.players.model import anchors_beside
from elements_game.server.players.routes import history_routes, identity_routes
from elements_game.server.players.scoring import count_result
from elements_game.server.players.service import PlayerService
from elements_game.server.players.views import PlayerViews
from elements_game.server.progress.backlog import add_finished
from elements_game.server.progress.repository import StoredProgress
from elements_game.server.progress.reviewer import Reviewer
from elements_game.server.progress.routes import progress_routes
from elements_game.server.progress.service import ProgressService
from elements_game.server.settings import Settings
from elements_game.server.site.routes import site_routes
from elements_game.server.study.course import course_routes
from elements_game.server.study.repository import KeptReviews
from elements_game.server.study.routes import study_routes
from elements_game.server.study.service import StudyService
from elements_game.server.workers.pool import EnginePool, Priority

_SWEEPS_IN_A_LEASE = 3
_SWEEPS_BETWEEN_EXPIRIES = 300

log = logging.getLogger(__name__)


class Wiring:
    """No route sees this. Raises ElementsError if the database cannot be used."""

    def __init__(self, settings: Settings, rng: Random, clock: Callable[[], float]) -> None:
        self.settings, self.topics, self.rates = settings, Topics(), Rates(settings, clock)
        sender = make_sender(settings)
        self.streams = Streams(self.topics, settings)
        queues = dict.fromkeys(Priority, settings.study_queue) | {Priority.MOVE: settings.bot_queue}
        self.pool = EnginePool(settings.workers, queues)
        self.roster = Roster(settings, self.pool, rng, ready=self.topics.ring_all)
        self.database = Database(parse_url(settings.database), self.topics.hear)

        lease_seconds = _SWEEPS_IN_A_LEASE * settings.sweep_seconds
        self.repository = MatchRepository(self.database, lease_seconds, settings.claim_seconds)
        self.uptime = Uptime(self.database, clock, settings.sweep_seconds)
        self.matches = MatchService(self.repository, self.uptime, settings, rng)
        self.views = Views(settings.invite_seconds, self.uptime.now, self.roster.is_preparing)
        self._feeds = MatchFeeds(self.repository, self.topics, self.views)
        self._capacity = Capacity(settings.live_matches, clock)
        self._bot_turns = BotTurns(self.matches, self.repository, self.roster, clock)
        self.matches.admissions.append(self._admit)
        self.matches.observers += self._bot_turns.notice, self._feeds.publish, self._capacity.notice

        idle_seconds = settings.idle_player_days * 86_400
        self.players = PlayerService(self.repository, self.matches, clock, idle_seconds)
        anchors = anchors_beside(settings.bots)
        self.repository.finishers.append(partial(count_result, anchors))
        self._cookie = PlayerCookie(self.database.site_id)
        self.access = Access(self.matches, self._cookie, self.players.identify)
        self.player_views = PlayerViews(
            self.database, self.players, self.matches, self.views, anchors, clock
        )

        self.players.features["alerts"] = StoredAlerts()
        self._alerts: Alerts | None = None
        if sender:
            self._alerts = Alerts(sender, self.database, self.matches, settings, clock)
            self.matches.observers.append(self._alerts.notice)
        self.clubs = ClubService(self.database, self.matches, settings, clock)
        self.leagues = LeagueService(
            self.database, self.matches, self.roster.names, settings.claim_seconds, clock
        )
        self.club_views = ClubViews(self.database, self.matches, anchors, clock)
        self._club_feeds = ClubFeeds(self.database, self.club_views, self.topics, clock)
        self.players.features["clubs"] = Membership(clock)
        self.repository.finishers.append(count_for_league)
        self.matches.observers.append(self.leagues.notice)

        backlog = settings.review_backlog
        self.progress = ProgressService(self.database, clock, reviewing=backlog > 0)
        self.reviewer = Reviewer(self.repository, self.pool, clock, lease_seconds, backlog)
        self.players.features["progress"] = StoredProgress()
        if backlog:
            self.repository.finishers.append(add_finished)

        self.study = StudyService(self.pool, KeptReviews(self.database))
        self._warming: asyncio.Task[None] | None = None

    def routers(self) -> list[APIRouter]:
        """The API, with the busiest routes first."""
        settings, lookups = self.settings, self.rates.lookups
        return [
            play_routes(self.matches, self.views, self._feeds, self.streams),
            seating_routes(self.matches, self.views, self.rates, settings.claim_seconds),
            identity_routes(self.players, self.player_views, self._cookie, self.rates),
            history_routes(self.players, self.player_views, self.streams, self.rates),
            progress_routes(self.progress, lookups),
            alert_routes(self._alerts, lookups),
            *self._club_routers(),
            site_routes(settings, self.database, lookups, self.roster.names, self._warm_up),
            study_routes(self.study, self.matches, lookups),
            course_routes(self.study, lookups),
        ]

    def wind_down(self) -> None:
        """End the streams and the engine's work, and leave the bots' turns to the next process."""
        self.streams.close()
        self._bot_turns.close()
        if self._warming:
            self._warming.cancel()
        self.pool.refuse_all()

    def close(self) -> None:
        """Close every part."""
        with ExitStack() as closing:
            for part in (self.database, self.pool, self.roster):
                closing.callback(part.close)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Do the chores, and at the end close every part."""
        async with AsyncExitStack() as closing:
            closing.callback(self.close)
            if self._alerts:
                closing.push_async_callback(self._alerts.close)
            closing.callback(self.wind_down)
            # Before the first request, which must find the outage counted.
            with suppress(DatabaseError):
                await self.uptime.note_alive()
            # Loading waits for the first visitor, so that a server that nobody browses stays small.
            if self.settings.warm_up and compiled_share() < 1:
                self._warm_up()
            if self.database.path is None:
                closing.callback(self._hear_other_processes())
            for chore, pause in (
                (self._feeds.catch_up, 0.0),
                (self._capacity.probe, 0.0),
                (self.uptime.note_alive, self.settings.sweep_seconds),
                (self.sweep, self.settings.sweep_seconds),
                (self.leagues.pair_bots, self.settings.sweep_seconds),
                (self.players.remove_idle, _SWEEPS_BETWEEN_EXPIRIES * self.settings.sweep_seconds),
            ):
                closing.callback(asyncio.create_task(_repeat(chore, pause)).cancel)
            if self.settings.review_backlog:
                for chore in (self.reviewer.work, self.reviewer.tend):
                    reviewing = _repeat(chore, self.settings.sweep_seconds)
                    closing.callback(asyncio.create_task(reviewing).cancel)
            yield

    async def sweep(self) -> None:
        """Catch up on whatever no request and no notification has brought."""
        # The net under the notifications: it also finds what `elements remove` has done.
        self._feeds.doubt_all()
        await self._bot_turns.sweep()
        await self.matches.remove_expired()

    def _club_routers(self) -> list[APIRouter]:
        views, rates = self.club_views, self.rates
        return [
            club_routes(self.clubs, views, self._club_feeds, self.streams, rates),
            league_routes(self.leagues, views, rates),
            invitation_routes(views, rates),
            export_routes(Exports(self.database, views, self.matches), views, rates),
        ]

    def _admit(self, match: OnlineMatch) -> None:
        for bot in match.bots:
            self.roster.admit(bot)
        self._capacity.admit()

    def _warm_up(self) -> None:
        async def coach_then_bots() -> None:
            await self.study.warm_up()
            await self.roster.warm_up()

        if self.settings.warm_up and not self._warming:
            self._warming = asyncio.create_task(coach_then_bots())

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
