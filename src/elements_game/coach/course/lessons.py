"""The lessons. Each teaches the rule of thumb of its name, with positions from the drills.

A lesson's texts are `learn.lesson.NAME`, `learn.idea.NAME` and `learn.example.NAME`.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from elements_game.bots.guide import by_the_guide
from elements_game.coach.course.drills import Drill, shipped_drills
from elements_game.coach.course.questions import DrillKind, Question
from elements_game.coach.themes import Theme


class Plan(NamedTuple):
    """The theme that a lesson is about, and the rule that decides each try.

    Most have one try that an earlier rule decides, so that the answer is no habit.
    """

    theme: Theme
    tries: tuple[str, str, str]


PLANS = {
    "count": Plan(Theme.KNOCK, ("count", "climb", "count")),
    "knock": Plan(Theme.KNOCK, ("knock", "knock", "climb")),
    "race": Plan(Theme.RACE, ("race", "race", "race")),
    "climb": Plan(Theme.DRAW, ("climb", "race", "climb")),
    "squeeze": Plan(Theme.LIMIT, ("squeeze", "squeeze", "race")),
    "fold": Plan(Theme.FOLD, ("fold", "knock", "fold")),
    "reserve": Plan(Theme.RESERVE, ("reserve", "race", "reserve")),
    "trap": Plan(Theme.TRAP, ("trap", "squeeze", "trap")),
    "bluff": Plan(Theme.BLUFF, ("bluff", "race", "bluff")),
    "no_move": Plan(Theme.NO_MOVE, ("no_move", "no_move", "reserve")),
}
_ABOUT_ENDING = ("count", "knock", "fold")


class Lesson(NamedTuple):
    """One example and three tries."""

    theme: Theme
    example: Drill
    tries: tuple[Drill, ...]


def rule_shown(question: Question, right: tuple[str, ...]) -> str | None:
    """The rule of thumb that leads to a right answer, if one does."""
    rule, move = by_the_guide(question.view)
    return rule if question.answer_of(move) in right else None


def needs(name: str) -> list[tuple[DrillKind, str]]:
    """The kind and the rule of a lesson's example, and of each try."""
    kind = DrillKind.DECIDE if name in _ABOUT_ENDING else DrillKind.CARD
    return [(kind, rule) for rule in (name, *PLANS[name].tries)]


def lessons_from(drills: Iterable[Drill]) -> dict[str, Lesson]:
    """Every lesson for which there are enough drills. None is used twice."""
    unused: defaultdict[tuple[DrillKind, str | None], list[Drill]] = defaultdict(list)
    for drill in drills:
        unused[drill.question.kind, rule_shown(drill.question, drill.right)].append(drill)
    lessons = {}
    for name, plan in PLANS.items():
        chosen: list[Drill] = []
        for need in needs(name):
            if unused[need]:
                chosen.append(_plainest(unused[need], plan.theme, chosen))
                unused[need].remove(chosen[-1])
        if len(chosen) > len(plan.tries):
            lessons[name] = Lesson(plan.theme, chosen[0], tuple(chosen[1:]))
    return lessons


@cache
def shipped_lessons() -> Mapping[str, Lesson]:
    return lessons_from(shipped_drills().values())


def _plainest(drills: list[Drill], theme: Theme, chosen: list[Drill]) -> Drill:
    """Best is a new table, on which the coach names the lesson's idea, with one right answer."""
    tables = {drill.question.view.moves for drill in chosen}

    def drawbacks(drill: Drill) -> tuple[int, ...]:
        moves = drill.question.view.moves
        return moves in tables, drill.theme != theme, len(drill.right), len(moves)

    return min(drills, key=drawbacks)
