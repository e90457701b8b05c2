"""Let the writes that have queued up for SQLite share one commit, and so one wait for the disk."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple, TypeVar

import sqlalchemy as sa

T = TypeVar("T")
Work = Callable[[sa.Connection], T]


class _Failed(NamedTuple):
    error: Exception


class SharedCommits:
    """Runs writes in the order asked. One that raises is undone alone."""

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
                results = [_Failed(error)] * len(batch)
            for answer, result in zip(batch, results, strict=True):
                if answer.cancelled():
                    continue
                if isinstance(result, _Failed):
                    answer.set_exception(result.error)
                else:
                    answer.set_result(result)


def _run_each(works: list[Work[Any]], connection: sa.Connection) -> list[Any]:
    # The driver's own connection, since SQLAlchemy would take longer over these than SQLite.
    driver: Any = connection.connection.driver_connection
    # Python would begin only at the first change, and another process could write after a read.
    driver.execute("BEGIN IMMEDIATE")
    results: list[Any] = []
    for work in works:
        driver.execute("SAVEPOINT work")
        try:
            results.append(work(connection))
        except Exception as error:
            # After some faults, such as a full disk, SQLite has undone all of them.
            if not driver.in_transaction:
                raise
            driver.execute("ROLLBACK TO work")
            results.append(_Failed(error))
        driver.execute("RELEASE work")
    return results
