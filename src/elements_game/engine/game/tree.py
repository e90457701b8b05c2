"""A public tree: a node for each sequence of moves, holding every deal that fits it.

A node has three kinds of entry, each a stretch of a flat array. A *slot* is a hand that one seat
can hold there. A *choice* is a hand of the mover. A *deal* is a pair of hands. The tree holds only
this shape: a solver or a network keeps its own figures in arrays of the same lengths.
"""

from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np

from elements_game.engine.game.position import (
    CARD_MOVE_BITS,
    CARD_MOVES,
    KNOCK,
    POSITION_SIZE,
    Position,
    after,
    contain,
    knock_wins,
    other_total,
    pack,
    read_position,
    total,
    write_position,
)
from elements_game.engine.game.stakes import Stakes, opposed, sensible_moves
from elements_game.engine.jit.bundles import bundle
from elements_game.engine.jit.compiled import Array, inline, kernel, unsigned
from elements_game.rules.cards import Deck

MOST_HANDS = 512  # More than any deck that the engine takes has.

NODE = np.dtype(
    [
        ("position", np.int64, POSITION_SIZE),
        ("children", np.int32, CARD_MOVES),  # 0 where the tree has not grown.
        ("parent", np.int32),
        ("move", np.int32),
        ("seat", np.int32),
        ("open", np.int32),  # The card moves that some hand can make.
        ("slots", np.int32, 2),  # By seat: the first slot, and how many there are.
        ("hands", np.int32, 2),
        ("choices", np.int32),
        ("deals", np.int32),
        ("deal_count", np.int32),
    ],
    align=True,
)
# `above` is the same hand's place among the parent's.
SLOT = np.dtype([("hand", np.int64), ("above", np.uint32)], align=True)
CHOICE = np.dtype([("legal", np.uint16), ("deal_count", np.uint16), ("deals", np.uint32)])
# `knock` is what the mover's knock pays: 1 or -1.
DEAL = np.dtype([("other", np.uint16), ("knock", np.int16), ("weight", np.float32)])
USED = np.dtype([(name, np.int64) for name in ("nodes", "slots", "choices", "deals")])


class Size(NamedTuple):
    """How many entries of each kind a tree has room for."""

    nodes: int
    slots: int
    choices: int
    deals: int


@bundle
class Tree(NamedTuple):
    """The arrays of a public tree. `stakes` are seat 0's. A node comes after its parent."""

    nodes: Array
    slots: Array
    choices: Array
    deals: Array
    used: Array
    places: Array
    stakes: Stakes


class Deals(NamedTuple):
    """A deck's hands, packed and in order, and the chance of each pair of them."""

    hands: Array
    chances: Array

    def number(self, hand: int) -> int:
        return int(np.flatnonzero(self.hands == hand)[0])

    def possible(self, position: Position) -> Array:
        """The chances of the deals that fit a position, with a row for each hand of the mover."""
        fits = contain(self.hands, position.shed), contain(self.hands, position.other_shed)
        chances: Array = self.chances * np.outer(*fits)
        return chances


@cache
def all_deals(deck: Deck) -> Deals:
    """As `deck.deals()` counts them, but quickly enough for a phone that has just reloaded."""
    hands, ways = deck.hands(), np.ones(1)
    for value in set(deck.cards):
        there, held = deck.cards.count(value), np.array([hand.count(value) for hand in hands])
        counts = range(there + 1)
        splits = np.array([[comb(there, a) * comb(there - a, b) for b in counts] for a in counts])
        ways = ways * splits[np.ix_(held, held)]
    return Deals(np.array([pack(hand) for hand in hands]), ways / ways.sum())


def new_tree(
    size: Size,
    position: Position,
    seat: int,
    hands: Array,
    others: Array,
    weights: Array,
    stakes: Stakes,
) -> Tree:
    """A tree of one node. `weights` has a row for each hand of the mover, who sits at `seat`."""
    tree = Tree(
        nodes=np.zeros(size.nodes, NODE),
        slots=np.zeros(size.slots, SLOT),
        choices=np.zeros(size.choices, CHOICE),
        deals=np.zeros(size.deals, DEAL),
        used=np.zeros(1, USED),
        places=np.zeros(MOST_HANDS, np.int64),
        stakes=stakes,
    )
    movers, partners = np.nonzero(weights)
    root = tree.nodes[0]
    root["position"], root["seat"], root["deal_count"] = position, seat, len(movers)
    root["slots"][1 - seat] = len(hands)
    root["hands"][[seat, 1 - seat]] = len(hands), len(others)
    tree.slots["hand"][: len(hands) + len(others)] = np.concatenate([hands, others])
    tree.choices["deal_count"][: len(hands)] = np.count_nonzero(weights, axis=1)
    tree.choices["deals"][: len(hands)] = np.searchsorted(movers, range(len(hands)))
    tree.deals["other"][: len(movers)] = partners
    tree.deals["weight"][: len(movers)] = weights[movers, partners]
    _finish(tree, 0)
    return tree


