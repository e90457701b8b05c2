"""Laps played in several processes, and handed back in order."""

import _thread
import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Generator
from contextlib import closing, suppress
from multiprocessing.connection import Connection
from threading import Thread

from elements_game.arena.pairs import Lap, play_laps
from elements_game.arena.signals import TERMINATIONS, exit_after
from elements_game.arena.terms import Terms
from elements_game.bots.program import stop_all
from elements_game.rules.errors import ElementsError

_GRACE_SECONDS = 3.0
_THREAD_SETTINGS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


def cores() -> int:
    """How many cores this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def play_in_workers(terms: Terms, jobs: int) -> Generator[Lap, None, None]:
    """Each lap in order. Worker `w` plays the laps `w`, `w + jobs` and so on."""
    # A forked child would inherit the locks of Numba's and other libraries' threads.
    context = multiprocessing.get_context("spawn")
    # Workers stop when this pipe closes, which it does on any system and however we end.
    lifeline, held_end = context.Pipe(duplex=False)
    workers, inboxes, finished = [], [], False
    try:
        for first in range(jobs):
            inbox, outbox = context.Pipe(duplex=False)
            inboxes.append(inbox)
            with outbox:
                numbers = range(first, terms.pairs, jobs)
                worker = context.Process(target=_work, args=(terms, numbers, outbox, lifeline))
                worker.start()
            workers.append(worker)
        for number in range(terms.pairs):
            try:
                message = inboxes[number % jobs].recv()
            except (EOFError, BrokenPipeError):
                raise ElementsError("arena.worker_died") from None
            if isinstance(message, ElementsError):
                raise message
            yield message
        finished = True
    finally:
        with lifeline, held_end:
            for worker in workers if finished else ():
                worker.join(_GRACE_SECONDS)
        for inbox in inboxes:
            inbox.close()
        deadline = time.monotonic() + _GRACE_SECONDS
        for worker in workers:
            worker.join(max(deadline - time.monotonic(), 0))
            worker.kill()
            worker.join()


def _work(terms: Terms, numbers: range, outbox: Connection, lifeline: Connection) -> None:
    # Ctrl-C and a closed terminal are the parent's to hear. SIGTERM unwinds us, once.
    for number in (signal.SIGINT, *TERMINATIONS):
        signal.signal(number, _overhear)
    signal.signal(signal.SIGTERM, _unwind)
    for setting in _THREAD_SETTINGS:
        os.environ.setdefault(setting, "1")
    # What a bot prints must not end up in the report.
    sys.stdout = sys.stderr
    with suppress(KeyboardInterrupt, BrokenPipeError):
        try:
            Thread(target=_follow, args=(lifeline,), daemon=True).start()
            with closing(play_laps(terms, numbers)) as laps:
                for lap in laps:
                    outbox.send(lap)
        except ElementsError as error:
            outbox.send(error)
        finally:
            signal.signal(signal.SIGTERM, _overhear)


def _follow(lifeline: Connection) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv()
    _thread.interrupt_main(signal.SIGTERM)
    # The main thread may be waiting for an engine, and wakes only when that has gone.
    stop_all()
    exit_after(_GRACE_SECONDS / 2, 1)


def _unwind(*_: object) -> None:
    signal.signal(signal.SIGTERM, _overhear)
    raise KeyboardInterrupt


def _overhear(*_: object) -> None:
    """Unlike SIG_IGN, a handler is not passed on to engines."""
