"""Grow a public tree where play is likely, with the networks' estimates at its edge."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from elements_game.engine.game.position import CARD_MOVES, other_total, read_position, total
from elements_game.engine.game.stakes import with_endings
from elements_game.engine.game.tree import (
    MOST_HANDS,
    Tree,
    deals_of,
    has_room,
    mover_stakes,
)
from elements_game.engine.jit.bundles import bundle
from elements_game.engine.jit.chances import normalised, softmax, without_rare
from elements_game.engine.jit.compiled import Array, aligned, float32, inline, kernel
from elements_game.engine.jit.vectors import (
    ROW,
    full,
    load_whole,
    positive_bits,
    row,
    set_row,
    store,
    where,
)
from elements_game.engine.nets import features
from elements_game.engine.nets.features import FIELDS, HAND, OTHER, PAIR, TABLE
from elements_game.engine.nets.network import (
    WIDE,
    Networks,
    Scratch,
    considered_moves,
    embed,
    outputs,
)
from elements_game.engine.solver.cfr import average_strategy
from elements_game.engine.solver.tables import Tables, extend, set_payoffs

# Work is counted in deals. A node and each of its hands cost about this many more.
NODE_WORK, HAND_WORK = 8, 2
# Growth follows the solution so far, but also the prior and, a little, every legal move.
_BY_PRIOR, _BY_CHANCE = 0.3, 0.15
# A hand is left out of a child if its deals are this unlikely beside the average deal there.
# Small nodes keep every hand, so that an endgame is followed to its end.
_UNLIKELY, _SMALL_NODE = 0.25, 12


@bundle
class Guide(NamedTuple):
    """The networks as one search uses them.

    The opponent's prior is the mean of the models, with their logits times `sharpness`, less the
    moves under `rarest`.
    The arrays are working memory, by hand: see `estimate` and `_weigh_moves`.
    """

    nets: Networks
    sharpness: float
    rarest: float
    work: Scratch
    flows: Array
    chances: Array
    left_out: Array
    promise: Array

    @classmethod
    def new(cls, nets: Networks, sharpness: float = 1.0, rarest: float = 0.0) -> "Guide":
        return cls(
            nets=nets,
            sharpness=sharpness,
            rarest=rarest,
            work=Scratch.new(),
            flows=aligned((MOST_HANDS, ROW)),
            chances=aligned((MOST_HANDS, ROW)),
            left_out=np.zeros(MOST_HANDS, np.int64),
            promise=aligned((2, ROW)),
        )


@kernel
def estimate(tree: Tree, tables: Tables, guide: Guide, index: int) -> None:
    """Give a new node its prior, and the critic's payoffs for its card moves."""
    node, nets, (fields, units, other_units) = tree.nodes[index], guide.nets, guide.work
    position, stakes = read_position(node.position), mover_stakes(tree, node.seat)
    others = tree.slots[node.slots[1 - node.seat] :]
    features.table_fields(fields, position, stakes)
    critic_table = embed(nets.critic, fields, TABLE, HAND)
    for other in range(node.hands[1 - node.seat]):
        features.other_fields(fields, nets.counting, position, others[other].hand)
        store(other_units[other], 0, critic_table + embed(nets.critic, fields, OTHER, PAIR))

    for place in range(node.hands[node.seat]):
        hand, choice = tree.slots[node.slots[node.seat] + place].hand, node.choices + place
        features.hand_fields(fields, nets.counting, position, hand)
        moves = considered_moves(nets.counting, position, hand, stakes)
        prior = full(0.0)
        for number in range(len(nets.models) if node.seat else 1):
            model = nets.models[number]
            logits = outputs(model, embed(model, fields, TABLE, OTHER), units)
            prior += softmax(logits * (guide.sharpness if node.seat else 1.0), moves)
        prior = without_rare(normalised(prior), guide.rarest if node.seat else 0.0)
        set_row(tables.prior, choice, prior)
        set_row(tables.strategy, choice, prior)

        own_units, mine = embed(nets.critic, fields, HAND, OTHER), total(position, hand)
        for deal in deals_of(tree, choice):
            other = tree.deals[deal].other
            theirs = other_total(position, others[other].hand)
            features.pair_fields(fields, mine, theirs)
            first = own_units + load_whole(other_units[other], 0, WIDE)
            values = outputs(nets.critic, first + embed(nets.critic, fields, PAIR, FIELDS), units)
            set_payoffs(tables, deal, with_endings(values, float32(tree.deals[deal].knock), stakes))


