"""What the four results of a round are worth, and the chance of winning from each score."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from elements_game.engine.game.position import FOLD, KNOCK, Position, legal_moves
from elements_game.engine.jit.compiled import Array, inline, shared
from elements_game.engine.jit.vectors import Lanes, at_least, at_most, full, where
from elements_game.rules.view import HIGHEST_TARGET


class Stakes(NamedTuple):
    """A player's payoff when the opponent folds, and when they fold themselves.

    A won showdown pays 1 and a lost one -1, so these two numbers are all that a score changes.
    """

    win: float
    lose: float


FOR_POINTS = Stakes(0.5, -0.5)


@shared
def opposed(stakes: Stakes) -> Stakes:
    """The same stakes for the other player."""
    return Stakes(-stakes.lose, -stakes.win)


@inline
def sensible_moves(position: Position, hand: int, stakes: Stakes) -> int:
    """The legal moves. A fold that loses the match is left out, as in the single round."""
    return legal_moves(position, hand, stakes.lose <= -1)


@inline
def with_endings(values: Lanes, knock: float, stakes: Stakes) -> Lanes:
    """Estimated values for the card moves, beside the exact ones of knock and fold."""
    values = where(1 << KNOCK, full(knock), at_most(at_least(values, -1.0), 1.0))
    return where(1 << FOLD, full(stakes.lose), values)


class Prospects(NamedTuple):
    """A player's chance of the match after scoring 2 or 1, and after conceding 1 or 2."""

    win_two: float
    win_one: float
    lose_one: float
    lose_two: float

    @property
    def stakes(self) -> Stakes:
        """The middle two results, on the scale that the outer two set."""
        span = self.win_two - self.lose_two
        if span <= 0:
            return FOR_POINTS
        win, lose = (2 * (chance - self.lose_two) / span - 1 for chance in self[1:3])
        return Stakes(min(win, 1.0), max(lose, -1.0))

    def chance(self, payoff: float) -> float:
        """The chance of the match that an expected payoff stands for."""
        return self.lose_two + (payoff + 1) / 2 * (self.win_two - self.lose_two)


def prospects(chances: Array, need: int, other_need: int) -> Prospects:
    """A player's prospects, where `chances[n, m]` is the chance of a starter who needs n to m."""
    wins = [1.0 if need <= points else chances[need - points, other_need] for points in (2, 1)]
    losses = [
        0.0 if other_need <= points else 1 - chances[other_need - points, need] for points in (1, 2)
    ]
    return Prospects(*map(float, wins + losses))


def work_back(results: Callable[[Stakes], Sequence[float]], most: int = HIGHEST_TARGET) -> Array:
    """The starter's chance of the match by the points that each side needs, from the end back.

    `results` gives how often a starter with these stakes meets each result of `Prospects`.
    """
    chances = np.zeros((most + 1, most + 1))
    for need, other_need in sorted(np.ndindex(most + 1, most + 1), key=sum):
        if need and other_need:
            ahead = prospects(chances, need, other_need)
            chances[need, other_need] = np.dot(results(ahead.stakes), ahead)
    return chances
