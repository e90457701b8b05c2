"""The one bounded pool for engine work.

Its workers are processes, since Numba holds the interpreter lock while it compiles and its
fallback threading layer aborts when two threads run parallel code.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from typing import Any, TypeVar

from elements_game.server.errors import UnavailableError
from elements_game.server.worker import Worker

T = TypeVar("T")

SETUP_SECONDS = 300


class Priority(IntEnum):
    """A bot's move comes before any study, and the first worker is kept for moves."""

    MOVE = 0
    STUDY = 1


@dataclass(frozen=True, slots=True)
class _Job:
    work: Callable[[], Any]
    setup: Callable[[], object] | None
    seconds: float
    answer: asyncio.Future[Any]

    def run(self, worker: Worker) -> Any:
        if self.setup:
            worker.call(self.setup, SETUP_SECONDS)
        return worker.call(self.work, self.seconds)


class EnginePool:
    """Runs picklable functions. `queue_limits` says how many of each priority may wait."""

    def __init__(self, workers: int, queue_limits: Mapping[Priority, int]) -> None:
        self._workers = [Worker() for _ in range(workers)]
        self._busy: set[Worker] = set()
        self._threads = ThreadPoolExecutor(workers, "engine")
        self._limits = queue_limits
        self._queues: dict[Priority, deque[_Job]] = {priority: deque() for priority in Priority}

    def check_room(self, priority: Priority) -> None:
        """Raise UnavailableError if the queue is full."""
        if len(self._queues[priority]) >= self._limits[priority]:
            raise UnavailableError("server.engine_busy")

    async def run(
        self,
        work: Callable[[], T],
        *,
        priority: Priority,
        seconds: float,
        setup: Callable[[], object] | None = None,
    ) -> T:
        """The result of `work`, such as `partial(function, argument)`, run in a worker.

        `setup` runs first in the same worker and is not held to `seconds`: it is the place to
        compile, and should be quick the second time. Raises UnavailableError at once if the
        queue is full, EngineError after a crash or a timeout, or the job's own ElementsError.
        """
        self.check_room(priority)
        job = _Job(work, setup, seconds, asyncio.get_running_loop().create_future())
        self._queues[priority].append(job)
        self._dispatch()
        try:
            result: T = await job.answer
        except asyncio.CancelledError:
            if job in self._queues[priority]:
                self._queues[priority].remove(job)
            raise
        return result

    def close(self) -> None:
        """Drop the waiting jobs and end the workers."""
        for queue in self._queues.values():
            while queue:
                queue.pop().answer.cancel()
        for worker in self._workers:
            worker.close()
        self._threads.shutdown()

    def _dispatch(self) -> None:
        for worker in self._workers:
            kept_for_moves = worker is self._workers[0] and len(self._workers) > 1
            queue = self._queues[Priority.MOVE]
            if not queue and not kept_for_moves:
                queue = self._queues[Priority.STUDY]
            if queue and worker not in self._busy:
                job = queue.popleft()
                self._busy.add(worker)
                running = asyncio.get_running_loop().run_in_executor(self._threads, job.run, worker)
                running.add_done_callback(partial(self._finish, worker, job))

    def _finish(self, worker: Worker, job: _Job, running: asyncio.Future[Any]) -> None:
        self._busy.remove(worker)
        error = running.exception()
        if not job.answer.done():
            job.answer.set_exception(error) if error else job.answer.set_result(running.result())
        self._dispatch()
