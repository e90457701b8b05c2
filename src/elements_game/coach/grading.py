"""What a lost winning chance is called."""

from collections.abc import Mapping
from enum import StrEnum
from typing import TYPE_CHECKING

from elements_game.rules.moves import Move

if TYPE_CHECKING:
    from elements_game.engine.search.judge import Judgement


class Grade(StrEnum):
    """From best to worst. `best` is any move in the mix of `sage`."""

    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @property
    def is_fine(self) -> bool:
        return self in (Grade.BEST, Grade.GOOD)

    @property
    def is_mistake(self) -> bool:
        """Whether it is a mistake or worse."""
        return self in (Grade.MISTAKE, Grade.BLUNDER)


# In points of the round, so that the same slip gets the same grade at any score.
_LEAST_LOSSES = {Grade.BLUNDER: 0.8, Grade.MISTAKE: 0.4, Grade.INACCURACY: 0.15}


def ranked(judgement: "Judgement") -> list[Move]:
    """The legal moves, best first: the mix by its shares, and then the others by their chances."""
    mix, chances = judgement.policy, judgement.chances
    return sorted(chances, key=lambda move: (-mix.get(move, 0.0), -chances[move]))


def of_mix(judgement: "Judgement", values: Mapping[Move, float]) -> float:
    """The mix is the yardstick, since the highest of several noisy estimates is too high."""
    return sum(share * values[move] for move, share in judgement.policy.items())


def noises(judgement: "Judgement") -> dict[Move, float]:
    """How much of each move's loss in chance may be the estimates' own."""
    own = of_mix(judgement, judgement.noise)
    return {move: noise + own for move, noise in judgement.noise.items()}


def grades_of(judgement: "Judgement") -> dict[Move, Grade]:
    """The grade of every legal move."""
    points, chances = judgement.points, judgement.chances
    spread = max(chances.values()) - min(chances.values())
    points_a_chance = (max(points.values()) - min(points.values())) / spread if spread else 0.0
    others = points.keys() - judgement.policy
    marks = grades(
        {move: of_mix(judgement, points) - points[move] for move in others},
        {move: noise * points_a_chance for move, noise in noises(judgement).items()},
    )
    return {move: marks.get(move, Grade.BEST) for move in points}


def grades(losses: Mapping[Move, float], noises: Mapping[Move, float]) -> dict[Move, Grade]:
    """The grades of the moves outside the mix. Only what a move loses beyond the noise counts.

    Noise differs from move to move, but a smaller loss never gets the harsher grade.
    """
    return {
        move: _grade(min(other - noises[rival] for rival, other in losses.items() if other >= loss))
        for move, loss in losses.items()
    }


def _grade(loss: float) -> Grade:
    return next((name for name, least in _LEAST_LOSSES.items() if loss >= least), Grade.GOOD)
