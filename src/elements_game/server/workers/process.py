"""One worker process: both ends of its pipe. The child imports this, so it stays light."""

import atexit
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from elements_game.rules.errors import ElementsError
from elements_game.server.errors import EngineError

T = TypeVar("T")

_NICENESS = 5
_GRACE_SECONDS = 1.5


class Worker:
    """Starts its process with the first job, and again after a crash or a timeout."""

    def __init__(self) -> None:
        self._running: tuple[BaseProcess, Connection] | None = None
        self._closed = False
        self._lock = threading.Lock()

    def call(self, job: Callable[[], T], seconds: float) -> T:
        """Block until the job is done. Raises its ElementsError, or else EngineError."""
        pipe = self._pipe()
        try:
            pipe.send(job)
            if not pipe.poll(seconds):
                raise TimeoutError(f"no answer in {seconds:g} s")
            result: T
            result, error = pipe.recv()
        except Exception as fault:
            self._kill()
            pipe.close()
            raise EngineError("server.engine_failed") from fault
        if isinstance(error, str):
            raise EngineError("server.engine_failed") from RuntimeError(error)
        if error:
            raise error
        return result

    def close(self) -> None:
        """End the process for good, which makes a running `call` raise."""
        self._closed = True
        self._kill()

    def _pipe(self) -> Connection:
        if self._running and not self._running[0].is_alive():
            self._kill()
        with self._lock:
            if self._closed:
                raise EngineError("server.engine_failed")
            if self._running is None:
                context = multiprocessing.get_context("spawn")
                ours, theirs = context.Pipe()
                process = context.Process(target=_serve, args=(theirs,), daemon=True)
                try:
                    process.start()
                except OSError as fault:
                    raise EngineError("server.engine_failed") from fault
                finally:
                    theirs.close()
                self._running = process, ours
            return self._running[1]

    def _kill(self) -> None:
        with self._lock:
            if self._running:
                process, self._running = self._running[0], None
                process.terminate()
                process.join(_GRACE_SECONDS)
                process.kill()
                process.join()


def _serve(pipe: Connection) -> None:
    if sys.platform != "win32":
        os.nice(_NICENESS)
    # Ctrl+C reaches the whole terminal, but it is the server that ends its workers.
    signal.signal(signal.SIGINT, lambda *_: None)
    signal.signal(signal.SIGTERM, lambda *_: _die())
    for threads in ("NUMBA_NUM_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(threads, "1")
    threading.Thread(target=_die_with_server, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_attempt(pipe.recv()))
    _die()


def _attempt(job: Callable[[], Any]) -> tuple[Any, ElementsError | str | None]:
    try:
        return job(), None
    except ElementsError as error:
        return None, error
    except Exception:
        return None, traceback.format_exc()


def _die_with_server() -> None:
    server = multiprocessing.parent_process()
    assert server is not None
    server.join()
    _die()


def _die() -> None:
    # No bot can catch this as it could SystemExit, and the hooks still end outside engines.
    atexit._run_exitfuncs()
    os._exit(0)
