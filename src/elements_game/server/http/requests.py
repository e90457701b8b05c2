"""What routes read from any request."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import Request, Response
from fastapi.routing import APIRoute
from starlette.types import Message

from elements_game.server.http.limits import client_key
from elements_game.server.http.sizes import is_mostly_text
from elements_game.table.refusals import TooLargeError

Handler = Callable[[Request], Coroutine[Any, Any, Response]]


def client_of(request: Request) -> str:
    """The client, as the limits count it."""
    return client_key(request.client.host if request.client else "")


class BodyLastRoute(APIRoute):
    """Judges the match and the token first. FastAPI would refuse broken JSON before either."""

    def get_route_handler(self) -> Handler:
        handle = super().get_route_handler()

        async def handle_patiently(request: Request) -> Response:
            async def receive() -> Message:
                return {"type": "http.request", "body": await request.body()}

            return await handle(_PatientRequest(request.scope, receive))

        return handle_patiently


class LongTextRoute(APIRoute):
    """Its JSON may be larger than other bodies, but only by a long text."""

    def get_route_handler(self) -> Handler:
        handle = super().get_route_handler()

        async def handle_warily(request: Request) -> Response:
            body, most = await request.body(), request.app.state.settings.body_bytes
            if len(body) > most and not await asyncio.to_thread(is_mostly_text, body, most):
                raise TooLargeError("server.body_too_large", most=most)
            return await handle(request)

        return handle_warily


class _PatientRequest(Request):
    async def json(self) -> Any:
        try:
            return await super().json()
        except (ValueError, RecursionError):
            # No payload takes bytes, so this is refused when the body's turn has come.
            return await self.body()
