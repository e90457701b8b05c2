"""A request to terminate ends the engines and workers first."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from elements_game.bots.program import stop_all

TERMINATIONS = tuple(
    getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
)
_PATIENCE_SECONDS = 10.0


@contextmanager
def leaving_nothing_behind() -> Iterator[None]:
    """Let SIGTERM and SIGHUP unwind the block as Ctrl-C does, and only then end the process.

    A signal that the program handles or ignores itself, as under `nohup`, is left alone.
    """
    heard: list[int] = []

    def unwind(number: int, _: object) -> None:
        if not heard:
            heard.append(number)
            exit_after(_PATIENCE_SECONDS, 128 + number)
            raise KeyboardInterrupt

    may_handle = threading.current_thread() is threading.main_thread()
    taken = [n for n in TERMINATIONS if may_handle and signal.getsignal(n) == signal.SIG_DFL]
    for number in taken:
        signal.signal(number, unwind)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)
        if heard:
            stop_all()
            signal.raise_signal(heard[0])


def exit_after(seconds: float, status: int) -> None:
    """End this process and its engines soon, even if a bot swallows the interruption."""

    def leave() -> None:
        stop_all()
        os._exit(status)

    timer = threading.Timer(seconds, leave)
    timer.daemon = True
    timer.start()
