"""Grow a searched tree where play is likely."""

from math import sqrt
from typing import NamedTuple

from elements_game.engine.game.position import CARD_MOVE_BITS, CARD_MOVES
from elements_game.engine.game.tree import Tree, add_child, take_sure_knocks
from elements_game.engine.jit.chances import best_of
from elements_game.engine.jit.compiled import Array, inline, kernel
from elements_game.engine.jit.vectors import positive_bits, row
from elements_game.engine.solver.mirror import Solution, is_leaf, start_from_logits

# Work is counted in deals. A node and each of its hands cost about this many more.
NODE_WORK, HAND_WORK = 20, 10


class Pruning(NamedTuple):
    """Which card moves a hand keeps when its leaf is expanded. Fewer make the children smaller.

    It keeps those whose logit is within `logit_margin` of its best. Against the model, it also
    keeps those that the critic puts within `value_margin` of the best.
    """

    logit_margin: float
    value_margin: float


EVERY_MOVE = Pruning(logit_margin=1e9, value_margin=0.0)


@kernel
def expand_leaves(
    tree: Tree, solution: Solution, leaves: Array, most_work: int, pruning: Pruning, whole: int
) -> int:
    """Give these leaves their children, until the tree holds so much work. Answers how much.

    The child for the move `whole` keeps the other moves of a hand with a sure knock.
    """
    used, work = tree.used[0], 0
    for index in leaves:
        _prune(tree, solution, index, pruning)
        start_from_logits(tree, solution, index)
        for move in range(CARD_MOVES):
            if tree.nodes[index].open >> move & 1:
                child = add_child(tree, index, move)
                if move != whole:
                    take_sure_knocks(tree, child)
        work = NODE_WORK * used.nodes + HAND_WORK * used.slots + used.deals
        if work >= most_work:
            break
    return work


@kernel
def score_leaves(tree: Tree, solution: Solution, out: Array) -> None:
    """Write how much expanding each node is worth for its cost, or 0 if it is no leaf."""
    for index in range(len(out)):
        node = tree.nodes[index]
        cost = NODE_WORK + HAND_WORK * (node.hands[0] + node.hands[1]) + node.deal_count
        out[index] = solution.states[index].priority / sqrt(cost) if is_leaf(tree, index) else 0


@inline
def _prune(tree: Tree, solution: Solution, index: int, pruning: Pruning) -> None:
    node = tree.nodes[index]
    node.open = 0
    for place in range(node.hands[node.seat]):
        choice, hand = node.choices + place, solution.hands[node.slots[node.seat] + place]
        legal, logits = tree.choices[choice].legal, row(solution.logits, choice)
        kept = positive_bits(logits - (best_of(logits, legal) - pruning.logit_margin))
        if hand.model_reach > 0:
            kept |= positive_bits(row(solution.prior, choice))
        if hand.model_mass > 0:
            values = row(solution.last_q, choice)
            kept |= positive_bits(values - (hand.model_value - pruning.value_margin))
        tree.choices[choice].legal = legal & (kept | ~CARD_MOVE_BITS)
        node.open |= legal & kept & CARD_MOVE_BITS
