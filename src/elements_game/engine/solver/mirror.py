"""Optimistic mirror descent with an entropy bonus, over a tree whose leaves it is handed.

An iteration is `pass_down`, then the caller's values for the leaves, then `back_up`. The bonus
makes values smooth in the ranges, and gives sensible beliefs after a move that nobody should make.

Seat 1 can be a blend. Its free part plays as well as it can, and its modelled part follows a fixed
prior. Seat 0 has one strategy for both, which makes it a restricted Nash response.
"""

from typing import NamedTuple

import numpy as np

from elements_game.engine.game.position import CARD_MOVES, FOLD, KNOCK
from elements_game.engine.game.tree import MOST_HANDS, Size, Tree, deals_of, mover_stakes
from elements_game.engine.jit.bundles import bundle
from elements_game.engine.jit.chances import best_of, normalised, softmax
from elements_game.engine.jit.compiled import Array, aligned, float32, inline, unsigned
from elements_game.engine.jit.vectors import (
    ROW,
    at_least,
    full,
    lane_sum,
    lowest_bit,
    row,
    set_row,
    where,
)

# No hand is ever ruled out, so that each has a value and can be brought back.
LEAST_REACH = 1e-5
_LOWEST_LOGIT = -14.0
_LONGEST_STRIDE = 20.0
_OPTIMISM = 0.5  # How much of the latest change in gains is expected to come again.
_WARM_START = 0.8  # A little less decided than the logits that the leaf came with.
_EVERY_MOVE = 0.02  # See `_pass_interest`.

STATE = np.dtype(
    [
        ("scale", np.float64, 2),  # By seat: the chance that a reach of 1 stands for.
        ("interest", np.float64),  # How much the node matters to the search.
        ("iterations", np.int64),
    ]
)
HAND = np.dtype(
    [
        ("reach", np.float32),  # Beside the likeliest hand of the same seat and node.
        ("value", np.float32),  # The hand's payoff against free play.
        ("value_sum", np.float32),
        ("model_reach", np.float32),  # Seat 1: the chance of coming here by the prior.
        ("model_met", np.float32),  # Seat 0: how much of that the hand meets,
        ("model_value", np.float32),  # its payoff against it,
        ("model_stop", np.float32),  # and that of a knock, or of the model's knocks and folds.
    ]
)


class Pace(NamedTuple):
    """The weight of the entropy bonus, in payoffs, and the size of a step."""

    entropy: float
    step: float


@bundle
class Solution(NamedTuple):
    """The solver's figures for a tree's nodes, slots and choices. The last two are scratch."""

    states: Array
    moves: Array  # The chance of each move at each node.
    hands: Array
    logits: Array
    strategy: Array
    prior: Array
    last_gains: Array
    strategy_sum: Array
    gain_sum: Array
    flows: Array
    gains: Array

    @classmethod
    def new(cls, size: Size) -> "Solution":
        by_choice = (size.choices, ROW)
        return cls(
            states=np.zeros(size.nodes, STATE),
            moves=aligned((size.nodes, ROW)),
            hands=np.zeros(size.slots, HAND),
            logits=aligned(by_choice),
            strategy=aligned(by_choice),
            prior=aligned(by_choice),
            last_gains=aligned(by_choice),
            strategy_sum=aligned(by_choice),
            gain_sum=aligned(by_choice),
            flows=aligned((MOST_HANDS, ROW)),
            gains=aligned((2, MOST_HANDS, ROW)),
        )


@inline
def is_leaf(tree: Tree, index: int) -> bool:
    node = tree.nodes[index]
    return bool(node.open != 0 and node.children[lowest_bit(node.open)] == 0)


@inline
def start_from_logits(tree: Tree, solution: Solution, index: int) -> None:
    """Get a leaf ready to become an inner node."""
    node = tree.nodes[index]
    for choice in range(node.choices, node.choices + node.hands[node.seat]):
        logits = row(solution.logits, choice)
        logits = at_least(logits - best_of(logits, tree.choices[choice].legal), _LOWEST_LOGIT)
        set_row(solution.logits, choice, logits * _WARM_START)


