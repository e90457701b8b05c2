"""Solve from one position for all hands at once, given beliefs about both of them.

The searcher is seat 0 of the tree. Arrays over hands follow the order of `Deals.hands`.
"""

from time import monotonic
from typing import NamedTuple

import numpy as np

from elements_game.engine.game.position import CARD_MOVES, MOVES, Position
from elements_game.engine.game.stakes import Stakes
from elements_game.engine.game.tree import (
    Deals,
    Size,
    Tree,
    all_deals,
    choices_of,
    new_tree,
    slots_of,
    take_sure_knocks,
)
from elements_game.engine.jit.compiled import Array, kernel
from elements_game.engine.jit.vectors import ROW
from elements_game.engine.nets.belief_network import BeliefNetwork
from elements_game.engine.nets.network import Networks
from elements_game.engine.search.beliefs import Beliefs
from elements_game.engine.search.growth import (
    EVERY_MOVE,
    HAND_WORK,
    NODE_WORK,
    Focus,
    open_leaves,
    promises,
)
from elements_game.engine.search.leaves import Guide, describe_nodes, value_leaves
from elements_game.engine.search.model import follow_model
from elements_game.engine.search.styles import Style
from elements_game.engine.solver.entry import Entry, let_hands_in
from elements_game.engine.solver.mirror import LEAST_REACH, Pace, Solution, back_up, pass_down
from elements_game.rules.cards import STANDARD_DECK

_GROWTH = 1.7
_LEAST_PROMISE = 0.08  # Beside the best leaf of the same stage.
_NO_MOVE = -1


