"""What the coach says of a position. The fields are those of the JSON, so they stay as they are."""

from collections import defaultdict
from dataclasses import dataclass
from typing import TYPE_CHECKING

from elements_game.coach.grading import Grade, grades
from elements_game.coach.reasons import Reason, Reasons, move_name
from elements_game.rules.moves import Move
from elements_game.rules.table import KNOCK_POINTS
from elements_game.rules.view import View

if TYPE_CHECKING:
    from elements_game.engine.search.judge import Judgement

DIGITS = 4


@dataclass(frozen=True)
class Choice:
    """A legal move.

    `chance` is the estimated chance of winning the match after it, and `share` how often `sage`
    plays it. `loss` is the chance that it gives away, and `noise` how much of that may be the
    estimate's own. `wins_in` counts the own moves of a win that is proved against every hand.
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


@dataclass(frozen=True)
class LikelyTotal:
    """A total that the opponent can have, and its chance given how they have played."""

    total: int
    chance: float


@dataclass(frozen=True)
class Advice:
    """The move to make, the chance with the best play, and every legal move, best first."""

    move: str
    chance: float
    total: int
    limit: int
    choices: tuple[Choice, ...]
    opponent_totals: tuple[LikelyTotal, ...]

    def choice(self, move: Move) -> Choice:
        return next(choice for choice in self.choices if choice.move == str(move))


def advice_from(view: View, judgement: "Judgement", span: float, language: str) -> Advice:
    """`span` is the chance of the match between a won and a lost showdown."""
    mix, chances = judgement.policy, judgement.chances
    reasons = Reasons(view, judgement.opponent_hands, judgement.forced_wins)

    def of_mix(values: dict[Move, float]) -> float:
        # The mix is the yardstick, since the highest of several noisy estimates is too high.
        return sum(share * values[move] for move, share in mix.items())

    noises = {move: noise + of_mix(judgement.noise) for move, noise in judgement.noise.items()}
    points_a_chance = 2 * KNOCK_POINTS / span if span > 0 else 0.0
    marks = grades(
        {move: of_mix(judgement.points) - judgement.points[move] for move in chances.keys() - mix},
        {move: noise * points_a_chance for move, noise in noises.items()},
    )

    def choice(move: Move) -> Choice:
        mark = marks.get(move, Grade.BEST)
        loss = 0.0 if move in mix else max(0.0, of_mix(chances) - chances[move])
        return Choice(
            move=str(move),
            name=move_name(view, move, language),
            chance=round(chances[move], DIGITS),
            share=round(mix.get(move, 0.0), DIGITS),
            loss=round(loss, DIGITS),
            noise=round(noises[move], DIGITS),
            grade=mark,
            wins_in=judgement.forced_wins.get(move),
            reason=reasons.of(move, mark.is_fine, language),
        )

    ranked = sorted(chances, key=lambda move: (-mix.get(move, 0.0), -chances[move]))
    return Advice(
        move=str(ranked[0]),
        chance=round(of_mix(chances), DIGITS),
        total=view.total,
        limit=view.limit,
        choices=tuple(map(choice, ranked)),
        opponent_totals=_totals(view, judgement),
    )


def _totals(view: View, judgement: "Judgement") -> tuple[LikelyTotal, ...]:
    drawn = sum(view.table.drawn[view.seat.other])
    totals: defaultdict[int, float] = defaultdict(float)
    for hand, chance in judgement.opponent_hands.items():
        totals[sum(hand) + drawn] += chance
    return tuple(LikelyTotal(total, round(totals[total], DIGITS)) for total in sorted(totals))