@inline
def pass_down(tree: Tree, solution: Solution, followed: int, tremble: float, aside: float) -> None:
    """Work out every node's ranges from the root's, with `tremble` added to each move's chance.

    `followed` is a child of the root, or 0.
    """
    for index in range(tree.used[0].nodes):
        node = tree.nodes[index]
        if index:
            _inherit_ranges(tree, solution, index, float32(tremble))
            _pass_interest(tree, solution, index, followed, aside)
        if not is_leaf(tree, index):
            for choice in range(node.choices, node.choices + node.hands[node.seat]):
                strategy = softmax(row(solution.logits, choice), tree.choices[choice].legal)
                set_row(solution.strategy, choice, strategy)


@inline
def _inherit_ranges(tree: Tree, solution: Solution, index: int, tremble: float) -> None:
    node, hands = tree.nodes[index], solution.hands
    parent = tree.nodes[node.parent]
    for seat in range(2):
        first, top = unsigned(node.slots[seat]), float32(0)
        for slot in range(first, first + unsigned(node.hands[seat])):
            above = tree.slots[slot].above
            reach = hands[unsigned(parent.slots[seat]) + above].reach
            if seat == parent.seat:
                chance = solution.strategy[unsigned(parent.choices) + above, unsigned(node.move)]
                reach *= chance + tremble
            hands[slot].reach, top = reach, max(top, reach)
        for slot in range(first, first + unsigned(node.hands[seat])):
            hands[slot].reach = max(hands[slot].reach * (float32(1) / top), float32(LEAST_REACH))
        solution.states[index].scale[seat] = solution.states[node.parent].scale[seat] * top


@inline
def _pass_interest(tree: Tree, solution: Solution, index: int, followed: int, aside: float) -> None:
    """Interest follows the play, and a little every move. The move that was made gets most."""
    node = tree.nodes[index]
    share = solution.moves[node.parent, node.move] + _EVERY_MOVE
    if followed and not node.parent:
        share = 1.0 if index == followed else aside * share
    solution.states[index].interest = solution.states[node.parent].interest * share


@inline
def back_up(tree: Tree, solution: Solution, pace: Pace, weight: float) -> None:
    """Value the inner nodes, and improve their strategies. The sums get this by `weight`."""
    for index in range(tree.used[0].nodes - 1, -1, -1):
        if not is_leaf(tree, index):
            _value_endings(tree, solution, index)
            _add_children(tree, solution, index)
            _improve(tree, solution, index, pace, float32(weight))
    for hand in solution.hands[: tree.used[0].slots if weight else 0]:
        hand.value_sum += float32(weight) * hand.value


# Lanes beyond the moves hold sums that belong to the same hand.
_MET = _KNOCKED = ROW - 1


@inline
def _value_endings(tree: Tree, solution: Solution, index: int) -> None:
    """The mover's gains from knock and fold, and the moves that each waiting hand meets."""
    node, flows, (gains, model_gains) = tree.nodes[index], solution.flows, solution.gains
    movers = solution.hands[node.slots[node.seat] :]
    waiters = solution.hands[node.slots[1 - node.seat] :]
    fold = mover_stakes(tree, node.seat).lose
    for other in range(node.hands[1 - node.seat]):
        set_row(flows, other, full(0.0))
    for place in range(unsigned(node.hands[node.seat])):
        choice, met, knock = unsigned(node.choices) + place, float32(0), float32(0)
        flow = row(solution.strategy, choice) * movers[place].reach
        knocked = solution.strategy[choice, KNOCK] * movers[place].reach
        won, lost = (
            where(1 << _KNOCKED, full(knocked), flow),
            where(1 << _KNOCKED, full(-knocked), flow),
        )
        for deal in deals_of(tree, choice):
            pair = tree.deals[deal]
            chance = pair.weight * waiters[pair.other].reach
            met += chance
            knock += chance * float32(pair.knock)
            met_flow = (won if pair.knock > 0 else lost) * pair.weight
            set_row(flows, pair.other, row(flows, pair.other) + met_flow)
        set_row(gains, place, where(1 << KNOCK, full(knock / met), fold))
        set_row(model_gains, place, where(1 << KNOCK, full(movers[place].model_stop), fold))
        gains[place, _MET] = met
    for other in range(node.hands[1 - node.seat]):
        waiter, met = waiters[other], lane_sum(where((2 << FOLD) - 1, row(flows, other), 0.0))
        set_row(flows, other, row(flows, other) * (float32(1) / met))
        waiter.value = -flows[other, _KNOCKED] - flows[other, FOLD] * fold
        waiter.model_value = waiter.model_stop


