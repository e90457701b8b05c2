"""What the moves so far say about both hands. Arrays follow the order of `Deals.hands`.

Each array is a range: a kind of player's share, times the chance that it would have made the moves
with each hand. That is Bayes' rule, so the moves show both which kind it is and what it holds.
"""

from typing import NamedTuple

import numpy as np

from elements_game.engine.jit.compiled import Array
from elements_game.engine.search.settings import Settings

_OWN_FLOOR = 1e-4  # The coach must go on after a move that it would not have made.


class Beliefs(NamedTuple):
    """The public belief state, with each player's range in its parts.

    The searcher's is what it really `played`, and what a person who errs would have. Of the
    opponent, the `free` part plays as well as it can, and the `modelled` part like the model.
    The `fallible` part has been erring, but is not counted on to go on so.
    """

    played: Array
    own_fallible: Array
    free: Array
    modelled: Array
    fallible: Array

    @classmethod
    def at_deal(cls, hands: int, settings: Settings) -> "Beliefs":
        every, own = np.ones(hands), settings.own_fallible_share
        modelled, fallible = settings.modelled_share, settings.fallible_share
        shares = 1 - own, own, 1 - modelled - fallible, modelled, fallible
        return cls(*(every * share for share in shares))

    @property
    def own(self) -> Array:
        whole: Array = self.played + self.own_fallible
        return whole

    @property
    def opponent(self) -> Array:
        whole: Array = self.free + self.modelled + self.fallible
        return whole

    def after_own(self, played: Array, fallible: Array) -> "Beliefs":
        """After an own move, given its chance with each hand."""
        return self._replace(
            played=self.played * (played + _OWN_FLOOR), own_fallible=self.own_fallible * fallible
        )

    def after_their(self, free: Array, modelled: Array, fallible: Array) -> "Beliefs":
        """After the opponent's move, given its chance with each hand of each part."""
        return self._replace(
            free=self.free * free,
            modelled=self.modelled * modelled,
            fallible=self.fallible * fallible,
        )
