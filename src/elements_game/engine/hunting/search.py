"""Solve from one position for all hands at once, given beliefs about both of them.

The searcher is seat 0 of the tree. Arrays over hands follow the order of `Deals.hands`.
"""

from dataclasses import dataclass
from time import monotonic

import numpy as np

from elements_game.engine.game.position import CARD_MOVES, MOVES, Position
from elements_game.engine.game.stakes import Stakes
from elements_game.engine.game.tree import (
    NONE_LEFT_OUT,
    Deals,
    Size,
    choices_of,
    new_tree,
    slots_of,
)
from elements_game.engine.hunting.beliefs import Beliefs, Wait, floor
from elements_game.engine.hunting.growth import HAND_WORK, NODE_WORK, Guide, estimate, grow
from elements_game.engine.jit.compiled import Array
from elements_game.engine.solver.cfr import (
    AVERAGE,
    BEST_RESPONSE,
    Entry,
    Walk,
    average_strategies,
    hand_values,
    iterate,
)
from elements_game.engine.solver.tables import PAYOFF_SCALE, Tables, extend

RAREST_MOVE = 0.03  # Below this, a chance is mostly left over from early iterations.
GROWTH, STAGE_ITERATIONS, FINAL_ITERATIONS = 1.4, 3, 24
SPARE_FOCUS = 0.03  # Own hands that should not be here still get some of the tree.
MOST_WORK = 1_500_000  # Bounds the memory of one tree, whatever the effort or the clock.
_LEAST_REACH = 1e-6  # Keeps products of chances clear of the slow, denormal floats.


@dataclass(frozen=True)
class Budget:
    """An amount of work, and perhaps a time on the monotonic clock at which to stop sooner."""

    work: int
    deadline: float | None = None