@inline
def _add_children(tree: Tree, solution: Solution, index: int) -> None:
    node, hands, (gains, model_gains) = tree.nodes[index], solution.hands, solution.gains
    mover, waiter = node.seat, 1 - node.seat
    for move in range(CARD_MOVES):
        if not node.children[move]:
            continue
        child = tree.nodes[node.children[move]]
        for slot in range(child.slots[mover], child.slots[mover] + child.hands[mover]):
            below, place = hands[unsigned(slot)], tree.slots[unsigned(slot)].above
            gains[place, move], model_gains[place, move] = below.value, below.model_value
        for slot in range(child.slots[waiter], child.slots[waiter] + child.hands[waiter]):
            below, other = hands[unsigned(slot)], tree.slots[unsigned(slot)].above
            hand = hands[unsigned(node.slots[waiter]) + other]
            hand.value += solution.flows[other, move] * below.value
            if below.model_met > 0:
                hand.model_value += below.model_met / hand.model_met * below.model_value


@inline
def _improve(tree: Tree, solution: Solution, index: int, pace: Pace, weight: float) -> None:
    node, state, moves = tree.nodes[index], solution.states[index], full(0.0)
    # Seat 1's free reach is the unit here, since it can be too small for a float32.
    to_free = min(1 / state.scale[1], 1e20)
    for place in range(unsigned(node.hands[node.seat])):
        choice, hand = (
            unsigned(node.choices) + place,
            solution.hands[node.slots[node.seat] :][place],
        )
        legal, strategy = tree.choices[choice].legal, row(solution.strategy, choice)
        gains, met = row(solution.gains[0], place), solution.gains[0, place, _MET]
        hand.value, step = lane_sum(gains * strategy), float32(pace.step)
        if weight:
            set_row(solution.gain_sum, choice, row(solution.gain_sum, choice) + gains * weight)
            played = float32(max(hand.reach * state.scale[node.seat], 1e-20)) * weight
            summed = row(solution.strategy_sum, choice) + strategy * played
            set_row(solution.strategy_sum, choice, summed)
        if hand.model_met > 0:
            model_gains, model_met = (
                row(solution.gains[1], place),
                float32(hand.model_met * to_free),
            )
            hand.model_value = lane_sum(model_gains * strategy)
            # The model does not answer back, so against it a step can be longer.
            step *= min((met + model_met) / met, float32(_LONGEST_STRIDE))
            met += model_met
            gains += (model_gains - gains) * (model_met / met)
        moves += strategy * (hand.reach * met)
        moves += row(solution.prior, choice) * float32(hand.model_reach * to_free * met)

        trend = gains - (row(solution.last_gains, choice) if state.iterations else gains)
        set_row(solution.last_gains, choice, gains)
        logits = row(solution.logits, choice) + (gains + trend * _OPTIMISM) * step
        logits *= float32(1 / (1 + step * pace.entropy))
        logits = at_least(logits - best_of(logits, legal), _LOWEST_LOGIT)
        set_row(solution.logits, choice, where(legal, logits, 0.0))
    set_row(solution.moves, index, normalised(moves))
    state.iterations += 1
