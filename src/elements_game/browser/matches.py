"""The routes of matches. The device's owner holds every seat, so none has a secret."""

from dataclasses import replace

from elements_game.bots import BOT_NAMES, COMPILED_BOTS
from elements_game.browser import keeping
from elements_game.browser.desk import BrowserDesk
from elements_game.browser.entries import KeptMatch
from elements_game.browser.steps import has_engine
from elements_game.records.record import write_record
from elements_game.rules.errors import ElementsError, excerpt
from elements_game.rules.seat import Seat
from elements_game.study.desk import Routes
from elements_game.table import requests, schemas
from elements_game.table.limits import DEVICE, FRIEND
from elements_game.table.match import OnlineMatch, Rematch, Seated
from elements_game.table.occupants import Identity
from elements_game.table.refusals import ConflictError
from elements_game.table.views import Views

# As the page writes the seats that its player holds. It stores none, and sends only their number.
TOKENS = "@0", "@1"

routes = Routes()


def views(desk: BrowserDesk) -> Views:
    """No invitation is made here, so none expires."""
    shown = Views(0, desk.now)
    shown.is_preparing = lambda bot: bot in COMPILED_BOTS and not has_engine()
    return shown


def seated(desk: BrowserDesk, match_id: str, seat: int | None) -> Seated:
    """The player's seat, or the other on one device. Raises NotFoundError."""
    match = keeping.get(desk.store, match_id)
    return Seated(match, Seat.B if match.one_device and seat == 1 else Seat.A)


@routes.post("/api/matches", status=201)
async def create_match(asked: requests.NewMatch, desk: BrowserDesk) -> schemas.Seating:
    if asked.opponent == FRIEND:
        raise ConflictError("browser.needs_server")
    player = desk.ensure_player(asked.name)
    seats, *_ = asked.seats(Identity(player.id, player.name))
    if asked.opponent not in (DEVICE, *BOT_NAMES):
        raise ElementsError("server.unknown_bot", text=excerpt(asked.opponent))
    match = OnlineMatch.deal(seats, asked.terms(0), None, desk.rng, desk.now())
    keeping.save(desk.store, match)
    other_token = TOKENS[Seat.B] if match.one_device else None
    return {"id": match.id, "token": TOKENS[Seat.A], "seat": Seat.A, "other_token": other_token}


@routes.get("/api/matches/{id}")
async def view_match(at: Seated, watching: bool, desk: BrowserDesk) -> schemas.MatchView:
    return views(desk).view(at.match, None if watching else at.seat)


@routes.post("/api/matches/{id}/moves")
async def make_move(at: Seated, asked: requests.NewMove, desk: BrowserDesk) -> schemas.MatchView:
    played = at.match.play(at.seat, asked.version, asked.move, desk.rng, desk.now())
    return views(desk).view(keeping.save(desk.store, played), at.seat)


@routes.post("/api/matches/{id}/resign")
async def resign_match(at: Seated, desk: BrowserDesk) -> schemas.MatchView:
    return views(desk).view(keeping.save(desk.store, at.match.resign(at.seat, desk.now())), at.seat)


@routes.get("/api/matches/{id}/record")
async def download_record(at: Seated) -> str:
    if not at.match.result:
        raise ConflictError("server.not_over")
    return write_record(at.match.record)


@routes.post("/api/matches/{id}/rematch")
async def ask_for_rematch(at: Seated, desk: BrowserDesk) -> schemas.Rematch:
    match, seat = at
    terms, offer = match.rematch_terms(), match.rematch
    if not offer:
        new = OnlineMatch.deal(match.seats, terms, None, desk.rng, desk.now())
        offer = Rematch(new.id, seat, None)
        keeping.save(desk.store, replace(new, rematch_of=match.id))
        keeping.save(desk.store, replace(match, rematch=offer))
    return {"id": offer.id, "by": offer.by}


@routes.on("DELETE", "/api/matches/{id}", status=204)
async def remove_match(at: Seated, desk: BrowserDesk) -> None:
    match, seat = at
    if error := match.why_not_removable(seat):
        raise error
    if not match.result:
        # Leaving a match is giving it up, or a loss could be made to vanish.
        keeping.save(desk.store, match.resign(seat, desk.now()))
    desk.store.remove(KeptMatch, match.id)


@routes.post("/api/summaries")
async def sum_up_matches(asked: requests.Tickets, desk: BrowserDesk) -> schemas.Summaries:
    answer: schemas.Summaries = {"matches": [], "missing": []}
    for ticket in asked.matches:
        if kept := desk.store.all(KeptMatch).get(ticket.id):
            answer["matches"].append(views(desk).summary(keeping.unpack(kept), Seat.A))
        else:
            answer["missing"].append(ticket.id)
    return answer
