"""Found and run a club, and play its leagues."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response

from elements_game.rules.errors import ElementsError
from elements_game.server.clubs import schemas
from elements_game.server.clubs.exports import Exports, results_csv, standings_csv
from elements_game.server.clubs.feeds import ClubFeeds
from elements_game.server.clubs.fixtures import Fixtures
from elements_game.server.clubs.leagues import LeagueService
from elements_game.server.clubs.rulings import Rulings
from elements_game.server.clubs.service import ClubService
from elements_game.server.clubs.views import ClubViews
from elements_game.server.http.limits import Rate, Rates
from elements_game.server.http.pages import language_of
from elements_game.server.http.requests import BodyLastRoute, client_of
from elements_game.server.live.names import club_topic
from elements_game.server.live.streams import EVENTS, Streams
from elements_game.server.matches.service import Admission
from elements_game.server.players.access import AsPlayer, MaybePlayer, caller

_League = Annotated[str | None, Query(max_length=64, description="The league to show.")]
_MEDIA_TYPES = {"csv": "text/csv", "zip": "application/zip"}


def _router(rates: Rates) -> APIRouter:
    async def count(player: AsPlayer) -> None:
        rates.club_requests.spend(player.id)

    return APIRouter(prefix="/api", route_class=BodyLastRoute, dependencies=[Depends(count)])


def _new_match(rates: Rates, client: str) -> Admission:
    return lambda _: rates.new_matches.spend(client)


@contextmanager
def _unless_refused(rate: Rate, client: str) -> Iterator[None]:
    rate.spend(client)
    try:
        yield
    except ElementsError:
        rate.refund(client)
        raise


@contextmanager
def _only_if_refused(rate: Rate, client: str) -> Iterator[None]:
    rate.spend(client)
    yield
    rate.refund(client)


def invitation_routes(views: ClubViews, rates: Rates) -> APIRouter:
    """The one route that needs no player."""
    router = APIRouter(prefix="/api")

    @router.get("/clubs/{id}/invitation")
    async def show_invitation(id: str, player: MaybePlayer, request: Request) -> schemas.Invitation:
        """The club's name, and whether it can be joined."""
        rates.club_requests.spend(player.id if player else client_of(request))
        return await views.invitation(id, player)

    return router


def club_routes(
    clubs: ClubService, views: ClubViews, feeds: ClubFeeds, streams: Streams, rates: Rates
) -> APIRouter:
    """A club and its members."""
    router = _router(rates)

    @router.post("/clubs", status_code=201)
    async def create_club(
        player: AsPlayer, asked: schemas.NewClub, request: Request
    ) -> schemas.Created:
        """Found a club, as its organiser and first member."""
        with _unless_refused(rates.new_clubs, client_of(request)):
            return {"id": await clubs.create(player, asked.name)}

    @router.get("/me/clubs")
    async def list_clubs(player: AsPlayer) -> schemas.OwnClubs:
        """The player's clubs."""
        return await views.own_clubs(player)

    @router.post("/clubs/{id}/join")
    async def join_club(id: str, player: AsPlayer, request: Request) -> schemas.Created:
        """Become a member, unless the club is closed or full. It can be sent again."""
        with _only_if_refused(rates.joins, client_of(request)):
            await clubs.join(player, id)
        return {"id": id}

    @router.get("/clubs/{id}", response_model=schemas.ClubView)
    async def view_club(id: str, player: AsPlayer, league: _League = None) -> Response:
        """For members: the people, tables and results, and a league."""
        return Response(await feeds.view(player, id, league), media_type="application/json")

    @router.get("/clubs/{id}/events", response_class=Response, responses=EVENTS)
    async def follow_club(
        id: str, player: AsPlayer, request: Request, league: _League = None
    ) -> Response:
        """The same as a stream. `gone` means that the player is no member of it any more."""
        await feeds.admit(player, id)
        feed = feeds.feed(partial(caller, request), id, league)
        return streams.follow(client_of(request), [club_topic(id)], feed)

    @router.patch("/clubs/{id}", status_code=204)
    async def change_club(id: str, player: AsPlayer, asked: schemas.ClubChange) -> None:
        """For the organiser: rename the club, close or open it, or hand it over."""
        await clubs.change(player, id, asked)

    @router.delete("/clubs/{id}", status_code=204)
    async def delete_club(id: str, player: AsPlayer) -> None:
        """For the organiser: delete the club and its leagues. Players keep their matches."""
        await clubs.remove(id, player)

    @router.delete("/clubs/{id}/members/{member}", status_code=204)
    async def remove_member(id: str, member: str, player: AsPlayer) -> None:
        """Leave the club, or as its organiser remove a member."""
        await clubs.remove_member(player, id, member)

    @router.post("/clubs/{id}/challenges")
    async def challenge_member(
        id: str, player: AsPlayer, asked: schemas.NewChallenge, request: Request
    ) -> schemas.Meeting:
        """Offer another member a match, or accept the one that they have offered."""
        match = await clubs.challenge(player, id, asked, _new_match(rates, client_of(request)))
        return {"id": match.id, "status": match.status}

    return router


