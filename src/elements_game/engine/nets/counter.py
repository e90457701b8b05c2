"""The policy of `novice`, compiled: count cards and look one move ahead."""

from elements_game.engine.game.position import (
    CARD_MOVES,
    FOLD,
    KNOCK,
    Position,
    after,
    legal_moves,
    other_total,
    total,
)
from elements_game.engine.jit.compiled import Array, inline, kernel
from elements_game.engine.nets.features import chance_between
from elements_game.rules.cards import STANDARD_DECK, VALUES
from elements_game.rules.table import FOLD_POINTS, KNOCK_POINTS

_HIGHEST_HAND = VALUES[-1] * STANDARD_DECK.hand_size
# The guesses of `bots.novice`.
_EXPOSED, _THREATENING, _NEARER_TO_KNOCKING, _MARGIN = -1.6, 0.8, 0.02, 0.03


def among_the_best(worths: Array) -> Array:
    """For each row, the same chance for every move that looks about best."""
    best = worths >= worths.max(axis=1, keepdims=True) - _MARGIN
    chances: Array = best / best.sum(axis=1, keepdims=True)
    return chances


@kernel
def counted_worths(
    counting: Array, position: Position, hands: Array, single: bool, out: Array
) -> None:
    """Do `write_worths` for each hand, into its row."""
    for place, hand in enumerate(hands):
        write_worths(counting, position, hand, single, out[place])


@inline
def write_worths(counting: Array, position: Position, hand: int, single: bool, out: Array) -> None:
    """Write the points that each legal move seems to be worth."""
    legal = legal_moves(position, hand, single)
    for move in range(CARD_MOVES):
        if legal >> move & 1:
            out[move] = _card_worth(counting, position, hand, move)
    if legal >> KNOCK & 1:
        beaten = chance_between(counting, position, hand, total(position, hand), position.limit)
        out[KNOCK] = KNOCK_POINTS * (1 - 2 * beaten)
    if legal >> FOLD & 1:
        out[FOLD] = -FOLD_POINTS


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
