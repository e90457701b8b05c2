"""Chance in compiled code. Each stream is one number of state, so that runs repeat."""

import numpy as np

from elements_game.engine.game.position import MOVES
from elements_game.engine.jit.compiled import Array, inline, wrapping_product
from elements_game.engine.jit.vectors import bit_count, lowest_bit


def new_streams(seed: int | None, count: int) -> Array:
    """Independent streams of chance. Without a seed, the system picks one."""
    return np.random.SeedSequence(seed).generate_state(count, np.uint64)


@inline
def random_bits(streams: Array, index: int) -> int:
    """32 random bits, by SplitMix64."""
    streams[index] += np.uint64(0x9E3779B97F4A7C15)
    mixed = streams[index]
    mixed = (mixed ^ mixed >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int(np.int64(mixed >> np.uint64(32)))


@inline
def random_below(streams: Array, index: int, bound: int) -> int:
    return random_bits(streams, index) * bound >> 32


@inline
def random_fraction(streams: Array, index: int) -> float:
    return random_bits(streams, index) / (1 << 32)


@inline
def random_move(streams: Array, index: int, moves: int) -> int:
    """One of a set of moves, each as likely as the others."""
    for _ in range(random_below(streams, index, bit_count(moves))):
        moves &= moves - 1
    move: int = lowest_bit(moves)
    return move


@inline
def weighted_move(streams: Array, index: int, chances: Array) -> int:
    """One move, drawn by its chance."""
    picked, fraction = 0, random_fraction(streams, index)
    for move in range(MOVES):
        if chances[move] > 0 and fraction >= 0:
            picked = move
            fraction -= chances[move]
    return picked


@inline
def deal(streams: Array, index: int, cards: int, count: int, size: int) -> tuple[int, int]:
    """Two random hands of `size` from `count` packed cards."""
    first = _deal_hand(streams, index, cards, count, size)
    return first, _deal_hand(streams, index, cards - first, count - size, size)


@inline
def _deal_hand(streams: Array, index: int, cards: int, count: int, size: int) -> int:
    """A random hand of `size` from `count` packed cards."""
    hand = 0
    for left in range(count, count - size, -1):
        # Byte v of the product counts the cards up to value v. The card at place `pick` has the
        # first value whose count exceeds it, which the top bit of that byte then shows.
        pick = random_below(streams, index, left)
        beyond = wrapping_product(cards - hand + 0x7F - pick, 0x010101010101) & 0x808080808080
        hand += (beyond & -beyond) >> 7
    return hand
