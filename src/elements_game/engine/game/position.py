"""The rules in compiled form. A property test holds them equal to the readable ones.

A set of cards is one integer with a byte of count for each value, the ones lowest. A hand is
always the hand as dealt; what is still held is `hand - shed`. A set of moves has a bit for each.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from elements_game.engine.jit.compiled import Array, inline, kernel, wrapping_product
from elements_game.rules.cards import STANDARD_DECK, VALUES, Cards, Deck
from elements_game.rules.errors import ElementsError
from elements_game.rules.moves import Move

SIX, DRAW, DISCARD, KNOCK, FOLD = map(int, (Move.P6, *list(Move)[Move.DRAW :]))
MOVES = len(Move)
CARD_MOVES = KNOCK  # The moves before the knock leave the round open.
CARD_MOVE_BITS = (1 << CARD_MOVES) - 1
LARGEST_HAND = 10  # Two such hands still fit the pile's 63 bits.

_TOP_BITS = 0x808080808080


class Position(NamedTuple):
    """What is face up, as the mover sees it."""

    pile: int = 0  # Three bits a card, the top card lowest.
    limit: int = 0
    shed: int = 0
    other_shed: int = 0
    drawn: int = 0  # The sum of the drawn cards.
    other_drawn: int = 0
    recent: int = 0  # Four bits for each of the last eight moves plus one, the latest lowest.


POSITION_SIZE = len(Position._fields)


def check_size(deck: Deck) -> None:
    """Raise ElementsError for a deck with more cards or larger hands than the standard one."""
    if deck.hand_size > STANDARD_DECK.hand_size or len(deck.cards) > len(STANDARD_DECK.cards):
        raise ElementsError("engine.deck_beyond_standard")


def pack(cards: Iterable[int]) -> int:
    """Cards as one integer."""
    return sum(1 << 8 * (card - 1) for card in cards)


def unpack(cards: int) -> Cards:
    """The cards in an integer, from low to high."""
    return tuple(value for value in VALUES for _ in range(cards >> 8 * (value - 1) & 0xFF))


def contain(hands: Array, cards: int) -> Array:
    """Which of the hands include these cards."""
    # A byte loses its top bit only if it has to borrow.
    fits: Array = (hands | _TOP_BITS) - cards & _TOP_BITS == _TOP_BITS
    return fits


def position_after(moves: Iterable[int]) -> Position:
    """The position after card moves that are known to be legal."""
    return _replay(np.array(list(moves), np.int64))


@kernel
def _replay(moves: Array) -> Position:
    position = Position(0, 0, 0, 0, 0, 0, 0)
    for move in moves:
        position = after(position, move)
    return position


@inline
def read_position(fields: Array) -> Position:
    return Position(fields[0], fields[1], fields[2], fields[3], fields[4], fields[5], fields[6])


@inline
def write_position(fields: Array, position: Position) -> None:
    for index, field in enumerate(position):
        fields[index] = field


@inline
def copies(cards: int, index: int) -> int:
    """How many cards have the value `index + 1`."""
    return cards >> 8 * index & 0xFF


@inline
def card_count(cards: int) -> int:
    # The product gathers all six bytes in the sixth.
    return wrapping_product(cards, 0x010101010101) >> 40 & 0xFF


@inline
def card_sum(cards: int) -> int:
    return wrapping_product(cards, 0x010203040506) >> 40 & 0xFF


@inline
def total(position: Position, hand: int) -> int:
    """The mover's total."""
    return card_sum(hand - position.shed) + position.drawn


@inline
def other_total(position: Position, other_hand: int) -> int:
    """The waiting player's total."""
    return card_sum(other_hand - position.other_shed) + position.other_drawn


@inline
def card_moves(position: Position, held: int) -> int:
    """The plays, draw and discard that are open to a mover who holds these cards."""
    moves = (position.pile != 0) << DRAW | (copies(held, SIX) != 0) << DISCARD
    for index in range(6):
        moves |= (copies(held, index) != 0) << index
    return moves


@inline
def legal_moves(position: Position, hand: int, single: bool) -> int:
    moves = card_moves(position, hand - position.shed)
    moves |= (total(position, hand) <= position.limit) << KNOCK
    return moves | (not single or moves == 0) << FOLD


@inline
def knock_wins(knocker: int, opponent: int, limit: int) -> bool:
    """The knocker wins unless the opponent matches or beats their total within the limit."""
    return not knocker <= opponent <= limit


@inline
def added_to_limit(position: Position, move: int) -> int:
    """How a card move changes the limit."""
    return -(position.pile & 7) if move == DRAW else 0 if move == DISCARD else move + 1


@inline
def taken_from_total(position: Position, move: int) -> int:
    """How far a card move lowers the mover's total."""
    return 6 if move == DISCARD else added_to_limit(position, move)


@inline
def passed(position: Position) -> Position:
    """The same table as the waiting player sees it."""
    pile, limit, shed, other_shed, drawn, other_drawn, recent = position
    return Position(pile, limit, other_shed, shed, other_drawn, drawn, recent)


@inline
def after(position: Position, move: int) -> Position:
    """The position after a legal card move, as the next mover sees it."""
    pile, limit, shed, other_shed, drawn, other_drawn, recent = position
    if move == DRAW:
        pile, limit, drawn = pile >> 3, limit - (pile & 7), drawn + (pile & 7)
    elif move == DISCARD:
        shed += 1 << 8 * SIX
    else:
        pile, limit, shed = pile << 3 | move + 1, limit + move + 1, shed + (1 << 8 * move)
    recent = (recent << 4 | move + 1) & 0xFFFFFFFF
    return Position(pile, limit, other_shed, shed, other_drawn, drawn, recent)
