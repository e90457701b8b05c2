"""The settings of the search: for play, and for the teacher in training."""

from typing import NamedTuple

from elements_game.engine.search.growth import EVERY_MOVE, Focus
from elements_game.engine.solver.mirror import Pace

MOST_WORK = 1_500_000  # Bounds the memory of one tree, whatever the effort or the clock.
_FEWEST_ITERATIONS = 4


class Style(NamedTuple):
    """How a search spends its work, and whom it expects to meet."""

    work: int
    iterations: int
    pace: Pace
    modelled_share: float = 0.0  # How much of the opponent is taken to play like `adept`.
    stage_iterations: int = 3  # Between two steps of growth.
    most_spare: float = 8  # How many times the iterations a complete tree may get.
    tolerance: float = 0.01  # See `value_leaves`.
    entry_softness: float = 3.0  # The entropy bonus for coming to the root, beside that for a move.
    tremble: float = 2e-3  # Added to the chance of each move, so that no range is ever empty.
    focus: Focus = EVERY_MOVE
    aside: float = 0.3  # The interest in the opponent's other moves, beside the one that they made.

    def at_effort(self, effort: float) -> "Style":
        """With so many times the work. Iterations follow more slowly."""
        iterations = max(_FEWEST_ITERATIONS, round(self.iterations * min(effort, 16) ** 0.25))
        return self._replace(work=min(int(self.work * effort), MOST_WORK), iterations=iterations)


SAGE = Style(
    160_000,
    60,
    Pace(0.01, 1.3),
    0.2,
    entry_softness=10.0,
    tolerance=0.02,
    focus=Focus(4.0, 0.08),
    aside=0.15,
)
