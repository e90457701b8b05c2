"""What the moves so far say about both hands. Arrays follow the order of `Deals.hands`."""

from typing import NamedTuple

import numpy as np

from elements_game.engine.jit.compiled import Array

MODELLED_SHARE = 0.95  # How much of the opponent is at first taken to play like the models.
OPTIONAL_SHARE = 0.3
FLOOR = 0.002  # No move rules a hand out, so a blunder cannot leave the beliefs empty.
PRIOR_FLOOR = 0.01  # A move that the search never makes is read as the models would mean it.


class Beliefs(NamedTuple):
    """The chance that each hand would have made its player's moves so far.

    The opponent is a blend. The `modelled` part goes on playing like the models, and the `free`
    part plays as well as it can. The `optional` part is free too, but comes along only with hands
    that now gain more than `otherwise`, which is what the last search left them.
    """

    own: Array
    free: Array
    modelled: Array
    optional: Array
    otherwise: Array

    @classmethod
    def at_deal(cls, hands: int) -> "Beliefs":
        every = np.ones(hands)
        return cls(
            every, every * (1 - MODELLED_SHARE), every * MODELLED_SHARE, every * 0, every * 0
        )


class Wait(NamedTuple):
    """What a search expects while the opponent is to move.

    `solved` and `prior` have a row of move chances for each of their hands, and `best` is the
    most that each hand can gain.
    """

    own: Array
    free: Array
    modelled: Array
    solved: Array
    prior: Array
    best: Array

    def after(self, move: int) -> Beliefs:
        """The beliefs after their move, by Bayes' rule."""
        prior, before = self.prior[:, move], self.free + self.modelled
        free = self.free * self.solved[:, move] + before * floor(prior)
        return Beliefs(self.own, free, self.modelled * prior, OPTIONAL_SHARE * self.free, self.best)


def floor(prior: Array) -> Array:
    """The chance that is added to a move, whatever the search says of it."""
    return FLOOR + PRIOR_FLOOR * prior
