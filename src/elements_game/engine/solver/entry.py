"""Which of seat 1's hands come to the root, when a position is solved again.

A hand that now gains more than the last solution promised it would have come here more often.
Without that, each new solution could hand a gift to the hands that were thought to stay away.
"""

from math import exp
from typing import NamedTuple

import numpy as np

from elements_game.engine.game.tree import Tree
from elements_game.engine.jit.compiled import Array, inline
from elements_game.engine.solver.mirror import LEAST_REACH, Pace, Solution

_MOST_LIFT = 15.0


class Entry(NamedTuple):
    """By slot: the chance that was believed, the promise, and the log of the odds that were added.

    `entered` sums the resulting chances. `softness` is the entropy bonus beside that of a move.
    """

    believed: Array
    promised: Array
    lift: Array
    entered: Array
    softness: float

    @classmethod
    def new(cls, believed: Array, promised: Array | None, softness: float) -> "Entry":
        promised = np.full(len(believed), np.inf) if promised is None else promised.astype(float)
        return cls(believed, promised, np.zeros(len(believed)), np.zeros(len(believed)), softness)


@inline
def let_hands_in(tree: Tree, solution: Solution, entry: Entry, pace: Pace, weight: float) -> None:
    """Set seat 1's range at the root by the values of the iteration that has just ended."""
    hands, state, top = solution.hands[tree.nodes[0].slots[1] :], solution.states[0], 0.0
    for slot in range(len(entry.believed)):
        entry.entered[slot] += weight * hands[slot].reach * state.scale[1]
        lift = entry.lift[slot] + pace.step * (hands[slot].value - entry.promised[slot])
        lift /= 1 + pace.step * pace.entropy * entry.softness
        entry.lift[slot] = min(max(lift, 0.0), _MOST_LIFT)
        top = max(top, _chance(entry, slot))
    state.scale[1] = top
    for slot in range(len(entry.believed)):
        hands[slot].reach = max(_chance(entry, slot) / top, LEAST_REACH)


@inline
def _chance(entry: Entry, slot: int) -> float:
    odds: float = entry.believed[slot] * exp(entry.lift[slot])
    return odds / (1 + (odds - float(entry.believed[slot])))
