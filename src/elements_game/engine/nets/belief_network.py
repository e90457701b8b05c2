"""The belief network: what every hand of both players is worth, given both ranges.

A range is the chance that each hand would have made its player's moves. The hands of a node are
the points of a graph, and its deals the edges, so card removal is exact and all hands share the
weights. Four passes follow: mover, waiter, mover, waiter. In each, a hand hears the mean of the
other player's messages, by its beliefs and times the deal's features, and makes its own message.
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
ANSWER = MESSAGE + ROW  # A message, the mover's logits, and in the next lane a value.
# What a hand brings whatever the ranges: a bias and a gate for each of its passes, and a message.
TRAITS = 2 * (HIDDEN + MESSAGE) + MESSAGE
OWN_CUES, CUES = 3, 32  # A hand's first inputs: its place in its range; the mover's mean features.
POLICY_LANES = (THEIR_KNOCK, OPEN_CARDS, MESSAGE - CARD_MOVES)  # These also carry the card moves.
VALUE_LANE = DEAL_FEATURES
DECIDED = 8.0  # How far a move's logit follows the critic's value before any correction.

_FIRST_MESSAGE = TRAITS - MESSAGE
_BLOCK = 64
_UNIT = float32(1 / FEATURE_SCALE)


@bundle
class BeliefNetwork(NamedTuple):
    """The weights, inputs by outputs. The first index is the side (the mover first) or the pass.

    `traits` and `answer` have the bias as their last input, and `traits` is cut into blocks.
    """

    embedding: Array
    traits: Array
    cues: Array
    listen: Array
    answer: Array

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> "BeliefNetwork":
        """From arrays named like `belief.listen`."""
        parts = {name: arrays[f"belief.{name}"] for name in cls._fields}
        parts["traits"] = parts["traits"].reshape(2, EMBEDDED + 1, -1, _BLOCK).swapaxes(1, 2)
        network = cls(*(aligned(part.shape) for part in parts.values()))
        for array, part in zip(network, parts.values(), strict=True):
            array[:] = part
        return network


@bundle
class Thought(NamedTuple):
    """One evaluation's inputs, results and working memory, by side and by the node's own hands.

    `ranges` goes in, scaled to at most 1. `values` comes out, as each hand's payoff, with the
    mover's `logits`. `met` is how much of the other range each hand meets.
    """

    ranges: Array
    values: Array
    logits: Array
    met: Array
    means: Array
    heard: Array
    hidden: Array
    answers: Array

    @classmethod
    def new(cls) -> "Thought":
        return cls(
            ranges=aligned((2, HANDS)),
            values=aligned((2, HANDS)),
            logits=aligned((HANDS, ROW)),
            met=aligned((2, HANDS)),
            means=aligned((HANDS, CUES)),
            heard=aligned((HANDS, MESSAGE)),
            hidden=aligned((2, HANDS, HIDDEN)),
            answers=aligned((HANDS, ANSWER)),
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
def describe_hands(
    tree: Tree, index: int, network: BeliefNetwork, inputs: Array, units: Array, traits: Array
) -> None:
    """Write the traits of each of the node's slots, from its `hand_inputs`."""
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
            for block in range((TRAITS if side else _FIRST_MESSAGE) // _BLOCK):
                weights = network.traits[side, block]
                bias = load(weights, EMBEDDED * _BLOCK, _BLOCK)
                sums = _add_active(bias, weights, units)
                store(traits[slot], block * _BLOCK, sums)
            at += 1


@kernel
def evaluate(
    tree: Tree, index: int, network: BeliefNetwork, rows: Array, traits: Array, thought: Thought
) -> None:
    """Value the node's hands for the ranges in `thought`. `rows` has the deals' features."""
    node = tree.nodes[index]
    _weigh_deals(tree, index, rows, thought)
    for place in range(node.hands[1 - node.seat]):
        message = load(traits[node.slots[1 - node.seat] + place], _FIRST_MESSAGE, MESSAGE)
        store(thought.answers[place], 0, message)
    for step in range(PASSES):
        side = step & 1
        first, count = node.slots[node.seat ^ side], node.hands[node.seat ^ side]
        if step < 2:
            _take_cues(tree, index, side, network.cues[side], thought)
        if side:
            _hear_movers(tree, index, rows, thought)
        else:
            _hear_waiters(tree, index, rows, thought)
        _think(network, step, traits[first : first + count], thought)
        if not side:
            _decide(tree, index, thought)
    _balance(node.hands[node.seat], node.hands[1 - node.seat], thought)


@inline
def _weigh_deals(tree: Tree, index: int, rows: Array, thought: Thought) -> None:
    node, ranges, met = tree.nodes[index], thought.ranges, thought.met
    for other in range(node.hands[1 - node.seat]):
        met[1, other] = 0
    for place in range(unsigned(node.hands[node.seat])):
        sums, mass, reach = spread(0.0, CUES), float32(0), ranges[0, place]
        for deal in deals_of(tree, unsigned(node.choices) + place):
            pair = tree.deals[deal]
            chance = pair.weight * ranges[1, pair.other]
            sums += load(rows[deal], 0, CUES) * chance
            mass += chance
            met[1, pair.other] += pair.weight * reach
        met[0, place] = mass
        store(thought.means[place], 0, sums * (_UNIT / mass))


@inline
def _take_cues(tree: Tree, index: int, side: int, weights: Array, thought: Thought) -> None:
    node, ranges, met = tree.nodes[index], thought.ranges[side], thought.met[side]
    count, mass, cues = node.hands[node.seat ^ side], float32(0), thought.heard[0]
    for place in range(count):
        mass += ranges[place] * met[place]
    for place in range(count):
        cues[0], cues[1] = ranges[place], sqrt(sqrt(ranges[place]))
        cues[2] = 2 * sqrt(ranges[place] * met[place] / mass)
        if not side:
            means, moves = thought.means[place], tree.choices[node.choices + place].legal
            best = max(best_of(load(means, 0, ROW), moves & CARD_MOVE_BITS), float32(-1))
            store(cues, OWN_CUES, load(means, 0, ROW))
            store(cues, ROW, at_least(load(means, 0, CARD_MOVES) - best, -0.3) * 3.0)
            store(cues, OPEN_CARDS, load(means, OPEN_CARDS, CARD_MOVES))
        sums = spread(0.0, HIDDEN)
        for cue in range(OWN_CUES if side else CUES):
            sums += load(weights, cue * HIDDEN, HIDDEN) * cues[cue]
        store(thought.hidden[side, place], 0, sums)


@inline
def _hear_waiters(tree: Tree, index: int, rows: Array, thought: Thought) -> None:
    node = tree.nodes[index]
    for place in range(unsigned(node.hands[node.seat])):
        # Four parts, because sums are kept in registers only if their width is a power of two.
        first, second = spread(0.0, 32), spread(0.0, 8)
        third, fourth = spread(0.0, 8), spread(0.0, 16)
        for deal in deals_of(tree, unsigned(node.choices) + place):
            pair = tree.deals[deal]
            chance, message = (
                pair.weight * thought.ranges[1, pair.other],
                thought.answers[pair.other],
            )
            first += load(rows[deal], 0, 32) * load(message, 0, 32) * chance
            second += load(rows[deal], 32, 8) * load(message, 32, 8) * chance
            third += load(message, DEAL_FEATURES, 8) * chance
            fourth += load(message, 48, 16) * chance
        heard, share = thought.heard[place], float32(1) / thought.met[0, place]
        store(heard, 0, first * (share * _UNIT))
        store(heard, 32, second * (share * _UNIT))
        store(heard, DEAL_FEATURES, third * share)
        store(heard, 48, fourth * share)


@inline
def _hear_movers(tree: Tree, index: int, rows: Array, thought: Thought) -> None:
    node = tree.nodes[index]
    for other in range(node.hands[1 - node.seat]):
        store(thought.heard[other], 0, spread(0.0, MESSAGE))
    for place in range(unsigned(node.hands[node.seat])):
        message, reach = thought.answers[place], thought.ranges[0, place]
        gates = load(message, 0, DEAL_FEATURES) * (reach * _UNIT)
        plain = load(message, DEAL_FEATURES, PLAIN) * reach
        for deal in deals_of(tree, unsigned(node.choices) + place):
            pair = tree.deals[deal]
            heard, weight = thought.heard[pair.other], pair.weight
            gated = load_like(rows[deal], 0, gates) * gates
            store(heard, 0, load_like(heard, 0, gates) + gated * weight)
            store(heard, DEAL_FEATURES, load_like(heard, DEAL_FEATURES, plain) + plain * weight)
    for other in range(node.hands[1 - node.seat]):
        heard = thought.heard[other]
        store(heard, 0, load(heard, 0, MESSAGE) * (float32(1) / thought.met[1, other]))


@inline
def _think(network: BeliefNetwork, step: int, traits: Array, thought: Thought) -> None:
    """One pass's two layers. Each goes over all hands in turn, so its weights stay in the cache."""
    hidden, at = thought.hidden[step & 1], step // 2 * (HIDDEN + MESSAGE)
    listen, answer = network.listen[step], network.answer[step]
    for place in range(len(traits)):
        heard = thought.heard[place]
        if step & 1:
            # The critic's verdict on the mover's policy, which the waiter's value corrects.
            thought.values[1, place] = -lane_sum(where((1 << MOVES) - 1, row(heard, 0), 0.0))
        store(heard, 0, load(heard, 0, MESSAGE) * load(traits[place], at + HIDDEN, MESSAGE))
        sums = load(hidden[place], 0, HIDDEN) + load(traits[place], at, HIDDEN)
        for lane in range(MESSAGE):
            sums += load(listen, lane * HIDDEN, HIDDEN) * heard[lane]
        store(hidden[place], 0, at_least(sums, 0.0))
    for place in range(len(traits)):
        message = load(answer, HIDDEN * ANSWER, MESSAGE)
        head = load(answer, HIDDEN * ANSWER + MESSAGE, ROW)
        active = positive_bits(load(hidden[place], 0, HIDDEN))
        while active:
            unit = unsigned(lowest_bit(active))
            if step < PASSES - 1:
                message += load(answer[unit], 0, MESSAGE) * hidden[place, unit]
            head += load(answer[unit], MESSAGE, ROW) * hidden[place, unit]
            active &= active - 1
        store(thought.answers[place], 0, message)
        store(thought.answers[place], MESSAGE, head)
        if step & 1:
            thought.values[1, place] += thought.answers[place, MESSAGE + MOVES]


@inline
def _decide(tree: Tree, index: int, thought: Thought) -> None:
    """The mover's policy and value, which also go into their message. Knock and fold are exact."""
    node = tree.nodes[index]
    for place in range(node.hands[node.seat]):
        legal, answer = tree.choices[node.choices + place].legal, thought.answers[place]
        means = load(thought.means[place], 0, ROW)
        set_row(thought.logits, place, load(answer, MESSAGE, ROW) + means * DECIDED)
        policy = softmax(row(thought.logits, place), legal)
        play_on = best_of(means, legal & CARD_MOVE_BITS) + answer[MESSAGE + MOVES]
        value = max(best_of(means, legal & (1 << KNOCK | 1 << FOLD)), play_on)
        thought.values[0, place] = min(max(value, float32(-1)), float32(1))
        store(answer, 0, load(answer, 0, ROW) + policy)
        for lane in POLICY_LANES:
            store(answer, lane, load(answer, lane, ROW) + where(CARD_MOVE_BITS, policy, 0.0))
        answer[VALUE_LANE] += thought.values[0, place]


@inline
def _balance(movers: int, waiters: int, thought: Thought) -> None:
    """Shift all values alike, so that the two players' expectations add up to zero."""
    surplus = mass = float32(0)
    for side, count in enumerate((movers, waiters)):
        for place in range(count):
            chance = thought.ranges[side, place] * thought.met[side, place]
            surplus += chance * thought.values[side, place]
            mass += chance
    for side, count in enumerate((movers, waiters)):
        for place in range(count):
            value = thought.values[side, place] - surplus / mass
            thought.values[side, place] = min(max(value, float32(-1)), float32(1))
