"""The coach's work. It waits behind the bots' moves, and a worker gets only a view."""

import asyncio
import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter
from pydantic_core import to_json

from elements_game.coach.review import RoundReview
from elements_game.rules.errors import ElementsError
from elements_game.rules.view import View
from elements_game.server.errors import DatabaseError
from elements_game.server.study.repository import KeptReviews
from elements_game.server.workers.pool import SETUP_SECONDS, EnginePool, Priority
from elements_game.study import jobs
from elements_game.table.refusals import UnavailableError

T = TypeVar("T")

_JOB_SECONDS = 60
_MOST_LONG_JOBS = 2
# The longest match takes a tenth of this, without comments.
_LONG_RECORD = 100_000
_ROUND_REVIEW = TypeAdapter(RoundReview)
_PACKAGE = Path(__file__).parents[2]
# All that a review depends on: code, weights and sentences.
_REVIEWER = ("rules", "engine", "bots", "coach", "locales")


class StudyService:
    """Every method raises UnavailableError if its queue is full."""

    def __init__(self, pool: EnginePool, kept: KeptReviews) -> None:
        self._pool, self._kept, self._reading = pool, kept, asyncio.Lock()
        self._long_jobs = asyncio.Semaphore(_MOST_LONG_JOBS)

    async def warm_up(self) -> None:
        """Have the coach compile. If it cannot now, its first job does that."""
        with suppress(ElementsError):
            await self._pool.run(jobs.load_coach, priority=Priority.REVIEW, seconds=SETUP_SECONDS)

    async def think(self, job: Callable[[], T], setup: Callable[[], None]) -> T:
        """Do a job for which someone waits."""
        return await self._run(job, Priority.HINT, setup)

    async def think_longer(self, job: Callable[[], T]) -> T:
        """Do a long job in line with the reviews. Few may wait, so that they cannot fill it."""
        if self._long_jobs.locked():
            raise UnavailableError("server.engine_busy")
        async with self._long_jobs:
            return await self._run(job, Priority.REVIEW)

    async def read(self, work: Callable[[], T], size: int) -> T:
        """Do work that needs no engine, beside the loop."""
        if size > _LONG_RECORD:
            return await self.read_apart(work)
        # One at a time, since each further thread would take its share of the loop's time.
        async with self._reading:
            return await asyncio.to_thread(work)

    async def read_apart(self, work: Callable[[], T]) -> T:
        """Read a long record, which in a thread would keep the interpreter's lock for too long."""
        return await self._run(work, Priority.REVIEW, None)

    async def review(self, view: View, number: int, language: str) -> RoundReview:
        """The kept review, if this coach has made it before."""
        asked = repr((await asyncio.to_thread(_fingerprint), view, number, language))
        key = hashlib.sha256(asked.encode()).hexdigest()
        # Keeping only saves time, so a review needs no database.
        with suppress(DatabaseError):
            if kept := await self._kept.get(key):
                return _ROUND_REVIEW.validate_json(kept)
        job = partial(jobs.review, view, number, language)
        review = await self._run(job, Priority.REVIEW)
        with suppress(DatabaseError):
            await self._kept.keep(key, to_json(review))
        return review

    async def _run(
        self,
        job: Callable[[], T],
        priority: Priority,
        setup: Callable[[], None] | None = jobs.load_coach,
    ) -> T:
        return await self._pool.run(job, setup=setup, priority=priority, seconds=_JOB_SECONDS)


@cache
def _fingerprint() -> str:
    digest = hashlib.sha256()
    for path in sorted(path for name in _REVIEWER for path in (_PACKAGE / name).rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(path.read_bytes())
    return digest.hexdigest()
