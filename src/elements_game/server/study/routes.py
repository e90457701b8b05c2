"""The study routes. Their sentences are in the language that the request asks for."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Path, Request, Response

from elements_game.coach.advice import Advice
from elements_game.coach.positions import read_position, replies, with_hand
from elements_game.coach.puzzles import puzzle_view, shipped_puzzles
from elements_game.coach.review import RoundReview, seat_view
from elements_game.rules.errors import ElementsError, IllegalMoveError, RecordError
from elements_game.rules.moves import parse_moves
from elements_game.rules.record import Record, read_record, write_record
from elements_game.rules.record_lines import LARGEST_RECORD
from elements_game.rules.seat import Seat
from elements_game.rules.view import View
from elements_game.server.errors import ConflictError, ForbiddenError
from elements_game.server.http.limits import Rate
from elements_game.server.http.pages import language_of
from elements_game.server.http.requests import client_of
from elements_game.server.matches.access import BY_ID, AtSeat
from elements_game.server.matches.service import MatchService
from elements_game.server.study import schemas
from elements_game.server.study.service import StudyService
from elements_game.server.study.tables import record_table, round_table, tutorial_steps

# In JSON, a record's line breaks and quotes take two bytes each.
LARGE_BODIES = {"/api/study/record": LARGEST_RECORD, "/api/study/review": 2 * LARGEST_RECORD}

_RECORD_FILE = {"content": {"text/plain": {"schema": {"type": "string"}}}}


def study_routes(study: StudyService, matches: MatchService, lookups: Rate) -> APIRouter:
    """All that takes more than a moment counts against `lookups`."""
    router = APIRouter(prefix="/api")

    @router.get("/matches/{id}/hint", openapi_extra=BY_ID)
    async def give_hint(at: AtSeat, request: Request) -> schemas.Hint:
        """Advice for the seat that is to move against a bot."""
        match, seat = at
        if not match.bots:
            raise ForbiddenError("coach.bots_only")
        if match.league_id:
            raise ForbiddenError("club.no_hints")
        if match.turn is not seat:
            raise ConflictError("error.match_over" if match.result else "error.not_your_turn")
        lookups.spend(client_of(request))
        advice = await study.advise(match.game.view(seat), language_of(request))
        await matches.note_hint(match, seat)
        return schemas.Hint(version=match.version, advice=advice)

    @router.post("/study/advice")
    async def give_advice(asked: schemas.Position, request: Request) -> Advice:
        """Advice on a position in which seat 0 is to move."""
        view = _view(asked, language_of(request))
        if view.turn is not view.seat:
            raise IllegalMoveError("error.not_your_turn")
        lookups.spend(client_of(request))
        return await study.advise(view, language_of(request))

    @router.post("/study/board")
    async def set_up_board(asked: schemas.Position, request: Request) -> schemas.Board:
        """Check a position and lay it out."""
        view = _view(asked, language_of(request))
        possible = () if view.turn is view.seat else tuple(map(str, replies(view)))
        table = round_table(with_hand(view), asked.target)
        return schemas.Board(table={**table, "score": view.score}, replies=possible)

    @router.post("/study/record", openapi_extra={"requestBody": _RECORD_FILE})
    async def check_record(request: Request) -> schemas.CheckedRecord:
        """Read a record file, sent as it is, and lay its match out."""
        lookups.spend(client_of(request))
        record = await _read(await request.body(), 1, language_of(request))
        tables = record_table(record, Seat.A), record_table(record, Seat.B)
        return schemas.CheckedRecord(record=write_record(record), tables=tables)

    @router.post("/study/review", response_model=RoundReview)
    async def review_round(asked: schemas.RoundToReview, request: Request) -> Response:
        """Grade one seat's moves in one round, by what that seat knew."""
        lookups.spend(client_of(request))
        language = language_of(request)
        record = await _read(asked.record, asked.round, language)
        view = seat_view(record.match, asked.round, Seat(asked.seat))
        review = await study.review(view, asked.round, language)
        return Response(review, media_type="application/json")

    @router.get("/study/puzzles")
    async def list_puzzles() -> list[schemas.ListedPuzzle]:
        """The shipped puzzles, from easy to hard."""
        puzzles = await asyncio.to_thread(shipped_puzzles)
        return [schemas.ListedPuzzle(id=puzzle.id, length=puzzle.length) for puzzle in puzzles]

    @router.post("/study/puzzles/{id}")
    async def try_puzzle(
        puzzle_id: Annotated[str, Path(alias="id")], asked: schemas.Solving, request: Request
    ) -> schemas.PuzzleState:
        """Play the solver's moves against the most stubborn defence."""
        try:
            puzzle, moves = puzzle_view(puzzle_id), parse_moves(asked.moves)
        except ElementsError as error:
            raise _flat(error, language_of(request)) from None
        lookups.spend(client_of(request))
        attempt = await study.attempt(puzzle, moves)
        outcome = attempt.round.outcome
        solved = outcome is not None and outcome.winner is Seat.A
        return schemas.PuzzleState(
            status="solved" if solved else "open" if attempt.wins else "failed",
            length=attempt.length,
            wins={str(move): length for move, length in attempt.wins.items()},
            table=round_table(attempt.round, 1),
        )

    @router.get("/study/tutorial", include_in_schema=False)
    async def list_tutorial_steps() -> tuple[schemas.TutorialStep, ...]:
        return tutorial_steps()

    return router


def _view(asked: schemas.Position, language: str) -> View:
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
