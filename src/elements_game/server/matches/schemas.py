"""What the routes of matches take and give. Pairs are by seat, and times are Unix seconds."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from elements_game.rules.view import DEFAULT_TARGET, HIGHEST_TARGET
from elements_game.server.http.sizes import Id, Typed, Whole
from elements_game.server.settings import (
    LONGEST_MOVE_SECONDS,
    MOST_SUMMARIES,
    NAME_LENGTH,
    TYPED_NAME_LENGTH,
)
from elements_game.server.table.schemas import LaidTable, SeatNumber, Standing

_Name = Annotated[str, Typed(TYPED_NAME_LENGTH, "server.name_too_long", most=NAME_LENGTH)]
Name = Annotated[_Name | None, Field(description=f"At most {NAME_LENGTH} characters.")]
MoveSeconds = Annotated[float, Field(ge=1, le=LONGEST_MOVE_SECONDS, strict=True)]


class NewMatch(BaseModel):
    """A match to begin. Whoever asks takes seat 0."""

    opponent: Id = Field(description="`friend`, `device` or a bot's name.", examples=["friend"])
    name: Name = None
    other_name: Name = None
    target: int = Field(DEFAULT_TARGET, ge=1, le=HIGHEST_TARGET, strict=True)
    starter: SeatNumber | None = None
    move_seconds: MoveSeconds | None = None


class Join(BaseModel):
    """Who takes the open seat. With a random `token` of one's own, the request can be repeated."""

    name: Name = None
    token: str | None = Field(default=None, max_length=64, pattern=r"^[A-Za-z0-9_-]{32,64}$")


class NewMove(BaseModel):
    """A move, and the version of the view in which it was chosen."""

    move: str = Field(max_length=200, examples=["P6"])
    version: Whole = Field(strict=True)


class Ticket(BaseModel):
    """A match that a browser remembers."""

    id: Id
    token: str | None = Field(default=None, max_length=200)


class Tickets(BaseModel):
    """The matches to sum up."""

    matches: list[Ticket] = Field(max_length=MOST_SUMMARIES)


class Seating(TypedDict):
    """A seat's secret. On one device, `other_token` is that of seat 1."""

    id: str
    token: str
    seat: int
    other_token: str | None


class Rematch(TypedDict):
    """The match that follows, and the seat that first asked for it."""

    id: str
    by: int


class Summary(Standing):
    """How a match on this server stands, without any card."""

    id: str
    version: int
    opponent: str
    bots: tuple[str | None, str | None]
    can_remove: bool
    called_off: bool
    waiting_for: int | None
    seat_open: bool
    expires_at: int | None
    move_seconds: float | None
    deadline: int | None
    rematch: Rematch | None
    rematch_status: Literal["waiting", "playing"] | None
    rematch_of: str | None
    club: str | None
    league: str | None


class DatedSummary(Summary):
    """A line in a list of matches."""

    created_at: int
    updated_at: int


class Summaries(TypedDict):
    """The matches that were found, and the ids of those that were removed or have expired."""

    matches: list[DatedSummary]
    missing: list[str]


class Hosting(Summary):
    """What a view adds to its table."""

    bot_preparing: bool
    stand_in: bool
    claim_at: int | None
    can_claim: bool


class MatchView(Hosting, LaidTable):
    """All that one seat, or a watcher, may know of a match and its latest round."""
