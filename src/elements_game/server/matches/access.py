"""Turn a request's id and token into a match and a seat. All later code knows only the seat."""

from typing import Annotated, NamedTuple

from fastapi import Depends, Request
from fastapi.security import HTTPBearer

from elements_game.rules.seat import Seat
from elements_game.server.errors import ForbiddenError, NotFoundError, NoTokenError
from elements_game.server.matches.model import OnlineMatch
from elements_game.server.matches.service import MatchService

# For a route's `openapi_extra`. Its `id` is read here, which is quicker than FastAPI's way.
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
    """One dependency for all three steps, since FastAPI's work on each is a tenth of a move."""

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


class _Moving(_Seating):
    async def __call__(self, request: Request) -> Seated:  # type: ignore[override]
        matches, match_id, token = self.read(request)
        if (match := matches.recall(match_id)) and (seat := match.seat_of(token)) is not None:
            return Seated(match, seat)
        return await super().__call__(request)


AtMatch = Annotated[Visit, Depends(_Visiting())]
AtSeat = Annotated[Seated, Depends(_Seating())]
# Spares the database a read, so the match may be an old version.
ToMove = Annotated[Seated, Depends(_Moving())]
