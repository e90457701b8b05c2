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
from itertools import chain
from typing import Any, TypeVar

from elements_game.server.workers.process import Worker
from elements_game.table.refusals import UnavailableError

T = TypeVar("T")

SETUP_SECONDS = 300


class Priority(IntEnum):
    """A bot's move comes before a hint, and that before a review. One worker is kept for moves.

    Work for which nobody waits is `IDLE`, and starts only while no other job runs or waits.
    """

    MOVE = 0
    HINT = 1
    REVIEW = 2
    IDLE = 3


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
        self._busy: dict[Worker, _Job] = {}
        self._closing = False
        self._threads = ThreadPoolExecutor(workers, "engine")
        self._limits = queue_limits
        self._queues: dict[Priority, deque[_Job]] = {priority: deque() for priority in Priority}

    @property
    def is_idle(self) -> bool:
        """Whether no job runs or waits."""
        return not (self._busy or any(self._queues.values()))

    def check_room(self, priority: Priority) -> None:
        """Raise UnavailableError if the queue is full."""
        if self._closing or len(self._queues[priority]) >= self._limits[priority]:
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

    def refuse_all(self) -> None:
        """Answer every open job, and any later one, with UnavailableError."""
        self._closing = True
        for job in chain(self._busy.values(), *self._queues.values()):
            if not job.answer.done():
                job.answer.set_exception(UnavailableError("server.engine_busy"))
        for queue in self._queues.values():
            queue.clear()

    def close(self) -> None:
        """Refuse the jobs and end the workers."""
        self.refuse_all()
        for worker in self._workers:
            worker.close()
        self._threads.shutdown()

    def _dispatch(self) -> None:
        for worker in self._workers:
            last = Priority.REVIEW if self._busy else Priority.IDLE
            if worker is self._workers[0] and len(self._workers) > 1:
                last = Priority.MOVE
            served = (priority for priority in Priority if priority <= last)
            queue = next(filter(None, (self._queues[priority] for priority in served)), None)
            if queue and worker not in self._busy:
                job = self._busy[worker] = queue.popleft()
                running = asyncio.get_running_loop().run_in_executor(self._threads, job.run, worker)
                running.add_done_callback(partial(self._finish, worker, job))

    def _finish(self, worker: Worker, job: _Job, running: asyncio.Future[Any]) -> None:
        del self._busy[worker]
        error = running.exception()
        if not job.answer.done():
            job.answer.set_exception(error) if error else job.answer.set_result(running.result())
        self._dispatch()
