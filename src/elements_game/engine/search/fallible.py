"""How a player who errs is taken to move. It needs no search, so it is the same at any effort."""

import numpy as np

from elements_game.engine.game.position import MOVES, position_after
from elements_game.engine.game.stakes import Stakes
from elements_game.engine.game.tree import Deals
from elements_game.engine.jit.compiled import Array, aligned
from elements_game.engine.jit.vectors import ROW
from elements_game.engine.nets.counter import among_the_best, counted_worths
from elements_game.engine.nets.network import Networks, Scratch, played_policies

# The shares of turns at which they move like `adept`, only count cards, or make any legal move.
_SKILLED, _COUNTING, _RANDOM = 0.75, 0.2, 0.05


def fallible_policy(deals: Deals, nets: Networks, moves: tuple[int, ...], stakes: Stakes) -> Array:
    """The chance of each move with each hand of the mover, whose stakes these are."""
    position = position_after(moves)
    fitting = np.flatnonzero(deals.possible(position).any(axis=1))
    hands = deals.hands[fitting]
    skilled, worths = aligned((len(hands), ROW)), np.full((len(hands), MOVES), -np.inf)
    played_policies(nets, Scratch.new(), position, hands, stakes, skilled)
    counted_worths(nets.counting, position, hands, stakes.lose <= -1, worths)
    legal = np.isfinite(worths)
    policy = np.zeros((len(deals.hands), MOVES))
    policy[fitting] = (
        _SKILLED * skilled[:, :MOVES]
        + _COUNTING * among_the_best(worths)
        + _RANDOM * legal / legal.sum(axis=1, keepdims=True)
    )
    return policy
