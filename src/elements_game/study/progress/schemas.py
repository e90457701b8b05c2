"""What the routes of progress take and give. Losses are in points of a round, from -2 to 2."""

from dataclasses import dataclass
from typing import Annotated, Literal

from elements_game.table.fields import Bounds, Id, Request, TypedDict

MOST_MARKS = 2000

_Ids = Annotated[tuple[Id, ...], Bounds(max_length=MOST_MARKS)]
HabitKind = Literal["fold", "knock"]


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


class Example(TypedDict):
    """A move in a match: its round, and its place among that round's moves, both from 1."""

    match_id: str
    round: int
    moves: int


class Habit(TypedDict):
    """In `cases` turns the move was one of the choices, and the player `made` it so often.

    The coach would have made it `expected` times. There is no `verdict`, and no `example`, while
    chance could explain the difference.
    """

    kind: HabitKind
    cases: int
    made: int
    expected: float
    verdict: Literal["more", "less"] | None
    example: Example | None


class Habits(TypedDict):
    """What the latest matches say of a player. `waiting` counts those still to be read."""

    waiting: int
    habits: list[Habit]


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
    """The ids of solved puzzles and drills, and the names of finished lessons.

    `daily` has a mark for each day on which all five drills were answered, such as
    `2027-03-01_11010_-480`: the date, the results, and the clock's minutes east of UTC.
    """

    puzzles: _Ids = ()
    drills: _Ids = ()
    lessons: _Ids = ()
    daily: _Ids = ()
