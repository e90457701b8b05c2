"""The policies of `novice` and `adept` for many rounds of a batch at once.

Each reads only the mover's hand. A test holds them equal to the bots themselves, up to rounding.
"""

import numpy as np

from elements_game.engine.game.batch import Rounds
from elements_game.engine.game.position import (
    CARD_MOVES,
    FOLD,
    KNOCK,
    MOVES,
    Position,
    after,
    legal_moves,
    other_total,
    read_position,
    total,
)
from elements_game.engine.game.stakes import Stakes
from elements_game.engine.jit.chances import without_rare
from elements_game.engine.jit.compiled import Array, aligned, inline, kernel
from elements_game.engine.jit.vectors import ROW, set_row
from elements_game.engine.nets.features import chance_between, counting_table
from elements_game.engine.nets.network import (
    RAREST_PLAYED,
    Networks,
    Scratch,
    policy,
)
from elements_game.engine.nets.weights import shipped
from elements_game.rules.cards import STANDARD_DECK, VALUES
from elements_game.rules.table import FOLD_POINTS, KNOCK_POINTS
from elements_game.rules.view import View

_HIGHEST_HAND = VALUES[-1] * STANDARD_DECK.hand_size
# The guesses of `bots.novice`.
_EXPOSED, _THREATENING, _NEARER_TO_KNOCKING, _MARGIN = -1.6, 0.8, 0.02, 0.03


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
    best = worths >= worths.max(axis=1, keepdims=True) - _MARGIN
    chances: Array = best / best.sum(axis=1, keepdims=True)
    return chances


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
        legal = legal_moves(position, hand, rounds.single)
        for move in range(CARD_MOVES):
            if legal >> move & 1:
                out[place, move] = _card_worth(counting, position, hand, move)
        if legal >> KNOCK & 1:
            beaten = chance_between(counting, position, hand, total(position, hand), position.limit)
            out[place, KNOCK] = KNOCK_POINTS * (1 - 2 * beaten)
        if legal >> FOLD & 1:
            out[place, FOLD] = -FOLD_POINTS


@inline
def _card_worth(counting: Array, position: Position, hand: int, move: int) -> float:
    then = after(position, move)
    own, limit, worth = other_total(then, hand), then.limit, 0.0
    for other in range(position.other_drawn, position.other_drawn + _HIGHEST_HAND + 1):
        if other <= limit and not other <= own <= limit:
            standing = _EXPOSED
        else:
            standing = _THREATENING if own <= limit else _NEARER_TO_KNOCKING * (other - own)
        worth += standing * chance_between(counting, position, hand, other, other)
    return worth
