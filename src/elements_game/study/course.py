"""The routes of lessons and drills."""

from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import Annotated, cast

from elements_game.bots.guide import Count
from elements_game.coach.advice import DIGITS, Advice
from elements_game.coach.course.drills import Drill, daily_set, right_answers, shipped_drills
from elements_game.coach.course.lessons import rule_shown, shipped_lessons
from elements_game.coach.course.questions import DrillKind, Question, read_question
from elements_game.coach.positions import without_hand
from elements_game.coach.themes import Theme
from elements_game.study import jobs
from elements_game.study.desk import Desk, Routes
from elements_game.study.schemas import Table
from elements_game.study.streak import Day, streak
from elements_game.study.tables import round_table
from elements_game.table.fields import About, Bounds, Id, Request, TypedDict
from elements_game.table.layout import no_options

DrillId = Annotated[str, About(example="card-123566-66X2")]

routes = Routes()


class ListedDrill(TypedDict):
    """A shipped drill. Its difficulty runs from 1 to 3, and a reading has no theme."""

    id: str
    kind: DrillKind
    theme: Theme | None
    difficulty: int


class TotalsBand(TypedDict):
    """An answer to `read`: some of the opponent's totals, and their chance by counting alone."""

    name: str
    least: int
    most: int
    counted: float


class PosedDrill(TypedDict):
    """A question, with all that can be answered. `middle` is the guide's guess at their total."""

    id: str
    kind: DrillKind
    answers: tuple[str, ...]
    bands: tuple[TotalsBand, ...]
    middle: int
    table: Table


class DrillSolution(TypedDict):
    """The right answers, and the coach's advice on the position."""

    right: tuple[str, ...]
    likelihoods: Annotated[dict[str, float], About("Each band's chance, given their moves.")]
    rule: Annotated[str | None, About("The rule of thumb that finds a right answer, if any.")]
    advice: Advice


class ListedLesson(TypedDict):
    """A lesson's drills by their ids, and its example's move with the reason for it."""

    name: str
    theme: Theme
    example: str
    move: str
    worked: str
    tries: tuple[str, ...]


@dataclass(frozen=True)
class DaysDone(Request):
    """The marks of finished days, and the player's clock."""

    marks: Annotated[tuple[Id, ...], Bounds(max_length=2000)]
    minutes_east: Annotated[int, Bounds(ge=-999, le=999)]


class Streak(TypedDict):
    days: int


@routes.get("/api/study/drills")
async def list_drills(desk: Desk) -> list[ListedDrill]:
    """The shipped drills, from easy to hard."""
    drills = await desk.load(shipped_drills)
    return list(map(_listed, drills.values()))


@routes.get("/api/study/daily/{day}")
async def list_daily_drills(day: date, desk: Desk) -> list[ListedDrill]:
    """The five drills of a calendar day, which are the same for everyone."""
    return list(map(_listed, await desk.load(partial(daily_set, day))))


@routes.post("/api/study/streak/{day}", public=False)
async def count_streak(day: date, asked: DaysDone) -> Streak:
    return {"days": streak(asked.marks, Day(day, asked.minutes_east))}


@routes.get("/api/study/drills/{id}")
async def pose_drill(id: DrillId) -> PosedDrill:
    """Lay out any question, shipped or not."""
    return _posed(read_question(id))


@routes.get("/api/study/drills/{id}/solution")
async def solve_drill(id: DrillId, desk: Desk) -> DrillSolution:
    """The answers to any question, from what its player can see."""
    question = read_question(id)
    advice = await desk.think(partial(jobs.advise, question.view, desk.language))
    right = await desk.load(partial(right_answers, question, advice))
    return DrillSolution(
        right=right,
        likelihoods={b.name: round(b.likelihood(advice), DIGITS) for b in question.bands},
        rule=rule_shown(question, right),
        advice=advice,
    )


@routes.get("/api/study/lessons", public=False)
async def list_lessons(desk: Desk) -> list[ListedLesson]:
    lessons = await desk.load(partial(shipped_lessons, desk.language))
    return [
        ListedLesson(
            name=name,
            theme=theme,
            example=example.question.id,
            move=str(move),
            worked=worked,
            tries=tuple(drill.question.id for drill in tries),
        )
        for name, (theme, example, move, worked, tries) in lessons.items()
    ]


def _listed(drill: Drill) -> ListedDrill:
    question = drill.question
    return ListedDrill(
        id=question.id, kind=question.kind, theme=drill.theme, difficulty=drill.difficulty
    )


def _posed(question: Question) -> PosedDrill:
    view = question.view
    assert view.target
    table = round_table(without_hand(view), view.target)
    table["score"] = view.score
    if question.kind is not DrillKind.CARD:
        both = zip(table["options"], no_options("learn.use_buttons"), strict=True)
        table["options"] = tuple(instead if own["legal"] else own for own, instead in both)
    return PosedDrill(
        id=question.id,
        kind=question.kind,
        answers=question.answers,
        bands=tuple(cast(TotalsBand, band._asdict()) for band in question.bands),
        middle=Count.of(view).middle,
        table=table,
    )
