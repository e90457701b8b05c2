"""The study routes. Engine work waits behind the bots' moves, and a worker gets only a view."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Annotated, TypeVar

from fastapi import APIRouter, Depends, Path, Request

from elements_game.coach.advice import Advice
from elements_game.coach.positions import read_position, replies, with_hand
from elements_game.coach.puzzles import puzzle_view, shipped_puzzles
from elements_game.coach.review import RoundReview, seat_view
from elements_game.rules.errors import ElementsError, IllegalMoveError, RecordError
from elements_game.rules.moves import parse_moves
from elements_game.rules.record import Record, read_record, write_record
from elements_game.rules.seat import Seat
from elements_game.rules.view import View
from elements_game.server.errors import ConflictError, ForbiddenError
from elements_game.server.pages import language_of
from elements_game.server.pool import Priority
from elements_game.server.routes.needs import Anyone, AtSeat, Call
from elements_game.server.study import jobs, payloads
from elements_game.server.study.tables import record_table, round_table, tutorial_steps

T = TypeVar("T")

_JOB_SECONDS = 60
_RECORD_FILE = {"content": {"text/plain": {"schema": {"type": "string"}}}}

router = APIRouter(prefix="/api")


async def _language(request: Request) -> str:
    return language_of(request)


Language = Annotated[str, Depends(_language)]


@router.get("/matches/{id}/hint")
async def give_hint(call: AtSeat, language: Language) -> payloads.Hint:
    """Advice for the seat that is to move against a bot."""
    hosted = call.hosted
    if hosted.bot is None:
        raise ForbiddenError("coach.bots_only")
    if hosted.turn is not call.seat:
        raise ConflictError("error.match_over" if hosted.match.is_over else "error.not_your_turn")
    advice = await _run(call, partial(jobs.advise, hosted.match.view(call.seat), language))
    return payloads.Hint(version=hosted.version, advice=advice)


@router.post("/study/advice")
async def give_advice(call: Anyone, asked: payloads.Position, language: Language) -> Advice:
    """Advice on a position in which seat 0 is to move."""
    view = _view(asked, language)
    if view.turn is not view.seat:
        raise IllegalMoveError("error.not_your_turn")
    return await _run(call, partial(jobs.advise, view, language))


@router.post("/study/board")
async def set_up_board(asked: payloads.Position, language: Language) -> payloads.Board:
    """Check a position and lay it out."""
    view = _view(asked, language)
    possible = () if view.turn is view.seat else tuple(map(str, replies(view)))
    table = round_table(with_hand(view), asked.target, score=view.score)
    return payloads.Board(table=table, replies=possible)


@router.post("/study/record", openapi_extra={"requestBody": _RECORD_FILE})
async def check_record(
    call: Anyone, request: Request, language: Language
) -> payloads.CheckedRecord:
    """Read a record file, sent as it is, and lay its match out."""
    call.parts.lookups.spend(call.client)
    record = await _read(await request.body(), 1, language)
    tables = record_table(record, Seat.A), record_table(record, Seat.B)
    return payloads.CheckedRecord(record=write_record(record), tables=tables)


@router.post("/study/review")
async def review_round(
    call: Anyone, asked: payloads.RoundToReview, language: Language
) -> RoundReview:
    """Grade one seat's moves in one round, by what that seat knew."""
    call.parts.lookups.spend(call.client)
    record = await _read(asked.record, asked.round, language)
    view = seat_view(record.match, asked.round, Seat(asked.seat))
    return await _queue(call, partial(jobs.review, view, asked.round, language), jobs.load_coach)


@router.get("/study/puzzles")
async def list_puzzles() -> list[payloads.ListedPuzzle]:
    """The shipped puzzles, from easy to hard."""
    puzzles = await asyncio.to_thread(shipped_puzzles)
    return [payloads.ListedPuzzle(id=puzzle.id, length=puzzle.length) for puzzle in puzzles]


@router.post("/study/puzzles/{id}")
async def try_puzzle(
    call: Anyone,
    puzzle_id: Annotated[str, Path(alias="id")],
    asked: payloads.Solving,
    language: Language,
) -> payloads.PuzzleState:
    """Play the solver's moves against the most stubborn defence."""
    try:
        job = partial(jobs.attempt, puzzle_view(puzzle_id), parse_moves(asked.moves))
    except ElementsError as error:
        raise _flat(error, language) from None
    attempt = await _run(call, job, jobs.load_prover)
    outcome = attempt.round.outcome
    solved = outcome is not None and outcome.winner is Seat.A
    return payloads.PuzzleState(
        status="solved" if solved else "open" if attempt.wins else "failed",
        length=attempt.length,
        wins={str(move): length for move, length in attempt.wins.items()},
        table=round_table(attempt.round, 1),
    )


@router.get("/study/tutorial", include_in_schema=False)
async def list_tutorial_steps() -> tuple[payloads.TutorialStep, ...]:
    return tutorial_steps()


async def _run(call: Call, job: Callable[[], T], setup: Callable[[], None] = jobs.load_coach) -> T:
    call.parts.lookups.spend(call.client)
    return await _queue(call, job, setup)


async def _queue(call: Call, job: Callable[[], T], setup: Callable[[], None]) -> T:
    pool = call.parts.pool
    return await pool.run(job, setup=setup, priority=Priority.STUDY, seconds=_JOB_SECONDS)


def _view(asked: payloads.Position, language: str) -> View:
    try:
        return read_position(asked.hand, asked.moves, asked.score, asked.target, asked.starter)
    except ElementsError as error:
        raise _flat(error, language) from None


async def _read(data: bytes | str, rounds: int, language: str) -> Record:
    """A record with at least so many rounds."""
    try:
        record = await asyncio.to_thread(read_record, data)
    except RecordError as error:
        flat = _flat(error, language)
        if error.line is None:
            raise flat from None
        raise ElementsError("record.at_line", line=error.line, reason=flat.text(language)) from None
    if len(record.match.rounds) < rounds:
        raise ElementsError("coach.no_round", number=rounds)
    return record


def _flat(error: ElementsError, language: str) -> ElementsError:
    """A refusal's values are plain, so a reason inside a reason is translated here."""
    params = {
        name: value.text(language) if isinstance(value, ElementsError) else value
        for name, value in error.params.items()
    }
    return ElementsError(error.key, **params)
