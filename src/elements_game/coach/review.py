"""A match as each seat knew it. The fields are those of the JSON, so they stay as they are."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from elements_game.coach.advice import DIGITS, Advice, Choice
from elements_game.coach.grading import Grade
from elements_game.rules.match import Match
from elements_game.rules.moves import Move
from elements_game.rules.seat import Seat
from elements_game.rules.view import View


@dataclass(frozen=True)
class GradedMove:
    """A move that was made, after `index` others in its round, and the advice at that moment."""

    index: int
    move: str
    grade: Grade
    loss: float
    advice: Advice

    @property
    def choice(self) -> Choice:
        return self.advice.choice(Move.parse(self.move))


@dataclass(frozen=True)
class RoundReview:
    """One seat's round.

    `luck` is the chance of the match that its hand brought, against an average hand. `chances`
    has its chance of the match after the deal and after every move, as it could know it then.
    """

    round: int
    seat: int
    luck: float
    chances: tuple[float, ...]
    moves: tuple[GradedMove, ...]


@dataclass(frozen=True)
class Summary:
    """One seat's match: the chance that its deals brought, and the chance that its moves lost."""

    moves: int
    grades: dict[Grade, int]
    luck: float
    loss: float
    average_loss: float


def seat_view(match: Match, number: int, seat: Seat) -> View:
    """What the seat knew at the end of a round, with the score before it. Rounds count from 1.

    Raises ElementsError if the seat's hand in that round was never shown.
    """
    score = Match(match.target, match.rounds[: number - 1]).score
    return replace(match.rounds[number - 1].view(seat), score=score, target=match.target)


def sum_up(rounds: Iterable[RoundReview]) -> Summary:
    """The figures of one seat's rounds."""
    rounds = list(rounds)
    moves = [move for round_ in rounds for move in round_.moves]
    counts, loss = Counter(move.grade for move in moves), sum(move.loss for move in moves)
    return Summary(
        moves=len(moves),
        grades={grade: counts[grade] for grade in Grade},
        luck=round(sum(round_.luck for round_ in rounds), DIGITS),
        loss=round(loss, DIGITS),
        average_loss=round(loss / max(len(moves), 1), DIGITS),
    )
