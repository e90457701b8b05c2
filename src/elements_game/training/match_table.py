"""The chance of winning a match from each score, measured by the policy's play against itself."""

from functools import cache

import numpy as np

from elements_game.engine.game.batch import points_for_ending
from elements_game.engine.game.dealing import deal, new_streams, weighted_move
from elements_game.engine.game.position import KNOCK, Position, after, card_count
from elements_game.engine.game.stakes import Stakes, opposed, work_back
from elements_game.engine.jit.chances import without_rare
from elements_game.engine.jit.compiled import Array, kernel
from elements_game.engine.jit.vectors import set_row
from elements_game.engine.nets.features import DECK
from elements_game.engine.nets.network import RAREST_PLAYED, Networks, Scratch, policy
from elements_game.rules.cards import STANDARD_DECK

_HAND_SIZE = STANDARD_DECK.hand_size


def match_table(nets: Networks, rounds: int, seed: int) -> Array:
    """The starter's chance by the points that each side needs, from `rounds` at each stakes."""

    @cache
    def measured(stakes: Stakes) -> list[float]:
        points = np.zeros(rounds, np.int8)
        _play(nets, Scratch.new(), stakes, new_streams(seed, rounds), points)
        return [float(np.mean(points == result)) for result in (2, 1, -1, -2)]

    # The network sees stakes in tenths, so scores with like stakes share their rounds.
    return work_back(lambda stakes: measured(Stakes(*map(_in_tenths, stakes))))


def _in_tenths(payoff: float) -> float:
    # Only a fold that ends the match may count as a whole showdown.
    return payoff if abs(payoff) == 1 else min(max(round(payoff, 1), -0.99), 0.99)


@kernel
def _play(nets: Networks, work: Scratch, first: Stakes, streams: Array, points: Array) -> None:
    for index in range(len(points)):
        hand, other = deal(streams, index, DECK, card_count(DECK), _HAND_SIZE)
        position, stakes, sign = Position(0, 0, 0, 0, 0, 0, 0), first, 1
        while True:
            chances = policy(nets, work, position, hand, stakes)
            set_row(work.units, 0, without_rare(chances, RAREST_PLAYED))
            move = weighted_move(streams, index, work.units)
            if move >= KNOCK:
                break
            position, stakes = after(position, move), opposed(stakes)
            hand, other, sign = other, hand, -sign
        points[index] = sign * points_for_ending(position, hand, other, move)
