"""Grow a searched tree where play is likely."""

from math import sqrt
from typing import NamedTuple

from elements_game.engine.game.position import (
    CARD_MOVE_BITS,
    CARD_MOVES,
)
from elements_game.engine.game.tree import (
    NONE_LEFT_OUT,
    Tree,
    add_child,
    take_sure_knocks,
)
from elements_game.engine.jit.chances import best_of
from elements_game.engine.jit.compiled import Array, inline, kernel
from elements_game.engine.jit.vectors import (
    positive_bits,
    row,
)
from elements_game.engine.solver.mirror import Solution, is_leaf, start_from_logits

# Work is counted in deals. A node and each of its hands cost about this many more.
NODE_WORK, HAND_WORK = 20, 10


class Focus(NamedTuple):
    """Which card moves a hand keeps when its leaf is opened. Fewer make the children smaller.

    It keeps those whose logit is within `logits` of its best. Against the model, it also keeps
    those that the critic puts within `payoff` of the best.
    """

    logits: float
    payoff: float


EVERY_MOVE = Focus(1e9, 0.0)


@kernel
def open_leaves(
    tree: Tree, solution: Solution, leaves: Array, most_work: int, focus: Focus, whole: int
) -> int:
    """Give these leaves their children, until the tree holds so much work. Answers how much.

    The child for the move `whole` keeps the other moves of a hand with a sure knock.
    """
    used, work = tree.used[0], 0
    for index in leaves:
        _narrow(tree, solution, index, focus)
        start_from_logits(tree, solution, index)
        for move in range(CARD_MOVES):
            if tree.nodes[index].open >> move & 1:
                child = add_child(tree, index, move, NONE_LEFT_OUT)
                if move != whole:
                    take_sure_knocks(tree, child)
        work = NODE_WORK * used.nodes + HAND_WORK * used.slots + used.deals
        if work >= most_work:
            break
    return work


@kernel
def promises(tree: Tree, solution: Solution, out: Array) -> None:
    """Write what opening each node promises for its cost, or 0 if it is no leaf."""
    for index in range(len(out)):
        node = tree.nodes[index]
        cost = NODE_WORK + HAND_WORK * (node.hands[0] + node.hands[1]) + node.deal_count
        out[index] = solution.states[index].interest / sqrt(cost) if is_leaf(tree, index) else 0


@inline
def _narrow(tree: Tree, solution: Solution, index: int, focus: Focus) -> None:
    node = tree.nodes[index]
    node.open = 0
    for place in range(node.hands[node.seat]):
        choice, hand = node.choices + place, solution.hands[node.slots[node.seat] + place]
        legal, logits = tree.choices[choice].legal, row(solution.logits, choice)
        kept = positive_bits(logits - (best_of(logits, legal) - focus.logits))
        if hand.model_reach > 0:
            kept |= positive_bits(row(solution.prior, choice))
        if hand.model_met > 0:
            gains = row(solution.last_gains, choice)
            kept |= positive_bits(gains - (hand.model_value - focus.payoff))
        tree.choices[choice].legal = legal & (kept | ~CARD_MOVE_BITS)
        node.open |= legal & kept & CARD_MOVE_BITS
