"""The edge of a searched tree: the belief network's values for its leaves."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from elements_game.engine.game.tree import Size, Tree
from elements_game.engine.jit.bundles import bundle
from elements_game.engine.jit.compiled import Array, aligned, float32, inline, kernel, unsigned
from elements_game.engine.jit.vectors import row, set_row
from elements_game.engine.nets.belief_network import (
    ENCODING,
    Activations,
    BeliefNetwork,
    encode_hands,
    evaluate,
    hand_inputs,
)
from elements_game.engine.nets.deal_features import DEAL_FEATURES, describe_deals
from elements_game.engine.nets.features import OTHER
from elements_game.engine.nets.network import HANDS, Networks, Scratch
from elements_game.engine.solver.mirror import Solution, is_leaf


@bundle
class Evaluator(NamedTuple):
    """The networks, and the memory that one search at a time uses them with.

    `features` are by deal and `encodings` by slot. `seen` is each slot's reach when its leaf was
    last valued.
    """

    nets: Networks
    network: BeliefNetwork
    scratch: Scratch
    activations: Activations
    inputs: Array
    features: Array
    encodings: Array
    seen: Array

    @classmethod
    def new(cls, nets: Networks, network: BeliefNetwork, size: Size) -> "Evaluator":
        return cls(
            nets=nets,
            network=network,
            scratch=Scratch.new(),
            activations=Activations.new(),
            inputs=np.zeros((2 * HANDS, OTHER), np.uint16),
            features=aligned((size.deals, DEAL_FEATURES), np.int8, zeroed=False),
            encodings=aligned((size.slots, ENCODING), zeroed=False),
            seen=aligned(size.slots),
        )


@kernel
def describe_nodes(tree: Tree, evaluator: Evaluator, first: int) -> None:
    """Work out what does not depend on the ranges, for the nodes from `first` on."""
    for index in range(first, tree.used[0].nodes):
        node, scratch = tree.nodes[index], evaluator.scratch
        describe_deals(tree, index, evaluator.nets, scratch, evaluator.features)
        if node.open:
            hand_inputs(tree, index, evaluator.nets.counting, scratch.fields, evaluator.inputs)
            encode_hands(
                tree, index, evaluator.network, evaluator.inputs, scratch.units, evaluator.encodings
            )
        evaluator.seen[node.slots[node.seat]] = np.inf


@inline
def value_leaves(tree: Tree, solution: Solution, evaluator: Evaluator, tolerance: float) -> None:
    """Value each leaf whose ranges have moved too far. One of low priority may move further."""
    activations = evaluator.activations
    for index in range(tree.used[0].nodes):
        node = tree.nodes[index]
        if not is_leaf(tree, index):
            continue
        if (
            _drift(tree, solution, evaluator, index) * sqrt(solution.states[index].priority)
            < tolerance
        ):
            continue
        for side in range(2):
            first = node.slots[node.seat ^ side]
            for place in range(node.hands[node.seat ^ side]):
                reach = solution.hands[first + place].reach
                activations.ranges[side, place] = evaluator.seen[first + place] = reach
        evaluate(
            tree, index, evaluator.network, evaluator.features, evaluator.encodings, activations
        )
        for side in range(2):
            first = node.slots[node.seat ^ side]
            for place in range(node.hands[node.seat ^ side]):
                solution.hands[first + place].value = activations.values[side, place]
        for place in range(node.hands[node.seat]):
            set_row(solution.logits, node.choices + place, row(activations.logits, place))


@inline
def _drift(tree: Tree, solution: Solution, evaluator: Evaluator, index: int) -> float:
    node, drift = tree.nodes[index], float32(0)
    for seat in range(2):
        first, moved, mass = unsigned(node.slots[seat]), float32(0), float32(0)
        for slot in range(first, first + unsigned(node.hands[seat])):
            moved += abs(solution.hands[slot].reach - evaluator.seen[slot])
            mass += solution.hands[slot].reach
        drift += moved / mass
    return drift
