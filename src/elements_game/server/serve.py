"""Run the app on uvicorn."""

import asyncio
import gc
import logging
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from random import Random
from types import FrameType

import uvicorn
from starlette.concurrency import run_in_threadpool

from elements_game.rules.errors import ElementsError
from elements_game.server.app import create_app
from elements_game.server.db.daily import keep_backups
from elements_game.server.errors import DatabaseError
from elements_game.server.http.addresses import lan_url, listen, local_url
from elements_game.server.http.pages import compile_frame
from elements_game.server.http.protocol import BoundedHeadProtocol
from elements_game.server.recovery import note_address
from elements_game.server.settings import Settings
from elements_game.server.wiring import Wiring

_GRACE_SECONDS = 4
_WINDOWS = sys.platform == "win32"
_STREAMS_ON_WINDOWS = 150  # Its selector watches 512 sockets, and a page holds a few.

log = logging.getLogger(__name__)


class Server(uvicorn.Server):
    """Has its port and its database once it is made. Raises ElementsError if it cannot."""

    def __init__(
        self,
        settings: Settings,
        *,
        rng: Random | None = None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        if _WINDOWS:
            settings = replace(settings, streams=min(settings.streams, _STREAMS_ON_WINDOWS))
        self._socket = listen(settings.host, settings.port)
        self.port: int = self._socket.getsockname()[1]
        self.url = local_url(settings.host, self.port)
        try:
            self._app = create_app(replace(settings, port=self.port), rng=rng, clock=clock)
        except BaseException:
            self._socket.close()
            raise
        self.wiring: Wiring = self._app.state.wiring
        self._signalled = False
        config = uvicorn.Config(
            self._app,
            lifespan="on",
            ws="none",
            http=BoundedHeadProtocol,
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=30,
            timeout_graceful_shutdown=_GRACE_SECONDS + 1,
        )
        super().__init__(config)

    def serve_until_stopped(self) -> None:
        """Serve as the process's one job, until Ctrl+C or SIGTERM. Raises ElementsError."""
        _allow_open_files(self.wiring.settings.streams)
        # After its shutdown, uvicorn raises the signal again. This makes that a clean exit.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            self._prepare()
            if (file := self.wiring.database.path) and (kept := self.wiring.settings.backups):
                threading.Thread(target=keep_backups, args=(file, kept), daemon=True).start()
            # Newer versions of uvicorn exit after a failed start, and older ones just return.
            with suppress(SystemExit):
                self.run()
            if not (self.started or self._signalled):
                raise ElementsError("server.start_failed")
        log.info("Stopped")

    def _prepare(self) -> None:
        # FastAPI loads its routes, schema and threads at first use, which would be a request's.
        asyncio.run(run_in_threadpool(self._app.openapi))
        compile_frame()
        # Players wait while the collector walks every module and open stream, so it does so seldom.
        gc.freeze()
        gc.set_threshold(100_000)

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        if _WINDOWS:
            # Its usual loop closes the listening socket after one failed accept, and logs resets.
            with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
                runner.run(self.serve([self._socket]))
        else:
            super().run([self._socket])

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self._signalled = True
        # At once: systemd signals the workers too, and their end is no bot's failure.
        asyncio.get_running_loop().call_soon_threadsafe(self.wiring.wind_down)
        super().handle_exit(sig, frame)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        settings = self.wiring.settings
        root = settings.public_url or lan_url(settings.host, self.port) or self.url
        with suppress(DatabaseError):
            await self.wiring.database.write(partial(note_address, root))
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for open answers, and a stream has no end of its own.
        self.wiring.wind_down()
        cutting = asyncio.get_running_loop().call_later(_GRACE_SECONDS, self._cut_connections)
        await super().shutdown(sockets)
        cutting.cancel()

    def _cut_connections(self) -> None:
        """A client that neither reads nor sends would have its request cancelled, noisily."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()


@contextmanager
def serve_in_thread(
    settings: Settings, *, rng: Random | None = None, clock: Callable[[], float] = time.time
) -> Iterator[str]:
    """Serve beside a test or a script, which gets the home page's address."""
    server = Server(settings, rng=rng, clock=clock)
    thread = threading.Thread(target=server.run, name="server", daemon=True)
    thread.start()
    try:
        while thread.is_alive() and not server.started:
            time.sleep(0.005)
        yield server.url
    finally:
        server.should_exit = True
        thread.join()


def set_up_logging(level: str) -> None:
    """Log to standard error. Libraries speak only from warnings up, and so quote no query."""
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("elements_game").setLevel(level.upper())


def _allow_open_files(streams: int) -> None:
    """Each stream is an open file, and many systems allow only 256 or 1,024 unless asked."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * streams + 1024
    if hard != resource.RLIM_INFINITY:
        wanted = min(wanted, hard)
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
