"""What routes ask for. Each is async, since FastAPI would give a plain function a thread."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Path, Request, Response
from fastapi.routing import APIRoute
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from elements_game.rules.seat import Seat
from elements_game.server.hosted import HostedMatch
from elements_game.server.limits import client_key
from elements_game.server.parts import Parts
from elements_game.server.service import seated

_MatchId = Annotated[str, Path(alias="id")]
_Bearer = Annotated[
    HTTPAuthorizationCredentials | None,
    Depends(HTTPBearer(auto_error=False, description="A seat's token.")),
]


@dataclass(frozen=True, slots=True)
class Call:
    """A request: the server's parts, and the client as the limits count it."""

    parts: Parts
    client: str


@dataclass(frozen=True, slots=True)
class MatchCall(Call):
    """A request about one match, with the token that it came with, still unchecked."""

    hosted: HostedMatch
    token: str | None


@dataclass(frozen=True, slots=True)
class SeatCall(Call):
    """A request by one seat of a match."""

    hosted: HostedMatch
    seat: Seat


class BodyLastRoute(APIRoute):
    """Judges the match and the token first. FastAPI would refuse broken JSON before either."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_patiently(request: Request) -> Response:
            return await handle(_PatientRequest(request.scope, request.receive))

        return handle_patiently


class _PatientRequest(Request):
    async def json(self) -> Any:
        try:
            return await super().json()
        except (ValueError, RecursionError):
            # No payload takes bytes, so this is refused when the body's turn has come.
            return await self.body()


async def _call(request: Request) -> Call:
    return Call(request.app.state.parts, client_key(request.client.host if request.client else ""))


async def _match_call(request: Request, match_id: _MatchId, bearer: _Bearer) -> MatchCall:
    call = await _call(request)
    hosted = await call.parts.matches.get(match_id)
    return MatchCall(call.parts, call.client, hosted, bearer.credentials if bearer else None)


async def _seat_call(request: Request, match_id: _MatchId, bearer: _Bearer) -> SeatCall:
    call = await _match_call(request, match_id, bearer)
    return SeatCall(call.parts, call.client, call.hosted, seated(call.hosted, call.token))


Anyone = Annotated[Call, Depends(_call)]
AtMatch = Annotated[MatchCall, Depends(_match_call)]
AtSeat = Annotated[SeatCall, Depends(_seat_call)]
