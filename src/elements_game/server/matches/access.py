"""Turn a request's id and secrets into a match and a seat. All later code knows only the seat."""

from collections.abc import Awaitable, Callable
from typing import Annotated, NamedTuple

from fastapi import Depends, Request
from fastapi.security import HTTPBearer

from elements_game.rules.seat import SEATS, Seat
from elements_game.server.http.credentials import PlayerCookie, bearer_of
from elements_game.server.matches.service import MatchService
from elements_game.server.recent import Recent
from elements_game.table.match import OnlineMatch, Seated
from elements_game.table.occupants import Identity, Person, hash_token, is_player_token
from elements_game.table.refusals import ForbiddenError, NotFoundError, NoTokenError

# For a route's `openapi_extra`. Its `id` is read here, so FastAPI does not know of it.
BY_ID = {
    "parameters": [{"name": "id", "in": "path", "required": True, "schema": {"type": "string"}}]
}

_SEAT_HEADER = "elements-seat"
_REMEMBERED_SEATS = 20_000


class Visit(NamedTuple):
    """A match, the request's bearer token, the seat that it holds, and the player who asks."""

    match: OnlineMatch
    token: str | None
    held: Seat | None
    player: Identity | None = None

    def viewer(self) -> Seat | None:
        """The request's seat, or None for a watcher. Raises for a wrong token."""
        return None if self.token is None and self.held is None else self.seat()

    def seat(self) -> Seat:
        """The request's seat. Raises NoTokenError, ForbiddenError, or NotFoundError if removed."""
        if self.token is None and self.player is None:
            raise NoTokenError("server.token_missing")
        if self.held is None:
            raise ForbiddenError("server.token_wrong")
        if self.held in self.match.removed_by:
            raise NotFoundError("server.no_match")
        return self.held


class Access:
    """A seat's token holds its seat. A player's token, or the cookie, holds all of theirs."""

    def __init__(
        self,
        matches: MatchService,
        cookie: PlayerCookie,
        identify: Callable[[str], Awaitable[Identity | None]],
    ) -> None:
        self._matches, self._cookie, self._identify = matches, cookie, identify
        # By the hashes of a player's token and of a seat's. Replacing the first changes the
        # second and the match's version, so an old entry can never get a move committed.
        self._proven: Recent[tuple[str, str], str] = Recent(_REMEMBERED_SEATS)

    def player_token(self, request: Request) -> str | None:
        """The player's token that the request carries, still unchecked."""
        bearer = bearer_of(request)
        return bearer if bearer and is_player_token(bearer) else self._cookie.read(request)

    async def player(self, request: Request) -> Identity | None:
        """The player who asks. Raises ForbiddenError for a bearer token that is no longer one's."""
        token = self.player_token(request)
        player = await self._identify(token) if token else None
        if token and not player and token == bearer_of(request):
            raise ForbiddenError("server.player_unknown")
        return player

    async def visit(self, request: Request) -> Visit:
        """The match in the request's address, and who asks. Raises NotFoundError."""
        match, bearer = await self._matches.get(request.path_params["id"]), bearer_of(request)
        if (held := match.seat_of(bearer)) is not None:
            return Visit(match, bearer, held)
        player = await self.player(request)
        held = match.seat_of_player(player.id) if player else None
        if player and held is not None:
            person, token = match.seats[held], self.player_token(request)
            assert isinstance(person, Person) and token
            self._proven.put((hash_token(token), person.token_hash), player.id)
            if match.one_device and request.headers.get(_SEAT_HEADER) == str(int(held.other)):
                held = held.other
        return Visit(match, bearer, held, player)

    def recall(self, request: Request, version: int) -> Seated | None:
        """The seat in a match in play that was last seen at `version`, without any read."""
        match = self._matches.recall(request.path_params["id"])
        if match is None or match.version != version:
            return None
        if (held := match.seat_of(bearer_of(request))) is not None:
            return Seated(match, held)
        if not match.one_device and (token := self.player_token(request)):
            for seat, person in zip(SEATS, match.seats, strict=True):
                if isinstance(person, Person) and person.player_id:
                    proof = hash_token(token), person.token_hash
                    if self._proven.get(proof) == person.player_id:
                        return Seated(match, seat)
        return None


def access_of(request: Request) -> Access:
    """The app's one `Access`."""
    access: Access = request.app.state.access
    return access


class TakesToken(HTTPBearer):
    """A dependency that has the schema say that its route takes a token."""

    def __init__(self) -> None:
        description = "A seat's token, or a player's."
        super().__init__(auto_error=False, scheme_name="HTTPBearer", description=description)


class _Visiting(TakesToken):
    async def __call__(self, request: Request) -> Visit:  # type: ignore[override]
        return await access_of(request).visit(request)


class _Seating(TakesToken):
    async def __call__(self, request: Request) -> Seated:  # type: ignore[override]
        visit = await access_of(request).visit(request)
        return Seated(visit.match, visit.seat())


AtMatch = Annotated[Visit, Depends(_Visiting())]
AtSeat = Annotated[Seated, Depends(_Seating())]
