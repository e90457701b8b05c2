"""What the study routes take and give, besides the coach's own results."""

from dataclasses import dataclass
from typing import Annotated, Literal

from elements_game.coach.advice import Advice
from elements_game.coach.puzzles import PuzzleTheme
from elements_game.records.lines import LARGEST_RECORD
from elements_game.rules.view import DEFAULT_TARGET, HIGHEST_TARGET
from elements_game.table.fields import About, Bounds, Request, Typed, TypedDict, Whole
from elements_game.table.requests import SeatNumber, Target
from elements_game.table.schemas import (
    Cards,
    Counter,
    FaceUp,
    FinishedRound,
    Option,
    Standing,
    Step,
)

MOST_EFFORT = 8
_MOST_ROUNDS = 2 * HIGHEST_TARGET - 1

_Short = Annotated[str, Bounds(max_length=60)]
_Hand = Annotated[_Short, About("As dealt.", "245566")]
_Moves = Annotated[str, Bounds(max_length=400)]
_Record = Annotated[str, Typed(LARGEST_RECORD, "record.too_large")]
_Effort = Annotated[
    int, Bounds(ge=1, le=MOST_EFFORT, strict=True), About("How many times the usual search.")
]


@dataclass(frozen=True, kw_only=True)
class Position(Request):
    """A round as seat 0 knows it. Without a `starter`, seat 0 is to move."""

    hand: _Hand
    moves: Annotated[_Moves, About(example="P6")] = ""
    starter: SeatNumber | None = None
    score: tuple[Whole, Whole] = (0, 0)
    target: Target = DEFAULT_TARGET


@dataclass(frozen=True, kw_only=True)
class ToAdvise(Position):
    """A position in which seat 0 is to move."""

    effort: _Effort = 1


@dataclass(frozen=True, kw_only=True)
class PublicPosition(Request):
    """A round as a watcher knows it. The `score` has the mover's points first."""

    moves: Annotated[_Moves, About(example="P6")] = ""
    score: tuple[Whole, Whole] = (0, 0)
    target: Target = DEFAULT_TARGET
    effort: _Effort = 1


@dataclass(frozen=True, kw_only=True)
class Tried(Position):
    """A position in which seat 0 is to move, and one of its moves."""

    move: Annotated[_Short, About(example="P6")]


@dataclass(frozen=True)
class EnteredRound(Request):
    """A round as seat 0 has seen it. After the first round, the scorer starts in any case.

    A match of one round may have `?` as its hand, to be followed as a watcher would.
    """

    hand: _Hand
    moves: Annotated[_Moves, About(example="P6 F")] = ""
    starter: SeatNumber = 0
    shown: Annotated[_Short, About("The opponent's hand at a knock.")] = ""


@dataclass(frozen=True)
class EnteredMatch(Request):
    """Rounds that follow each other, and the score before the first of them.

    The `later` ones are not laid out, and count for as long as they fit.
    """

    rounds: Annotated[list[EnteredRound], Bounds(min_length=1, max_length=_MOST_ROUNDS)]
    score: tuple[Whole, Whole] = (0, 0)
    target: Target = DEFAULT_TARGET
    later: Annotated[tuple[EnteredRound, ...], Bounds(max_length=_MOST_ROUNDS)] = ()


@dataclass(frozen=True)
class RoundToReview(Request):
    """One seat's part in one round of a record. Rounds count from 1."""

    record: _Record
    round: Annotated[int, Bounds(ge=1, le=LARGEST_RECORD, strict=True)]
    seat: SeatNumber


@dataclass(frozen=True)
class SeatToReview(Request):
    """One seat's part in a record."""

    record: _Record
    seat: SeatNumber


@dataclass(frozen=True)
class Solving(Request):
    """The solver's own moves so far."""

    moves: Annotated[_Moves, About(example="P6 D")] = ""


class Table(Standing, FaceUp):
    """The part of a match's view that it takes to draw a table. The first four mean nothing."""

    id: str
    version: int
    opponent: str
    can_remove: bool
    round: int
    dealt: Cards
    hand: Cards
    options: tuple[Option, ...]
    counter: Counter
    rounds: tuple[FinishedRound, ...]


class Hint(TypedDict):
    """Advice, and the version of the match that it is about."""

    version: int
    advice: Advice


class RangeHand(TypedDict):
    """A hand that the mover can have been `dealt`, and what is left of it."""

    dealt: Cards
    hand: Cards
    total: int
    chance: float
    mix: dict[str, float]
    points: float
    unsure: bool


class RangeTotal(TypedDict):
    """The hands with one total, or with the rare ones from `least` to `most`."""

    least: int
    most: int
    chance: float
    mix: dict[str, float]
    unsure: bool


class RangeMove(TypedDict):
    """A move that some hand allows, and its `share` over all hands."""

    move: str
    name: str
    share: float


class HandRange(TypedDict):
    """How the coach plays every hand, the likeliest first. Chances are as a watcher judges them."""

    hands: tuple[RangeHand, ...]
    totals: tuple[RangeTotal, ...]
    moves: tuple[RangeMove, ...]
    limit: int


class Board(TypedDict):
    """A position. On the opponent's turn, `replies` has the card moves that they can make."""

    table: Table
    replies: tuple[str, ...]


class Line(TypedDict):
    """A round played to its likely end. After a knock, seat 1's hand is a likely one."""

    table: Table


class Analysis(TypedDict):
    """The last round's moves, and its board after the deal and after each of them.

    Here `replies` also has the knock and the fold. A knock has no board until the `missing` cards
    are shown. `scores` has the score after each finished round. Only a match from 0:0 has a record.
    """

    line: tuple[Step, ...]
    boards: tuple[Board, ...]
    missing: int
    scores: tuple[tuple[int, int], ...]
    record: str | None


class CheckedRecord(TypedDict):
    """A record in its tidy form, and its table for each seat, with the finished rounds' hands.

    `ignored` has the numbers of the lines that were passed over.
    """

    record: str
    tables: tuple[Table, Table]
    ignored: tuple[int, ...]


class ListedPuzzle(TypedDict):
    """A puzzle, and the number of own moves that its quickest win takes."""

    id: str
    length: int
    theme: PuzzleTheme


class PuzzleState(TypedDict):
    """A puzzle after the defence has answered. `wins` has each winning move with its length."""

    status: Literal["open", "solved", "failed"]
    length: int
    theme: PuzzleTheme
    ending: Annotated[PuzzleTheme | None, About("How a solved puzzle was won.")]
    wins: dict[str, int]
    table: Table


class TutorialStep(TypedDict):
    """A table on which only `move` is offered. With no move, there is only a text to read."""

    name: str
    move: str | None
    table: Table
