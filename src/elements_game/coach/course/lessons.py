"""The lessons. Each is an entry in `lessons.json`, named after the rule of thumb that it teaches.

Its texts are `learn.PART.NAME`, for each of the parts below.
"""

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple, TypedDict

from elements_game.bots.guide import Count, by_the_guide
from elements_game.coach.course.drills import Drill, shipped_drills
from elements_game.coach.course.questions import Question
from elements_game.coach.positions import CARD_MOVES
from elements_game.coach.themes import Theme
from elements_game.locales import translate
from elements_game.rules.moves import Move

_PARTS = ("lesson", "teaser", "idea", "rule", "example")


class Plan(TypedDict):
    """A theme, and the ids of shipped drills. Most lessons have one try for another rule."""

    theme: str
    example: str
    tries: list[str]


PLANS: dict[str, Plan] = json.loads(files(__package__).joinpath("lessons.json").read_bytes())


class Lesson(NamedTuple):
    """`worked` applies the rule to the example's numbers, which gives `move`."""

    theme: Theme
    example: Drill
    move: Move
    worked: str
    tries: tuple[Drill, ...]


def rule_shown(question: Question, right: tuple[str, ...]) -> str | None:
    """The rule of thumb that leads to a right answer, if one does."""
    rule, move = by_the_guide(question.view)
    return rule if question.answer_of(move) in right else None


def build(name: str, plan: Plan, language: str = "en") -> Lesson:
    """Raises ValueError, and says what is missing or wrong."""
    try:
        example, *tries = (shipped_drills()[each] for each in (plan["example"], *plan["tries"]))
        view = example.question.view
        now, move = Count.of(view), by_the_guide(view)[1]
        facts = {**now._asdict(), "middle": now.middle}
        if move in CARD_MOVES:
            facts |= {"new_total": view.after(move).total, "new_limit": view.after(move).limit}
        texts = {part: translate(language, f"learn.{part}.{name}", **facts) for part in _PARTS}
    except KeyError as missing:
        raise ValueError(f"The lesson {name} lacks {missing}") from None
    if rule_shown(example.question, example.right) != name:
        raise ValueError(f"The example of the lesson {name} does not show its rule")
    for drill in tries:
        if not rule_shown(drill.question, drill.right):
            raise ValueError(f"No rule answers {drill.question.id} in the lesson {name}")
    return Lesson(Theme(plan["theme"]), example, move, texts["example"], tuple(tries))


@cache
def shipped_lessons(language: str = "en") -> Mapping[str, Lesson]:
    return {name: build(name, plan, language) for name, plan in PLANS.items()}
