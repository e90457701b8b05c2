"""Random rounds in compiled code."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from elements_game.engine.game.batch import points_for_ending
from elements_game.engine.game.dealing import deal, new_streams, random_move
from elements_game.engine.game.position import KNOCK, Position, after, legal_moves, pack
from elements_game.engine.jit.compiled import Array, kernel
from elements_game.rules.cards import STANDARD_DECK

_CHUNK = 1 << 16
_PADDING = 16  # Keeps the threads' streams on separate cache lines.
_DECK, _DECK_SIZE = pack(STANDARD_DECK.cards), len(STANDARD_DECK.cards)
_HAND_SIZE = STANDARD_DECK.hand_size


def random_rounds(count: int, *, seed: int | None = None, threads: int = 1) -> Array:
    """The starter's points in each of `count` rounds in which every legal move is equally likely.

    The result depends on the seed but not on the number of threads.
    """
    points = np.zeros(count, np.int8)
    starts = range(0, count, _CHUNK)
    streams = new_streams(seed, len(starts) * _PADDING).reshape(-1, _PADDING)
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(_play, streams, (points[start : start + _CHUNK] for start in starts)))
    return points


@kernel
def _play(stream: Array, points: Array) -> None:
    for index in range(len(points)):
        hand, other = deal(stream, 0, _DECK, _DECK_SIZE, _HAND_SIZE)
        position, sign = Position(0, 0, 0, 0, 0, 0, 0), 1
        while True:
            move = random_move(stream, 0, legal_moves(position, hand, False))
            if move >= KNOCK:
                break
            position, hand, other, sign = after(position, move), other, hand, -sign
        points[index] = sign * points_for_ending(position, hand, other, move)
