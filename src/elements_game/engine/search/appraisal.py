"""The networks' word on a position, without any search."""

from typing import NamedTuple

import numpy as np

from elements_game.engine.game.position import position_after
from elements_game.engine.game.stakes import Stakes
from elements_game.engine.game.tree import all_deals
from elements_game.engine.jit.compiled import Array
from elements_game.engine.nets.weights import Weights
from elements_game.engine.search.search import Ranges, Search, new_evaluator
from elements_game.engine.search.settings import SAGE
from elements_game.rules.cards import STANDARD_DECK


class Appraisal(NamedTuple):
    """The payoff and the policy of each hand of the mover. A hand outside the range gets zeros."""

    values: Array
    policy: Array


class Appraiser:
    """Appraises positions of the standard deck, for one thread."""

    def __init__(self, weights: Weights) -> None:
        self._deals, self._settings = all_deals(STANDARD_DECK), SAGE._replace(work=0)
        self._evaluator = new_evaluator(weights.nets, weights.beliefs, 0)

    def __call__(
        self, moves: tuple[int, ...], stakes: Stakes, mover: Array, waiter: Array
    ) -> Appraisal:
        """For the two ranges, which must have a deal in common."""
        ranges, position = Ranges(mover, waiter, np.zeros(len(waiter))), position_after(moves)
        search = Search(self._deals, position, 0, stakes, ranges, self._evaluator, self._settings)
        search.leave_as_leaf()
        return Appraisal(search.values(0, 0), search.policy(0))

    def by_critic(
        self, moves: tuple[int, ...], stakes: Stakes, mover: Array, waiter: Array
    ) -> Array:
        """The payoff of each waiting hand if both go on like `adept`. `stakes` are the waiter's."""
        ranges, position = Ranges(waiter, mover, mover / mover.max()), position_after(moves)
        search = Search(self._deals, position, 1, stakes, ranges, self._evaluator, self._settings)
        search.leave_as_leaf()
        return search.model_values(0)
