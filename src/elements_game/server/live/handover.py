"""A long answer is sent from outside FastAPI, whose calls hold 6 KB for as long as it lasts."""

from fastapi import Response
from starlette.types import ASGIApp, Receive, Scope, Send

_HANDED = "elements.handed"


class HandedOver(Response):
    """A route's answer that `Handover` sends. No handler of errors covers it any more."""

    def __init__(self, answer: ASGIApp) -> None:
        super().__init__()
        self._answer = answer

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope[_HANDED].append(self._answer)


class Handover:
    """Middleware that sends such an answer once the route has returned."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        handed: list[ASGIApp] = []
        scope[_HANDED] = handed
        await self._app(scope, receive, send)
        for answer in handed:
            await answer(scope, receive, send)
