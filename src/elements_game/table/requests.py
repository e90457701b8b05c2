"""What the routes of matches take."""

from dataclasses import dataclass
from typing import Annotated

from elements_game.rules.view import DEFAULT_TARGET, HIGHEST_TARGET
from elements_game.table.fields import About, Bounds, Id, Request, Typed, Whole
from elements_game.table.limits import (
    DEVICE,
    FRIEND,
    LONGEST_MOVE_SECONDS,
    MOST_SUMMARIES,
    NAME_LENGTH,
    TYPED_NAME_LENGTH,
)
from elements_game.table.match import Seats, Terms
from elements_game.table.occupants import Bot, Identity, new_person

_Name = Annotated[str, Typed(TYPED_NAME_LENGTH, "server.name_too_long", most=NAME_LENGTH)]
Name = Annotated[_Name | None, About(f"At most {NAME_LENGTH} characters.")]
MoveSeconds = Annotated[float, Bounds(ge=1, le=LONGEST_MOVE_SECONDS, strict=True)]
SeatNumber = Annotated[int, Bounds(ge=0, le=1, strict=True)]
Target = Annotated[int, Bounds(ge=1, le=HIGHEST_TARGET, strict=True)]


@dataclass(frozen=True)
class NewMatch(Request):
    """A match to begin. Whoever asks takes seat 0."""

    opponent: Annotated[Id, About("`friend`, `device` or a bot's name.", "friend")]
    name: Name = None
    other_name: Name = None
    target: Target = DEFAULT_TARGET
    starter: SeatNumber | None = None
    move_seconds: MoveSeconds | None = None

    def seats(self, player: Identity | None) -> tuple[Seats, str, str | None]:
        """Who sits down, the token of seat 0, and on one device that of seat 1."""
        person, token = new_person(self.name, player=player)
        if self.opponent == DEVICE:
            other, other_token = new_person(self.other_name)
            return (person, other), token, other_token
        return (person, None if self.opponent == FRIEND else Bot(self.opponent)), token, None

    def terms(self, move_seconds: float) -> Terms:
        """What is asked for, with this time for a move unless it names its own."""
        seconds = self.move_seconds or move_seconds
        return Terms(self.target, seconds, self.starter, one_device=self.opponent == DEVICE)


@dataclass(frozen=True)
class Join(Request):
    """Who takes the open seat. With a random `token` of one's own, the request can be repeated."""

    name: Name = None
    token: Annotated[str, Bounds(max_length=64, pattern=r"^[A-Za-z0-9_-]{32,64}$")] | None = None


@dataclass(frozen=True)
class NewMove(Request):
    """A move, and the version of the view in which it was chosen."""

    move: Annotated[str, Bounds(max_length=200), About(example="P6")]
    version: Annotated[Whole, Bounds(strict=True)]


@dataclass(frozen=True)
class Ticket(Request):
    """A match that a browser remembers."""

    id: Id
    token: Annotated[str, Bounds(max_length=200)] | None = None


@dataclass(frozen=True)
class Tickets(Request):
    """The matches to sum up."""

    matches: Annotated[list[Ticket], Bounds(max_length=MOST_SUMMARIES)]
