"""The edge of a searched tree: the belief network's values for its leaves."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from elements_game.engine.game.tree import (
    Size,
    Tree,
)
from elements_game.engine.jit.bundles import bundle
from elements_game.engine.jit.compiled import Array, aligned, float32, inline, kernel, unsigned
from elements_game.engine.jit.vectors import row, set_row
from elements_game.engine.nets.belief_network import (
    TRAITS,
    BeliefNetwork,
    Thought,
    describe_hands,
    evaluate,
    hand_inputs,
)
from elements_game.engine.nets.deal_features import DEAL_FEATURES, describe_deals
from elements_game.engine.nets.features import OTHER
from elements_game.engine.nets.network import (
    HANDS,
    Networks,
    Scratch,
)
from elements_game.engine.solver.mirror import Solution, is_leaf


@bundle
class Guide(NamedTuple):
    """The networks, and the memory that one search at a time uses them with.

    `rows` has each deal's features, `traits` each slot's, and `seen` each slot's reach when its
    leaf was last valued.
    """

    nets: Networks
    network: BeliefNetwork
    scratch: Scratch
    thought: Thought
    inputs: Array
    rows: Array
    traits: Array
    seen: Array

    @classmethod
    def new(cls, nets: Networks, network: BeliefNetwork, size: Size) -> "Guide":
        return cls(
            nets=nets,
            network=network,
            scratch=Scratch.new(),
            thought=Thought.new(),
            inputs=np.zeros((2 * HANDS, OTHER), np.uint16),
            rows=aligned((size.deals, DEAL_FEATURES), np.int8),
            traits=aligned((size.slots, TRAITS)),
            seen=aligned(size.slots),
        )


@kernel
def describe_nodes(tree: Tree, guide: Guide, first: int) -> None:
    """Work out what does not depend on the ranges, for the nodes from `first` on."""
    for index in range(first, tree.used[0].nodes):
        node, scratch = tree.nodes[index], guide.scratch
        describe_deals(tree, index, guide.nets, scratch, guide.rows)
        if node.open:
            hand_inputs(tree, index, guide.nets.counting, scratch.fields, guide.inputs)
            describe_hands(tree, index, guide.network, guide.inputs, scratch.units, guide.traits)
        guide.seen[node.slots[node.seat]] = np.inf


@inline
def value_leaves(tree: Tree, solution: Solution, guide: Guide, tolerance: float) -> None:
    """Value each leaf whose ranges have moved too far. One of less interest may move further."""
    thought = guide.thought
    for index in range(tree.used[0].nodes):
        node = tree.nodes[index]
        if not is_leaf(tree, index):
            continue
        if _drift(tree, solution, guide, index) * sqrt(solution.states[index].interest) < tolerance:
            continue
        for side in range(2):
            first = node.slots[node.seat ^ side]
            for place in range(node.hands[node.seat ^ side]):
                reach = solution.hands[first + place].reach
                thought.ranges[side, place] = guide.seen[first + place] = reach
        evaluate(tree, index, guide.network, guide.rows, guide.traits, thought)
        for side in range(2):
            first = node.slots[node.seat ^ side]
            for place in range(node.hands[node.seat ^ side]):
                solution.hands[first + place].value = thought.values[side, place]
        for place in range(node.hands[node.seat]):
            set_row(solution.logits, node.choices + place, row(thought.logits, place))


@inline
def _drift(tree: Tree, solution: Solution, guide: Guide, index: int) -> float:
    node, drift = tree.nodes[index], float32(0)
    for seat in range(2):
        first, moved, mass = unsigned(node.slots[seat]), float32(0), float32(0)
        for slot in range(first, first + unsigned(node.hands[seat])):
            moved += abs(solution.hands[slot].reach - guide.seen[slot])
            mass += solution.hands[slot].reach
        drift += moved / mass
    return drift
