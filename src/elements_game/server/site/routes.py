"""The routes that belong to no feature."""

import asyncio
from collections.abc import Callable
from importlib.metadata import version
from io import BytesIO

import segno
import sqlalchemy as sa
from fastapi import APIRouter, Request, Response

from elements_game.machine_code import compiled_share
from elements_game.rules.view import HIGHEST_TARGET
from elements_game.server.db.database import Database
from elements_game.server.db.tables import matches
from elements_game.server.http.addresses import is_loopback_only, lan_url
from elements_game.server.http.limits import Rate
from elements_game.server.http.requests import client_of
from elements_game.server.settings import DEFAULT_PORT, Settings
from elements_game.server.site import schemas
from elements_game.table.limits import LONGEST_MOVE_SECONDS, MOST_SUMMARIES, NAME_LENGTH

VERSION = version("elements-game")

_SVG = "image/svg+xml"


def site_routes(
    settings: Settings,
    database: Database,
    lookups: Rate,
    bots: list[str],
    on_visit: Callable[[], None],
) -> APIRouter:
    """`on_visit` is called whenever a page asks what the server offers."""
    router = APIRouter()

    @router.head("/healthz", include_in_schema=False)
    @router.get("/healthz")
    async def check_health() -> schemas.Health:
        """Succeeds when the database answers."""
        await database.read(lambda db: db.execute(sa.select(matches.c.id).limit(1)).all())
        return {"status": "ok"}

    @router.get("/api/server")
    async def describe_server() -> schemas.ServerFacts:
        """The bots on offer, where others can reach this server, and its limits."""
        on_visit()
        # Strangers who come by the public address need not learn the inner one.
        lan = None
        if not (settings.public_url or is_loopback_only(settings)):
            lan = await asyncio.to_thread(lan_url, settings.host, settings.port or DEFAULT_PORT)
        return {
            "version": VERSION,
            "bots": bots,
            "loopback_only": is_loopback_only(settings),
            "lan_url": lan,
            "public_url": settings.public_url,
            "limits": {
                "name_length": NAME_LENGTH,
                "highest_target": HIGHEST_TARGET,
                "summaries": MOST_SUMMARIES,
                "longest_move_seconds": LONGEST_MOVE_SECONDS,
                "body_bytes": settings.body_bytes,
                "matches_per_hour": settings.matches_per_hour,
                "invite_seconds": settings.invite_seconds,
                "claim_seconds": settings.claim_seconds,
                "ping_seconds": settings.ping_seconds,
            },
        }

    @router.get("/api/engine")
    def describe_engine() -> schemas.EngineFacts:
        """How far the first compiling of `sage` and the coach has come."""
        return {"compiled": compiled_share()}

    @router.post("/api/qr", response_class=Response, responses={200: {"content": {_SVG: {}}}})
    async def draw_qr_code(asked: schemas.Link, request: Request) -> Response:
        """A link as a QR code. It is a POST, so that a private link stays out of logs."""
        lookups.spend(client_of(request))
        return Response(await asyncio.to_thread(_draw, asked.url), media_type=_SVG)

    return router


def _draw(url: str) -> bytes:
    drawing = BytesIO()
    code = segno.make_qr(url, error="m")
    code.save(drawing, kind="svg", light="#fff", omitsize=True, xmldecl=False)
    return drawing.getvalue()
