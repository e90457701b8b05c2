"""Counterfactual regret minimisation over a public tree, for all hands at once.

The variant is discounted CFR (Brown and Sandholm, 2019) with the exponents 1.5, 0 and 4.
One walk serves for learning, for the value of a strategy and for the exact best response.
"""

from typing import NamedTuple

import numpy as np

from elements_game.engine.game.position import CARD_MOVES, LARGEST_HAND
from elements_game.engine.game.tree import MOST_HANDS, Tree, deals_of
from elements_game.engine.jit.chances import normalised
from elements_game.engine.jit.compiled import Array, aligned, float32, inline, kernel, unsigned
from elements_game.engine.jit.vectors import (
    ROW,
    Lanes,
    at_least,
    full,
    lane_max,
    lane_sum,
    lowest_bit,
    positive_bits,
    row,
    set_row,
    where,
)
from elements_game.engine.solver.tables import PAYOFF_SCALE, Tables

LEARN, AVERAGE, BEST_RESPONSE = range(3)

_DEEPEST = 4 * LARGEST_HAND + 2
_FRAME = np.dtype([("node", np.int64), ("waiting", np.int64)])


class Walk(NamedTuple):
    """A walk's stack, a level for each move from its start.

    `reach` is the chance of each hand of the walker's opponent. `values` and `q` are
    the walker's counterfactual values, for each hand and for each of its moves.
    """

    frames: Array
    reach: Array
    values: Array
    q: Array

    @classmethod
    def new(cls) -> "Walk":
        return cls(
            frames=np.zeros(_DEEPEST, _FRAME),
            reach=aligned((_DEEPEST, MOST_HANDS)),
            values=aligned((_DEEPEST, MOST_HANDS)),
            q=aligned((_DEEPEST, MOST_HANDS, ROW)),
        )


@inline
def average_strategy(tables: Tables, choice: int) -> Lanes:
    summed = row(tables.average, choice)
    return normalised(summed) if lane_sum(summed) > 1e-30 else row(tables.strategy, choice)


@inline
def _enter_own(tree: Tree, tables: Tables, walk: Walk, depth: int, index: int) -> None:
    """Sum the payoffs of each of the walker's hands over the opponent's."""
    node = tree.nodes[index]
    reach, q = walk.reach[depth], walk.q[depth]
    for hand in range(unsigned(node.hands[node.seat])):
        gain = full(0.0)
        for deal in deals_of(tree, unsigned(node.choices) + hand):
            pair = tree.deals[deal]
            gain += row(tables.payoffs, deal) * (pair.weight * reach[pair.other])
        set_row(q, hand, gain)


@inline
def _enter_other(
    tree: Tree, tables: Tables, walk: Walk, depth: int, index: int, mode: int, weight: float
) -> int:
    """Split the opponent's reach over their moves, and answer the set of moves that get any."""
    node = tree.nodes[index]
    # The opponent's flows stay on this level for the children. The next level is free for sums.
    reach, flows, sums = walk.reach[depth], walk.q[depth], walk.q[depth + 1]
    walkers, made = unsigned(node.hands[1 - node.seat]), full(0.0)
    for hand in range(walkers):
        set_row(sums, hand, full(0.0))
    for hand in range(unsigned(node.hands[node.seat])):
        choice = unsigned(node.choices) + hand
        flow = full(0.0)
        if reach[hand] > 0 and mode == LEARN:
            flow = row(tables.strategy, choice) * reach[hand]
            set_row(tables.average, choice, row(tables.average, choice) + flow * weight)
        elif reach[hand] > 0:
            flow = average_strategy(tables, choice) * reach[hand]
        set_row(flows, hand, flow)
        if reach[hand] > 0:
            made += flow
            for deal in deals_of(tree, choice):
                pair = tree.deals[deal]
                gain = row(tables.payoffs, deal) * (flow * pair.weight)
                set_row(sums, pair.other, row(sums, pair.other) - gain)
    for hand in range(walkers):
        walk.values[depth][hand] = lane_sum(row(sums, hand))
    moves: int = positive_bits(made)
    return moves


