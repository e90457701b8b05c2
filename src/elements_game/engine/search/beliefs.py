"""What the moves so far say about both hands. Arrays follow the order of `Deals.hands`."""

from typing import NamedTuple

import numpy as np

from elements_game.engine.jit.compiled import Array

_OWN_FLOOR = 1e-4  # The coach must go on after a move that it would not have made.
_DOUBT, _DOUBT_WIDTH = 0.05, 0.06  # A chance, and the loss over which it fades.


class Beliefs(NamedTuple):
    """The chance that each hand would have made its player's moves so far.

    The opponent is a blend. The `modelled` part goes on playing like `adept`, and the `free`
    part plays as well as it can. `promised` is what the last search left each free hand.
    """

    own: Array
    free: Array
    modelled: Array
    promised: Array | None = None

    @classmethod
    def at_deal(cls, hands: int, modelled_share: float) -> "Beliefs":
        every = np.ones(hands)
        return cls(every, every, every * modelled_share / (1 - modelled_share))

    def after_own(self, played: Array, promised: Array) -> "Beliefs":
        """After an own move. What was really played is what the opponent can read."""
        return self._replace(own=self.own * (played + _OWN_FLOOR), promised=promised)

    def after_their(
        self, solved: Array, loss: Array | None, prior: Array, tremble: float
    ) -> "Beliefs":
        """After the opponent's move, which each hand would make and lose by as the search says.

        Where the values are estimates, a hand for which the move is nearly as good as its best
        stays in the range. An exact search gives no `loss`.
        """
        doubt = 0.0 if loss is None else _DOUBT * np.exp(-np.maximum(loss, 0) / _DOUBT_WIDTH)
        free = self.free * np.minimum(solved + doubt + tremble, 1)
        return Beliefs(self.own, free, self.modelled * prior)
