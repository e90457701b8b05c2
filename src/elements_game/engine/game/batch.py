"""Thousands of rounds, stepped in one call."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from elements_game.engine.game.dealing import deal, new_streams
from elements_game.engine.game.position import (
    FOLD,
    KNOCK,
    MOVES,
    POSITION_SIZE,
    Position,
    after,
    check_size,
    copies,
    knock_wins,
    legal_moves,
    other_total,
    pack,
    read_position,
    total,
    write_position,
)
from elements_game.engine.jit.compiled import Array, inline, kernel
from elements_game.rules.cards import STANDARD_DECK, VALUES, Deck
from elements_game.rules.errors import ElementsError, IllegalMoveError
from elements_game.rules.table import FOLD_POINTS, KNOCK_POINTS
from elements_game.rules.view import View

WAIT = -1
_DEALT, _HELD, _OTHER_SHED, _SUMS, _PILE, _HISTORY, _OBSERVED = 0, 6, 12, 18, 22, 34, 58
_LONGEST_PILE, _LONGEST_ROUND = _HISTORY - _PILE, _OBSERVED - _HISTORY

OBSERVATION_FIELDS: Mapping[str, slice] = MappingProxyType(
    {
        "dealt": slice(_DEALT, _HELD),
        "hand": slice(_HELD, _OTHER_SHED),
        "opponent_shed": slice(_OTHER_SHED, _SUMS),
        "total": slice(_SUMS, _SUMS + 1),
        "limit": slice(_SUMS + 1, _SUMS + 2),
        "drawn": slice(_SUMS + 2, _SUMS + 3),
        "opponent_drawn": slice(_SUMS + 3, _PILE),
        "pile": slice(_PILE, _HISTORY),
        "moves": slice(_HISTORY, _OBSERVED),
    }
)
"""The named slices of an observation. The first three count cards by value, the two `drawn` are
sums, `pile` is top first, and `moves` holds each move's number plus 1, in order. 0 pads both."""


class BatchStep(NamedTuple):
    """What `RoundBatch` answers: new arrays with one row for each round.

    Attributes:
        observation: int8, what the mover knows; see `OBSERVATION_FIELDS`.
        action_mask: bool, the mover's ten moves.
        seat: int8, the mover. Seat 0 starts every round.
        rewards: float32, points by seat: zero unless the step ended the round.
        done: bool, whether the step ended the round. The row then shows the next deal.
    """

    observation: Array
    action_mask: Array
    seat: Array
    rewards: Array
    done: Array


class Rounds(NamedTuple):
    """The whole state of a batch, hidden cards included. `hands` is by seat."""

    positions: Array
    hands: Array
    plies: Array
    history: Array
    streams: Array
    deck: int
    deck_size: int
    hand_size: int
    single: bool


class RoundBatch:
    """`size` independent rounds, played for points. A round that ends is dealt again at once.

    The same seed gives the same deals. `single` leaves out folding. Raises ElementsError for
    a size below 1, or for a deck with more cards or larger hands than the standard one.
    """

    def __init__(
        self,
        size: int,
        *,
        seed: int | None = None,
        single: bool = False,
        deck: Deck = STANDARD_DECK,
    ) -> None:
        if size < 1:
            raise ElementsError("engine.batch_size", size=size)
        check_size(deck)
        self.size = size
        self._rounds = Rounds(
            positions=np.zeros((size, POSITION_SIZE), np.int64),
            hands=np.zeros((size, 2), np.int64),
            plies=np.zeros(size, np.int64),
            history=np.zeros((size, _LONGEST_ROUND), np.int8),
            streams=new_streams(seed, size),
            deck=pack(deck.cards),
            deck_size=len(deck.cards),
            hand_size=deck.hand_size,
            single=bool(single),
        )
        self.reset()

    def reset(self, seed: int | None = None) -> BatchStep:
        """Deal every round again. A seed restarts the chance; without one it runs on."""
        if seed is not None:
            self._rounds.streams[:] = new_streams(seed, self.size)
        step = self._blank_step()
        _reset(self._rounds, step)
        return step

    def step(self, actions: ArrayLike) -> BatchStep:
        """Make one move, numbered 0 to 9, in each round.

        Raises IllegalMoveError, and changes nothing, unless every move is legal.
        """
        moves = np.asarray(actions)
        if moves.shape != (self.size,) or moves.dtype.kind not in "iu":
            raise IllegalMoveError("engine.batch_actions", size=self.size)
        return self._advance(moves, may_wait=False)

    def _advance(self, moves: Array, may_wait: bool) -> BatchStep:
        step = self._blank_step()
        if (index := _step(self._rounds, moves.astype(np.int64), may_wait, step)) >= 0:
            raise IllegalMoveError("engine.batch_illegal", action=int(moves[index]), index=index)
        return step

    def _blank_step(self) -> BatchStep:
        return BatchStep(
            observation=np.empty((self.size, _OBSERVED), np.int8),
            action_mask=np.empty((self.size, MOVES), np.bool_),
            seat=np.empty(self.size, np.int8),
            rewards=np.zeros((self.size, 2), np.float32),
            done=np.zeros(self.size, np.bool_),
        )


