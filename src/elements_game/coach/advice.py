"""What the coach says of a position. The fields are those of the JSON, so they stay as they are."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from elements_game.coach.contrasts import Contrasts
from elements_game.coach.grading import Grade, of_mix, ranked
from elements_game.coach.outlook import by_total
from elements_game.coach.reasons import Reason, move_name, reason_for
from elements_game.coach.themes import Theme
from elements_game.rules.cards import Cards
from elements_game.rules.moves import Move
from elements_game.rules.seat import Seat
from elements_game.rules.view import View

if TYPE_CHECKING:
    from elements_game.engine.search.judge import Judgement

DIGITS = 4
# A chance that still moved this far late in the search is shown as unsure.
_UNSURE = 0.01


@dataclass(frozen=True)
class Choice:
    """A legal move.

    `chance` is the estimated chance of winning the match after it, and `share` how often `sage`
    plays it. `loss` is the chance that it gives away, and `noise` how far `chance` still moved
    late in the search. `wins_in` counts the own moves of a win that is proved against every hand.
    `points` and `points_lost` are its worth and its loss on the round's scale, from -2 to 2.
    `theme` is the idea that it follows, or as a slip the idea that it misses. It is `unsure` if
    its `noise` is a percentage point or more.
    """

    move: str
    name: str
    chance: float
    share: float
    loss: float
    noise: float
    grade: Grade
    wins_in: int | None
    reason: Reason
    points: float
    points_lost: float
    theme: Theme | None
    unsure: bool = False


@dataclass(frozen=True)
class LikelyTotal:
    """A total that a player can have, and its chance given how they have played."""

    total: int
    chance: float


@dataclass(frozen=True)
class Advice:
    """The move to make, the chance with the best play, and every legal move, best first.

    `own_totals` is what the opponent can read from the own moves. `theme` is the best move's,
    and None where the choice does not matter or no idea was found.
    """

    move: str
    chance: float
    total: int
    limit: int
    choices: tuple[Choice, ...]
    opponent_totals: tuple[LikelyTotal, ...]
    own_totals: tuple[LikelyTotal, ...]
    theme: Theme | None

    def choice(self, move: Move) -> Choice:
        return next(choice for choice in self.choices if choice.move == str(move))


@dataclass(frozen=True)
class HandAdvice:
    """A hand that the mover can have been `dealt`, with its `chance` to one who sees no cards.

    `mix` has the `share` of each move that its advice plays, and `points` what that mix is worth.
    It is `unsure` if the chances of those moves are, on average.
    """

    dealt: Cards
    chance: float
    mix: dict[str, float]
    points: float
    unsure: bool


def hand_advice_from(dealt: Cards, chance: float, judgement: "Judgement") -> HandAdvice:
    mix = {str(move): round(share, DIGITS) for move, share in judgement.policy.items()}
    points = round(of_mix(judgement, judgement.points), DIGITS)
    return HandAdvice(dealt, chance, mix, points, of_mix(judgement, judgement.noise) >= _UNSURE)


def advice_from(view: View, judgement: "Judgement", language: str) -> Advice:
    mix, chances, noise = judgement.policy, judgement.chances, judgement.noise
    contrasts, chance = Contrasts(view, judgement), of_mix(judgement, chances)

    def choice(move: Move) -> Choice:
        def loss(values: dict[Move, float]) -> float:
            lost = 0.0 if move in mix else of_mix(judgement, values) - values[move]
            return round(max(lost, 0.0), DIGITS)

        return Choice(
            move=str(move),
            name=move_name(view, move, language),
            chance=round(chances[move], DIGITS),
            share=round(mix.get(move, 0.0), DIGITS),
            loss=loss(chances),
            noise=round(noise[move], DIGITS),
            grade=contrasts.grades[move],
            wins_in=judgement.forced_wins.get(move),
            reason=reason_for(view, contrasts, move, language),
            points=round(judgement.points[move], DIGITS),
            points_lost=loss(judgement.points),
            theme=contrasts.theme(move),
            unsure=noise[move] >= _UNSURE and move not in judgement.forced_wins,
        )

    def totals(hands: dict[Cards, float], seat: Seat) -> tuple[LikelyTotal, ...]:
        likely = by_total(hands, sum(view.table.drawn[seat]))
        return tuple(LikelyTotal(total, round(likely[total], DIGITS)) for total in likely)

    choices = tuple(map(choice, ranked(judgement)))
    return Advice(
        move=choices[0].move,
        chance=round(chance, DIGITS),
        total=view.total,
        limit=view.limit,
        choices=choices,
        opponent_totals=totals(judgement.opponent_hands, view.seat.other),
        own_totals=totals(judgement.own_hands, view.seat),
        theme=choices[0].theme,
    )
