"""Become a player, carry that player to another device, and see or delete what is kept."""

from contextlib import nullcontext

from fastapi import APIRouter, Depends, Request, Response
from pydantic import BaseModel, Field
from pydantic_core import to_json

from elements_game.ratings import schemas
from elements_game.ratings.stakes import Stake
from elements_game.ratings.views import After, Place
from elements_game.server.http.credentials import PlayerCookie
from elements_game.server.http.files import attachment
from elements_game.server.http.limits import Rates
from elements_game.server.http.requests import BodyLastRoute, client_of
from elements_game.server.live.names import player_topic
from elements_game.server.live.streams import EVENTS, Snapshot, Streams
from elements_game.server.matches.access import BY_ID, AtSeat, TakesToken, access_of
from elements_game.server.players.access import AsPlayer, MaybePlayer, required_caller, token_of
from elements_game.server.players.service import PlayerService
from elements_game.server.players.views import PlayerViews
from elements_game.table.refusals import ConflictError, ForbiddenError
from elements_game.table.requests import Name, Tickets


class Naming(BaseModel):
    """A player's name. Without one, the player is nameless."""

    name: Name = None


class NewToken(BaseModel):
    """With a random `token` of one's own, the request can be repeated."""

    token: str | None = Field(default=None, max_length=64, pattern=r"^p\.[A-Za-z0-9_-]{32,62}$")


class Switch(BaseModel):
    """`leave` is the id of the player whom this browser gives up, if it holds another."""

    leave: str | None = Field(default=None, max_length=64)


def identity_routes(
    players: PlayerService, views: PlayerViews, cookie: PlayerCookie, rates: Rates
) -> APIRouter:
    """Whatever writes the cookie lies right below `api/`, which makes that the cookie's path."""
    router = APIRouter(prefix="/api", route_class=BodyLastRoute)

    def renew(request: Request, response: Response, token: str | None) -> None:
        if cookie.read(request) == token_of(request):
            cookie.write(request, response, token)

    @router.post("/players", status_code=201)
    async def create_player(
        request: Request, response: Response, asked: Naming | None = None
    ) -> schemas.NewPlayer:
        """Make a player. A page that holds none yet gets the cookie."""
        rates.new_players.spend(client_of(request))
        player, token = await players.create(asked.name if asked else None)
        if not ((held := cookie.read(request)) and await players.find(held)):
            cookie.write(request, response, token)
        return {**views.me(player), "token": token}

    @router.get("/me")
    async def describe_player(player: AsPlayer) -> schemas.Me:
        """The player who asks."""
        return views.me(player)

    @router.patch("/me")
    async def rename_player(player: AsPlayer, asked: Naming, request: Request) -> schemas.Me:
        """Change the name, for matches that begin from now on."""
        rates.lookups.spend(client_of(request))
        if "name" in asked.model_fields_set:
            player = await players.rename(player, asked.name)
        return views.me(player)

    @router.delete("/me", status_code=204)
    async def delete_player(player: AsPlayer, request: Request, response: Response) -> None:
        """Resign what is unfinished, and delete the player. Opponents keep their matches."""
        await players.remove(player.id)
        renew(request, response, None)

    @router.post("/token", dependencies=[Depends(TakesToken())])
    async def replace_token(
        request: Request, response: Response, asked: NewToken | None = None
    ) -> schemas.PlayerToken:
        """A new token. The old one stops working, and so do those of the player's seats."""
        old, token = access_of(request).player_token(request), asked.token if asked else None
        if not (old and token and await players.has_replaced(old, token)):
            player = await required_caller(request)
            rates.new_links.spend(client_of(request))
            token = await players.replace_token(player, old, token)
        renew(request, response, token)
        return {"token": token}

    # The rest is for the page alone, which cannot read its cookie.

    @router.get("/token", include_in_schema=False)
    async def show_token(_: AsPlayer, request: Request) -> schemas.PlayerToken:
        return {"token": token_of(request)}

    @router.get("/session", include_in_schema=False)
    async def find_session(
        player: MaybePlayer, request: Request, response: Response
    ) -> schemas.Me | None:
        if player:
            renew(request, response, token_of(request))
        elif (held := cookie.read(request)) and await players.has_replaced(held):
            raise ForbiddenError("player.link_replaced")
        return views.me(player) if player else None

    @router.put("/session", include_in_schema=False)
    async def switch_session(
        player: AsPlayer, asked: Switch, request: Request, response: Response
    ) -> schemas.Me:
        here = await players.find(held) if (held := cookie.read(request)) else None
        if here and here.id not in (player.id, asked.leave):
            raise ConflictError("server.other_player_here")
        cookie.write(request, response, token_of(request))
        return views.me(player)

    return router


def history_routes(
    players: PlayerService, views: PlayerViews, streams: Streams, rates: Rates
) -> APIRouter:
    """What a player has played and has yet to play."""
    router = APIRouter(prefix="/api/me", route_class=BodyLastRoute)

    @router.post("/seats")
    async def adopt_seats(player: AsPlayer, asked: Tickets, request: Request) -> schemas.Adopted:
        """Make seats the player's, by their tokens. Another player's seat stays theirs."""
        rates.lookups.spend(client_of(request))
        return {"matches": await players.adopt(player, asked.matches)}

    @router.get("/home")
    async def show_home(player: AsPlayer) -> schemas.Home:
        """Unfinished matches, the latest finished ones, and whatever else waits."""
        # By player, since each match's end asks, and a whole league may sit behind one address.
        rates.lookups.spend(player.id)
        return await views.home(player)

    @router.get("/events", response_class=Response, responses=EVENTS)
    async def follow_home(player: AsPlayer, request: Request) -> Response:
        """The same as a stream. `gone` means that the token no longer holds a player."""
        rates.lookups.spend(client_of(request))
        token = token_of(request)

        async def look() -> Snapshot | None:
            latest = await players.find(token)
            return Snapshot(to_json(await views.home(latest))) if latest else None

        return streams.follow(client_of(request), [player_topic(player.id)], nullcontext(look))

    @router.get("/profile")
    async def show_profile(player: AsPlayer, request: Request) -> schemas.Profile:
        """The rating's course, and the results against each opponent."""
        rates.lookups.spend(client_of(request))
        return await views.profile(player)

    @router.get("/matches")
    async def list_matches(
        player: AsPlayer, request: Request, after: After | None = None
    ) -> schemas.OwnMatches:
        """A page of the player's matches. `after` is the `next` of the page before."""
        rates.lookups.spend(client_of(request))
        return await views.matches(player, Place.read(after) if after else None)

    @router.get("/download", response_model=schemas.Download)
    async def download_player(player: AsPlayer, request: Request) -> Response:
        """All that the server keeps of the player, as one file."""
        rates.whole_histories.spend(client_of(request))
        return attachment(f"{player.id}.json", "application/json", await views.download(player))

    return router


def stake_routes(views: PlayerViews) -> APIRouter:
    """What a match can do to a rating."""
    router = APIRouter(prefix="/api/matches/{id}")

    @router.get("/stake", openapi_extra=BY_ID)
    async def show_stake(at: AtSeat) -> Stake:
        """Whether a win and a loss would be rated for this seat: now, and after a hint."""
        return await views.stake(*at)

    return router
