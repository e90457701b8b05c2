"""Give a route the player who asks: `async def route(player: AsPlayer)`."""

from typing import Annotated

from fastapi import Depends, Request

from elements_game.ratings.model import Player
from elements_game.server.http.credentials import bearer_of
from elements_game.server.matches.access import TakesToken, access_of
from elements_game.server.players.service import PlayerService
from elements_game.table.refusals import ForbiddenError, NoTokenError


async def caller(request: Request) -> Player | None:
    """The player of the bearer token, or else of the cookie. A wrong bearer token is refused."""
    players: PlayerService = request.app.state.players
    bearer = bearer_of(request)
    token = bearer or access_of(request).player_token(request)
    player = await players.find(token) if token else None
    if bearer and not player:
        raise ForbiddenError("server.player_unknown")
    return player


async def required_caller(request: Request) -> Player:
    """The same, but a request without a player is refused too."""
    if player := await caller(request):
        return player
    raise NoTokenError("server.player_missing")


def token_of(request: Request) -> str:
    """The token of a request that has come `AsPlayer`."""
    token = access_of(request).player_token(request)
    assert token is not None
    return token


class _Optional(TakesToken):
    async def __call__(self, request: Request) -> Player | None:  # type: ignore[override]
        return await caller(request)


class _Required(TakesToken):
    async def __call__(self, request: Request) -> Player:  # type: ignore[override]
        return await required_caller(request)


AsPlayer = Annotated[Player, Depends(_Required())]
MaybePlayer = Annotated[Player | None, Depends(_Optional())]
