"""Solved positions for the belief network to learn from, found by branching through rounds."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from elements_game.engine.game.position import CARD_MOVES, MOVES, position_after
from elements_game.engine.game.stakes import FOR_POINTS, Stakes, opposed
from elements_game.engine.game.tree import all_deals
from elements_game.engine.jit.compiled import Array
from elements_game.engine.nets.belief_network import hand_inputs
from elements_game.engine.nets.features import HAND, RECENT
from elements_game.engine.search.leaves import Evaluator
from elements_game.engine.search.search import Ranges, Search
from elements_game.engine.search.settings import Settings
from elements_game.rules.cards import STANDARD_DECK

# How many moves to follow from a position, by the moves before it. Most lessons lie at 4 to 12.
_BRANCHES = (2.0, 2.2, 2.2, 1.6, 1.5, 1.15, 1.1, *[0.98] * 6, *[0.88] * 12)
_BY_CHANCE = 0.3  # The share of moves that are followed whatever the solution says.
_DISTURBED = 0.3  # The share of positions whose ranges get noise.
_FOR_POINTS, _SINGLE_ROUND = 0.4, 0.12


class Solved(NamedTuple):
    """A solved position. Arrays by hand have the mover's first, and those by move only theirs.

    `values` is a waiting hand's payoff, and for a hand of the mover that of its best card move.
    """

    table_inputs: Array
    hand_inputs: Array
    choices: Array
    deals: Array
    features: Array
    ranges: Array
    values: Array
    action_values: Array
    policy: Array


class _Line(NamedTuple):
    moves: tuple[int, ...]
    stakes: Stakes
    mover: Array
    waiter: Array


def solved_positions(
    evaluator: Evaluator, teacher: Settings, scores: Array, rng: np.random.Generator
) -> Iterator[Solved]:
    """Positions without end, solved with the evaluator's network as it is when each is asked for.

    `scores` has the stakes of each score of a match.
    """
    deals = all_deals(STANDARD_DECK)
    nobody, everyone = np.zeros(len(deals.hands)), np.ones(len(deals.hands))
    lines: list[_Line] = []
    while True:
        line = lines.pop() if lines else _Line((), _draw_stakes(scores, rng), everyone, everyone)
        ranges = Ranges(line.mover, line.waiter, nobody)
        position = position_after(line.moves)
        search = Search(deals, position, 0, line.stakes, ranges, evaluator, teacher)
        search.expand_as_leaf()
        if search.tree.nodes[0]["open"]:
            search.grow(teacher.work)
            search.solve()
            lines += _branches(line, search, rng)
            yield _position(search, evaluator)


def _draw_stakes(scores: Array, rng: np.random.Generator) -> Stakes:
    kind = rng.random()
    if kind < _FOR_POINTS + _SINGLE_ROUND:
        return FOR_POINTS if kind < _FOR_POINTS else Stakes(1.0, -1.0)
    stakes = rng.choice(scores)
    return Stakes(*np.clip(stakes + rng.normal(0, 0.04, 2) * (abs(stakes) < 1), -1, 1).tolist())


def _branches(line: _Line, search: Search, rng: np.random.Generator) -> Iterator[_Line]:
    moves = [move for move in range(CARD_MOVES) if search.child(0, move)]
    chances, policy = search.solution.moves[0, moves] + 1e-3, search.policy(0)
    wanted = _BRANCHES[len(line.moves)]
    if len(line.moves) > 6:  # Positions that most hands have left matter less.
        wanted *= 0.45 + 0.55 * np.sqrt(chances.sum())
    shares = (1 - _BY_CHANCE) * chances / chances.sum() + _BY_CHANCE / len(moves)
    for move, share in zip(moves, shares, strict=True):
        if rng.random() < wanted * share:
            floor = 0.05 * rng.random() if rng.random() < _DISTURBED else 3e-4
            moved, waiting = np.zeros(len(policy)), line.waiter
            hands = search.hand_numbers(search.child(0, move), 0)
            moved[hands] = line.mover[hands] * (policy[hands, move] + floor)
            if rng.random() < _DISTURBED:
                noise = rng.normal(0, 1.5 * rng.random(), (2, len(moved)))
                moved, waiting = moved * np.exp(noise[0]), waiting * np.exp(noise[1] / 2)
            yield _Line((*line.moves, move), opposed(line.stakes), waiting, moved / moved.max())


def _position(search: Search, evaluator: Evaluator) -> Solved:
    tree, solution = search.tree, search.solution
    movers, waiters = map(int, tree.nodes[0]["hands"])
    hands, deals = solution.hands[: movers + waiters], int(tree.nodes[0]["deal_count"])
    hand_inputs(tree, 0, evaluator.nets.counting, evaluator.scratch.fields, evaluator.inputs)
    action_values = solution.q_sum[:movers, :CARD_MOVES]
    legal = tree.choices["legal"][:movers, None] >> np.arange(CARD_MOVES) & 1
    # A soft maximum, since the highest of several noisy values is too high.
    masked = np.where(legal, action_values, -3)
    weights = np.exp((masked - masked.max(axis=1, keepdims=True)) / 0.01)
    play_on = np.maximum((weights * masked).sum(axis=1) / weights.sum(axis=1), -1)
    policy = solution.strategy_sum[:movers, :MOVES]
    return Solved(
        table_inputs=evaluator.inputs[[0, movers], :RECENT],
        hand_inputs=evaluator.inputs[: movers + waiters, HAND:].copy(),
        choices=tree.choices[:movers].copy(),
        deals=tree.deals[:deals].copy(),
        features=evaluator.features[:deals].copy(),
        ranges=hands["reach"].copy(),
        values=np.concatenate([play_on, hands["value_sum"][movers:]], dtype=np.float32),
        action_values=action_values.astype(np.float16),
        policy=(policy / policy.sum(axis=1, keepdims=True)).astype(np.float16),
    )
