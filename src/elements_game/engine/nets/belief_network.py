"""The belief network: what every hand of both players is worth, given both ranges.

It is the value network of DeepStack and ReBeL, built as a graph network. The hands of a node are
the graph's points and its deals the edges, so card removal is exact and all hands share the
weights. Four passes follow: mover, waiter, mover, waiter. In each, a hand aggregates the other
player's messages, weighted by its beliefs and gated by the deal's features, and sends its own.
`training/belief_learner.py` is the same network in PyTorch, and a test holds the two equal.
"""

from collections.abc import Mapping
from math import sqrt
from typing import NamedTuple

from elements_game.engine.game.position import (
    CARD_MOVE_BITS,
    CARD_MOVES,
    FOLD,
    KNOCK,
    MOVES,
    passed,
    read_position,
)
from elements_game.engine.game.tree import Tree, deals_of, mover_stakes
from elements_game.engine.jit.bundles import bundle
from elements_game.engine.jit.chances import best_of, softmax
from elements_game.engine.jit.compiled import Array, aligned, float32, inline, kernel, unsigned
from elements_game.engine.jit.vectors import (
    ROW,
    Lanes,
    at_least,
    lane_sum,
    load,
    load_like,
    lowest_bit,
    positive_bits,
    row,
    set_row,
    spread,
    store,
    where,
)
from elements_game.engine.nets import features
from elements_game.engine.nets.deal_features import (
    DEAL_FEATURES,
    FEATURE_SCALE,
    OPEN_CARDS,
    THEIR_KNOCK,
)
from elements_game.engine.nets.features import HAND, OTHER, RECENT, TABLE
from elements_game.engine.nets.network import HANDS

PASSES = 4
EMBEDDED, HIDDEN, MESSAGE = 128, 64, 64
PLAIN = MESSAGE - DEAL_FEATURES  # The lanes of a message that no feature multiplies.
OUTPUT = MESSAGE + ROW  # A message, the mover's logits, and in the next lane a value.
# A hand's encoding needs no ranges: a bias and a gate for each of its passes, and a first message.
ENCODING = 2 * (HIDDEN + MESSAGE) + MESSAGE
# The inputs that depend on the ranges: a hand's own reach, and for the mover the mean features too.
REACH_INPUTS, RANGE_INPUTS = 3, 32
POLICY_LANES = (THEIR_KNOCK, OPEN_CARDS, MESSAGE - CARD_MOVES)  # These also carry the card moves.
VALUE_LANE = DEAL_FEATURES
CRITIC_GAIN = 8.0  # How far a move's logit follows the critic's value before any correction.

_FIRST_MESSAGE = ENCODING - MESSAGE
_BLOCK = 64
_UNIT = float32(1 / FEATURE_SCALE)


@bundle
class BeliefNetwork(NamedTuple):
    """The weights, inputs by outputs. The first index is the side (the mover first) or the pass.

    `encoder` and `readout` have the bias as their last input, and `encoder` is cut into blocks.
    """

    embedding: Array
    encoder: Array
    range_layer: Array
    update: Array
    readout: Array

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> "BeliefNetwork":
        """From arrays named like `belief.update`."""
        parts = {name: arrays[f"belief.{name}"] for name in cls._fields}
        parts["encoder"] = parts["encoder"].reshape(2, EMBEDDED + 1, -1, _BLOCK).swapaxes(1, 2)
        network = cls(*(aligned(part.shape) for part in parts.values()))
        for array, part in zip(network, parts.values(), strict=True):
            array[:] = part
        return network


