"""Optimistic mirror descent with an entropy bonus, over a tree whose leaves it is handed.

An iteration is `pass_down`, then the caller's values for the leaves, then `back_up`. Each hand's
logits move along its action values `q`, and shrink towards zero by the entropy bonus. The bonus
makes values smooth in the ranges, and gives sensible beliefs after a move that nobody should make.

Seat 1 can be a blend. Its free part plays as well as it can, and its modelled part follows a fixed
prior. Seat 0 has one strategy for both, which makes it a restricted Nash response. Its action
values are those against the blend: the very ones that its strategy follows.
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
_OPTIMISM = 0.5  # How much of the latest change in values is expected to come again.
_WARM_START = 0.8  # A little less decided than the logits that the leaf came with.
_EVERY_MOVE = 0.02  # See `_pass_priority`.

STATE = np.dtype(
    [
        ("scale", np.float64, 2),  # By seat: the chance that a reach of 1 stands for.
        ("priority", np.float64),  # Roughly, the chance that play comes here.
        ("iterations", np.int64),
    ]
)
HAND = np.dtype(
    [
        ("reach", np.float32),  # Beside the likeliest hand of the same seat and node.
        ("value", np.float32),  # The hand's payoff against free play.
        ("value_sum", np.float32),
        ("model_reach", np.float32),  # Seat 1: the chance of coming here by the prior.
        ("model_mass", np.float32),  # Seat 0: that chance, summed over the hand's deals,
        ("model_value", np.float32),  # its payoff against the model,
        ("model_terminal", np.float32),  # and that of a knock, or of the model's knocks and folds.
    ]
)


class Step(NamedTuple):
    """How an iteration goes. `weight` is its share in the averages; `Settings` has the rest."""

    size: float
    entropy: float
    tremble: float
    sibling_priority: float
    tolerance: float
    weight: float


@bundle
class Solution(NamedTuple):
    """The solver's figures for a tree's nodes, slots and choices. The last two are scratch.

    `forced` is more of seat 1, by hand and move: it makes the root's move whatever that is worth,
    and then joins the free part.
    """

    states: Array
    moves: Array  # The chance of each move at each node.
    hands: Array
    logits: Array
    strategy: Array
    prior: Array
    last_q: Array
    strategy_sum: Array
    q_sum: Array
    forced: Array
    flows: Array
    q: Array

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
            last_q=aligned(by_choice),
            strategy_sum=aligned(by_choice),
            q_sum=aligned(by_choice),
            forced=np.zeros((MOST_HANDS, CARD_MOVES)),
            flows=aligned((MOST_HANDS, ROW)),
            q=aligned((2, MOST_HANDS, ROW)),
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
def pass_down(tree: Tree, solution: Solution, followed: int, step: Step) -> None:
    """Work out every node's ranges from the root's. `followed` is a child of the root, or 0."""
    for index in range(tree.used[0].nodes):
        node = tree.nodes[index]
        if index:
            _inherit_ranges(tree, solution, index, float32(step.tremble))
            _pass_priority(tree, solution, index, followed, step)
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
                if seat and not node.parent:
                    forced = solution.forced[above, unsigned(node.move)]
                    reach += float32(forced / solution.states[0].scale[1])
            hands[slot].reach, top = reach, max(top, reach)
        for slot in range(first, first + unsigned(node.hands[seat])):
            hands[slot].reach = max(hands[slot].reach * (float32(1) / top), float32(LEAST_REACH))
        solution.states[index].scale[seat] = solution.states[node.parent].scale[seat] * top


@inline
def _pass_priority(tree: Tree, solution: Solution, index: int, followed: int, step: Step) -> None:
    """Priority follows the play, and a little every move. The move that was made gets most."""
    node = tree.nodes[index]
    share = solution.moves[node.parent, node.move] + _EVERY_MOVE
    if followed and not node.parent:
        share = 1.0 if index == followed else step.sibling_priority * share
    solution.states[index].priority = solution.states[node.parent].priority * share


@inline
def back_up(tree: Tree, solution: Solution, step: Step) -> None:
    """Value the inner nodes, improve their strategies, and add both to the averages."""
    for index in range(tree.used[0].nodes - 1, -1, -1):
        if not is_leaf(tree, index):
            _value_endings(tree, solution, index)
            _add_children(tree, solution, index)
            _improve(tree, solution, index, step)
    for hand in solution.hands[: tree.used[0].slots if step.weight else 0]:
        hand.value_sum += float32(step.weight) * hand.value


# Lanes beyond the moves hold sums that belong to the same hand.
_MASS = _KNOCKED = ROW - 1


@inline
def _value_endings(tree: Tree, solution: Solution, index: int) -> None:
    """The mover's payoffs from knock and fold, and the moves that each waiting hand meets."""
    node, flows, (q, model_q) = (tree.nodes[index], solution.flows, solution.q)
    movers = solution.hands[node.slots[node.seat] :]
    waiters = solution.hands[node.slots[1 - node.seat] :]
    fold = mover_stakes(tree, node.seat).lose
    for other in range(node.hands[1 - node.seat]):
        set_row(flows, other, full(0.0))
    for place in range(unsigned(node.hands[node.seat])):
        choice, mass, knock = unsigned(node.choices) + place, float32(0), float32(0)
        flow = row(solution.strategy, choice) * movers[place].reach
        knocked = solution.strategy[choice, KNOCK] * movers[place].reach
        won, lost = (
            where(1 << _KNOCKED, full(knocked), flow),
            where(1 << _KNOCKED, full(-knocked), flow),
        )
        for deal in deals_of(tree, choice):
            pair = tree.deals[deal]
            chance = pair.weight * waiters[pair.other].reach
            mass += chance
            knock += chance * float32(pair.knock)
            arriving = (won if pair.knock > 0 else lost) * pair.weight
            set_row(flows, pair.other, row(flows, pair.other) + arriving)
        set_row(q, place, where(1 << KNOCK, full(knock / mass), fold))
        set_row(model_q, place, where(1 << KNOCK, full(movers[place].model_terminal), fold))
        q[place, _MASS] = mass
    for other in range(node.hands[1 - node.seat]):
        waiter, mass = waiters[other], lane_sum(where((2 << FOLD) - 1, row(flows, other), 0.0))
        set_row(flows, other, row(flows, other) * (float32(1) / mass))
        waiter.value = -flows[other, _KNOCKED] - flows[other, FOLD] * fold
        waiter.model_value = waiter.model_terminal


