"""Depth-limited solving: one subgame for all hands at once, given both ranges.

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
from elements_game.engine.nets.belief_network import BeliefNetwork
from elements_game.engine.nets.network import Networks
from elements_game.engine.search.growth import (
    EVERY_MOVE,
    HAND_WORK,
    NODE_WORK,
    Pruning,
    expand_leaves,
    score_leaves,
)
from elements_game.engine.search.leaves import Evaluator, describe_nodes, value_leaves
from elements_game.engine.search.model import follow_model
from elements_game.engine.search.settings import Settings
from elements_game.engine.solver.mirror import LEAST_REACH, Solution, Step, back_up, pass_down
from elements_game.rules.cards import STANDARD_DECK

_GROWTH = 1.7  # Each stage of growth multiplies the work by this.
_LEAST_SCORE = 0.08  # Beside the best leaf of the same stage.
_NO_MOVE = -1


def _room_for(work: int, hands: int, deals: int) -> Size:
    """The most that a search of this much work can fill, from a root of this size."""
    # Two nodes get their children whatever the budget, and the last one may overshoot it.
    spare = 2 * CARD_MOVES + 1
    slots = work // HAND_WORK + spare * hands
    nodes = work // (NODE_WORK + 2 * HAND_WORK) + spare
    return Size(nodes=nodes, slots=slots, choices=slots, deals=work + spare * deals)


def new_evaluator(nets: Networks, network: BeliefNetwork, work: int) -> Evaluator:
    """An evaluator with memory for searches of this much work, from any position."""
    deals = all_deals(STANDARD_DECK)
    size = _room_for(work, 2 * len(deals.hands), int(np.count_nonzero(deals.chances)))
    return Evaluator.new(nets, network, size)


class Ranges(NamedTuple):
    """The searcher's range, and the two parts of the opponent's that a tree keeps apart."""

    own: Array
    free: Array
    modelled: Array


@kernel
def _iterate(
    tree: Tree,
    solution: Solution,
    evaluator: Evaluator | None,
    followed: int,
    step: Step,
    count: int,
) -> None:
    for _ in range(count):
        pass_down(tree, solution, followed, step)
        if evaluator is not None:
            value_leaves(tree, solution, evaluator, step.tolerance)
        back_up(tree, solution, step)


class Search:
    """One tree, from a position in which `seat` is to move. With no networks, a leaf pays 0."""

    def __init__(
        self,
        deals: Deals,
        position: Position,
        seat: int,
        stakes: Stakes,
        ranges: Ranges,
        evaluator: Evaluator | None,
        settings: Settings,
    ) -> None:
        self._deals, self._evaluator, self._settings = deals, evaluator, settings
        chances = deals.possible(position).T if seat else deals.possible(position)
        chances = chances * np.outer(ranges.own > 0, ranges.free > 0)
        self._present = mine, theirs = [np.flatnonzero(chances.any(axis)) for axis in (1, 0)]
        weights, hands = chances[np.ix_(mine, theirs)], (deals.hands[mine], deals.hands[theirs])
        size = _room_for(settings.work, len(mine) + len(theirs), int(np.count_nonzero(weights)))
        by_mover = weights.T if seat else weights
        self.tree = new_tree(size, position, seat, hands[seat], hands[1 - seat], by_mover, stakes)
        self.solution = Solution.new(size)
        self.solution.states[0]["priority"] = 1
        self._set_range(0, ranges.own[mine])
        self._set_range(1, ranges.free[theirs])
        self._figures(0, 1)["model_reach"] = ranges.modelled[theirs]
        self._modelled = bool(ranges.modelled.any())
        self._described = self._work = self.followed = 0
        self.complete = False

    def expand_root(self, followed: int = _NO_MOVE) -> None:
        """Give the root its children. In the one for `followed`, every hand keeps every move."""
        self.describe()
        self.iterate(1)
        self._expand(np.zeros(1, np.int64), 0, EVERY_MOVE, int(followed))

    def follow(self, move: int, forced: Array) -> None:
        """Expand the root, and its child for the move that the opponent made. See `Solution`."""
        theirs = self._present[1]
        self.solution.forced[: len(theirs)] = forced[theirs, :CARD_MOVES]
        self.expand_root(move)
        self.followed = self.child(0, move)
        self.iterate(1)
        self._expand(np.array([self.followed], np.int64), 0, EVERY_MOVE)

    def expand_as_leaf(self) -> None:
        """Give the root its children, with only the moves that it would have as a leaf."""
        take_sure_knocks(self.tree, 0)
        self.expand_root()

    def leave_as_leaf(self) -> None:
        """Take the network's values and policy for the root as the results."""
        take_sure_knocks(self.tree, 0)
        self.describe()
        self.average(1)

    def grow(self, work: int, deadline: float | None = None) -> None:
        """Solve and grow by turns, until the tree holds this much work or reaches every end."""
        started = monotonic()
        while self._work < work and not self.complete:
            # The next stage and the last iterations take about three times as long as all before.
            if deadline and 4 * monotonic() - 3 * started > deadline:
                break
            self.iterate(self._settings.growth_iterations)
            scores = np.zeros(self.tree.used[0]["nodes"])
            score_leaves(self.tree, self.solution, scores)
            self.complete = not scores.any()
            if not self.complete:
                leaves = np.flatnonzero(scores >= _LEAST_SCORE * scores.max())
                best_first = leaves[np.argsort(-scores[leaves], kind="stable")]
                goal = min(work, int(self._work * _GROWTH))
                self._expand(best_first, goal, self._settings.pruning)

    def solve(self, deadline: float | None = None) -> None:
        """The last iterations. A complete tree spends the spare work on a sharper solution."""
        settings = self._settings
        spare = min(settings.most_spare, 3 * settings.work / self._work) if self.complete else 1
        count = int(settings.iterations * max(spare, 1))
        entropy = settings.entropy * settings.iterations / count
        started = monotonic()
        self.iterate(1, entropy)
        if deadline:
            count = int(np.clip((deadline - started) / (monotonic() - started + 1e-6), 4, count))
        self.iterate(count // 2 - 1, entropy)
        self.average(count - count // 2, entropy)

    def describe(self) -> None:
        """Let the networks look at the nodes that are new."""
        first, model = self._described, self._settings.model
        if self._evaluator:
            describe_nodes(self.tree, self._evaluator, first)
            if self._modelled:
                follow_model(self.tree, self.solution, self._evaluator, model, first)
        self._described = int(self.tree.used[0]["nodes"])

    def iterate(self, count: int, entropy: float | None = None, weight: float = 0.0) -> None:
        settings = self._settings
        step = Step(
            size=settings.step_size,
            entropy=entropy or settings.entropy,
            tremble=settings.tremble,
            sibling_priority=settings.sibling_priority,
            tolerance=settings.tolerance,
            weight=weight,
        )
        _iterate(self.tree, self.solution, self._evaluator, self.followed, step, count)

    def average(self, count: int, entropy: float | None = None) -> None:
        """Iterate, and let the results be the means over these iterations."""
        used = self.tree.used[0]
        self.solution.hands["value_sum"][: used["slots"]] = 0
        self.solution.strategy_sum[: used["choices"]] = 0
        self.solution.q_sum[: used["choices"]] = 0
        self.iterate(count, entropy, 1 / count)

    def child(self, node: int, move: int) -> int:
        """The node after a move, or 0 if no hand makes it."""
        return int(self.tree.nodes[node]["children"][move])

    def policy(self, node: int) -> Array:
        """The chance of each move with each hand of the mover. At a leaf it is the network's."""
        choices = choices_of(self.tree, node)
        summed = self.solution.strategy_sum[choices, :MOVES].astype(float)
        if not summed.any():
            legal = self.tree.choices["legal"][choices, None] >> np.arange(MOVES) & 1
            logits = np.where(legal, self.solution.logits[choices, :MOVES], -np.inf)
            summed = np.exp(logits - logits.max(axis=1, keepdims=True))
        return self._by_mover(node, summed / summed.sum(axis=1, keepdims=True))

    def prior(self, node: int) -> Array:
        """The same for the modelled opponent."""
        return self._by_mover(node, self.solution.prior[choices_of(self.tree, node), :MOVES])

    def action_values(self, node: int) -> Array:
        """The payoff of each move with each hand of the mover, against the whole other range."""
        choices = choices_of(self.tree, node)
        return self._by_mover(node, self.solution.q_sum[choices, :MOVES])

    def values(self, node: int, seat: int) -> Array:
        """The payoff of each of a seat's hands, against free play."""
        return self._spread(node, seat, self._figures(node, seat)["value_sum"])

    def model_values(self, node: int) -> Array:
        """The payoff of each own hand against the modelled opponent."""
        return self._spread(node, 0, self._figures(node, 0)["model_value"])

    def hand_numbers(self, node: int, seat: int) -> Array:
        """Which of all hands a seat's slots at a node stand for."""
        if not node:
            return self._present[seat]
        above = self.hand_numbers(int(self.tree.nodes[node]["parent"]), seat)
        numbers: Array = above[self.tree.slots[slots_of(self.tree, node, seat)]["above"]]
        return numbers

    def _expand(
        self, leaves: Array, most_work: int, pruning: Pruning, whole: int = _NO_MOVE
    ) -> None:
        self._work = expand_leaves(self.tree, self.solution, leaves, most_work, pruning, whole)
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
