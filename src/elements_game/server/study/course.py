"""The routes of lessons and drills."""

import asyncio
from datetime import date
from typing import Annotated

from fastapi import APIRouter, Path, Request
from pydantic import BaseModel, Field

from elements_game.bots.guide import Count, by_the_guide
from elements_game.coach.advice import DIGITS, Advice
from elements_game.coach.course.drills import Drill, daily_set, right_answers, shipped_drills
from elements_game.coach.course.lessons import rule_shown, shipped_lessons
from elements_game.coach.course.questions import DrillKind, Question, read_question
from elements_game.coach.positions import without_hand
from elements_game.coach.themes import Theme
from elements_game.server.http.limits import Rate
from elements_game.server.http.pages import language_of
from elements_game.server.http.requests import client_of
from elements_game.server.study.schemas import Table
from elements_game.server.study.service import StudyService
from elements_game.server.study.tables import round_table
from elements_game.server.table.layout import no_options

DrillId = Annotated[str, Path(alias="id", examples=["card-123566-66X2"])]


class ListedDrill(BaseModel):
    """A shipped drill. Its difficulty runs from 1 to 3, and a reading has no theme."""

    id: str
    kind: DrillKind
    theme: Theme | None
    difficulty: int


class TotalsBand(BaseModel):
    """An answer to `read`: some of the opponent's totals, and their chance by counting alone."""

    name: str
    least: int
    most: int
    counted: float


class PosedDrill(BaseModel):
    """A question, with all that can be answered. `middle` is the guide's guess at their total."""

    id: str
    kind: DrillKind
    answers: tuple[str, ...]
    bands: tuple[TotalsBand, ...]
    middle: int
    table: Table


class DrillSolution(BaseModel):
    """The right answers, and the coach's advice on the position."""

    right: tuple[str, ...]
    likelihoods: dict[str, float] = Field(description="Each band's chance, given their moves.")
    rule: str | None = Field(description="The rule of thumb that finds a right answer, if any.")
    advice: Advice


class ListedLesson(BaseModel):
    """A lesson's drills by their ids, and the move that its example shows."""

    name: str
    theme: Theme
    example: str
    move: str
    tries: tuple[str, ...]


def course_routes(study: StudyService, lookups: Rate) -> APIRouter:
    """A solution takes the coach's time, and counts against `lookups`."""
    router = APIRouter(prefix="/api/study")

    @router.get("/drills")
    async def list_drills() -> list[ListedDrill]:
        """The shipped drills, from easy to hard."""
        drills = await asyncio.to_thread(shipped_drills)
        return list(map(_listed, drills.values()))

    @router.get("/daily/{day}")
    async def list_daily_drills(day: date) -> list[ListedDrill]:
        """The five drills of a calendar day, which are the same for everyone."""
        return list(map(_listed, await asyncio.to_thread(daily_set, day)))

    @router.get("/drills/{id}")
    async def pose_drill(drill_id: DrillId) -> PosedDrill:
        """Lay out any question, shipped or not."""
        return _posed(read_question(drill_id))

    @router.get("/drills/{id}/solution")
    async def solve_drill(drill_id: DrillId, request: Request) -> DrillSolution:
        """The answers to any question, from what its player can see."""
        question = read_question(drill_id)
        lookups.spend(client_of(request))
        advice = await study.advise(question.view, language_of(request))
        right = await asyncio.to_thread(right_answers, question, advice)
        return DrillSolution(
            right=right,
            likelihoods={b.name: round(b.likelihood(advice), DIGITS) for b in question.bands},
            rule=rule_shown(question, right),
            advice=advice,
        )

    @router.get("/lessons", include_in_schema=False)
    async def list_lessons() -> list[ListedLesson]:
        return [
            ListedLesson(
                name=name,
                theme=theme,
                example=example.question.id,
                move=str(by_the_guide(example.question.view)[1]),
                tries=tuple(drill.question.id for drill in tries),
            )
            for name, (theme, example, tries) in (await asyncio.to_thread(shipped_lessons)).items()
        ]

    return router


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
        table["options"] = no_options("learn.use_buttons")
    return PosedDrill(
        id=question.id,
        kind=question.kind,
        answers=question.answers,
        bands=tuple(TotalsBand(**band._asdict()) for band in question.bands),
        middle=Count.of(view).middle,
        table=table,
    )