def observe(view: View) -> Array:
    """The row of `observation` that `RoundBatch` gives for this view. Nothing is compiled.

    It holds no score, and no knock or fold that has ended the round. Raises ElementsError for
    a deck that no batch takes.
    """
    table, own, other = view.table, view.seat, view.seat.other
    check_size(table.deck)
    counted = view.dealt, view.hand, table.shed[other]
    moves = [move + 1 for move in view.moves if move < KNOCK]
    row = np.zeros(_OBSERVED, np.int8)
    row[:_SUMS] = [cards.count(value) for cards in counted for value in VALUES]
    row[_SUMS:_PILE] = view.total, view.limit, sum(table.drawn[own]), sum(table.drawn[other])
    row[_PILE : _PILE + len(view.pile)] = view.pile[::-1]
    row[_HISTORY : _HISTORY + len(moves)] = moves
    return row


def step_some(batch: RoundBatch, moves: Array) -> BatchStep:
    """As `RoundBatch.step`, but a round whose move is WAIT stays as it is."""
    return batch._advance(moves, may_wait=True)


def hidden_state(batch: RoundBatch) -> Rounds:
    """The batch with its hidden cards, which a critic needs in training."""
    return batch._rounds


@inline
def points_for_ending(position: Position, hand: int, other_hand: int, move: int) -> int:
    """What the mover gains by a knock or a fold."""
    if move == FOLD:
        return -FOLD_POINTS
    wins = knock_wins(total(position, hand), other_total(position, other_hand), position.limit)
    return KNOCK_POINTS if wins else -KNOCK_POINTS


@inline
def _deal(rounds: Rounds, index: int) -> None:
    hands = deal(rounds.streams, index, rounds.deck, rounds.deck_size, rounds.hand_size)
    rounds.hands[index, 0], rounds.hands[index, 1] = hands
    write_position(rounds.positions[index], Position(0, 0, 0, 0, 0, 0, 0))
    rounds.plies[index] = 0
    for ply in range(_LONGEST_ROUND):
        rounds.history[index, ply] = 0


@inline
def _observe(rounds: Rounds, index: int, step: BatchStep) -> None:
    position, seat = read_position(rounds.positions[index]), rounds.plies[index] & 1
    hand, seen = rounds.hands[index, seat], step.observation[index]
    for value in range(6):
        seen[_DEALT + value] = copies(hand, value)
        seen[_HELD + value] = copies(hand - position.shed, value)
        seen[_OTHER_SHED + value] = copies(position.other_shed, value)
    seen[_SUMS], seen[_SUMS + 1] = total(position, hand), position.limit
    seen[_SUMS + 2], seen[_SUMS + 3] = position.drawn, position.other_drawn
    for depth in range(_LONGEST_PILE):
        seen[_PILE + depth] = position.pile >> 3 * depth & 7
    for ply in range(_LONGEST_ROUND):
        seen[_HISTORY + ply] = rounds.history[index, ply]
    legal = legal_moves(position, hand, rounds.single)
    for move in range(MOVES):
        step.action_mask[index, move] = legal >> move & 1
    step.seat[index] = seat


@kernel
def _reset(rounds: Rounds, step: BatchStep) -> None:
    for index in range(len(rounds.plies)):
        _deal(rounds, index)
        _observe(rounds, index, step)


@kernel
def _step(rounds: Rounds, moves: Array, may_wait: bool, step: BatchStep) -> int:
    """Make the moves and answer -1, or make none and answer the index of an illegal one."""
    for index, move in enumerate(moves):
        hand = rounds.hands[index, rounds.plies[index] & 1]
        legal = legal_moves(read_position(rounds.positions[index]), hand, rounds.single)
        if not (0 <= move < MOVES and legal >> move & 1) and not (may_wait and move == WAIT):
            return index
    for index, move in enumerate(moves):
        position, ply = read_position(rounds.positions[index]), rounds.plies[index]
        if move >= KNOCK:
            seat, hands = ply & 1, rounds.hands[index]
            points = points_for_ending(position, hands[seat], hands[1 - seat], move)
            step.rewards[index, seat], step.rewards[index, 1 - seat] = points, -points
            step.done[index] = True
            _deal(rounds, index)
        elif move != WAIT:
            write_position(rounds.positions[index], after(position, move))
            rounds.history[index, ply], rounds.plies[index] = move + 1, ply + 1
        _observe(rounds, index, step)
    return -1
