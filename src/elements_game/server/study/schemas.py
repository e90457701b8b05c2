"""What the study routes take and give, besides the coach's own results."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from elements_game.coach.advice import Advice
from elements_game.coach.puzzles import PuzzleTheme
from elements_game.records.lines import LARGEST_RECORD
from elements_game.rules.view import DEFAULT_TARGET, HIGHEST_TARGET
from elements_game.server.http.sizes import Typed, Whole
from elements_game.server.table.schemas import (
    Cards,
    Counter,
    FaceUp,
    FinishedRound,
    Option,
    SeatNumber,
    Standing,
    Step,
)

_LONGEST_MOVES = 400
_MOST_ROUNDS = 2 * HIGHEST_TARGET - 1


class Position(BaseModel):
    """A round as seat 0 knows it. Without a `starter`, seat 0 is to move."""

    hand: str = Field(max_length=60, description="As dealt.", examples=["245566"])
    moves: str = Field("", max_length=_LONGEST_MOVES, examples=["P6"])
    starter: SeatNumber | None = None
    score: tuple[Whole, Whole] = (0, 0)
    target: int = Field(DEFAULT_TARGET, ge=1, le=HIGHEST_TARGET, strict=True)


class Tried(Position):
    """A position in which seat 0 is to move, and one of its moves."""

    move: str = Field(max_length=60, examples=["P6"])


class EnteredRound(BaseModel):
    """A round as seat 0 has seen it. After the first round, the scorer starts in any case."""

    hand: str = Field(max_length=60, description="As dealt.", examples=["245566"])
    moves: str = Field("", max_length=_LONGEST_MOVES, examples=["P6 F"])
    starter: SeatNumber = 0
    shown: str = Field("", max_length=60, description="The opponent's hand at a knock.")


class EnteredMatch(BaseModel):
    """Rounds that follow each other, and the score before the first of them."""

    rounds: list[EnteredRound] = Field(min_length=1, max_length=_MOST_ROUNDS)
    score: tuple[Whole, Whole] = (0, 0)
    target: int = Field(DEFAULT_TARGET, ge=1, le=HIGHEST_TARGET, strict=True)


class RoundToReview(BaseModel):
    """One seat's part in one round of a record. Rounds count from 1."""

    record: Annotated[str, Typed(LARGEST_RECORD, "record.too_large")]
    round: int = Field(ge=1, le=LARGEST_RECORD, strict=True)
    seat: SeatNumber


class Solving(BaseModel):
    """The solver's own moves so far."""

    moves: str = Field("", max_length=_LONGEST_MOVES, examples=["P6 D"])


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


class Hint(BaseModel):
    """Advice, and the version of the match that it is about."""

    version: int
    advice: Advice


class Board(BaseModel):
    """A position. On the opponent's turn, `replies` has the card moves that they can make."""

    table: Table
    replies: tuple[str, ...]


class Line(BaseModel):
    """A round played to its likely end. After a knock, seat 1's hand is a likely one."""

    table: Table


class Analysis(BaseModel):
    """The last round's moves, and its board after the deal and after each of them.

    Here `replies` also has the knock and the fold. A knock has no board until the `missing` cards
    are shown. `scores` has the score after each finished round. Only a match from 0:0 has a record.
    """

    line: tuple[Step, ...]
    boards: tuple[Board, ...]
    missing: int
    scores: tuple[tuple[int, int], ...]
    record: str | None


class CheckedRecord(BaseModel):
    """A record in its tidy form, and its table for each seat, with the finished rounds' hands."""

    record: str
    tables: tuple[Table, Table]


class ListedPuzzle(BaseModel):
    """A puzzle, and the number of own moves that its quickest win takes."""

    id: str
    length: int
    theme: PuzzleTheme


class PuzzleState(BaseModel):
    """A puzzle after the defence has answered. `wins` has each winning move with its length."""

    status: Literal["open", "solved", "failed"]
    length: int
    theme: PuzzleTheme
    ending: PuzzleTheme | None = Field(description="How a solved puzzle was won.")
    wins: dict[str, int]
    table: Table


class TutorialStep(BaseModel):
    """A table on which only `move` is offered. With no move, there is only a text to read."""

    name: str
    move: str | None
    table: Table
