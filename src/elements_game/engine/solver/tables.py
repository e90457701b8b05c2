"""The figures that CFR keeps for a tree.

Each deal has a row of the mover's payoffs. A move that leads to another node pays 0 in that row.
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
    deals_of,
    mover_stakes,
)
from elements_game.engine.jit.bundles import bundle
from elements_game.engine.jit.chances import normalised
from elements_game.engine.jit.compiled import Array, aligned, float32, kernel
from elements_game.engine.jit.vectors import ROW, full, set_row, where

PAYOFF_SCALE = 126  # Payoffs are bytes. An even scale keeps a fold for points exact.


@bundle
class Tables(NamedTuple):
    """Three rows for each choice, and one for each deal."""

    strategy: Array
    regret: Array
    average: Array
    payoffs: Array

    @classmethod
    def new(cls, tree: Tree) -> "Tables":
        """For a tree of one node."""
        strategy, regret, average = (aligned((len(tree.choices), ROW)) for _ in range(3))
        tables = cls(strategy, regret, average, aligned((len(tree.deals), ROW), np.int8))
        fill(tree, tables, 0)
        return tables


def bytes_for(size: Size) -> int:
    """The memory that a tree and its tables take."""
    choice = CHOICE.itemsize + 3 * ROW * np.dtype(np.float32).itemsize
    widths = NODE.itemsize, SLOT.itemsize, choice, DEAL.itemsize + ROW
    return sum(count * width for count, width in zip(size, widths, strict=True))


@kernel
def fill(tree: Tree, tables: Tables, index: int) -> None:
    """Give a new node an even strategy, and the payoffs of knock and fold."""
    node = tree.nodes[index]
    stakes = mover_stakes(tree, node.seat)
    for choice in range(node.choices, node.choices + node.hands[node.seat]):
        even = normalised(where(tree.choices[choice].legal, full(1.0), 0.0))
        set_row(tables.strategy, choice, even)
        for deal in deals_of(tree, choice):
            payoffs = with_endings(full(0.0), float32(tree.deals[deal].knock), stakes)
            set_row(tables.payoffs, deal, payoffs * float(PAYOFF_SCALE))
