"""Server-sent events: a `view` now and after each change, a `ping` in silence, and `gone`."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple

from fastapi import Response
from starlette.types import Receive, Scope, Send

from elements_game.server.errors import TooManyError
from elements_game.server.live.handover import HandedOver
from elements_game.server.live.topics import Topics
from elements_game.server.settings import Settings
from elements_game.table.refusals import RefusedError, UnavailableError

# For the `responses` of a route.
EVENTS: dict[int | str, dict[str, Any]] = {200: {"content": {"text/event-stream": {}}}}

# Some builds of Safari hold an event back until the next comes, so a ping follows each view.
_NUDGE_SECONDS = 0.1
_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store, no-transform"),
    # Without this, nginx holds events back until its buffer is full.
    (b"x-accel-buffering", b"no"),
]


class Snapshot(NamedTuple):
    """All that a stream shows, as JSON on one line. A slow reader skips some, so none piles up."""

    view: bytes
    ping: bytes = b"{}"


# Gives None once there is nothing to show any more.
Look = Callable[[], Awaitable[Snapshot | None]]


class Streams:
    """The open streams of this process, counted in all and for each client."""

    def __init__(self, topics: Topics, settings: Settings) -> None:
        self._topics, self._settings = topics, settings
        self._by_client: Counter[str] = Counter()
        self._open, self._closed = 0, False

    def follow(
        self, client: str, topics: Sequence[str], feed: AbstractContextManager[Look]
    ) -> Response:
        """A route's answer. It holds `feed`, and looks whenever a topic rings or a ping is due."""
        if self._by_client[client] >= self._settings.streams_per_client:
            raise TooManyError("server.too_many_streams")
        if self._open >= self._settings.streams:
            raise UnavailableError("server.too_many_streams")
        return HandedOver(partial(self._stream, client, topics, feed))

    def close(self) -> None:
        """End every stream, and any that is opened later."""
        self._closed = True
        self._topics.ring_all()

    async def _stream(
        self,
        client: str,
        topics: Sequence[str],
        feed: AbstractContextManager[Look],
        scope: Scope,
        receive: Receive,
        send: Send,
    ) -> None:
        with self._slot(client), self._topics.listen(topics) as bell, feed as look:
            await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
            leaving = asyncio.create_task(_until_disconnected(receive))
            leaving.add_done_callback(lambda _: bell.set())
            try:
                # Without the database, or the right to look, it ends, and its client asks again.
                with suppress(RefusedError):
                    await self._send_events(look, bell, leaving, send, _is_safari(scope))
            finally:
                leaving.cancel()
            await send({"type": "http.response.body", "body": b""})

    async def _send_events(
        self, look: Look, bell: asyncio.Event, leaving: asyncio.Task[None], send: Send, nudged: bool
    ) -> None:
        loop, pause = asyncio.get_running_loop(), self._settings.ping_seconds
        shown, ping_at = None, 0.0
        while not (self._closed or leaving.done()):
            bell.clear()
            snapshot = await look()
            if snapshot is None:
                return await send(_event(b"gone", b"{}"))
            if (digest := hash(snapshot.view)) != shown:
                shown, ping_at = digest, loop.time() + (_NUDGE_SECONDS if nudged else pause)
                await send(_event(b"view", snapshot.view))
            elif loop.time() >= ping_at:
                ping_at = loop.time() + pause
                await send(_event(b"ping", snapshot.ping))
            del snapshot  # Thousands of streams wait here.
            timer = loop.call_later(max(0.001, ping_at - loop.time()), bell.set)
            try:
                await bell.wait()
            finally:
                timer.cancel()
        return None

    @contextmanager
    def _slot(self, client: str) -> Iterator[None]:
        self._by_client[client] += 1
        self._open += 1
        try:
            yield
        finally:
            self._open -= 1
            self._by_client[client] -= 1
            if not self._by_client[client]:
                del self._by_client[client]


def _is_safari(scope: Scope) -> bool:
    """Every browser on an iPhone counts, since all have its engine."""
    agent = dict(scope["headers"]).get(b"user-agent", b"")
    return b"AppleWebKit" in agent and b"Chrome/" not in agent


async def _until_disconnected(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def _event(name: bytes, data: bytes) -> dict[str, Any]:
    body = b"event: %b\ndata: %b\n\n" % (name, data)
    return {"type": "http.response.body", "body": body, "more_body": True}
