"""The study routes. Their sentences are in the language that the request asks for."""

from functools import partial
from typing import TypeVar

from elements_game.coach.advice import Advice
from elements_game.coach.positions import public_position, read_position, replies, without_hand
from elements_game.coach.puzzles import puzzle_view, shipped_puzzles
from elements_game.coach.review import RoundReview, Summary, seat_view, sum_up
from elements_game.records.lines import LARGEST_RECORD
from elements_game.rules.errors import IllegalMoveError
from elements_game.rules.moves import Move, parse_moves
from elements_game.rules.view import View
from elements_game.study import course, jobs, schemas
from elements_game.study.analysis import analyse
from elements_game.study.desk import Desk, Routes
from elements_game.study.records import lay_out, view_to_review, views_to_review
from elements_game.study.tables import placed_table, round_table, tutorial_steps
from elements_game.table.match import Seated
from elements_game.table.refusals import ConflictError, ForbiddenError

T = TypeVar("T")

routes = Routes(course.routes)


@routes.get("/api/matches/{id}/hint")
async def give_hint(at: Seated, desk: Desk) -> schemas.Hint:
    """Advice for the seat that is to move against a bot."""
    match, seat = at
    if not match.bots:
        raise ForbiddenError("coach.bots_only")
    if match.league_id:
        raise ForbiddenError("club.no_hints")
    if match.turn is not seat:
        raise ConflictError("error.match_over" if match.result else "error.not_your_turn")
    advice = await desk.think(partial(jobs.advise, match.game.view(seat), desk.language))
    await desk.note_hint(at)
    return {"version": match.version, "advice": advice}


@routes.get("/api/matches/{id}/summary")
async def sum_up_match(at: Seated, desk: Desk) -> Summary:
    """The seat's accuracy, luck, story and turning point, once the match is over."""
    match, seat = at
    if not match.result:
        raise ConflictError("server.not_over")
    numbers = range(1, len(match.game.rounds) + 1)
    return await _sum_up({number: seat_view(match.game, number, seat) for number in numbers}, desk)


@routes.post("/api/study/advice")
async def give_advice(asked: schemas.ToAdvise, desk: Desk) -> Advice:
    """Advice on a position in which seat 0 is to move."""
    view = _view(asked)
    if view.turn is not view.seat:
        raise IllegalMoveError("error.not_your_turn")
    return await _think(partial(jobs.advise, view, desk.language), asked.effort, desk)


@routes.post("/api/study/range")
async def show_range(asked: schemas.PublicPosition, desk: Desk) -> schemas.HandRange:
    """How the coach plays every hand that the mover can hold."""
    view = public_position(asked.moves, asked.score, asked.target)
    return await _think(partial(jobs.every_hand, view, desk.language), asked.effort, desk)


@routes.post("/api/study/line")
async def show_line(asked: schemas.Tried, desk: Desk) -> schemas.Line:
    """Play a position to its likely end, after one move of seat 0."""
    view, move = _view(asked), Move.parse(asked.move)
    if error := view.why_illegal(move):
        raise error
    round_ = await desk.think(partial(jobs.line, view, move))
    return {"table": placed_table(round_, 1, view.score, asked.target)}


@routes.post("/api/study/board")
async def set_up_board(asked: schemas.Position) -> schemas.Board:
    """Check a position and lay it out."""
    view = _view(asked)
    possible = () if view.turn is view.seat else tuple(map(str, replies(view)))
    table = round_table(without_hand(view), asked.target)
    return {"table": {**table, "score": view.score}, "replies": possible}


@routes.post("/api/study/analysis")
async def analyse_match(asked: schemas.EnteredMatch, desk: Desk) -> schemas.Analysis:
    """Check a match as one player has seen it, and lay out each moment of its last round."""
    return await desk.read(partial(analyse, asked))


@routes.post("/api/study/record", largest=LARGEST_RECORD, writes=schemas.CheckedRecord)
async def check_record(asked: bytes, desk: Desk) -> bytes:
    """Read a record file, sent as it is, and lay its match out."""
    return await desk.read(partial(lay_out, asked), len(asked))


# JSON's escapes make a line break twice as long, and a letter up to three times.
@routes.post("/api/study/review", largest=4 * LARGEST_RECORD)
async def review_round(asked: schemas.RoundToReview, desk: Desk) -> RoundReview:
    """Grade one seat's moves in one round, by what that seat knew."""
    view = await desk.read(partial(view_to_review, asked), len(asked.record))
    return await desk.review(view, asked.round)


@routes.post("/api/study/summary", largest=4 * LARGEST_RECORD)
async def sum_up_record(asked: schemas.SeatToReview, desk: Desk) -> Summary:
    """One seat's summary of a record, from the rounds in which its hand is known."""
    return await _sum_up(await desk.read(partial(views_to_review, asked), len(asked.record)), desk)


@routes.get("/api/study/puzzles")
async def list_puzzles(desk: Desk) -> list[schemas.ListedPuzzle]:
    """The shipped puzzles, from easy to hard."""
    return [
        {"id": puzzle.id, "length": puzzle.length, "theme": puzzle.theme}
        for puzzle in await desk.load(shipped_puzzles)
    ]


@routes.post("/api/study/puzzles/{id}")
async def try_puzzle(id: str, asked: schemas.Solving, desk: Desk) -> schemas.PuzzleState:
    """Play the solver's moves against the most stubborn defence."""
    job = partial(jobs.attempt, puzzle_view(id), parse_moves(asked.moves))
    attempt, theme = await desk.think(job, jobs.load_prover)
    return {
        "status": "solved" if attempt.ending else "open" if attempt.wins else "failed",
        "length": attempt.length,
        "theme": theme,
        "ending": attempt.ending,
        "wins": {str(move): length for move, length in attempt.wins.items()},
        "table": round_table(attempt.round, 1),
    }


@routes.get("/api/study/tutorial", public=False)
async def list_tutorial_steps() -> tuple[schemas.TutorialStep, ...]:
    return tutorial_steps()


async def _think(job: partial[T], effort: int, desk: Desk) -> T:
    return await (desk.think(job) if effort == 1 else desk.think_longer(job, effort))


async def _sum_up(views: dict[int, View], desk: Desk) -> Summary:
    # Each round queues by itself, so others get their turn between.
    rounds = [await desk.review(view, number) for number, view in views.items()]
    return sum_up(rounds, desk.language)


def _view(asked: schemas.Position) -> View:
    return read_position(asked.hand, asked.moves, asked.score, asked.target, asked.starter)
