"""Review finished matches while the engine has nothing else to do, one move at a time."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from elements_game.server.errors import EngineError
from elements_game.server.matches.repository import MatchRepository
from elements_game.server.progress import backlog, repository
from elements_game.server.progress.backlog import Entry
from elements_game.server.workers.pool import EnginePool, Priority
from elements_game.study.jobs import load_coach
from elements_game.study.progress import jobs
from elements_game.study.progress.model import Findings, own_rounds
from elements_game.table.refusals import UnavailableError

T = TypeVar("T")

_JOB_SECONDS = 60
# A match that keeps failing is given up, so that it cannot stop the line.
_MOST_TRIES = 5

log = logging.getLogger(__name__)


class Reviewer:
    """`work` and `tend` are chores. At most `most_waiting` matches wait, in all processes."""

    def __init__(
        self,
        store: MatchRepository,
        pool: EnginePool,
        clock: Callable[[], float],
        lease_seconds: float,
        most_waiting: int,
    ) -> None:
        self._store, self._database, self._pool = store, store.database, pool
        self._clock, self._lease_seconds, self._most_waiting = clock, lease_seconds, most_waiting
        self._taken: Entry | None = None

    async def work(self) -> None:
        """Review the matches that are due. What fails is due again when its lease runs out."""
        while self._pool.is_idle and (
            entry := await self._database.read(partial(backlog.next_due, now=self._clock()))
        ):
            try:
                await self._settle(entry)
            except EngineError as error:
                log.error("A review in the background failed: %s", error.__cause__ or error)
                return
            except UnavailableError:
                return
            finally:
                self._taken = None

    async def tend(self) -> None:
        """Renew the own lease, and keep the line within its bounds."""
        if taken := self._taken:
            await self._database.write(lambda db: backlog.renew(db, taken, self._lease()))
        if excess := await self._database.read(partial(backlog.excess, most=self._most_waiting)):
            await self._database.write(lambda db: backlog.drop(db, excess))

    async def _settle(self, entry: Entry) -> None:
        tries = await self._database.write(
            lambda db: backlog.take(db, entry, self._clock(), self._lease())
        )
        if tries is not None:
            self._taken = entry
            found = await self._review(entry) if tries <= _MOST_TRIES else Findings()
            await self._database.write(lambda db: repository.store(db, *entry, found))

    async def _review(self, entry: Entry) -> Findings:
        match = await self._store.load(entry.match_id)
        if not match or (seat := match.seat_of_player(entry.player_id)) is None:
            return Findings()
        rounds = await asyncio.to_thread(list, own_rounds(match.game, seat))
        return await jobs.review(rounds, self._run)

    async def _run(self, job: Callable[[], T]) -> T:
        return await self._pool.run(
            job, setup=load_coach, priority=Priority.IDLE, seconds=_JOB_SECONDS
        )

    def _lease(self) -> float:
        return self._clock() + self._lease_seconds
