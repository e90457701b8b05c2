"""A player's progress, their open mistakes and their solved marks."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import sqlalchemy as sa

from elements_game.server.db.database import Database
from elements_game.server.errors import DatabaseError
from elements_game.server.progress import backlog, repository
from elements_game.study.progress.habits import habits_of
from elements_game.study.progress.schemas import Habits, Mistake, Progress, Solved
from elements_game.study.progress.views import CHARTED, admitted, as_solved, marks_in, progress_of
from elements_game.table.refusals import NotFoundError


class ProgressService:
    """Every method raises DatabaseError if the database does not answer."""

    def __init__(self, database: Database, clock: Callable[[], float], reviewing: bool) -> None:
        self._database, self._clock, self._reviewing = database, clock, reviewing

    async def progress(self, player_id: str) -> Progress:
        """Asking also has those of the latest matches reviewed that have been left out."""
        database = self._database
        if self._reviewing and await database.read(
            lambda db: bool(backlog.overlooked(db, player_id))
        ):
            with suppress(DatabaseError):
                await database.write(lambda db: backlog.add_overlooked(db, player_id))

        def work(db: sa.Connection) -> Progress:
            # First, so that a review which is stored meanwhile is never missed by both.
            waiting = backlog.count_waiting(db, player_id) if self._reviewing else 0
            matches = repository.reviewed(db, player_id, CHARTED)
            mistakes = len(repository.open_mistakes(db, player_id))
            return progress_of(
                matches, waiting=waiting, mistakes=mistakes, reviewing=self._reviewing
            )

        return await database.read(work)

    async def habits(self, asker: str, player_id: str) -> Habits:
        """Of another player, only from the matches of the two. Asking has the unread ones read."""
        look = partial(repository.to_read, asker=asker, player_id=player_id)
        rows = await self._database.read(look)
        if not rows and asker != player_id:
            raise NotFoundError("progress.never_met")
        unread = [row for row in rows if self._reviewing and row.cases is None and row.readable]
        unread = unread[: backlog.MOST_OF_A_PLAYER]
        if left_out := [row for row in unread if row.lease is None]:
            with suppress(DatabaseError):
                await self._database.write(lambda db: backlog.add_unread(db, player_id, left_out))
        cases = {row.match_id: repository.cases_in(row) for row in rows if row.cases}
        return habits_of(cases, {row.match_id for row in rows if row.kept}, len(unread))

    async def mistakes(self, player_id: str) -> list[Mistake]:
        """In the order in which they come back."""
        return await self._database.read(lambda db: repository.open_mistakes(db, player_id))

    async def answer(self, player_id: str, drill: str, right: bool) -> None:
        """Settle a mistake, or have it come back later."""
        await self._database.write(
            lambda db: repository.answer_mistake(db, player_id, drill, right, self._clock())
        )

    async def join_solved(self, player_id: str, marks: Solved) -> Solved:
        """All of the player's marks, with these."""
        kept = await self._database.read(lambda db: repository.solved_by(db, player_id))
        new = marks_in(marks) - kept
        if new and (new := await asyncio.to_thread(admitted, new, kept, self._clock())):
            await self._database.write(lambda db: repository.add_solved(db, player_id, new))
        return as_solved(kept | new)