def slots_of(tree: Tree, node: int, seat: int) -> slice:
    """Where the slots of one seat at a node are."""
    first = int(tree.nodes[node]["slots"][seat])
    return slice(first, first + int(tree.nodes[node]["hands"][seat]))


def choices_of(tree: Tree, node: int) -> slice:
    """Where the mover's rows are."""
    entry = tree.nodes[node]
    return slice(entry["choices"], entry["choices"] + entry["hands"][entry["seat"]])


@inline
def mover_stakes(tree: Tree, seat: int) -> Stakes:
    return opposed(tree.stakes) if seat else tree.stakes


@inline
def deals_of(tree: Tree, choice: int) -> range:
    first = unsigned(tree.choices[choice].deals)
    return range(first, first + tree.choices[choice].deal_count)


@kernel
def add_child(tree: Tree, parent: int, move: int) -> int:
    """Grow the tree by a card move. The child has at most its parent's slots and deals."""
    used, above = tree.used[0], tree.nodes[parent]
    index: int = used.nodes
    node = tree.nodes[index]
    write_position(node.position, after(read_position(above.position), move))
    node.parent, node.move, node.seat = parent, move, 1 - above.seat
    node.choices, node.deals = used.choices, used.deals
    above.children[move] = index
    # The parent lists its deals by one seat and the child by the other, so they are sorted anew.
    _keep_movers(tree, index)
    _keep_waiters(tree, index)
    _sort_deals(tree, index)
    _finish(tree, index)
    return index


@kernel
def take_sure_knocks(tree: Tree, index: int) -> None:
    """Leave a hand whose knock wins against every deal no other move. None could gain more."""
    node = tree.nodes[index]
    node.open = 0
    for choice in range(node.choices, node.choices + node.hands[node.seat]):
        sure = tree.choices[choice].legal >> KNOCK & 1
        for deal in deals_of(tree, choice):
            sure &= tree.deals[deal].knock > 0
        if sure:
            tree.choices[choice].legal = 1 << KNOCK
        node.open |= tree.choices[choice].legal & CARD_MOVE_BITS


@inline
def _keep_movers(tree: Tree, index: int) -> None:
    """Keep the parent's hands that can make the move. Count their deals by the other hand."""
    node = tree.nodes[index]
    above = tree.nodes[node.parent]
    for other in range(above.hands[node.seat]):
        tree.places[other] = 0
    node.slots[above.seat] = tree.used[0].slots
    for place in range(above.hands[above.seat]):
        if tree.choices[above.choices + place].legal >> node.move & 1:
            _add_slot(tree, index, above.seat, place)
            for deal in deals_of(tree, above.choices + place):
                tree.places[tree.deals[deal].other] += 1


@inline
def _keep_waiters(tree: Tree, index: int) -> None:
    """Keep the other hands that still have a deal. Turn their counts into places."""
    node = tree.nodes[index]
    node.slots[node.seat] = tree.used[0].slots + node.hands[1 - node.seat]
    for place in range(tree.nodes[node.parent].hands[node.seat]):
        if tree.places[place]:
            choice = tree.choices[node.choices + node.hands[node.seat]]
            choice.deals, choice.deal_count = node.deals + node.deal_count, tree.places[place]
            tree.places[place] = choice.deals
            node.deal_count += choice.deal_count
            _add_slot(tree, index, node.seat, place)


@inline
def _sort_deals(tree: Tree, index: int) -> None:
    node = tree.nodes[index]
    for other in range(node.hands[1 - node.seat]):
        place = tree.slots[node.slots[1 - node.seat] + other].above
        for deal in deals_of(tree, tree.nodes[node.parent].choices + place):
            source = tree.deals[deal]
            copy = tree.deals[tree.places[source.other]]
            copy.other, copy.weight = other, source.weight
            tree.places[source.other] += 1


@inline
def _add_slot(tree: Tree, index: int, seat: int, place: int) -> None:
    node = tree.nodes[index]
    slot = tree.slots[node.slots[seat] + node.hands[seat]]
    slot.hand, slot.above = tree.slots[tree.nodes[node.parent].slots[seat] + place].hand, place
    node.hands[seat] += 1


@kernel
def _finish(tree: Tree, index: int) -> None:
    """Fill in the legal moves and the showdowns of a new node, and count it as used."""
    node, used = tree.nodes[index], tree.used[0]
    position, stakes = read_position(node.position), mover_stakes(tree, node.seat)
    for place in range(node.hands[node.seat]):
        hand, choice = tree.slots[node.slots[node.seat] + place].hand, node.choices + place
        tree.choices[choice].legal = sensible_moves(position, hand, stakes)
        node.open |= tree.choices[choice].legal & CARD_MOVE_BITS
        for deal in deals_of(tree, choice):
            other = tree.slots[node.slots[1 - node.seat] + tree.deals[deal].other].hand
            won = knock_wins(total(position, hand), other_total(position, other), position.limit)
            tree.deals[deal].knock = 1 if won else -1
    used.nodes += 1
    used.slots += node.hands[0] + node.hands[1]
    used.choices += node.hands[node.seat]
    used.deals += node.deal_count