@inline
def _add_children(tree: Tree, solution: Solution, index: int) -> None:
    node, hands, (q, model_q) = (tree.nodes[index], solution.hands, solution.q)
    mover, waiter = node.seat, 1 - node.seat
    for move in range(CARD_MOVES):
        if not node.children[move]:
            continue
        child = tree.nodes[node.children[move]]
        for slot in range(child.slots[mover], child.slots[mover] + child.hands[mover]):
            below, place = hands[unsigned(slot)], tree.slots[unsigned(slot)].above
            q[place, move], model_q[place, move] = below.value, below.model_value
        for slot in range(child.slots[waiter], child.slots[waiter] + child.hands[waiter]):
            below, other = hands[unsigned(slot)], tree.slots[unsigned(slot)].above
            hand = hands[unsigned(node.slots[waiter]) + other]
            hand.value += solution.flows[other, move] * below.value
            if below.model_mass > 0:
                hand.model_value += below.model_mass / hand.model_mass * below.model_value


@inline
def _improve(tree: Tree, solution: Solution, index: int, step: Step) -> None:
    node, state, moves = tree.nodes[index], solution.states[index], full(0.0)
    # Seat 1's free reach is the unit here, since it can be too small for a float32.
    to_free, weight = min(1 / state.scale[1], 1e20), float32(step.weight)
    for place in range(unsigned(node.hands[node.seat])):
        choice = unsigned(node.choices) + place
        hand = solution.hands[node.slots[node.seat] :][place]
        legal, strategy = tree.choices[choice].legal, row(solution.strategy, choice)
        q, mass = (row(solution.q[0], place), solution.q[0, place, _MASS])
        hand.value, size = lane_sum(q * strategy), float32(step.size)
        if hand.model_mass > 0:
            model_q = row(solution.q[1], place)
            model_mass = float32(hand.model_mass * to_free)
            hand.model_value = lane_sum(model_q * strategy)
            # The model does not answer back, so against it a step can be longer.
            size *= min((mass + model_mass) / mass, float32(_LONGEST_STRIDE))
            mass += model_mass
            q += (model_q - q) * (model_mass / mass)
        if weight:
            set_row(solution.q_sum, choice, row(solution.q_sum, choice) + q * weight)
            played = float32(max(hand.reach * state.scale[node.seat], 1e-20)) * weight
            summed = row(solution.strategy_sum, choice) + strategy * played
            set_row(solution.strategy_sum, choice, summed)
        moves += strategy * (hand.reach * mass)
        moves += row(solution.prior, choice) * float32(hand.model_reach * to_free * mass)

        trend = q - (row(solution.last_q, choice) if state.iterations else q)
        set_row(solution.last_q, choice, q)
        logits = row(solution.logits, choice) + (q + trend * _OPTIMISM) * size
        logits *= float32(1 / (1 + size * step.entropy))
        logits = at_least(logits - best_of(logits, legal), _LOWEST_LOGIT)
        set_row(solution.logits, choice, where(legal, logits, 0.0))
    set_row(solution.moves, index, normalised(moves))
    state.iterations += 1
