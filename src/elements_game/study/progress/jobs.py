"""A review in the background. Each job is a single search."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Any

from elements_game.coach.advice import Advice
from elements_game.coach.course.questions import DrillKind, Question, read_question
from elements_game.rules.errors import ElementsError
from elements_game.rules.view import View
from elements_game.study import jobs
from elements_game.study.progress.model import HABITS, Case, Findings, OwnRound, Turn, Verdict


async def review(
    rounds: Iterable[OwnRound], run: Callable[[Callable[[], Any]], Awaitable[Any]]
) -> Findings:
    """One seat's match. `run` has a job done whenever the engine has time for it."""
    found = Findings()
    for number, (dealt, turns) in enumerate(rounds, 1):
        found.luck += await run(partial(luck, dealt))
        for turn in turns:
            found.verdicts.append(verdict := await run(partial(judge, turn)))
            found.cases += (
                Case(kind, share, turn.move is HABITS[kind], number, len(turn.view.moves) + 1)
                for kind, share in verdict.shares
            )
    return found


def luck(dealt: View) -> float:
    return jobs.review(dealt, 1, "en").luck


def judge(turn: Turn) -> Verdict:
    advice = jobs.advise(turn.view, "en")
    choice = advice.choice(turn.move)
    legal = turn.view.legal_moves()
    shares = tuple(
        (kind, advice.choice(move).share)
        for kind, move in HABITS.items()
        if move in legal and len(legal) > 1
    )
    if choice.grade.is_fine:
        return Verdict(choice.points_lost, shares=shares)
    drill = _drill(turn, advice) if choice.grade.is_mistake else None
    return Verdict(choice.points_lost, choice.theme, drill, shares)


def _drill(turn: Turn, advice: Advice) -> str | None:
    """Whether to knock, fold or play on, if that was the mistake, and otherwise which card."""
    question = Question(DrillKind.DECIDE, turn.view)
    if question.answer_of(turn.move) in question.right_by(advice):
        question = Question(DrillKind.CARD, turn.view)
    try:
        return read_question(question.id).id
    except ElementsError:
        return None
