"""What every request passes first: who may ask, how much it may send, and the safety headers."""

import asyncio
import logging
import re
import time
from collections.abc import Mapping
from urllib.parse import unquote, urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from elements_game.rules.errors import excerpt
from elements_game.server.errors import TooLongError, TooSlowError
from elements_game.server.http.addresses import is_loopback
from elements_game.server.http.pages import site_stamp
from elements_game.server.http.problems import refusal
from elements_game.server.settings import ADDRESS_BYTES, Settings
from elements_game.table.refusals import ForbiddenError, RefusedError, TooLargeError

# An answer gets those of them that it does not set itself.
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
        "font-src 'self'; media-src 'self'; connect-src 'self'; manifest-src 'self'; "
        "base-uri 'self'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_USUAL = [(name.lower().encode(), value.encode()) for name, value in _HEADERS.items()]
_OWN_COOKIE = re.compile(r"; ?(elements_\w{1,64}=[\w.-]{1,64})(?=;|$)")
_MOST_COOKIES = 200

log = logging.getLogger(__name__)


class Guard:
    """Plain ASGI middleware, so that a stream costs nothing more for passing through it.

    `large_bodies` has the paths that take more bytes than the others, and how many.
    """

    def __init__(self, app: ASGIApp, settings: Settings, large_bodies: Mapping[str, int]) -> None:
        self._large_bodies = large_bodies
        self._app, self._compressing, self._settings = app, GZipMiddleware(app), settings
        public = urlsplit(settings.public_url or "")
        self._prefix = unquote(public.path).rstrip("/")
        self._names = {name.lower() for name in settings.allowed_hosts}
        if public.hostname:
            self._names.add(public.hostname)
        # By the stamp, a page that is open learns of an upgrade.
        self._usual = [*_USUAL, (b"elements-stamp", site_stamp(settings).encode())]
        self._on_loopback = is_loopback(settings.host)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        began = time.perf_counter()

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = list(message.get("headers", ()))
                named = dict(own)
                message["headers"] = own + [each for each in self._usual if each[0] not in named]
                if log.isEnabledFor(logging.DEBUG):
                    _log_request(scope, message["status"], began)
            await send(message)

        if self._prefix and scope["path"].startswith(f"{self._prefix}/"):
            # Some proxies pass the sub-path on, and some take it off.
            scope["path"] = scope["path"].removeprefix(self._prefix)
        headers = Headers(scope=scope)
        if cookies := headers.getlist("cookie"):
            # All sites on a host share their cookies, and parsing a long one can take seconds.
            own = _OWN_COOKIE.findall(";".join(["", *cookies]))[-_MOST_COOKIES:]
            MutableHeaders(scope=scope)["cookie"] = "; ".join(own)
        try:
            if len(scope["raw_path"]) + len(scope["query_string"]) > ADDRESS_BYTES:
                raise TooLongError("server.address_too_long", most=ADDRESS_BYTES)
            # These files are the same everywhere, and the page that refuses a name needs them.
            if not scope["path"].startswith("/static/"):
                self._check_site(headers)
            receive = await self._read_body(scope, headers, receive)
        except RefusedError as error:
            log.debug("Refused: %s", error)
            return await refusal(Request(scope), error)(scope, receive, send_safely)
        except ClientDisconnect:
            return None
        app = self._app if scope["path"].startswith("/api/") else self._compressing
        return await app(scope, receive, send_safely)

    def _check_site(self, headers: Headers) -> None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        name = _host_name(f"//{host}")
        # Another site can point its own name at 127.0.0.1, and its pages then count as ours.
        if self._on_loopback and not is_loopback(name) and name not in self._names:
            raise ForbiddenError("server.foreign_host", text=excerpt(host))
        if origin is None or origin.lower().partition("://")[2] == host:
            return
        # A proxy rewrites Host, but the browser still knows that the page is ours.
        if headers.get("sec-fetch-site") != "same-origin" and _host_name(origin) not in self._names:
            raise ForbiddenError("server.foreign_origin", text=excerpt(origin))

    async def _read_body(self, scope: Scope, headers: Headers, receive: Receive) -> Receive:
        most = max(self._settings.body_bytes, self._large_bodies.get(scope["path"], 0))
        length = headers.get("content-length", "0")
        if length == "0" and "transfer-encoding" not in headers:
            return receive
        if length.isdecimal() and int(length[:20]) > most:
            raise TooLargeError("server.body_too_large", most=most)
        body = bytearray()
        try:
            async with asyncio.timeout(self._settings.body_seconds):
                async for chunk in Request(scope, receive).stream():
                    body += chunk
                    if len(body) > most:
                        raise TooLargeError("server.body_too_large", most=most)
        except TimeoutError:
            raise TooSlowError("server.body_too_slow") from None
        unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        return replay


def _host_name(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


def _log_request(scope: Scope, status: int, began: float) -> None:
    # The route's pattern, never the address as sent: that can hold an id or a stray token.
    route = getattr(scope.get("route"), "path", "(no route)")
    took = (time.perf_counter() - began) * 1000
    log.debug("%s %s %d in %.0f ms", excerpt(scope["method"]), route, status, took)
