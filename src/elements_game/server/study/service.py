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

from elements_game.coach.advice import Advice
from elements_game.coach.puzzles import Attempt, PuzzleTheme
from elements_game.coach.review import RoundReview, Summary, seat_view, sum_up
from elements_game.rules.errors import ElementsError
from elements_game.rules.match import Match
from elements_game.rules.moves import Move
from elements_game.rules.round import Round
from elements_game.rules.seat import Seat
from elements_game.rules.view import View
from elements_game.server.errors import DatabaseError
from elements_game.server.study import jobs
from elements_game.server.study.repository import KeptReviews
from elements_game.server.workers.pool import SETUP_SECONDS, EnginePool, Priority

T = TypeVar("T")

_JOB_SECONDS = 60
_ROUND_REVIEW = TypeAdapter(RoundReview)
_PACKAGE = Path(__file__).parents[2]
# All that a review depends on: code, weights and sentences.
_REVIEWER = ("rules", "engine", "bots", "coach", "locales")


class StudyService:
    """Every method raises UnavailableError if its queue is full."""

    def __init__(self, pool: EnginePool, kept: KeptReviews) -> None:
        self._pool, self._kept = pool, kept

    async def warm_up(self) -> None:
        """Have the coach compile. If it cannot now, its first job does that."""
        with suppress(ElementsError):
            await self._pool.run(jobs.load_coach, priority=Priority.REVIEW, seconds=SETUP_SECONDS)

    async def advise(self, view: View, language: str) -> Advice:
        """Advice for the view's seat, which is to move."""
        return await self._run(partial(jobs.advise, view, language), Priority.HINT)

    async def line(self, view: View, move: Move) -> Round:
        """How the round is likely to go on after the move."""
        return await self._run(partial(jobs.line, view, move), Priority.HINT)

    async def attempt(self, puzzle: View, moves: tuple[Move, ...]) -> tuple[Attempt, PuzzleTheme]:
        """A puzzle after the solver's moves and the most stubborn defence, and its theme."""
        job = partial(jobs.attempt, puzzle, moves)
        return await self._run(job, Priority.HINT, jobs.load_prover)

    async def read_apart(self, work: Callable[[], T]) -> T:
        """Read a long record, which in a thread would keep the interpreter's lock for too long."""
        return await self._run(work, Priority.REVIEW, None)

    async def review(self, view: View, number: int, language: str) -> bytes:
        """A `RoundReview` as JSON: the kept one, if this coach has made it before."""
        asked = repr((await asyncio.to_thread(_fingerprint), view, number, language))
        key = hashlib.sha256(asked.encode()).hexdigest()
        # Keeping only saves time, so a review needs no database.
        with suppress(DatabaseError):
            if kept := await self._kept.get(key):
                return kept
        job = partial(jobs.review, view, number, language)
        review = to_json(await self._run(job, Priority.REVIEW))
        with suppress(DatabaseError):
            await self._kept.keep(key, review)
        return review

    async def sum_up(self, match: Match, seat: Seat, language: str) -> Summary:
        """One seat's figures. Each round queues by itself, so others get their turn between."""
        rounds = []
        for number in range(1, len(match.rounds) + 1):
            review = await self.review(seat_view(match, number, seat), number, language)
            rounds.append(_ROUND_REVIEW.validate_json(review))
        return sum_up(rounds, language)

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
