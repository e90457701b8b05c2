"""What a feature is given, and what it may declare. Each has a `feature.py` in its folder."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from random import Random
from typing import NamedTuple, Protocol, TypeVar

import sqlalchemy as sa
from fastapi import APIRouter

from elements_game.ratings.schemas import Prompt
from elements_game.rules.seat import Seat
from elements_game.server.db.database import Database, parse_url
from elements_game.server.http.limits import Rates
from elements_game.server.live.streams import Streams
from elements_game.server.live.topics import Topics
from elements_game.server.settings import Settings
from elements_game.server.workers.pool import EnginePool, Priority
from elements_game.table.match import OnlineMatch

F = TypeVar("F", bound="Feature")

_SWEEPS_IN_A_LEASE = 3


class PlayerFeature(Protocol):
    """How a feature takes part in a player's download, deletion, expiry and home page.

    What takes `db` runs inside a transaction, on another thread.
    """

    def export(self, db: sa.Connection, player_id: str) -> object:
        """All that the feature keeps of the player, as values that JSON can hold."""

    def forget(self, db: sa.Connection, player_id: str) -> None:
        """The player goes in this transaction. Their matches have ended and left them."""

    def keeps(self, player_id: sa.ColumnElement[str]) -> sa.ColumnElement[bool]:
        """The condition under which an idle player does not expire, such as an EXISTS."""

    def prompts(self, db: sa.Connection, player_id: str) -> list[Prompt]:
        """What waits for the player. `announce(db, player_topic(id))` when that changes."""


class Chore(NamedTuple):
    """Work that is done again and again, with a pause of so many seconds after each turn."""

    work: Callable[[], Awaitable[None]]
    pause: float


class Feature:
    """Its `__init__` takes the `Host`, makes its parts, and sets whichever of these it needs."""

    routers: Sequence[APIRouter] = ()
    chores: Sequence[Chore] = ()
    # Chores of every `sweep_seconds`, for whatever no request and no notification has brought.
    sweeps: Sequence[Callable[[], Awaitable[None]]] = ()
    # May refuse a match that has been dealt, before it is stored.
    admissions: Sequence[Callable[[OnlineMatch], None]] = ()
    # Run in the transaction in which a match that has waited begins, and may refuse that.
    starters: Sequence[Callable[[sa.Connection, OnlineMatch], object]] = ()
    # Run in the transaction that ends a match, and so exactly once.
    finishers: Sequence[Callable[[sa.Connection, OnlineMatch], object]] = ()
    # Told of each match that this process has committed. A crash can come between.
    observers: Sequence[Callable[[OnlineMatch], None]] = ()
    # Told when a seat looks at a match that waits, also at each ping of its stream.
    attendants: Sequence[Callable[[OnlineMatch, Seat], Awaitable[None]]] = ()
    # What it keeps of a player, by the name that this has in their download.
    of_players: Mapping[str, PlayerFeature] = {}

    async def start(self) -> None:
        """Before the first request."""

    async def warm_up(self) -> None:
        """Have the engine compile what the feature will need."""

    def wind_down(self) -> None:
        """The server is stopping, so begin nothing new."""

    async def stop(self) -> None:
        """After the last request."""

    def close(self) -> None:
        """Let go of threads and files, also if the server never ran."""


class Host:
    """What all features share. Raises ElementsError if the database cannot be used."""

    def __init__(self, settings: Settings, rng: Random, clock: Callable[[], float]) -> None:
        self.settings, self.rng, self.clock = settings, rng, clock
        self.topics, self.rates = Topics(), Rates(settings, clock)
        self.streams = Streams(self.topics, settings)
        queues = dict.fromkeys(Priority, settings.study_queue) | {Priority.MOVE: settings.bot_queue}
        # When a league's round ends, all of its players ask for their summaries at once.
        queues[Priority.REVIEW] *= 8
        self.pool = EnginePool(settings.workers, queues)
        self.database = Database(parse_url(settings.database), self.topics.hear)
        self.lease_seconds = _SWEEPS_IN_A_LEASE * settings.sweep_seconds
        self.features: list[Feature] = []
        self._warming: asyncio.Task[None] | None = None

    def find(self, kind: type[F]) -> F:
        """A feature that was made earlier."""
        return next(feature for feature in self.features if isinstance(feature, kind))

    def warm_up(self) -> None:
        """Warm the features up one by one, once, if the host has asked for that."""

        async def each() -> None:
            for feature in self.features:
                await feature.warm_up()

        if self.settings.warm_up and not self._warming:
            self._warming = asyncio.create_task(each())
