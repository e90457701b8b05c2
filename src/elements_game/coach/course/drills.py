"""The shipped drills, and the five of each day."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import cache
from hashlib import sha256
from importlib.resources import files

from elements_game.coach.advice import Advice
from elements_game.coach.course.questions import DrillKind, Question, read_question
from elements_game.coach.themes import Theme

EASY, MEDIUM, HARD = 1, 2, 3

_DAILY = (
    (DrillKind.DECIDE, EASY),
    (DrillKind.CARD, EASY),
    (DrillKind.READ, None),
    (DrillKind.DECIDE, MEDIUM),
    (DrillKind.CARD, HARD),
)


@dataclass(frozen=True)
class Drill:
    """A question, and the answers on which the coach and a much deeper search agree.

    A reading has no theme.
    """

    question: Question
    right: tuple[str, ...]
    theme: Theme | None
    difficulty: int

    def to_json(self) -> str:
        """One line of a drill file."""
        fields = {"right": self.right, "theme": self.theme, "difficulty": self.difficulty}
        return json.dumps({"id": self.question.id, **fields})


@cache
def shipped_drills() -> Mapping[str, Drill]:
    """By id, from easy to hard. Drills from one round stand far apart."""
    text = files(__package__).joinpath("drills.jsonl").read_text(encoding="utf-8")
    lines = sorted(
        map(json.loads, text.splitlines()),
        key=lambda line: (line["difficulty"], sha256(line["id"].encode()).digest()),
    )
    return {
        line["id"]: Drill(
            read_question(line["id"]),
            tuple(line["right"]),
            line["theme"] and Theme(line["theme"]),
            line["difficulty"],
        )
        for line in lines
    }


def daily_set(day: date) -> tuple[Drill, ...]:
    """Five drills, from easy to hard. Each place goes through all of its drills in turn."""
    pools = (
        [
            drill
            for drill in shipped_drills().values()
            if drill.question.kind is kind and difficulty in (None, drill.difficulty)
        ]
        for kind, difficulty in _DAILY
    )
    return tuple(pool[day.toordinal() % len(pool)] for pool in pools)


def right_answers(question: Question, advice: Advice) -> tuple[str, ...]:
    """For any question. A shipped one keeps its answers, also where a search rounds otherwise."""
    drill, advised = shipped_drills().get(question.id), question.right_by(advice)
    if drill is None:
        return advised
    if question.kind is DrillKind.READ:
        return drill.right
    return tuple(dict.fromkeys(advised + drill.right))