@inline
def _leave_own(
    tree: Tree, tables: Tables, walk: Walk, depth: int, index: int, mode: int, keep: float
) -> None:
    """Value the walker's hands, and when learning, update their strategies."""
    node = tree.nodes[index]
    for hand in range(unsigned(node.hands[node.seat])):
        choice, q = unsigned(node.choices) + hand, row(walk.q[depth], hand)
        legal = tree.choices[choice].legal
        if mode == BEST_RESPONSE:
            value = lane_max(where(legal, q, -1e30))
        elif mode == AVERAGE:
            value = lane_sum(q * average_strategy(tables, choice))
        else:
            value = lane_sum(q * row(tables.strategy, choice))
            missed = where(legal, q - value, 0.0)
            old = row(tables.regret, choice)
            regret = where(positive_bits(old), old * keep, old * 0.5) + missed
            wanted = at_least(regret, 0.0)
            set_row(tables.regret, choice, regret)
            if lane_sum(wanted) > 1e-30:
                set_row(tables.strategy, choice, normalised(wanted))
        walk.values[depth][hand] = value


@inline
def _descend(tree: Tree, walk: Walk, depth: int, child: int, seat: int) -> None:
    node = tree.nodes[child]
    first = unsigned(node.slots[1 - seat])
    for hand in range(unsigned(node.hands[1 - seat])):
        above = tree.slots[first + hand].above
        flow = walk.q[depth][above, unsigned(node.move)]
        walk.reach[depth + 1][hand] = flow if node.seat == seat else walk.reach[depth][above]


@inline
def _ascend(tree: Tree, walk: Walk, depth: int, child: int, seat: int) -> None:
    node = tree.nodes[child]
    first = unsigned(node.slots[seat])
    for hand in range(unsigned(node.hands[seat])):
        above, value = tree.slots[first + hand].above, walk.values[depth + 1][hand]
        if node.seat == seat:
            walk.values[depth][above] += value
        else:
            walk.q[depth][above, unsigned(node.move)] = value


@kernel
def walk_tree(tree: Tree, tables: Tables, walk: Walk, seat: int, mode: int, iteration: int) -> None:
    """Value the seat's hands at the root, into level 0 of the walk."""
    for hand in range(tree.nodes[0].hands[1 - seat]):
        walk.reach[0, hand] = 1
    weight = float32(float(iteration) ** 4)
    keep = float32(iteration**1.5 / (iteration**1.5 + 1))
    depth, index = 0, 0
    while True:
        node, frame = tree.nodes[index], walk.frames[depth]
        if node.seat == seat:
            _enter_own(tree, tables, walk, depth, index)
            moves = node.open
        else:
            # What the opponent never plays adds nothing, so that part of the tree is skipped.
            moves = _enter_other(tree, tables, walk, depth, index, mode, weight)
        frame.node, frame.waiting = index, 0
        for move in range(CARD_MOVES):
            frame.waiting |= moves & (node.children[move] != 0) << move

        while not walk.frames[depth].waiting:
            index = walk.frames[depth].node
            if tree.nodes[index].seat == seat:
                _leave_own(tree, tables, walk, depth, index, mode, keep)
            if depth == 0:
                return
            depth -= 1
            _ascend(tree, walk, depth, index, seat)

        frame = walk.frames[depth]
        index = tree.nodes[frame.node].children[lowest_bit(frame.waiting)]
        frame.waiting &= frame.waiting - 1
        _descend(tree, walk, depth, index, seat)
        depth += 1


@kernel
def iterate(tree: Tree, tables: Tables, walk: Walk, done: int, count: int) -> None:
    """Run `count` more iterations after `done`."""
    for iteration in range(done + 1, done + count + 1):
        for seat in range(2):
            walk_tree(tree, tables, walk, seat, LEARN, iteration)


def seat_value(tree: Tree, tables: Tables, walk: Walk, seat: int, mode: int) -> float:
    """The seat's expected payoff against the other's average strategy."""
    walk_tree(tree, tables, walk, seat, mode, 0)
    return float(walk.values[0, : tree.nodes[0]["hands"][seat]].sum(dtype=float)) / PAYOFF_SCALE


def average_strategies(tables: Tables, choices: slice) -> Array:
    """The solution for these choices: a row of chances for each."""
    summed = tables.average[choices].astype(np.float64)
    summed = np.where(summed.sum(axis=1, keepdims=True) > 1e-30, summed, tables.strategy[choices])
    strategies: Array = summed / summed.sum(axis=1, keepdims=True)
    return strategies
