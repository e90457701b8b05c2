"""Turn a request's id and token into a match and a seat. All later code knows only the seat."""

from typing import Annotated, NamedTuple

from fastapi import Depends, Request
from fastapi.security import HTTPBearer

from elements_game.rules.seat import Seat
from elements_game.server.errors import ForbiddenError, NotFoundError, NoTokenError
from elements_game.server.matches.model import OnlineMatch
from elements_game.server.matches.service import MatchService

# For a route's `openapi_extra`. Its `id` is read here, so FastAPI does not know of it.
BY_ID = {
    "parameters": [{"name": "id", "in": "path", "required": True, "schema": {"type": "string"}}]
}


class Visit(NamedTuple):
    """A match, and the token that the request came with, still unchecked."""

    match: OnlineMatch
    token: str | None

    def viewer(self) -> Seat | None:
        """The token's seat, or None without a token. Raises for a wrong one."""
        return None if self.token is None else self.seat()

    def seat(self) -> Seat:
        """The token's seat. Raises NoTokenError, ForbiddenError, or NotFoundError once removed."""
        if self.token is None:
            raise NoTokenError("server.token_missing")
        seat = self.match.seat_of(self.token)
        if seat is None:
            raise ForbiddenError("server.token_wrong")
        if seat in self.match.removed_by:
            raise NotFoundError("server.no_match")
        return seat


class Seated(NamedTuple):
    """A match, and the seat that the request holds in it."""

    match: OnlineMatch
    seat: Seat


class _Access(HTTPBearer):
    """Reads the id and the token, and has the schema say that the route takes one."""

    def __init__(self) -> None:
        super().__init__(auto_error=False, scheme_name="HTTPBearer", description="A seat's token.")

    @staticmethod
    def read(request: Request) -> tuple[MatchService, str, str | None]:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        bearer = token.strip() if scheme.lower() == "bearer" else None
        return request.app.state.matches, request.path_params["id"], bearer or None


class _Visiting(_Access):
    async def __call__(self, request: Request) -> Visit:  # type: ignore[override]
        matches, match_id, token = self.read(request)
        return Visit(await matches.get(match_id), token)


class _Seating(_Access):
    async def __call__(self, request: Request) -> Seated:  # type: ignore[override]
        matches, match_id, token = self.read(request)
        visit = Visit(await matches.get(match_id), token)
        return Seated(visit.match, visit.seat())


AtMatch = Annotated[Visit, Depends(_Visiting())]
AtSeat = Annotated[Seated, Depends(_Seating())]


def recall_seat(request: Request) -> Seated | None:
    """The seat in a match in play, without a read of the database. The match may be old."""
    matches, match_id, token = _Access.read(request)
    match = matches.recall(match_id)
    seat = match.seat_of(token) if match else None
    return None if match is None or seat is None else Seated(match, seat)
