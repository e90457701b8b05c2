"""Small decks, solved on their whole tree."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache

from elements_game.engine.game.position import CARD_MOVES, LARGEST_HAND, Position, pack, unpack
from elements_game.engine.game.stakes import FOR_POINTS
from elements_game.engine.game.tree import (
    Size,
    Tree,
    add_child,
    all_deals,
    choices_of,
    new_tree,
    slots_of,
)
from elements_game.engine.jit.compiled import kernel
from elements_game.engine.solver.cfr import (
    AVERAGE,
    BEST_RESPONSE,
    Walk,
    average_strategies,
    iterate,
    seat_value,
)
from elements_game.engine.solver.tables import Tables, bytes_for, fill
from elements_game.rules.cards import YIN_YANG, Cards, Deck, ways_to_pick, without
from elements_game.rules.errors import ElementsError
from elements_game.rules.moves import Move
from elements_game.rules.table import KNOCK_POINTS, Table, advance
from elements_game.rules.view import View

MOST_BYTES = 2 * 10**9


class Solver:
    """An equilibrium of one round for points, approached iteration by iteration.

    Raises ElementsError, before it takes the memory, if the deck's tree needs more than 2 GB.
    """

    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self.iterations = 0
        size = tree_size(deck)
        hands, chances = all_deals(deck)
        self._tree = new_tree(size, Position(), 0, hands, hands, chances, FOR_POINTS)
        self._tables = Tables.new(self._tree)
        _grow_fully(self._tree, self._tables)
        self._walk = Walk.new()

    @property
    def information_sets(self) -> int:
        """How many pairs of a dealt hand and a sequence of moves the mover can meet."""
        return int(self._tree.used[0]["choices"])

    def iterate(self, count: int = 1) -> None:
        """Improve the solution by `count` iterations."""
        iterate(self._tree, self._tables, self._walk, self.iterations, count)
        self.iterations += count

    def value(self) -> float:
        """The starter's points a round when both players follow the solution."""
        return self._points(0, AVERAGE)

    def exploitability(self) -> float:
        """The points a round that an exact best response wins, averaged over both seats."""
        return max(0.0, (self._points(0, BEST_RESPONSE) + self._points(1, BEST_RESPONSE)) / 2)

    def policy(self, view: View) -> dict[Move, float]:
        """The chance of each legal move. Raises ElementsError for a view of another game."""
        legal = view.legal_moves()
        if view.table.deck != self.deck or view.table.single or not legal:
            raise ElementsError("engine.not_in_solution")
        node = 0
        for move in view.moves:
            node = self._tree.nodes[node]["children"][move]
        hands = self._tree.slots["hand"][slots_of(self._tree, node, len(view.moves) % 2)]
        (chances,) = average_strategies(self._tables, choices_of(self._tree, node))[
            hands == pack(view.dealt)
        ]
        return {move: float(chances[move]) for move in legal}

    def _points(self, seat: int, mode: int) -> float:
        return KNOCK_POINTS * seat_value(self._tree, self._tables, self._walk, seat, mode)


def exploitability_of(deck: Deck, policy: Callable[[View], Mapping[Move, float]]) -> float:
    """The points a round that an exact best response wins from any policy on a small deck."""
    solver = Solver(deck)
    tree, tables = solver._tree, solver._tables
    for node, table in _positions(tree, 0, Table(deck)):
        hands = tree.slots["hand"][slots_of(tree, node, table.turn)].tolist()
        for chances, hand in zip(tables.average[choices_of(tree, node)], hands, strict=True):
            for move, chance in policy(View(table, table.turn, unpack(hand))).items():
                chances[move] = chance
    return solver.exploitability()


def _positions(tree: Tree, node: int, table: Table) -> Iterator[tuple[int, Table]]:
    yield node, table
    for move, child in enumerate(tree.nodes[node]["children"]):
        if child:
            yield from _positions(tree, child, advance(table, Move(move)))


def tree_size(deck: Deck) -> Size:
    """The size of the deck's whole tree. Raises ElementsError as soon as it is too large."""
    # Counting the nodes alone is far quicker, and already refuses most large decks.
    _add_up(deck, lambda *_: Size(1, 2, 1, 1))
    return _add_up(deck, cache(_node_size))


def _node_size(rest: Cards, held: int, other_held: int) -> Size:
    hands = ways_to_pick(rest, held)
    deals = sum(len(ways_to_pick(without(rest, hand), other_held)) for hand in hands)
    return Size(1, len(hands) + len(ways_to_pick(rest, other_held)), len(hands), deals)


def _add_up(deck: Deck, node_size: Callable[[Cards, int, int], Size]) -> Size:
    too_large = ElementsError("engine.deck_too_large", gigabytes=MOST_BYTES // 10**9)
    if deck.hand_size > LARGEST_HAND:
        raise too_large

    # The cards on the pile change payoffs but not the tree's shape, so only their number counts.
    @cache
    def below(rest: Cards, held: int, other_held: int, pile: int) -> Size:
        parts = [below(rest, other_held, held, pile - 1)] if pile else []
        for card in sorted(set(rest)) if held else ():
            piles = (pile + 1, pile) if card == YIN_YANG else (pile + 1,)
            parts += [below(without(rest, [card]), other_held, held - 1, n) for n in piles]
        size = Size(*map(sum, zip(node_size(rest, held, other_held), *parts, strict=True)))
        if bytes_for(size) > MOST_BYTES:
            raise too_large
        return size

    return below(deck.cards, deck.hand_size, deck.hand_size, 0)


@kernel
def _grow_fully(tree: Tree, tables: Tables) -> None:
    # Depth first, so that a walk meets the nodes in the order in which they lie in memory.
    node, move = 0, 0
    while node or move < CARD_MOVES:
        if move == CARD_MOVES:
            node, move = tree.nodes[node].parent, tree.nodes[node].move + 1
        elif tree.nodes[node].open >> move & 1:
            node, move = add_child(tree, node, move), 0
            fill(tree, tables, node)
        else:
            move += 1
