"""A match as each seat knew it. The fields are those of the JSON, so they stay as they are."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from elements_game.coach.advice import DIGITS, Advice, Choice
from elements_game.coach.grading import Grade
from elements_game.coach.story import percent, story
from elements_game.locales import translate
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

    @property
    def swing(self) -> float:
        """The chance of the match that the round brought, from before its deal."""
        return self.chances[-1] - self.chances[0] + self.luck


@dataclass(frozen=True)
class TurningPoint:
    """The costliest mistake of a seat that did not win, or else the round with the largest swing.

    `index` is the mistake's place in its round.
    """

    round: int
    index: int | None
    text: str


@dataclass(frozen=True)
class Summary:
    """One seat's match: the chance that its deals brought, and the chance that its moves lost.

    `accuracy` is the share of its moves that were best or good. `story` says what decided it.
    """

    moves: int
    grades: dict[Grade, int]
    luck: float
    loss: float
    average_loss: float
    accuracy: float | None
    turning_point: TurningPoint | None
    story: str | None = None


def seat_view(match: Match, number: int, seat: Seat) -> View:
    """What the seat knew at the end of a round, with the score before it. Rounds count from 1.

    Raises ElementsError if the seat's hand in that round was never shown.
    """
    score = Match(match.target, match.rounds[: number - 1]).score
    return replace(match.rounds[number - 1].view(seat), score=score, target=match.target)


def sum_up(rounds: Iterable[RoundReview], language: str = "en") -> Summary:
    """The figures of one seat's rounds."""
    rounds = list(rounds)
    moves = [move for round_ in rounds for move in round_.moves]
    counts, loss = Counter(move.grade for move in moves), sum(move.loss for move in moves)
    fine = sum(move.grade.is_fine for move in moves)
    return Summary(
        moves=len(moves),
        grades={grade: counts[grade] for grade in Grade},
        luck=round(sum(round_.luck for round_ in rounds), DIGITS),
        loss=round(loss, DIGITS),
        average_loss=round(loss / max(len(moves), 1), DIGITS),
        accuracy=round(fine / len(moves), DIGITS) if moves else None,
        turning_point=_turning_point(rounds, language) if rounds else None,
        story=story(rounds, language) if moves else None,
    )


def _turning_point(rounds: Sequence[RoundReview], language: str) -> TurningPoint | None:
    final = rounds[-1].chances[-1]
    mistakes = [(r.round, move) for r in rounds for move in r.moves if move.grade.is_mistake]
    if mistakes and final < 1:
        number, worst = max(mistakes, key=lambda mistake: mistake[1].loss)
        said = {"move": worst.choice.name, "better": worst.advice.choices[0].name}
        text = translate(language, "coach.turned.mistake", number=number, **said)
        return TurningPoint(number, worst.index, text)
    if 0 < final < 1:
        return None
    turned = (max if final else min)(rounds, key=lambda round_: round_.swing)
    after = turned.chances[-1]
    text = translate(
        language,
        "coach.turned.ahead" if final else "coach.turned.behind",
        number=turned.round,
        before=percent(language, after - turned.swing),
        after=percent(language, after),
    )
    return TurningPoint(turned.round, None, text)
