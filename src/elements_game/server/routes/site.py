"""The routes that belong to no one match."""

import asyncio
from importlib.metadata import version
from io import BytesIO

import segno
from fastapi import APIRouter, Response

from elements_game.server import payloads
from elements_game.server.network import is_loopback_only, lan_url
from elements_game.server.routes.needs import Anyone
from elements_game.server.settings import DEFAULT_PORT
from elements_game.server.views import summary

VERSION = version("elements-game")

_SVG = "image/svg+xml"

router = APIRouter()


@router.head("/healthz", include_in_schema=False)
@router.get("/healthz")
async def check_health(call: Anyone) -> payloads.Health:
    """Succeeds when the database answers."""
    await call.parts.store.check()
    return payloads.Health()


@router.get("/api/server")
async def describe_server(call: Anyone) -> payloads.ServerFacts:
    """The bots on offer, where others can reach this server, and its limits."""
    settings = call.parts.settings
    if settings.warm_up:
        # The first visitor, not the start, so that a server that nobody browses stays small.
        call.parts.bots.warm_up()
    # Strangers who come by the public address need not learn the inner one.
    lan = None if settings.public_url else lan_url(settings.host, settings.port or DEFAULT_PORT)
    return payloads.ServerFacts(
        version=VERSION,
        bots=call.parts.bots.names,
        loopback_only=is_loopback_only(settings),
        lan_url=lan,
        public_url=settings.public_url,
        limits=payloads.Limits(
            body_bytes=settings.body_bytes,
            matches_per_hour=settings.matches_per_hour,
            invite_seconds=settings.invite_seconds,
            claim_seconds=settings.claim_seconds,
            ping_seconds=settings.ping_seconds,
        ),
    )


@router.post("/api/summaries")
async def sum_up_matches(call: Anyone, asked: payloads.Tickets) -> payloads.Summaries:
    """How each of several matches stands. With a wrong token, `seat` is null."""
    call.parts.lookups.spend(call.client)
    found = await call.parts.matches.find_many({ticket.id for ticket in asked.matches})
    answer = payloads.Summaries(matches=[], missing=[])
    for ticket in asked.matches:
        if hosted := found.get(ticket.id):
            answer.matches.append(summary(hosted, hosted.seat_of(ticket.token)))
        else:
            answer.missing.append(ticket.id)
    return answer


@router.post("/api/qr", response_class=Response, responses={200: {"content": {_SVG: {}}}})
async def draw_qr_code(call: Anyone, asked: payloads.Link) -> Response:
    """A link as a QR code. It is a POST, so that a private link stays out of logs."""
    call.parts.lookups.spend(call.client)
    return Response(await asyncio.to_thread(_draw, asked.url), media_type=_SVG)


def _draw(url: str) -> bytes:
    drawing = BytesIO()
    code = segno.make_qr(url, error="m")
    code.save(drawing, kind="svg", light="#fff", omitsize=True, xmldecl=False)
    return drawing.getvalue()
