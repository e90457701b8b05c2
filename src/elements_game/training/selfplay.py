"""Play batches of rounds with the current networks, and work out what each move was worth."""

from typing import NamedTuple

import numpy as np

from elements_game.engine.game.batch import RoundBatch, Rounds, hidden_state
from elements_game.engine.game.dealing import (
    new_streams,
    random_fraction,
    random_move,
    weighted_move,
)
from elements_game.engine.game.position import (
    CARD_MOVE_BITS,
    CARD_MOVES,
    Position,
    after,
    card_moves,
    knock_wins,
    other_total,
    read_position,
    total,
)
from elements_game.engine.game.stakes import (
    FOR_POINTS,
    Stakes,
    opposed,
    prospects,
    with_endings,
    work_back,
)
from elements_game.engine.jit.compiled import Array, aligned, inline, kernel
from elements_game.engine.jit.vectors import ROW, Lanes, bit_count, lane_sum, row, set_row
from elements_game.engine.nets import features
from elements_game.engine.nets.features import FIELDS, TABLE
from elements_game.engine.nets.network import (
    Networks,
    Scratch,
    considered_moves,
    embed,
    outputs,
    policy,
)
from elements_game.rules.view import DEFAULT_TARGET
from elements_game.training.recipes import MAIN, Recipe

_STAKES_JITTER = 0.06


class Lessons(NamedTuple):
    """One decision a row. `values` has the mover's payoff for each move, given both hands."""

    fields: Array
    considered: Array
    card_moves: Array
    values: Array
    chances: Array
    moves: Array
    traces: Array


class _Habits(NamedTuple):
    looks_ahead: bool
    exploration: float
    trace: float


class SelfPlay:
    """A batch of rounds that goes on from one lesson to the next, at stakes from all scores."""

    def __init__(self, size: int, seed: int, recipe: Recipe = MAIN) -> None:
        self._for_points = recipe.for_points
        self._habits = _Habits(recipe.looks_ahead, recipe.exploration, recipe.trace)
        self._batch = RoundBatch(size, seed=seed)
        self._rng = np.random.default_rng(seed)
        self._streams = new_streams(seed + 1, size)
        self._work = Scratch.new()
        # Rough chances do here: they only decide which stakes are practised.
        chances = work_back(lambda _: [0.25] * 4, DEFAULT_TARGET)
        needs = range(1, DEFAULT_TARGET + 1)
        self._menu = np.array([prospects(chances, n, m).stakes for n in needs for m in needs])
        self._stakes = self._draw_stakes(size)
        self._explorers = self._rng.integers(2, size=size)

    def lessons(self, nets: Networks, steps: int) -> Lessons:
        """Make `steps` moves in every round."""
        size = self._batch.size
        count = steps * size
        lessons = Lessons(
            fields=np.zeros((count, FIELDS), np.int64),
            considered=np.zeros(count, np.int64),
            card_moves=np.zeros(count, np.int64),
            values=aligned((count, ROW)),
            chances=aligned((count, ROW)),
            moves=np.zeros(count, np.int64),
            traces=np.zeros(count, np.float32),
        )
        rounds, stakes, explorers = hidden_state(self._batch), self._stakes, self._explorers
        for first in range(0, count, size):
            _decide(
                nets,
                self._work,
                self._habits,
                rounds,
                stakes,
                explorers,
                self._streams,
                lessons,
                first,
            )
            done = self._batch.step(lessons.moves[first : first + size]).done
            stakes[done] = self._draw_stakes(done.sum())
            explorers[done] ^= 1
        _retrace(lessons, size)
        return lessons

    def _draw_stakes(self, count: int) -> Array:
        stakes: Array = self._menu[self._rng.integers(len(self._menu), size=count)]
        jitter = self._rng.normal(0, _STAKES_JITTER, stakes.shape) * (abs(stakes) < 1)
        stakes = np.clip(stakes + jitter, -1, 1)
        stakes[self._rng.random(count) < self._for_points] = FOR_POINTS
        return stakes


@inline
def _estimates(
    nets: Networks, work: Scratch, position: Position, hand: int, other: int, stakes: Stakes
) -> Lanes:
    """The critic's payoff for each move. Adds its fields to those that `policy` has left."""
    mine, theirs = total(position, hand), other_total(position, other)
    features.other_fields(work.fields, nets.counting, position, other)
    features.pair_fields(work.fields, mine, theirs)
    values = outputs(nets.critic, embed(nets.critic, work.fields, TABLE, FIELDS), work.units)
    return with_endings(values, 1.0 if knock_wins(mine, theirs, position.limit) else -1.0, stakes)


@inline
def _value(
    nets: Networks, work: Scratch, position: Position, hand: int, other: int, stakes: Stakes
) -> float:
    """The mover's expected payoff, given both hands."""
    chances = policy(nets, work, position, hand, stakes)
    value: float = lane_sum(chances * _estimates(nets, work, position, hand, other, stakes))
    return value


@kernel
def _decide(
    nets: Networks,
    work: Scratch,
    habits: _Habits,
    rounds: Rounds,
    starter_stakes: Array,
    explorers: Array,
    streams: Array,
    lessons: Lessons,
    first: int,
) -> None:
    """Choose a move in each round, and value every move."""
    for index in range(len(explorers)):
        at, seat = first + index, rounds.plies[index] & 1
        position = read_position(rounds.positions[index])
        hand, other = rounds.hands[index, seat], rounds.hands[index, 1 - seat]
        stakes = Stakes(starter_stakes[index, 0], starter_stakes[index, 1])
        stakes = opposed(stakes) if seat else stakes

        set_row(lessons.chances, at, policy(nets, work, position, hand, stakes))
        set_row(lessons.values, at, _estimates(nets, work, position, hand, other, stakes))
        for field in range(FIELDS):
            lessons.fields[at, field] = work.fields[field]
        lessons.considered[at] = considered_moves(nets.counting, position, hand, stakes)
        lessons.card_moves[at] = card_moves(position, hand - position.shed)

        for move in range(CARD_MOVES):
            if habits.looks_ahead and lessons.card_moves[at] >> move & 1:
                reply = _value(nets, work, after(position, move), other, hand, opposed(stakes))
                lessons.values[at, move] = -reply

        open_moves = lessons.considered[at] & CARD_MOVE_BITS
        explores = habits.exploration if seat == explorers[index] and open_moves else 0.0
        if random_fraction(streams, index) < explores:
            move = random_move(streams, index, open_moves)
        else:
            move = weighted_move(streams, index, lessons.chances[at])
        chance = lessons.chances[at, move]
        by_accident = explores / bit_count(open_moves) if open_moves >> move & 1 else 0.0
        lessons.moves[at] = move
        if not habits.looks_ahead:
            lessons.card_moves[at] &= 1 << move
        lessons.traces[at] = habits.trace * min(1, chance / ((1 - explores) * chance + by_accident))


@kernel
def _retrace(lessons: Lessons, size: int) -> None:
    """Sharpen the value of each move that was made with what followed it."""
    count = len(lessons.moves)
    for index in range(size):
        later = 0.0
        for at in range(count - size + index, -1, -size):
            move, surprise = lessons.moves[at], 0.0
            expected = lane_sum(row(lessons.chances, at) * row(lessons.values, at))
            if move < CARD_MOVES and at + size < count:
                surprise = -later - lessons.values[at, move]
                lessons.values[at, move] = -later
            later = expected + lessons.traces[at] * surprise