@bundle
class Activations(NamedTuple):
    """One evaluation's inputs, results and working memory, by side and by the node's own hands.

    `ranges` goes in, scaled to at most 1. `values` comes out, as each hand's payoff, with the
    mover's `logits`. `mass` is the other player's reach, summed over each hand's deals.
    """

    ranges: Array
    values: Array
    logits: Array
    mass: Array
    means: Array
    aggregate: Array
    hidden: Array
    outputs: Array

    @classmethod
    def new(cls) -> "Activations":
        return cls(
            ranges=aligned((2, HANDS)),
            values=aligned((2, HANDS)),
            logits=aligned((HANDS, ROW)),
            mass=aligned((2, HANDS)),
            means=aligned((HANDS, RANGE_INPUTS)),
            aggregate=aligned((HANDS, MESSAGE)),
            hidden=aligned((2, HANDS, HIDDEN)),
            outputs=aligned((HANDS, OUTPUT)),
        )


@inline
def _add_active(sums: Lanes, weights: Array, units: Array) -> Lanes:
    """Add a layer's sums over the units above zero, which are all that ReLU lets through."""
    for block in range(0, EMBEDDED, _BLOCK):
        active = positive_bits(load(units, block, _BLOCK))
        while active:
            unit = block + lowest_bit(active)
            sums += load_like(weights, unit * _BLOCK, sums) * units[unsigned(unit)]
            active &= active - 1
    return sums


@kernel
def hand_inputs(tree: Tree, index: int, counting: Array, fields: Array, inputs: Array) -> None:
    """Write the input fields of each of the node's hands, the mover's first."""
    node, at = tree.nodes[index], 0
    for side in range(2):
        seat, position = node.seat ^ side, read_position(node.position)
        position = passed(position) if side else position
        features.table_fields(fields, position, mover_stakes(tree, seat))
        for slot in range(node.slots[seat], node.slots[seat] + node.hands[seat]):
            features.hand_fields(fields, counting, position, tree.slots[slot].hand)
            for field in range(OTHER):
                inputs[at, field] = fields[field]
            at += 1


