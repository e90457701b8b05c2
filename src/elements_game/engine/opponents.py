"""The policies of `novice` and `adept` for many rounds of a batch at once.

Each reads only the mover's hand. A test holds them equal to the bots themselves, up to rounding.
"""

import numpy as np

from elements_game.engine.game.batch import Rounds
from elements_game.engine.game.position import (
    MOVES,
    read_position,
)
from elements_game.engine.game.stakes import Stakes
from elements_game.engine.jit.chances import without_rare
from elements_game.engine.jit.compiled import Array, aligned, kernel
from elements_game.engine.jit.vectors import ROW, set_row
from elements_game.engine.nets.counter import among_the_best, write_worths
from elements_game.engine.nets.features import counting_table
from elements_game.engine.nets.network import (
    RAREST_PLAYED,
    Networks,
    Scratch,
    policy,
)
from elements_game.engine.nets.weights import shipped
from elements_game.rules.view import View


def adept_chances(rounds: Rounds, rows: Array) -> Array:
    """The chance of each move in these rounds, a row each."""
    weights, chances = shipped(), aligned((len(rows), ROW))
    opening = View.from_moves([1, 2, 3, 6, 6, 6], target=1 if rounds.single else None)
    _adept(weights.nets, Scratch.new(), weights.stakes(opening), rounds, rows, chances)
    return chances[:, :MOVES]


def novice_chances(rounds: Rounds, rows: Array) -> Array:
    """The same for `novice`, which picks alike among the moves that look about best."""
    worths = np.full((len(rows), MOVES), -np.inf)
    _novice(counting_table(), rounds, rows, worths)
    return among_the_best(worths)


@kernel
def _adept(
    nets: Networks, work: Scratch, stakes: Stakes, rounds: Rounds, rows: Array, out: Array
) -> None:
    for place, index in enumerate(rows):
        hand = rounds.hands[index, rounds.plies[index] & 1]
        chances = policy(nets, work, read_position(rounds.positions[index]), hand, stakes)
        set_row(out, place, without_rare(chances, RAREST_PLAYED))


@kernel
def _novice(counting: Array, rounds: Rounds, rows: Array, out: Array) -> None:
    for place, index in enumerate(rows):
        hand = rounds.hands[index, rounds.plies[index] & 1]
        position = read_position(rounds.positions[index])
        write_worths(counting, position, hand, rounds.single, out[place])
