"""Pairs played in several processes, and handed back in order."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Generator
from contextlib import closing, suppress
from multiprocessing.connection import Connection

from elements_game.arena.pairs import Forfeit, Pair, Terms, play_pairs
from elements_game.rules.errors import ElementsError

_GRACE_SECONDS = 3.0
_THREAD_SETTINGS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


def cores() -> int:
    """How many cores this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def play_in_workers(terms: Terms, pairs: int, jobs: int) -> Generator[Pair | Forfeit, None, None]:
    """Each pair in order. Worker `w` plays the pairs `w`, `w + jobs` and so on."""
    # A forked child would inherit the locks of Numba's and other libraries' threads.
    context = multiprocessing.get_context("spawn")
    workers, inboxes, finished = [], [], False
    try:
        for first in range(jobs):
            inbox, outbox = context.Pipe(duplex=False)
            inboxes.append(inbox)
            with outbox:
                numbers = range(first, pairs, jobs)
                worker = context.Process(target=_work, args=(terms, numbers, outbox))
                worker.start()
            workers.append(worker)
        for number in range(pairs):
            try:
                message = inboxes[number % jobs].recv()
            except (EOFError, BrokenPipeError):
                raise ElementsError("arena.worker_died") from None
            if isinstance(message, ElementsError):
                raise message
            yield message
        finished = True
    finally:
        for worker in () if finished else workers:
            worker.terminate()
        for worker in workers:
            worker.join(_GRACE_SECONDS)
            worker.kill()
            worker.join()
        for inbox in inboxes:
            inbox.close()


def _work(terms: Terms, numbers: range, outbox: Connection) -> None:
    # The parent alone hears Ctrl-C. Its SIGTERM unwinds us, which ends our outside engines.
    signal.signal(signal.SIGINT, lambda *_: None)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    for setting in _THREAD_SETTINGS:
        os.environ.setdefault(setting, "1")
    # What a bot prints must not end up in the report.
    sys.stdout = sys.stderr
    with suppress(KeyboardInterrupt, BrokenPipeError):
        try:
            with closing(play_pairs(terms, numbers)) as pairs:
                for pair in pairs:
                    outbox.send(pair)
        except ElementsError as error:
            outbox.send(error)
        finally:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
