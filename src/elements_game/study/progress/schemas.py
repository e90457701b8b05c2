"""What the routes of progress take and give. Losses are in points of a round, from -2 to 2."""

from dataclasses import dataclass
from typing import Annotated

from elements_game.table.fields import Bounds, Id, Request, TypedDict

_Ids = Annotated[tuple[Id, ...], Bounds(max_length=2000)]


class ThemeSlips(TypedDict):
    """How many moves missed a theme, as an inaccuracy or worse, and what they lost together."""

    moves: int
    points_lost: float


class Performance(TypedDict):
    """The player's own moves in a match, which is `kept` until they remove it.

    `luck` is the chance of winning it that their deals brought.
    """

    id: str
    kept: bool
    ended_at: int
    moves: int
    points_lost: float
    luck: float
    slips: dict[str, ThemeSlips]


class Weakness(ThemeSlips):
    """A theme that the player has lately missed more than once."""

    theme: str


class Progress(TypedDict):
    """The latest reviewed matches, the oldest first, and what they say.

    `waiting` counts the matches still to be reviewed, and `mistakes` those still to be got right.
    """

    matches: list[Performance]
    weaknesses: list[Weakness]
    waiting: int
    mistakes: int
    reviewing: bool


class Mistake(TypedDict):
    """A mistake from one of the player's matches. Its `id` is a drill's."""

    id: str
    match_id: str
    made_at: int
    theme: str | None
    points_lost: float


@dataclass(frozen=True)
class MistakeAnswer(Request):
    """Whether the player has now got a mistake's drill right."""

    id: Annotated[Id, Bounds(pattern=r"^[\w-]+$")]
    right: bool


@dataclass(frozen=True)
class Solved(Request):
    """The ids of solved puzzles and drills, and the names of finished lessons."""

    puzzles: _Ids = ()
    drills: _Ids = ()
    lessons: _Ids = ()
