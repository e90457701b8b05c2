"""Let the writes that have queued up share one commit, and so one wait for the disk."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

import sqlalchemy as sa

T = TypeVar("T")
Work = Callable[[sa.Connection], T]


class SharedCommits:
    """Runs writes in the order asked. Those of one commit succeed or fail together."""

    def __init__(self, transact: Callable[[Work[list[Any]]], Awaitable[list[Any]]]) -> None:
        self._transact = transact
        self._waiting: dict[asyncio.Future[Any], Work[Any]] = {}
        self._committing: asyncio.Task[None] | None = None

    async def write(self, work: Work[T]) -> T:
        """The result of `work`, once it is committed."""
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting[answer] = work
        if self._committing is None or self._committing.done():
            self._committing = asyncio.create_task(self._commit_all())
        return await answer

    async def _commit_all(self) -> None:
        while batch := self._waiting:
            self._waiting = {}
            try:
                results = await self._transact(partial(_run_each, list(batch.values())))
            except Exception as error:
                for answer in batch:
                    if not answer.cancelled():
                        answer.set_exception(error)
            else:
                for answer, result in zip(batch, results, strict=True):
                    if not answer.cancelled():
                        answer.set_result(result)


def _run_each(works: list[Work[Any]], connection: sa.Connection) -> list[Any]:
    return [work(connection) for work in works]
