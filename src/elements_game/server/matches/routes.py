"""Begin, follow, play and end a match."""

from functools import partial
from typing import cast

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import PlainTextResponse
from pydantic import TypeAdapter, ValidationError

from elements_game.records.record import write_record
from elements_game.rules.seat import Seat
from elements_game.server.http.limits import Rates
from elements_game.server.http.requests import BodyLastRoute, Handler, client_of
from elements_game.server.live.names import topic_of
from elements_game.server.live.streams import EVENTS, Streams
from elements_game.server.matches.access import BY_ID, AtMatch, AtSeat, Visit, access_of
from elements_game.server.matches.feeds import MatchFeeds
from elements_game.server.matches.sending import view_json
from elements_game.server.matches.service import Admission, MatchService
from elements_game.table import requests, schemas
from elements_game.table.match import OnlineMatch
from elements_game.table.occupants import new_person
from elements_game.table.refusals import ConflictError
from elements_game.table.views import Views

_NEW_MOVE = TypeAdapter(requests.NewMove)


class _MoveRoute(BodyLastRoute):
    """A plain move skips the read and FastAPI's general parsing. Any other takes the usual way."""

    def get_route_handler(self) -> Handler:
        handle = super().get_route_handler()

        async def handle_quickly(request: Request) -> Response:
            if request.headers.get("content-type") != "application/json":
                return await handle(request)
            try:
                asked = _NEW_MOVE.validate_json(await request.body())
            except ValidationError:
                return await handle(request)
            at = access_of(request).recall(request, asked.version)
            return cast(Response, await (self.endpoint(at, asked) if at else handle(request)))

        return handle_quickly


def play_routes(
    matches: MatchService, views: Views, feeds: MatchFeeds, streams: Streams
) -> APIRouter:
    """Look at a match and play it."""
    router = APIRouter(prefix="/api/matches/{id}", route_class=BodyLastRoute)
    get = partial(router.get, openapi_extra=BY_ID)
    post = partial(router.post, openapi_extra=BY_ID, response_model=schemas.MatchView)

    def view(match: OnlineMatch, seat: Seat | None) -> Response:
        return Response(view_json(views, match, seat), media_type="application/json")

    async def make_move(at: AtSeat, asked: requests.NewMove) -> Response:
        """Make a move. The answer comes only once the move is committed."""
        # Even a refusal speaks of the hand.
        await matches.note_shown(at.match, at.seat)
        return view(await matches.play(at.match, at.seat, asked.version, asked.move), at.seat)

    router.add_api_route(
        "/moves",
        make_move,
        methods=["POST"],
        openapi_extra=BY_ID,
        response_model=schemas.MatchView,
        route_class_override=_MoveRoute,
    )

    @get("", response_model=schemas.MatchView)
    async def view_match(at: AtMatch) -> Response:
        """The seat's view, or without a token a watcher's."""
        await matches.note_shown(at.match, at.viewer())
        return view(at.match, at.viewer())

    @get("/events", response_class=Response, responses=EVENTS)
    async def follow_match(at: AtMatch, request: Request) -> Response:
        """A `view` now and after each change, a `ping` in silence, and `gone` if it is removed."""
        feed = feeds.feed(at.match, at.viewer())
        return streams.follow(client_of(request), [topic_of(at.match.id)], feed)

    @post("/resign")
    async def resign_match(at: AtSeat) -> Response:
        """Give the match up."""
        return view(await matches.resign(at.match, at.seat), at.seat)

    @post("/claim")
    async def claim_match(at: AtSeat) -> Response:
        """Take the win from a friend whose time has run out."""
        return view(await matches.claim(at.match, at.seat), at.seat)

    @get("/record", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
    async def download_record(at: AtMatch) -> Response:
        """The record file of a finished match, which shows every hand."""
        if at.held is not None:
            at.seat()
        if not at.match.result:
            raise ConflictError("server.not_over")
        download = {"Content-Disposition": f'attachment; filename="elements-{at.match.id}.txt"'}
        return PlainTextResponse(write_record(at.match.record), headers=download)

    return router


def seating_routes(
    matches: MatchService, views: Views, rates: Rates, move_seconds: float
) -> APIRouter:
    """Get into a match, list one's matches, and leave them. `move_seconds` is the default."""
    router = APIRouter(prefix="/api", route_class=BodyLastRoute)

    def within_rate(request: Request) -> Admission:
        return lambda _: rates.new_matches.spend(client_of(request))

    @router.post("/matches", status_code=201)
    async def create_match(asked: requests.NewMatch, request: Request) -> schemas.Seating:
        """Deal a match and take seat 0."""
        seats, token, other_token = asked.seats(await access_of(request).player(request))
        terms, guest = asked.terms(move_seconds), None if seats[Seat.B] else Seat.B
        match = await matches.start(seats, terms, guest=guest, admit=within_rate(request))
        assert match is not None
        return {"id": match.id, "token": token, "seat": Seat.A, "other_token": other_token}

    async def count_join(request: Request) -> None:
        rates.joins.spend(client_of(request))

    @router.post("/matches/{id}/join", openapi_extra=BY_ID, dependencies=[Depends(count_join)])
    async def join_match(
        at: AtMatch, request: Request, asked: requests.Join | None = None
    ) -> schemas.Seating:
        """Take the open seat, or with its token the seat that a rematch keeps."""
        asked, match = asked or requests.Join(), at.match
        if match.guest is not None and at.held is match.guest:
            seat = at.seat()
            await matches.sit_down(match, seat)
            token = at.token or ""
            if asked.token and not at.token and match.seat_of(asked.token) is seat:
                token = asked.token
        else:
            person, token = new_person(asked.name, asked.token, at.player)
            joined = await matches.join(match, person)
            if joined.seat_of(token) is None:
                # The same player has joined twice at once, and the other request has the token.
                token = at.token or ""
            seat = Visit(joined, token, joined.guest).seat()
        # Only failures count: a seat is taken once, and new seats have a limit of their own.
        rates.joins.refund(client_of(request))
        return {"id": match.id, "token": token, "seat": seat, "other_token": None}

    @router.post("/matches/{id}/rematch", openapi_extra=BY_ID)
    async def ask_for_rematch(at: AtSeat, request: Request) -> schemas.Rematch:
        """Offer or accept the rematch, in which both tokens keep their seats."""
        rematch = await matches.rematch(at.match, at.seat, within_rate(request))
        return {"id": rematch.id, "by": rematch.by}

    @router.delete("/matches/{id}", status_code=204, response_class=Response, openapi_extra=BY_ID)
    async def remove_match(at: AtSeat) -> None:
        """Remove the match for this seat. A friend keeps it until they remove it too."""
        await matches.remove(at.match, at.seat)

    @router.post("/summaries")
    async def sum_up_matches(asked: requests.Tickets, request: Request) -> schemas.Summaries:
        """How each of several matches stands. With a wrong token, `seat` is null."""
        rates.lookups.spend(client_of(request))
        found = await matches.find_many({ticket.id for ticket in asked.matches})
        player = await access_of(request).player(request)
        answer: schemas.Summaries = {"matches": [], "missing": []}
        for ticket in asked.matches:
            match = found.get(ticket.id)
            seat = match.seat_of(ticket.token) if match else None
            if match and player and seat is None:
                seat = match.seat_of_player(player.id)
            if match and seat not in match.removed_by:
                answer["matches"].append(views.summary(match, seat))
            else:
                answer["missing"].append(ticket.id)
        if answer["missing"] and (expired := await matches.find_expired(answer["missing"])):
            answer["expired"] = expired
        return answer

    return router
