"""What the routes take and give. Pairs are by seat, and times are Unix seconds."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from elements_game.rules.view import DEFAULT_TARGET, HIGHEST_TARGET

NAME_LENGTH = 24
MOST_SUMMARIES = 200

SeatNumber = Annotated[int, Field(ge=0, le=1, strict=True)]
Name = Annotated[str | None, Field(description=f"At most {NAME_LENGTH} characters.")]
Cards = tuple[int, ...]
Status = Literal["waiting", "playing", "over"]
Ending = Literal["points", "resigned", "claimed"]


class NewMatch(BaseModel):
    """A match to begin. Whoever asks takes seat 0."""

    opponent: str = Field(description="`friend`, `device` or a bot's name.", examples=["friend"])
    name: Name = None
    other_name: Name = None
    target: int = Field(DEFAULT_TARGET, ge=1, le=HIGHEST_TARGET, strict=True)
    starter: SeatNumber | None = None


class Join(BaseModel):
    """Who takes the open seat."""

    name: Name = None


class NewMove(BaseModel):
    """A move, and the version of the view in which it was chosen."""

    move: str = Field(examples=["P6"])
    version: int = Field(strict=True)


class Link(BaseModel):
    """An address to draw as a QR code."""

    url: str = Field(max_length=300, pattern=r"^https?://[!-~]+$")


class Ticket(BaseModel):
    """A match that a browser remembers."""

    id: str = Field(max_length=64)
    token: str | None = None


class Tickets(BaseModel):
    """The matches to sum up."""

    matches: list[Ticket] = Field(max_length=MOST_SUMMARIES)


class Seating(BaseModel):
    """A seat's secret. On one device, `other_token` is that of seat 1."""

    id: str
    token: str
    seat: int
    other_token: str | None = None


class Rematch(BaseModel):
    """The match that follows, and the seat that first asked for it."""

    id: str
    by: int


class Reason(BaseModel):
    """A text of the catalogue, with the values for its slots."""

    key: str
    params: dict[str, int | str]


class Problem(Reason):
    """Why a request was refused. `detail` says it in English."""

    detail: str


class Step(BaseModel):
    """A move that was made, with the card that it moved and the limit after it."""

    move: str
    seat: int
    card: int | None
    limit: int


class Option(BaseModel):
    """One of the ten moves: why it is not legal, or the total and limit that would follow."""

    move: str
    legal: bool
    why: Reason | None = None
    total: int | None = None
    limit: int | None = None


class TotalChance(BaseModel):
    """A total that the opponent can have, and its chance by card counting alone."""

    total: int
    chance: float


class Counter(BaseModel):
    """The cards that a seat has not seen, and what they mean for the opponent's total."""

    unseen: Cards
    totals: tuple[TotalChance, ...]


class FaceUp(BaseModel):
    """What everyone can see of a round."""

    starter: int
    moves: tuple[Step, ...]
    pile: Cards
    limit: int
    drawn: tuple[Cards, Cards]
    discards: tuple[int, int]
    hand_sizes: tuple[int, int]


class FinishedRound(FaceUp):
    """A round at its end. A hand that the viewer may not see is null, and so is its total."""

    number: int
    winner: int
    points: int
    reason: Literal["fold", "higher", "tie", "over"]
    ended_by: int
    dealt: Cards | None
    hands: tuple[Cards | None, Cards | None]
    totals: tuple[int | None, int | None]
    score: tuple[int, int]


class Summary(BaseModel):
    """How a match stands. `seat` is null for a watcher, and `turn` unless it is being played."""

    id: str
    version: int
    seat: int | None
    status: Status
    opponent: str
    names: tuple[str | None, str | None]
    target: int
    score: tuple[int, int]
    turn: int | None
    winner: int | None
    ending: Ending | None
    can_remove: bool


class DatedSummary(Summary):
    """A line in a list of matches."""

    created_at: int
    updated_at: int


class Summaries(BaseModel):
    """The matches that were found, and the ids of those that were removed or have expired."""

    matches: list[DatedSummary]
    missing: list[str]


class MatchView(FaceUp, Summary):
    """All that one seat, or a watcher, may know of a match and its latest round."""

    round: int
    dealt: Cards | None
    hand: Cards | None
    total: int | None
    legal: tuple[str, ...]
    options: tuple[Option, ...]
    counter: Counter | None
    rounds: tuple[FinishedRound, ...]
    waiting_for: int | None
    seat_open: bool
    expires_at: int | None
    bot_preparing: bool
    stand_in: bool
    rematch: Rematch | None
    claim_at: int | None
    can_claim: bool


class Limits(BaseModel):
    """The limits that a client can run into."""

    name_length: int = NAME_LENGTH
    highest_target: int = HIGHEST_TARGET
    summaries: int = MOST_SUMMARIES
    body_bytes: int
    matches_per_hour: int
    invite_seconds: float
    claim_seconds: float
    ping_seconds: float


class ServerFacts(BaseModel):
    """What this server offers, and where others can reach it."""

    version: str
    bots: list[str]
    loopback_only: bool
    lan_url: str | None
    public_url: str | None
    limits: Limits


class Health(BaseModel):
    """The database answers."""

    status: Literal["ok"] = "ok"