@kernel
def encode_hands(
    tree: Tree, index: int, network: BeliefNetwork, inputs: Array, units: Array, encodings: Array
) -> None:
    """Write the encodings of each of the node's slots, from its `hand_inputs`."""
    node, at = tree.nodes[index], 0
    for side in range(2):
        seat, embedding = node.seat ^ side, network.embedding[side]
        # The last moves are left out: all that they tell is in the ranges.
        table = spread(0.0, EMBEDDED)
        for field in range(TABLE, RECENT):
            table += load(embedding, inputs[at, field] * EMBEDDED, EMBEDDED)
        for slot in range(node.slots[seat], node.slots[seat] + node.hands[seat]):
            embedded = table
            for field in range(HAND, OTHER):
                embedded += load(embedding, inputs[at, field] * EMBEDDED, EMBEDDED)
            store(units, 0, embedded)
            for block in range((ENCODING if side else _FIRST_MESSAGE) // _BLOCK):
                weights = network.encoder[side, block]
                bias = load(weights, EMBEDDED * _BLOCK, _BLOCK)
                sums = _add_active(bias, weights, units)
                store(encodings[slot], block * _BLOCK, sums)
            at += 1


@kernel
def evaluate(
    tree: Tree,
    index: int,
    network: BeliefNetwork,
    rows: Array,
    encodings: Array,
    state: Activations,
) -> None:
    """Value the node's hands for the ranges in `state`. `rows` has the deals' features."""
    node = tree.nodes[index]
    _weigh_deals(tree, index, rows, state)
    for place in range(node.hands[1 - node.seat]):
        message = load(encodings[node.slots[1 - node.seat] + place], _FIRST_MESSAGE, MESSAGE)
        store(state.outputs[place], 0, message)
    for step in range(PASSES):
        side = step & 1
        first, count = node.slots[node.seat ^ side], node.hands[node.seat ^ side]
        if step < 2:
            _read_ranges(tree, index, side, network.range_layer[side], state)
        if side:
            _aggregate_movers(tree, index, rows, state)
        else:
            _aggregate_waiters(tree, index, rows, state)
        _update(network, step, encodings[first : first + count], state)
        if not side:
            _decide(tree, index, state)
    _make_zero_sum(node.hands[node.seat], node.hands[1 - node.seat], state)


@inline
def _weigh_deals(tree: Tree, index: int, rows: Array, state: Activations) -> None:
    node, ranges, mass = tree.nodes[index], state.ranges, state.mass
    for other in range(node.hands[1 - node.seat]):
        mass[1, other] = 0
    for place in range(unsigned(node.hands[node.seat])):
        sums, summed, reach = spread(0.0, RANGE_INPUTS), float32(0), ranges[0, place]
        for deal in deals_of(tree, unsigned(node.choices) + place):
            pair = tree.deals[deal]
            chance = pair.weight * ranges[1, pair.other]
            sums += load(rows[deal], 0, RANGE_INPUTS) * chance
            summed += chance
            mass[1, pair.other] += pair.weight * reach
        mass[0, place] = summed
        store(state.means[place], 0, sums * (_UNIT / summed))


@inline
def _read_ranges(tree: Tree, index: int, side: int, weights: Array, state: Activations) -> None:
    node, ranges, mass = tree.nodes[index], state.ranges[side], state.mass[side]
    count, summed, inputs = node.hands[node.seat ^ side], float32(0), state.aggregate[0]
    for place in range(count):
        summed += ranges[place] * mass[place]
    for place in range(count):
        inputs[0], inputs[1] = ranges[place], sqrt(sqrt(ranges[place]))
        inputs[2] = 2 * sqrt(ranges[place] * mass[place] / summed)
        if not side:
            means, moves = state.means[place], tree.choices[node.choices + place].legal
            best = max(best_of(load(means, 0, ROW), moves & CARD_MOVE_BITS), float32(-1))
            store(inputs, REACH_INPUTS, load(means, 0, ROW))
            store(inputs, ROW, at_least(load(means, 0, CARD_MOVES) - best, -0.3) * 3.0)
            store(inputs, OPEN_CARDS, load(means, OPEN_CARDS, CARD_MOVES))
        sums = spread(0.0, HIDDEN)
        for lane in range(REACH_INPUTS if side else RANGE_INPUTS):
            sums += load(weights, lane * HIDDEN, HIDDEN) * inputs[lane]
        store(state.hidden[side, place], 0, sums)


@inline
def _aggregate_waiters(tree: Tree, index: int, rows: Array, state: Activations) -> None:
    node = tree.nodes[index]
    for place in range(unsigned(node.hands[node.seat])):
        # Four parts, because sums are kept in registers only if their width is a power of two.
        first, second = spread(0.0, 32), spread(0.0, 8)
        third, fourth = spread(0.0, 8), spread(0.0, 16)
        for deal in deals_of(tree, unsigned(node.choices) + place):
            pair = tree.deals[deal]
            chance, message = (
                pair.weight * state.ranges[1, pair.other],
                state.outputs[pair.other],
            )
            first += load(rows[deal], 0, 32) * load(message, 0, 32) * chance
            second += load(rows[deal], 32, 8) * load(message, 32, 8) * chance
            third += load(message, DEAL_FEATURES, 8) * chance
            fourth += load(message, 48, 16) * chance
        aggregate, share = state.aggregate[place], float32(1) / state.mass[0, place]
        store(aggregate, 0, first * (share * _UNIT))
        store(aggregate, 32, second * (share * _UNIT))
        store(aggregate, DEAL_FEATURES, third * share)
        store(aggregate, 48, fourth * share)


@inline
def _aggregate_movers(tree: Tree, index: int, rows: Array, state: Activations) -> None:
    node = tree.nodes[index]
    for other in range(node.hands[1 - node.seat]):
        store(state.aggregate[other], 0, spread(0.0, MESSAGE))
    for place in range(unsigned(node.hands[node.seat])):
        message, reach = state.outputs[place], state.ranges[0, place]
        gates = load(message, 0, DEAL_FEATURES) * (reach * _UNIT)
        plain = load(message, DEAL_FEATURES, PLAIN) * reach
        for deal in deals_of(tree, unsigned(node.choices) + place):
            pair = tree.deals[deal]
            aggregate, weight = state.aggregate[pair.other], pair.weight
            gated = load_like(rows[deal], 0, gates) * gates
            store(aggregate, 0, load_like(aggregate, 0, gates) + gated * weight)
            store(
                aggregate,
                DEAL_FEATURES,
                load_like(aggregate, DEAL_FEATURES, plain) + plain * weight,
            )
    for other in range(node.hands[1 - node.seat]):
        aggregate = state.aggregate[other]
        store(aggregate, 0, load(aggregate, 0, MESSAGE) * (float32(1) / state.mass[1, other]))


@inline
def _update(network: BeliefNetwork, step: int, encodings: Array, state: Activations) -> None:
    """One pass's two layers. Each goes over all hands in turn, so its weights stay in the cache."""
    hidden, at = state.hidden[step & 1], step // 2 * (HIDDEN + MESSAGE)
    update, readout = network.update[step], network.readout[step]
    for place in range(len(encodings)):
        aggregate = state.aggregate[place]
        if step & 1:
            # The critic's verdict on the mover's policy, which the waiter's value corrects.
            state.values[1, place] = -lane_sum(where((1 << MOVES) - 1, row(aggregate, 0), 0.0))
        store(
            aggregate, 0, load(aggregate, 0, MESSAGE) * load(encodings[place], at + HIDDEN, MESSAGE)
        )
        sums = load(hidden[place], 0, HIDDEN) + load(encodings[place], at, HIDDEN)
        for lane in range(MESSAGE):
            sums += load(update, lane * HIDDEN, HIDDEN) * aggregate[lane]
        store(hidden[place], 0, at_least(sums, 0.0))
    for place in range(len(encodings)):
        message = load(readout, HIDDEN * OUTPUT, MESSAGE)
        head = load(readout, HIDDEN * OUTPUT + MESSAGE, ROW)
        active = positive_bits(load(hidden[place], 0, HIDDEN))
        while active:
            unit = unsigned(lowest_bit(active))
            if step < PASSES - 1:
                message += load(readout[unit], 0, MESSAGE) * hidden[place, unit]
            head += load(readout[unit], MESSAGE, ROW) * hidden[place, unit]
            active &= active - 1
        store(state.outputs[place], 0, message)
        store(state.outputs[place], MESSAGE, head)
        if step & 1:
            state.values[1, place] += state.outputs[place, MESSAGE + MOVES]


@inline
def _decide(tree: Tree, index: int, state: Activations) -> None:
    """The mover's policy and value, which also go into their message. Knock and fold are exact."""
    node = tree.nodes[index]
    for place in range(node.hands[node.seat]):
        legal, output = tree.choices[node.choices + place].legal, state.outputs[place]
        means = load(state.means[place], 0, ROW)
        set_row(state.logits, place, load(output, MESSAGE, ROW) + means * CRITIC_GAIN)
        policy = softmax(row(state.logits, place), legal)
        play_on = best_of(means, legal & CARD_MOVE_BITS) + output[MESSAGE + MOVES]
        value = max(best_of(means, legal & (1 << KNOCK | 1 << FOLD)), play_on)
        state.values[0, place] = min(max(value, float32(-1)), float32(1))
        store(output, 0, load(output, 0, ROW) + policy)
        for lane in POLICY_LANES:
            store(output, lane, load(output, lane, ROW) + where(CARD_MOVE_BITS, policy, 0.0))
        output[VALUE_LANE] += state.values[0, place]


@inline
def _make_zero_sum(movers: int, waiters: int, state: Activations) -> None:
    """Shift all values alike, so that the two players' expectations add up to zero."""
    surplus = summed = float32(0)
    for side, count in enumerate((movers, waiters)):
        for place in range(count):
            chance = state.ranges[side, place] * state.mass[side, place]
            surplus += chance * state.values[side, place]
            summed += chance
    for side, count in enumerate((movers, waiters)):
        for place in range(count):
            value = state.values[side, place] - surplus / summed
            state.values[side, place] = min(max(value, float32(-1)), float32(1))
