"""What a lost winning chance is called."""

from collections.abc import Mapping
from enum import StrEnum

from elements_game.rules.moves import Move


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
