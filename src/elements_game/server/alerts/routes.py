"""How the page asks for alerts. Only a browser can, so none of it is in the schema."""

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from elements_game.server.alerts.model import Subscription
from elements_game.server.alerts.service import Alerts
from elements_game.server.http.limits import Rate
from elements_game.server.http.pages import language_of
from elements_game.server.http.requests import BodyLastRoute, client_of
from elements_game.server.players.access import AsPlayer, token_of
from elements_game.table.fields import TypedDict
from elements_game.table.refusals import ConflictError


class _Keys(BaseModel):
    p256dh: str = Field(max_length=88, pattern=r"^[A-Za-z0-9_-]{87}=?$")
    auth: str = Field(max_length=24, pattern=r"^[A-Za-z0-9_-]{22}={0,2}$")


class _Address(BaseModel):
    endpoint: str = Field(max_length=2000, pattern=r"^[!-~]+$")


class _Browser(_Address):
    """As `PushSubscription.toJSON` gives it."""

    keys: _Keys


class PushKey(TypedDict):
    """What a browser subscribes with, or null where the host has not switched alerts on."""

    key: str | None


def alert_routes(alerts: Alerts | None, lookups: Rate) -> APIRouter:
    """`alerts` is None where the host has not switched them on."""
    router = APIRouter(prefix="/api/me/alerts", route_class=BodyLastRoute, include_in_schema=False)

    def switched_on(request: Request) -> Alerts:
        lookups.spend(client_of(request))
        if alerts is None:
            raise ConflictError("server.push_off")
        return alerts

    @router.get("")
    async def show_key(_: AsPlayer) -> PushKey:
        return {"key": await alerts.public_key() if alerts else None}

    @router.put("", status_code=204)
    async def subscribe(player: AsPlayer, asked: _Browser, request: Request) -> None:
        new = Subscription(asked.endpoint, asked.keys.p256dh, asked.keys.auth, language_of(request))
        await switched_on(request).subscribe(player.id, token_of(request), new)

    @router.delete("", status_code=204)
    async def unsubscribe(player: AsPlayer, asked: _Address, request: Request) -> None:
        await switched_on(request).unsubscribe(player.id, asked.endpoint)

    return router