def _room_for(work: int, hands: int, deals: int) -> Size:
    """The most that a search of this much work can fill, from a root of this size."""
    # Two nodes get their children whatever the budget, and the last one may overshoot it.
    spare = 2 * CARD_MOVES + 1
    slots = work // HAND_WORK + spare * hands
    return Size(work // (NODE_WORK + 2 * HAND_WORK) + spare, slots, slots, work + spare * deals)


def new_guide(nets: Networks, network: BeliefNetwork, work: int) -> Guide:
    """A guide with memory for searches of this much work, from any position."""
    deals = all_deals(STANDARD_DECK)
    size = _room_for(work, 2 * len(deals.hands), int(np.count_nonzero(deals.chances)))
    return Guide.new(nets, network, size)


class _Course(NamedTuple):
    pace: Pace
    weight: float
    tremble: float
    tolerance: float
    aside: float


@kernel
def _iterate(
    tree: Tree,
    solution: Solution,
    entry: Entry,
    guide: Guide | None,
    followed: int,
    course: _Course,
    count: int,
) -> None:
    for _ in range(count):
        pass_down(tree, solution, followed, course.tremble, course.aside)
        if guide is not None:
            value_leaves(tree, solution, guide, course.tolerance)
        back_up(tree, solution, course.pace, course.weight)
        let_hands_in(tree, solution, entry, course.pace, course.weight)


class Search:
    """One tree, from a position in which `seat` is to move. Without a guide, leaves are worth 0."""

    def __init__(
        self,
        deals: Deals,
        position: Position,
        seat: int,
        stakes: Stakes,
        beliefs: Beliefs,
        guide: Guide | None,
        style: Style,
    ) -> None:
        self._deals, self._guide, self._style = deals, guide, style
        chances = deals.possible(position).T if seat else deals.possible(position)
        chances = chances * np.outer(beliefs.own > 0, beliefs.free > 0)
        self._present = mine, theirs = [np.flatnonzero(chances.any(axis)) for axis in (1, 0)]
        weights, hands = chances[np.ix_(mine, theirs)], (deals.hands[mine], deals.hands[theirs])
        size = _room_for(style.work, len(mine) + len(theirs), int(np.count_nonzero(weights)))
        by_mover = weights.T if seat else weights
        self.tree = new_tree(size, position, seat, hands[seat], hands[1 - seat], by_mover, stakes)
        self.solution = Solution.new(size)
        self.solution.states[0]["interest"] = 1
        self._set_range(0, beliefs.own[mine])
        self._set_range(1, beliefs.free[theirs])
        self._figures(0, 1)["model_reach"] = beliefs.modelled[theirs]
        self._modelled = bool(beliefs.modelled.any())

        promised = None if beliefs.promised is None else beliefs.promised[theirs]
        self._entry = Entry.new(beliefs.free[theirs], promised, style.entry_softness)
        self._described = self._work = self.followed = 0
        self.complete = False

    def open_root(self, followed: int = _NO_MOVE) -> None:
        """Give the root its children, and one of them its own: the node of most interest."""
        self.describe()
        self.iterate(1)
        self._open(np.zeros(1, np.int64), 0, EVERY_MOVE, int(followed))
        if followed != _NO_MOVE:
            self.followed = int(self.tree.nodes[0]["children"][followed])
            self.iterate(1)
            self._open(np.array([self.followed]), 0, EVERY_MOVE)

    def open_as_leaf(self) -> None:
        """Give the root its children, with only the moves that it would have as a leaf."""
        take_sure_knocks(self.tree, 0)
        self.open_root()

    def leave_as_leaf(self) -> None:
        """Take the network's values and policy for the root as the results."""
        take_sure_knocks(self.tree, 0)
        self.describe()
        self.average(1)
        choices = choices_of(self.tree, 0)
        legal = self.tree.choices["legal"][choices, None] >> np.arange(ROW) & 1
        logits = np.where(legal, self.solution.logits[choices], -np.inf)
        self.solution.strategy_sum[choices] = np.exp(logits - logits.max(axis=1, keepdims=True))

    def grow(self, work: int, deadline: float | None = None) -> None:
        """Solve and grow by turns, until the tree holds this much work or reaches every end."""
        started = monotonic()
        while self._work < work and not self.complete:
            # The next stage and the last iterations take about three times as long as all before.
            if deadline and 4 * monotonic() - 3 * started > deadline:
                break
            self.iterate(self._style.stage_iterations)
            promise = np.zeros(self.tree.used[0]["nodes"])
            promises(self.tree, self.solution, promise)
            self.complete = not promise.any()
            if not self.complete:
                leaves = np.flatnonzero(promise >= _LEAST_PROMISE * promise.max())
                best_first = leaves[np.argsort(-promise[leaves], kind="stable")]
                self._open(best_first, min(work, int(self._work * _GROWTH)), self._style.focus)

    def solve(self, deadline: float | None = None) -> None:
        """The last iterations. A complete tree spends the spare work on a sharper solution."""
        style = self._style
        spare = min(style.most_spare, 3 * style.work / self._work) if self.complete else 1
        count = int(style.iterations * max(spare, 1))
        pace = style.pace._replace(entropy=style.pace.entropy * style.iterations / count)
        started = monotonic()
        self.iterate(1, pace)
        if deadline:
            count = int(np.clip((deadline - started) / (monotonic() - started + 1e-6), 4, count))
        self.iterate(count // 2 - 1, pace)
        self.average(count - count // 2, pace)

    def describe(self) -> None:
        """Let the networks look at the nodes that are new."""
        if self._guide:
            describe_nodes(self.tree, self._guide, self._described)
            if self._modelled:
                follow_model(self.tree, self.solution, self._guide, self._described)
        self._described = int(self.tree.used[0]["nodes"])

    def iterate(self, count: int, pace: Pace | None = None, weight: float = 0.0) -> None:
        course = _Course(
            pace or self._style.pace,
            weight,
            self._style.tremble,
            self._style.tolerance,
            self._style.aside,
        )
        _iterate(self.tree, self.solution, self._entry, self._guide, self.followed, course, count)

    def average(self, count: int, pace: Pace | None = None) -> None:
        """Iterate, and let the results be the means over these iterations."""
        used = self.tree.used[0]
        self.solution.hands["value_sum"][: used["slots"]] = 0
        self.solution.strategy_sum[: used["choices"]] = 0
        self.solution.gain_sum[: used["choices"]] = 0
        self._entry.entered[:] = 0
        self.iterate(count, pace, 1 / count)

    def child(self, node: int, move: int) -> int:
        """The node after a move, or 0 if no hand makes it."""
        return int(self.tree.nodes[node]["children"][move])

    def policy(self, node: int) -> Array:
        """The chance of each move with each hand of the node's mover."""
        summed = self.solution.strategy_sum[choices_of(self.tree, node), :MOVES].astype(float)
        return self._by_mover(node, summed / summed.sum(axis=1, keepdims=True))

    def prior(self, node: int) -> Array:
        """The same for the modelled opponent."""
        return self._by_mover(node, self.solution.prior[choices_of(self.tree, node), :MOVES])

    def gains(self, node: int) -> Array:
        """The payoff of each move with each hand of the node's mover, against free play."""
        return self._by_mover(node, self.solution.gain_sum[choices_of(self.tree, node), :MOVES])

    def values(self, node: int, seat: int) -> Array:
        """The payoff of each of a seat's hands, against free play."""
        return self._spread(node, seat, self._figures(node, seat)["value_sum"])

    def model_values(self, node: int) -> Array:
        """The payoff of each own hand against the modelled opponent."""
        return self._spread(node, 0, self._figures(node, 0)["model_value"])

    def free_range(self) -> Array:
        """The chance that each free hand of the opponent comes to the root."""
        return self._spread(0, 1, self._entry.entered)

    def hand_numbers(self, node: int, seat: int) -> Array:
        """Which of all hands a seat's slots at a node stand for."""
        if not node:
            return self._present[seat]
        above = self.hand_numbers(int(self.tree.nodes[node]["parent"]), seat)
        numbers: Array = above[self.tree.slots[slots_of(self.tree, node, seat)]["above"]]
        return numbers

    def _open(self, leaves: Array, most_work: int, focus: Focus, whole: int = _NO_MOVE) -> None:
        self._work = open_leaves(self.tree, self.solution, leaves, most_work, focus, whole)
        self.describe()

    def _set_range(self, seat: int, chances: Array) -> None:
        self.solution.states[0]["scale"][seat] = top = chances.max()
        self._figures(0, seat)["reach"] = np.maximum(chances / top, LEAST_REACH)

    def _figures(self, node: int, seat: int) -> Array:
        return self.solution.hands[slots_of(self.tree, node, seat)]

    def _by_mover(self, node: int, rows: Array) -> Array:
        return self._spread(node, int(self.tree.nodes[node]["seat"]), rows)

    def _spread(self, node: int, seat: int, rows: Array) -> Array:
        """Rows for a seat's slots at a node, as rows for all hands."""
        spread = np.zeros((len(self._deals.hands), *rows.shape[1:]))
        spread[self.hand_numbers(node, seat)] = rows
        return spread
