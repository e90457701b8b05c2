"""Begin, play and end a match."""

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse

from elements_game.rules.record import write_record
from elements_game.server import payloads
from elements_game.server.errors import ConflictError
from elements_game.server.routes.needs import Anyone, AtMatch, AtSeat, BodyLastRoute, Call
from elements_game.server.service import viewer
from elements_game.server.settings import DEVICE, FRIEND

router = APIRouter(prefix="/api/matches", route_class=BodyLastRoute)


@router.post("", status_code=201)
async def create_match(call: Anyone, asked: payloads.NewMatch) -> payloads.Seating:
    """Deal a match and take seat 0."""
    _admit(call, asked.opponent)
    return await call.parts.matches.create(asked)


@router.post("/{id}/join")
async def join_match(call: AtMatch, asked: payloads.Join | None = None) -> payloads.Seating:
    """Take the open seat."""
    return await call.parts.matches.join(call.hosted, asked.name if asked else None, call.token)


@router.get("/{id}")
async def view_match(call: AtMatch) -> payloads.MatchView:
    """The seat's view, or without a token a watcher's."""
    return call.parts.view(call.hosted, viewer(call.hosted, call.token))


@router.post("/{id}/moves")
async def make_move(call: AtSeat, asked: payloads.NewMove) -> payloads.MatchView:
    """Make a move. The answer comes only once the move is committed."""
    hosted = await call.parts.matches.play(call.hosted, call.seat, asked.version, asked.move)
    return call.parts.view(hosted, call.seat)


@router.post("/{id}/resign")
async def resign_match(call: AtSeat) -> payloads.MatchView:
    """Give the match up."""
    return call.parts.view(await call.parts.matches.resign(call.hosted, call.seat), call.seat)


@router.post("/{id}/claim")
async def claim_match(call: AtSeat) -> payloads.MatchView:
    """Take the win from a friend who has not moved for too long."""
    return call.parts.view(await call.parts.matches.claim(call.hosted, call.seat), call.seat)


@router.post("/{id}/rematch")
async def ask_for_rematch(call: AtSeat) -> payloads.Rematch:
    """Offer or accept the one rematch, in which both tokens keep their seats."""
    hosted = await call.parts.matches.rematch(
        call.hosted, call.seat, admit=lambda: _admit(call, call.hosted.opponent)
    )
    assert hosted.rematch_id is not None and hosted.rematch_by is not None
    return payloads.Rematch(id=hosted.rematch_id, by=hosted.rematch_by)


@router.delete("/{id}", status_code=204, response_class=Response)
async def remove_match(call: AtSeat) -> None:
    """Remove the match for good."""
    await call.parts.matches.remove(call.hosted, call.seat)
    call.parts.listeners.doubt(call.hosted.id)


@router.get(
    "/{id}/record", response_class=Response, responses={200: {"content": {"text/plain": {}}}}
)
async def download_record(call: AtMatch) -> Response:
    """The record file of a finished match, which shows every hand."""
    if not call.hosted.match.is_over:
        raise ConflictError("server.not_over")
    download = {"Content-Disposition": f'attachment; filename="elements-{call.hosted.id}.txt"'}
    return PlainTextResponse(write_record(call.hosted.record), headers=download)


def _admit(call: Call, opponent: str) -> None:
    if opponent not in (FRIEND, DEVICE):
        call.parts.bots.admit(opponent)
    call.parts.new_matches.spend(call.client)
