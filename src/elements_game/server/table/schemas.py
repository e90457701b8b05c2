"""A table as it is sent. Pairs are by seat."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from elements_game.server.errors import Why

SeatNumber = Annotated[int, Field(ge=0, le=1, strict=True)]
Cards = tuple[int, ...]
Status = Literal["waiting", "playing", "over"]
Ending = Literal["points", "resigned", "claimed"]


class Step(TypedDict):
    """A move that was made, with the card that it moved and the limit after it."""

    move: str
    seat: int
    card: int | None
    limit: int


class Option(TypedDict):
    """One of the ten moves: why it is not legal, or the total and limit that would follow."""

    move: str
    legal: bool
    why: Why | None
    total: int | None
    limit: int | None


class TotalChance(TypedDict):
    """A total that the opponent can have, and its chance by card counting alone."""

    total: int
    chance: float


class Counter(TypedDict):
    """The cards that a seat has not seen, and what they mean for the opponent's total."""

    unseen: Cards
    totals: tuple[TotalChance, ...]


class FaceUp(TypedDict):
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


class OwnSide(TypedDict):
    """What only its seat sees of a round. A watcher has no options, and null for the rest."""

    dealt: Cards | None
    hand: Cards | None
    total: int | None
    legal: tuple[str, ...]
    options: tuple[Option, ...]
    counter: Counter | None


class LaidTable(FaceUp, OwnSide):
    """The latest round as one viewer sees it, and the finished ones."""

    round: int
    rounds: tuple[FinishedRound, ...]


class Standing(TypedDict):
    """How a match stands. `seat` is null for a watcher, and `turn` unless it is being played."""

    seat: int | None
    status: Status
    names: tuple[str | None, str | None]
    target: int
    score: tuple[int, int]
    turn: int | None
    winner: int | None
    ending: Ending | None
