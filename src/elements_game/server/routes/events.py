"""Live updates as server-sent events."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack, suppress

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from elements_game.rules.seat import Seat
from elements_game.server.listeners import Channel
from elements_game.server.parts import Parts
from elements_game.server.routes.needs import AtMatch, MatchCall
from elements_game.server.service import viewer

_MEDIA_TYPE = "text/event-stream"

router = APIRouter()


@router.get(
    "/api/matches/{id}/events",
    response_class=Response,
    responses={200: {"content": {_MEDIA_TYPE: {}}}},
)
async def follow_match(call: AtMatch) -> Response:
    """A `view` now and after each change, a `ping` in silence, and `gone` if it is removed."""
    return _EventStream(call, viewer(call.hosted, call.token))


class _EventStream(Response):
    """Holds its slot and its channel for exactly as long as it is being sent."""

    def __init__(self, call: MatchCall, seat: Seat | None) -> None:
        super().__init__()
        self._call, self._seat = call, seat

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        parts = self._call.parts
        with ExitStack() as held:
            held.enter_context(parts.streams.hold(self._call.client))
            channel, bell = held.enter_context(parts.listeners.listen(self._call.hosted))
            # Without this header, nginx holds events back until its buffer is full.
            headers = {"X-Accel-Buffering": "no", "Cache-Control": "no-store, no-transform"}
            events = _events(parts, channel, bell, self._seat)
            await StreamingResponse(events, 200, headers, _MEDIA_TYPE)(scope, receive, send)


async def _events(
    parts: Parts, channel: Channel, bell: asyncio.Event, seat: Seat | None
) -> AsyncIterator[str]:
    sent = None
    while not (parts.listeners.closed or channel.gone):
        rung, hosted = bell.is_set(), channel.hosted
        bell.clear()
        claim_at = hosted.claim_at(seat, parts.settings.claim_seconds)
        can_claim = claim_at is not None and parts.clock() >= claim_at
        state = hosted.version, can_claim, parts.bots.is_preparing(hosted.bot)
        if state != sent:
            sent = state
            yield _event("view", parts.view(hosted, seat).model_dump_json())
        elif not rung:
            yield _event("ping", f'{{"version":{hosted.version}}}')
        with suppress(TimeoutError):
            async with asyncio.timeout(parts.settings.ping_seconds):
                await bell.wait()
    if channel.gone:
        yield _event("gone", "{}")


def _event(name: str, data: str) -> str:
    return f"event: {name}\ndata: {data}\n\n"
