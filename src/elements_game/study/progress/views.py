"""What a player is shown of their progress, wherever it is kept."""

from collections.abc import Iterable
from dataclasses import fields
from datetime import UTC, datetime
from functools import cache

from elements_game.coach.course.drills import shipped_drills
from elements_game.coach.course.lessons import PLANS
from elements_game.coach.puzzles import shipped_puzzles
from elements_game.study.progress.model import Slips, weaknesses
from elements_game.study.progress.schemas import MOST_MARKS, Performance, Progress, Solved, Weakness
from elements_game.study.streak import day_of

CHARTED = 30
MOST_MISTAKES = 100
MOST_WAITING = 20
# An old weakness should fade once it is cured.
_FOR_WEAKNESSES = 10

# A collection's name, and an id in it.
Mark = tuple[str, str]


def progress_of(
    matches: list[Performance], *, waiting: int, mistakes: int, reviewing: bool
) -> Progress:
    """What the latest reviewed matches say. The oldest of them comes first."""
    return {
        "matches": matches,
        "weaknesses": _weaknesses(matches[-_FOR_WEAKNESSES:]),
        "waiting": waiting,
        "mistakes": mistakes,
        "reviewing": reviewing,
    }


def marks_in(solved: Solved) -> set[Mark]:
    return {(collection, item) for collection, items in vars(solved).items() for item in items}


def as_solved(marks: Iterable[Mark]) -> Solved:
    ordered = sorted(marks)
    each = (tuple(item for of, item in ordered if of == f.name) for f in fields(Solved))
    return Solved(*(items[-MOST_MARKS:] for items in each))


def admitted(marks: Iterable[Mark], kept: set[Mark], now: float) -> set[Mark]:
    """The new marks of what is shipped, and the first of each real day. That bounds them."""
    today, new = datetime.fromtimestamp(now, UTC).date(), set[Mark]()
    days = {day.date for of, item in kept if of == "daily" and (day := day_of(item, today))}
    for of, item in sorted(set(marks) - kept):
        if of != "daily":
            new |= {(of, item)} & _solvable()
            continue
        day = day_of(item, today)
        if day and day.date not in days and (today - day.date).days < MOST_MARKS:
            days.add(day.date)
            new.add((of, item))
    return new


def _weaknesses(matches: list[Performance]) -> list[Weakness]:
    slips = [{theme: Slips(**each) for theme, each in match["slips"].items()} for match in matches]
    return [
        {"theme": theme, "moves": moves, "points_lost": lost}
        for theme, (moves, lost) in weaknesses(slips).items()
    ]


@cache
def _solvable() -> frozenset[Mark]:
    return frozenset(
        [
            *(("puzzles", puzzle.id) for puzzle in shipped_puzzles()),
            *(("drills", drill) for drill in shipped_drills()),
            *(("lessons", name) for name in ("tutorial", *PLANS)),
        ]
    )
