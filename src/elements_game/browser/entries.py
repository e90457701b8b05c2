"""What a browser stores. Each entry is JSON under the key `KIND/ID`, and names its `format`.

Only facts are stored. The rating, the tallies and the open mistakes follow from them, so two
browsers' entries can be joined without counting anything twice.
"""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from elements_game.study.progress.schemas import HabitKind
from elements_game.table.fields import Bounds, Id
from elements_game.table.limits import NAME_LENGTH
from elements_game.table.requests import SeatNumber, Target

# Raise it with any change that an older version would misread, and keep reading this one.
FORMAT = 1

_Time = Annotated[float, Bounds(ge=0, le=10**11)]
_Count = Annotated[int, Bounds(ge=0, le=10**6)]
_Figure = Annotated[float, Bounds(ge=-(10**6), le=10**6)]
_Share = Annotated[float, Bounds(ge=0, le=1)]
_Name = Annotated[str, Bounds(max_length=NAME_LENGTH)] | None


@dataclass(frozen=True)
class Entry:
    KIND: ClassVar[str]

    id: Id


@dataclass(frozen=True)
class OwnPlayer(Entry):
    """The browser's one player, who holds seat 0 of every match."""

    KIND = "player"

    name: _Name
    created_at: _Time


@dataclass(frozen=True)
class KeptMatch(Entry):
    """A match against `bot`, or without one on one device. `rounds` is `table.rounds`' text."""

    KIND = "match"

    names: tuple[_Name, _Name]
    bot: Id | None
    target: Target
    rounds: Annotated[str, Bounds(max_length=10**6)]
    resigned: SeatNumber | None
    over: bool
    version: _Count
    created_at: _Time
    updated_at: _Time
    hinted: bool = False
    casual: bool = False
    stand_in: bool = False
    rematch: tuple[Id, SeatNumber] | None = None
    rematch_of: Id | None = None


@dataclass(frozen=True)
class BotNotes(Entry):
    """What a match's bot believed after its last move, which was move `moves` of the `round`.

    `beliefs` is `Judge.notes` in Base64. Without it the bot plays the same, but searches longer.
    """

    KIND = "notes"

    round: int
    moves: int
    beliefs: str


@dataclass(frozen=True)
class Result(Entry):
    """How a match against a bot ended for the player. It outlives the match."""

    KIND = "result"

    bot: Id
    target: Target
    won: bool
    rated: bool
    ended_at: _Time


@dataclass(frozen=True)
class Review(Entry):
    """The player's moves in a match, each with its loss, missed theme and drill, if any.

    `cases` are those of the habits.
    """

    KIND = "review"

    ended_at: _Time
    luck: _Figure
    verdicts: tuple[tuple[_Figure, Id | None, Id | None], ...]
    cases: tuple[tuple[HabitKind, _Share, bool, _Count, _Count], ...] = ()


@dataclass(frozen=True)
class Retry(Entry):
    """When a mistake's drill was last got right, and last missed."""

    KIND = "retry"

    right_at: _Time = 0
    missed_at: _Time = 0


@dataclass(frozen=True)
class Marks(Entry):
    """What is solved of the collection that `id` names."""

    KIND = "solved"

    items: tuple[Id, ...]


KINDS: dict[str, type[Entry]] = {
    kind.KIND: kind for kind in (OwnPlayer, KeptMatch, BotNotes, Result, Review, Retry, Marks)
}
