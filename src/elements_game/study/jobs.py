"""The coach's jobs. The engine is imported where one is done, and not where it is asked for."""

from functools import lru_cache

from elements_game.coach.advice import Advice
from elements_game.coach.puzzles import Attempt, PuzzleTheme, shipped_puzzles
from elements_game.coach.review import RoundReview
from elements_game.rules.moves import Move
from elements_game.rules.round import Round
from elements_game.rules.view import View
from elements_game.study.ranges import range_of
from elements_game.study.schemas import HandRange


def load_coach() -> None:
    from elements_game.coach.coach import shared_coach

    shared_coach()


def advise(view: View, language: str, effort: int = 1) -> Advice:
    from elements_game.coach.coach import shared_coach

    return shared_coach(effort).advise(view, language)


def every_hand(view: View, language: str, effort: int = 1) -> HandRange:
    from elements_game.coach.coach import shared_coach

    return range_of(view, shared_coach(effort).all_hands(view), language)


def line(view: View, move: Move) -> Round:
    from elements_game.coach.coach import shared_coach

    return shared_coach().line(view, move)


def review(view: View, number: int, language: str) -> RoundReview:
    from elements_game.coach.coach import shared_coach

    return shared_coach().review(view, number, language)


def load_prover() -> None:
    """A puzzle needs the prover alone, which compiles much sooner than the search."""
    attempt(shipped_puzzles()[0].view, ())


def attempt(view: View, moves: tuple[Move, ...]) -> tuple[Attempt, PuzzleTheme]:
    from elements_game.coach import defence

    return defence.attempt(view, moves), _theme(view)


@lru_cache(maxsize=1024)
def _theme(view: View) -> PuzzleTheme:
    from elements_game.coach import defence

    return defence.describe(view).theme
