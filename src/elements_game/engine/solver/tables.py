"""The figures that CFR keeps for a tree.

Each deal has a row of the mover's payoffs. A move that leads to another node pays 0 in that row,
so a knock, a fold and an estimate at the tree's edge are all the same to the solver.
"""

from typing import NamedTuple

import numpy as np

from elements_game.engine.game.stakes import with_endings
from elements_game.engine.game.tree import (
    CHOICE,
    DEAL,
    NODE,
    SLOT,
    Size,
    Tree,
    add_child,
    deals_of,
    mover_stakes,
)
from elements_game.engine.jit.bundles import bundle
from elements_game.engine.jit.chances import normalised
from elements_game.engine.jit.compiled import Array, aligned, float32, inline, kernel
from elements_game.engine.jit.vectors import ROW, Lanes, full, positive_bits, row, set_row, where

PAYOFF_SCALE = 126  # Payoffs are bytes. An even scale keeps a fold for points exact.


@bundle
class Tables(NamedTuple):
    """Four rows for each choice, one for each deal, and two numbers for each slot.

    `modelled` is the chance of getting to a slot by following the prior, and `focus` how much the
    tree's growth cares for it.
    """

    prior: Array
    strategy: Array
    regret: Array
    average: Array
    payoffs: Array
    modelled: Array
    focus: Array

    @classmethod
    def new(cls, tree: Tree) -> "Tables":
        """For a tree of one node."""
        prior, strategy, regret, average = (aligned((len(tree.choices), ROW)) for _ in range(4))
        payoffs = aligned((len(tree.deals), ROW), np.int8)
        modelled, focus = np.zeros((2, len(tree.slots)), np.float32)
        tables = cls(prior, strategy, regret, average, payoffs, modelled, focus)
        _fill(tree, tables, 0)
        return tables


def bytes_for(size: Size) -> int:
    """The memory that a tree and its tables take."""
    number = np.dtype(np.float32).itemsize
    each = NODE.itemsize, SLOT.itemsize + 2 * number, CHOICE.itemsize + 4 * ROW * number
    return sum(
        count * width for count, width in zip(size, (*each, DEAL.itemsize + ROW), strict=True)
    )


@kernel
def extend(tree: Tree, tables: Tables, parent: int, move: int, left_out: Array) -> int:
    """Add a child, whose own card moves pay 0 and whose prior is even.

    A hand that is left out of it keeps its estimated payoffs for the move.
    """
    index = add_child(tree, parent, move, left_out)
    node, above = tree.nodes[index], tree.nodes[parent]
    for seat in range(2):
        for slot in range(node.slots[seat], node.slots[seat] + node.hands[seat]):
            place = tree.slots[slot].above
            tables.modelled[slot] = tables.modelled[above.slots[seat] + place]
            if seat == above.seat:
                tables.modelled[slot] *= tables.prior[above.choices + place, move]
                for deal in deals_of(tree, above.choices + place):
                    tables.payoffs[deal, move] = 0
    _fill(tree, tables, index)
    return index


@kernel
def _fill(tree: Tree, tables: Tables, index: int) -> None:
    node = tree.nodes[index]
    stakes = mover_stakes(tree, node.seat)
    for choice in range(node.choices, node.choices + node.hands[node.seat]):
        set_row(tables.prior, choice, normalised(where(tree.choices[choice].legal, full(1.0), 0.0)))
        set_row(tables.strategy, choice, row(tables.prior, choice))
        for deal in deals_of(tree, choice):
            set_payoffs(
                tables, deal, with_endings(full(0.0), float32(tree.deals[deal].knock), stakes)
            )


@inline
def set_payoffs(tables: Tables, deal: int, payoffs: Lanes) -> None:
    scaled = payoffs * float(PAYOFF_SCALE)
    set_row(tables.payoffs, deal, scaled + where(positive_bits(scaled), full(0.5), -0.5))