class Search:
    """One tree, grown and solved from a position in which `seat` is to move."""

    def __init__(
        self,
        deals: Deals,
        position: Position,
        seat: int,
        stakes: Stakes,
        beliefs: Beliefs,
        guide: Guide,
        budget: Budget,
    ) -> None:
        self._deals, self._guide, self._budget = deals, guide, budget
        self._walk, self._entry, self._iterations = Walk.new(), Entry.new(), 0
        chances = deals.possible(position).T if seat else deals.possible(position)
        chances = chances * (beliefs.own > 0)[:, None]
        mine, theirs = np.flatnonzero(chances.any(axis=1)), np.flatnonzero(chances.any(axis=0))
        self._present = mine, theirs

        own = np.maximum(beliefs.own[mine] / beliefs.own[mine].max(), _LEAST_REACH)
        scale = (beliefs.free + beliefs.modelled)[theirs].max()
        free = np.maximum(beliefs.free[theirs] / scale, _LEAST_REACH)
        modelled = beliefs.modelled[theirs] / scale
        modelled[modelled < _LEAST_REACH] = 0
        self._modelled = bool(modelled.any())
        weights = chances[np.ix_(mine, theirs)]
        self._weights = weights = weights / (own @ weights @ (free + modelled))

        hands = deals.hands[mine], deals.hands[theirs]
        # The root's children are added whatever the budget, and the last node may overshoot it.
        room = budget.work + (CARD_MOVES + 2) * (int((weights > 0).sum()) + 4 * len(deals.hands))
        size = Size(room // NODE_WORK, room // HAND_WORK, room // HAND_WORK, room)
        by_mover = weights.T if seat else weights
        self._tree = new_tree(size, position, seat, hands[seat], hands[1 - seat], by_mover, stakes)
        self._tables = Tables.new(self._tree)
        self._entry.sure[0, : len(mine)] = own
        self._entry.sure[1, : len(theirs)] = free
        self._entry.optional[1, : len(theirs)] = beliefs.optional[theirs] / scale
        self._entry.otherwise[1, : len(theirs)] = beliefs.otherwise[theirs] * (own @ weights)
        self._tables.modelled[slots_of(self._tree, 0, 1)] = modelled
        self._tables.focus[slots_of(self._tree, 0, 0)] = own + SPARE_FOCUS * own.mean()

        estimate(self._tree, self._tables, guide, 0)
        self.moves = [m for m in range(CARD_MOVES) if self._tree.nodes[0]["open"] >> m & 1]
        for move in self.moves:
            child = extend(self._tree, self._tables, 0, move, NONE_LEFT_OUT)
            estimate(self._tree, self._tables, guide, child)
        self._grown = False

    def run(self) -> "Search":
        """Grow and solve by turns, until the budget is spent or the tree reaches every end."""
        budget, started, threshold = self._budget, monotonic(), 1.0
        work, best_left = grow(self._tree, self._tables, self._guide, threshold, 0)
        while work < budget.work and not self._grown:
            # The next stage and the last iterations take about as long as all before them, twice.
            if budget.deadline and 3 * monotonic() - 2 * started > budget.deadline:
                break
            self._iterate(STAGE_ITERATIONS)
            self._tables.focus[slots_of(self._tree, 0, 1)] = self._free_reach()
            goal = min(budget.work, int(work * GROWTH) + min(budget.work // 30, 3000))
            threshold *= 1.5
            while work < goal and not self._grown:
                work, best_left = grow(self._tree, self._tables, self._guide, threshold, goal)
                self._grown = best_left < 0
                if work < goal:
                    threshold = min(threshold / 1.5, best_left)
        spare = min(4, budget.work / work) if self._grown else 1
        self._iterate(int(FINAL_ITERATIONS * max(spare, 1)))
        return self

    def policy(self) -> Array:
        """The chance of each move with each own hand."""
        chances = average_strategies(self._tables, choices_of(self._tree, 0))[:, :MOVES]
        chances[chances < RAREST_MOVE] = 0
        return self._spread(0, chances / chances.sum(axis=1, keepdims=True))

    def values(self) -> Array:
        """The expected payoff of each move with each own hand."""
        # The walk leaves the root's gains behind.
        reach = self._free_reach()
        hand_values(self._tree, self._tables, self._walk, 0, 0, reach, AVERAGE, self._modelled)
        gains = self._walk.gains[0, : len(self._weights), :MOVES]
        return self._spread(0, gains / (PAYOFF_SCALE * self._mass()[:, None]))

    def wait(self, move: int | None = None) -> Wait:
        """What is expected after an own move, or at the root if the opponent moves there."""
        tree, tables, (mine, theirs) = self._tree, self._tables, self._present
        node = 0 if move is None else int(tree.nodes[0]["children"][move])
        own = self._entry.sure[0, : len(mine)]
        if move is not None:
            # What was really played is what the opponent can read.
            own = own * (self.policy()[mine, move] + floor(self._prior(0)[:, move]))
            own = own[tree.slots["above"][slots_of(tree, node, 0)]]
        best = self._spread(
            1, hand_values(tree, tables, self._walk, node, 1, own, BEST_RESPONSE), node
        )
        own = self._spread(0, own, node)
        best[theirs] /= np.maximum(own[mine] @ self._weights, 1e-30)
        solved = average_strategies(tables, choices_of(tree, node))[:, :CARD_MOVES]
        return Wait(
            own=own,
            free=self._spread(1, self._free_reach()),
            modelled=self._spread(1, tables.modelled[slots_of(tree, 0, 1)]),
            solved=self._spread(1, solved, node),
            prior=self._spread(1, self._prior(node), node),
            best=best,
        )

    def _iterate(self, count: int) -> None:
        iterate(
            self._tree,
            self._tables,
            self._walk,
            self._entry,
            self._iterations,
            count,
            self._modelled,
        )
        self._iterations += count

    def _prior(self, node: int) -> Array:
        prior: Array = self._tables.prior[choices_of(self._tree, node), :CARD_MOVES]
        return prior

    def _free_reach(self) -> Array:
        entry, count = self._entry, len(self._present[1])
        reach: Array = (entry.sure + entry.optional * entry.entered)[1, :count]
        return reach

    def _mass(self) -> Array:
        modelled = self._tables.modelled[slots_of(self._tree, 0, 1)]
        mass: Array = self._weights @ (self._free_reach() + modelled)
        return mass

    def _spread(self, seat: int, rows: Array, node: int = 0) -> Array:
        """Rows for the slots of the root or one of its children, as rows for all hands."""
        present = self._present[seat]
        spread = np.zeros((len(self._deals.hands), *rows.shape[1:]), np.float32)
        above = self._tree.slots["above"][slots_of(self._tree, node, seat)]
        spread[present[above] if node else present] = rows
        return spread
