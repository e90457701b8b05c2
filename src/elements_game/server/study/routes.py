"""The study routes. Their sentences are in the language that the request asks for."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Annotated, TypeVar

from fastapi import APIRouter, Path, Request, Response

from elements_game.coach.advice import Advice
from elements_game.coach.positions import read_position, replies, without_hand
from elements_game.coach.puzzles import puzzle_view, shipped_puzzles
from elements_game.coach.review import RoundReview, Summary
from elements_game.records.lines import LARGEST_RECORD
from elements_game.rules.errors import ElementsError, IllegalMoveError
from elements_game.rules.moves import Move, parse_moves
from elements_game.rules.view import View
from elements_game.server.errors import ConflictError, ForbiddenError
from elements_game.server.http.limits import Rate
from elements_game.server.http.pages import language_of
from elements_game.server.http.requests import LongTextRoute, client_of
from elements_game.server.matches.access import BY_ID, AtSeat
from elements_game.server.matches.service import MatchService
from elements_game.server.study import schemas
from elements_game.server.study.analysis import analyse
from elements_game.server.study.records import lay_out, view_to_review
from elements_game.server.study.service import StudyService
from elements_game.server.study.tables import placed_table, round_table, tutorial_steps

T = TypeVar("T")

# JSON's escapes make a line break twice as long, and a letter up to three times.
LARGE_BODIES = {"/api/study/record": LARGEST_RECORD, "/api/study/review": 4 * LARGEST_RECORD}

# The longest match takes a tenth of this, without comments.
_LONG_RECORD = 100_000
_RECORD_FILE = {"content": {"text/plain": {"schema": {"type": "string"}}}}


def study_routes(study: StudyService, matches: MatchService, lookups: Rate) -> APIRouter:
    """All that takes more than a moment counts against `lookups`."""
    router, reading = APIRouter(prefix="/api"), asyncio.Lock()

    async def read(work: Callable[[], T], request: Request, size: int = 0) -> T:
        lookups.spend(client_of(request))
        with _in_words(request):
            if size > _LONG_RECORD:
                return await study.read_apart(work)
            # One at a time, since each further thread would take its share of the loop's time.
            async with reading:
                return await asyncio.to_thread(work)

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

    @router.get("/matches/{id}/summary", openapi_extra=BY_ID)
    async def sum_up_match(at: AtSeat, request: Request) -> Summary:
        """The seat's accuracy, luck and turning point, once the match is over."""
        match, seat = at
        if not match.result:
            raise ConflictError("server.not_over")
        lookups.spend(client_of(request))
        return await study.sum_up(match.game, seat, language_of(request))

    @router.post("/study/advice")
    async def give_advice(asked: schemas.Position, request: Request) -> Advice:
        """Advice on a position in which seat 0 is to move."""
        view = _view(asked, request)
        if view.turn is not view.seat:
            raise IllegalMoveError("error.not_your_turn")
        lookups.spend(client_of(request))
        return await study.advise(view, language_of(request))

    @router.post("/study/line")
    async def show_line(asked: schemas.Tried, request: Request) -> schemas.Line:
        """Play a position to its likely end, after one move of seat 0."""
        view, move = _view(asked, request), Move.parse(asked.move)
        if error := view.why_illegal(move):
            raise error
        lookups.spend(client_of(request))
        round_ = await study.line(view, move)
        return schemas.Line(table=placed_table(round_, 1, view.score, asked.target))

    @router.post("/study/board")
    async def set_up_board(asked: schemas.Position, request: Request) -> schemas.Board:
        """Check a position and lay it out."""
        view = _view(asked, request)
        possible = () if view.turn is view.seat else tuple(map(str, replies(view)))
        table = round_table(without_hand(view), asked.target)
        return schemas.Board(table={**table, "score": view.score}, replies=possible)

    @router.post("/study/analysis")
    async def analyse_match(asked: schemas.EnteredMatch, request: Request) -> schemas.Analysis:
        """Check a match as one player has seen it, and lay out each moment of its last round."""
        return await read(partial(analyse, asked), request)

    @router.post(
        "/study/record",
        response_model=schemas.CheckedRecord,
        openapi_extra={"requestBody": _RECORD_FILE},
    )
    async def check_record(request: Request) -> Response:
        """Read a record file, sent as it is, and lay its match out."""
        data = await request.body()
        checked = await read(partial(lay_out, data), request, len(data))
        return Response(checked, media_type="application/json")

    async def review_round(asked: schemas.RoundToReview, request: Request) -> Response:
        """Grade one seat's moves in one round, by what that seat knew."""
        view = await read(partial(view_to_review, asked), request, len(asked.record))
        review = await study.review(view, asked.round, language_of(request))
        return Response(review, media_type="application/json")

    router.add_api_route(
        "/study/review",
        review_round,
        methods=["POST"],
        response_model=RoundReview,
        route_class_override=LongTextRoute,
    )

    @router.get("/study/puzzles")
    async def list_puzzles() -> list[schemas.ListedPuzzle]:
        """The shipped puzzles, from easy to hard."""
        return [
            schemas.ListedPuzzle(id=puzzle.id, length=puzzle.length, theme=puzzle.theme)
            for puzzle in await asyncio.to_thread(shipped_puzzles)
        ]

    @router.post("/study/puzzles/{id}")
    async def try_puzzle(
        puzzle_id: Annotated[str, Path(alias="id")], asked: schemas.Solving, request: Request
    ) -> schemas.PuzzleState:
        """Play the solver's moves against the most stubborn defence."""
        with _in_words(request):
            puzzle, moves = puzzle_view(puzzle_id), parse_moves(asked.moves)
        lookups.spend(client_of(request))
        attempt, theme = await study.attempt(puzzle, moves)
        return schemas.PuzzleState(
            status="solved" if attempt.ending else "open" if attempt.wins else "failed",
            length=attempt.length,
            theme=theme,
            ending=attempt.ending,
            wins={str(move): length for move, length in attempt.wins.items()},
            table=round_table(attempt.round, 1),
        )

    @router.get("/study/tutorial", include_in_schema=False)
    async def list_tutorial_steps() -> tuple[schemas.TutorialStep, ...]:
        return tutorial_steps()

    return router


def _view(asked: schemas.Position, request: Request) -> View:
    with _in_words(request):
        return read_position(asked.hand, asked.moves, asked.score, asked.target, asked.starter)


@contextmanager
def _in_words(request: Request) -> Iterator[None]:
    """A refusal's values are plain, so a reason inside a reason is translated here."""
    try:
        yield
    except ElementsError as error:
        params = {
            name: value.text(language_of(request)) if isinstance(value, ElementsError) else value
            for name, value in error.params.items()
        }
        raise ElementsError(error.key, **params) from None
