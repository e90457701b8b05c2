"""Ask for an opponent, and see how many are here."""

from dataclasses import dataclass

from fastapi import APIRouter, Depends, Request

from elements_game.server.errors import NotFoundError
from elements_game.server.http.limits import Rate
from elements_game.server.http.requests import BodyLastRoute, client_of
from elements_game.server.lobby.service import LobbyService
from elements_game.server.players.access import AsPlayer, MaybePlayer
from elements_game.table import fields
from elements_game.table.schemas import Status


@dataclass(frozen=True)
class Wish(fields.Request):
    """With `confirm`, a match that this player had to wait for begins only when they join it."""

    confirm: bool = False


class LobbyMatch(fields.TypedDict):
    """The player's token holds their seat in it."""

    id: str
    status: Status


class Present(fields.TypedDict):
    """How many players are here. `others` is all of them but the one who asks."""

    waiting: int
    playing: int
    others: int


def lobby_routes(lobby: LobbyService, is_on: bool, requests: Rate, new_matches: Rate) -> APIRouter:
    """`requests` counts for each player, since many may sit behind one address."""

    async def switched_on() -> None:
        if not is_on:
            raise NotFoundError("lobby.off")

    router = APIRouter(
        prefix="/api/lobby", route_class=BodyLastRoute, dependencies=[Depends(switched_on)]
    )

    @router.post("")
    async def play_anyone(
        player: AsPlayer, request: Request, asked: Wish | None = None
    ) -> LobbyMatch:
        """Meet whoever waits, or wait. Asking again gives the same match until that has ended."""
        requests.spend(player.id)
        confirms = (asked or Wish()).confirm
        match = await lobby.ask(player, confirms, lambda _: new_matches.spend(client_of(request)))
        return {"id": match.id, "status": match.status}

    @router.get("")
    async def count_players(player: MaybePlayer, request: Request) -> Present:
        """How many wait for an opponent, and how many play."""
        requests.spend(player.id if player else client_of(request))
        waiting, playing = await lobby.present()
        here = len(waiting) + len(playing)
        is_among = player is not None and (player.id in waiting or player.id in playing)
        return {"waiting": len(waiting), "playing": len(playing), "others": here - is_among}

    return router
