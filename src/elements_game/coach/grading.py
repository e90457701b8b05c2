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
_A_REAL_CHANCE = 0.02  # One round in 200. With that, folding the match away is a blunder.


def ranked(judgement: "Judgement") -> list[Move]:
    """The legal moves, best first: the mix by its shares, and then the others by their chances."""
    mix, chances = judgement.policy, judgement.chances
    return sorted(chances, key=lambda move: (-mix.get(move, 0.0), -chances[move]))


def of_mix(judgement: "Judgement", values: Mapping[Move, float]) -> float:
    """The mix is the yardstick, since the highest of several noisy estimates is too high."""
    return sum(share * values[move] for move, share in judgement.policy.items())


def grades_of(judgement: "Judgement") -> dict[Move, Grade]:
    """The grade of every legal move, by the points that it loses beside the mix."""
    worth = of_mix(judgement, judgement.points)

    def grade(move: Move) -> Grade:
        if move in judgement.policy:
            return Grade.BEST
        loss = worth - judgement.points[move]
        if move is Move.FOLD and judgement.chances[move] <= 0 and loss >= _A_REAL_CHANCE:
            return Grade.BLUNDER
        return next((name for name, least in _LEAST_LOSSES.items() if loss >= least), Grade.GOOD)

    return {move: grade(move) for move in judgement.points}