def league_routes(
    leagues: LeagueService, fixtures: Fixtures, rulings: Rulings, views: ClubViews, rates: Rates
) -> APIRouter:
    """A league, its matches, and what its organiser settles."""
    router = _router(rates)

    @router.post("/clubs/{id}/leagues", status_code=201)
    async def create_league(
        id: str, player: AsPlayer, request: Request, asked: schemas.NewLeague | None = None
    ) -> schemas.Created:
        """For the organiser: start a league."""
        with _unless_refused(rates.new_clubs, client_of(request)):
            return {"id": await leagues.create(player, id, asked or schemas.NewLeague())}

    @router.get("/leagues/{id}")
    async def view_league(id: str, player: AsPlayer) -> schemas.LeagueView:
        """For members: the standings, best first, and every result."""
        return await views.league(player, id)

    @router.post("/leagues/{id}/play")
    async def play_in_league(id: str, player: AsPlayer, asked: schemas.Opponent) -> schemas.Meeting:
        """The pair's one match, which begins once both have asked."""
        # By player, since a whole league may sit behind one address.
        return await fixtures.play(player, id, asked.opponent, _new_match(rates, player.id))

    @router.post("/leagues/{id}/results", status_code=204)
    async def decide_pairing(id: str, player: AsPlayer, asked: schemas.Decision) -> None:
        """For the organiser: give the result of a match that was not played here."""
        await rulings.decide(player, id, asked)

    @router.delete("/leagues/{id}/results/{one}/{other}", status_code=204)
    async def reopen_pairing(id: str, one: str, other: str, player: AsPlayer) -> None:
        """For the organiser: take such a result back."""
        await rulings.reopen(player, id, one, other)

    @router.put("/leagues/{id}/withdrawals/{entrant}", status_code=204)
    async def withdraw_entrant(id: str, entrant: str, player: AsPlayer) -> None:
        """Withdraw, or as the organiser withdraw anyone. Their open matches are lost."""
        await rulings.withdraw(player, id, entrant)

    @router.delete("/leagues/{id}/withdrawals/{entrant}", status_code=204)
    async def reinstate_entrant(id: str, entrant: str, player: AsPlayer) -> None:
        """For the organiser: take a withdrawal back."""
        await rulings.reinstate(player, id, entrant)

    @router.delete("/leagues/{id}", status_code=204)
    async def delete_league(id: str, player: AsPlayer) -> None:
        """For the organiser: delete the league. Players keep their matches."""
        await leagues.remove(player, id)

    return router


def export_routes(exports: Exports, views: ClubViews, rates: Rates) -> APIRouter:
    """Files for members, in the language of the request."""
    router = _router(rates)

    get_csv, get_zip = (
        partial(router.get, response_class=Response, responses={200: {"content": {kind: {}}}})
        for kind in _MEDIA_TYPES.values()
    )

    def send(request: Request, content: bytes) -> Response:
        name = request.scope["path"].rpartition("/")[2]
        headers = {"Content-Disposition": f'attachment; filename="elements-{name}"'}
        return Response(content, headers=headers, media_type=_MEDIA_TYPES[name.partition(".")[2]])

    @get_csv("/leagues/{id}/standings.csv")
    async def download_standings(id: str, player: AsPlayer, request: Request) -> Response:
        """The standings with their tie-breaks."""
        return send(request, standings_csv(await views.league(player, id), language_of(request)))

    @get_csv("/leagues/{id}/results.csv")
    async def download_league_results(id: str, player: AsPlayer, request: Request) -> Response:
        """Every result of the league."""
        return send(request, results_csv(await exports.of_league(player, id), language_of(request)))

    @get_zip("/leagues/{id}/records.zip")
    async def download_league_records(id: str, player: AsPlayer, request: Request) -> Response:
        """The record of each of the league's finished matches."""
        with _unless_refused(rates.whole_histories, player.id):
            found = await exports.of_league(player, id)
        return send(request, await exports.records(found, language_of(request)))

    @get_csv("/clubs/{id}/results.csv")
    async def download_club_results(id: str, player: AsPlayer, request: Request) -> Response:
        """The result of each match in the club, also of those with real cards."""
        with _unless_refused(rates.whole_histories, player.id):
            found = await exports.of_club(player, id)
        return send(request, await asyncio.to_thread(results_csv, found, language_of(request)))

    @get_zip("/clubs/{id}/records.zip")
    async def download_club_records(id: str, player: AsPlayer, request: Request) -> Response:
        """The record of each of those matches."""
        with _unless_refused(rates.whole_histories, player.id):
            found = await exports.of_club(player, id)
        return send(request, await exports.records(found, language_of(request)))

    return router