@inline
def work_done(tree: Tree) -> int:
    used = tree.used[0]
    work: int = NODE_WORK * used.nodes + HAND_WORK * used.slots + used.deals
    return work


@kernel
def grow(
    tree: Tree, tables: Tables, guide: Guide, threshold: float, most_work: int
) -> tuple[int, float]:
    """Add each child whose promise reaches the threshold, within a total amount of work.

    The promise is the chance of getting there, over the root of what it costs. Answers the work
    that the tree now holds, and the highest promise that is still outside it: -1 if none is.
    """
    index, best_left = 0, -1.0
    while index < tree.used[0].nodes:
        node = tree.nodes[index]
        _weigh_moves(tree, tables, guide, index)
        for move in range(CARD_MOVES):
            if node.open >> move & 1 and not node.children[move]:
                promise = guide.promise[0, move] / sqrt(guide.promise[1, move])
                if promise >= threshold and work_done(tree) < most_work and has_room(tree, index):
                    child = extend(tree, tables, index, move, guide.left_out)
                    estimate(tree, tables, guide, child)
                else:
                    best_left = max(best_left, promise)
            if node.children[move]:
                _pass_focus(tree, tables, guide, node.children[move])
        index += 1
    return work_done(tree), best_left


@inline
def _weigh_moves(tree: Tree, tables: Tables, guide: Guide, index: int) -> None:
    """Work out how likely each move is with each hand, and which hands are worth following.

    `flows` gets each hand's focus by move, and `chances` the same over the deals. `promise` gets
    each move's chance and, in its second row, its cost.
    """
    node = tree.nodes[index]
    movers, others = node.slots[node.seat], node.slots[1 - node.seat]
    summed = full(0.0)
    for place in range(node.hands[node.seat]):
        choice, met = node.choices + place, float32(0)
        for deal in deals_of(tree, choice):
            other = others + tree.deals[deal].other
            met += tree.deals[deal].weight * (tables.focus[other] + tables.modelled[other])
        prior = row(tables.prior, choice)
        even = normalised(where(tree.choices[choice].legal, full(1.0), 0.0))
        likely = average_strategy(tables, choice) * (1 - _BY_PRIOR - _BY_CHANCE)
        flow = (likely + prior * _BY_PRIOR + even * _BY_CHANCE) * tables.focus[movers + place]
        set_row(guide.flows, place, flow)
        set_row(guide.chances, place, (flow + prior * tables.modelled[movers + place]) * met)
        summed += row(guide.chances, place)

    least = summed * (_UNLIKELY / node.deal_count if node.deal_count > _SMALL_NODE else 0.0)
    cost = full(float32(NODE_WORK + HAND_WORK * node.hands[1 - node.seat]))
    for place in range(node.hands[node.seat]):
        choice = tree.choices[node.choices + place]
        deals = float32(choice.deal_count)
        guide.left_out[place] = positive_bits(least * deals - row(guide.chances, place))
        cost += where(choice.legal & ~guide.left_out[place], full(HAND_WORK + deals), 0.0)
    set_row(guide.promise, 0, summed)
    set_row(guide.promise, 1, cost)


@inline
def _pass_focus(tree: Tree, tables: Tables, guide: Guide, child: int) -> None:
    node = tree.nodes[child]
    moved, waited = node.slots[1 - node.seat], node.slots[node.seat]
    for slot in range(moved, moved + node.hands[1 - node.seat]):
        tables.focus[slot] = guide.flows[tree.slots[slot].above, node.move]
    waiting = tree.nodes[node.parent].slots[node.seat]
    for slot in range(waited, waited + node.hands[node.seat]):
        tables.focus[slot] = tables.focus[waiting + tree.slots[slot].above]
