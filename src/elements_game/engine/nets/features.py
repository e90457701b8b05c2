"""The networks' inputs: small whole numbers, each of which switches on one row of weights.

They come in four groups, so that a search adds up each group once and shares the sum. The policy
gets the table and the mover's hand. Only the critic gets the other hand and the pair.
"""

from functools import cache
from itertools import product

import numpy as np

from elements_game.engine.game.position import (
    CARD_MOVES,
    SIX,
    Position,
    added_to_limit,
    card_count,
    card_moves,
    copies,
    other_total,
    pack,
    passed,
    taken_from_total,
    total,
)
from elements_game.engine.game.stakes import Stakes
from elements_game.engine.jit.compiled import Array, inline
from elements_game.rules.cards import STANDARD_DECK

DECK = pack(STANDARD_DECK.cards)
_HAND_SIZE = STANDARD_DECK.hand_size
_HIGHEST_SUM = 6 * _HAND_SIZE
_STAKES = 6  # The first of their two fields.
_RISKS = 11  # Not open, impossible, eight steps of chance, certain.

# How many values each field has, in the order in which the functions below write them.
_TABLE = {
    "limit": [41],
    "limit less their drawn cards": [36],
    "drawn sums": [20] * 2,
    "hand sizes": [7] * 2,
    "stakes": [11] * 2,
    "sixes shed": [7] * 2,
    "other values shed, by both": [9] * 5,
    "top of the pile": [7] * 5,
    "last moves": [9] * 8,
}
_HAND = {
    "total, room under the limit, total less their drawn cards": [37, 37, 32],
    "sixes held and unseen": [7] * 2,
    "other values held and unseen": [9] * 5,
    "they are within the limit, below me, beat my knock": [_RISKS] * 3,
    "they can knock and win after each card move": [_RISKS] * CARD_MOVES,
}
_OTHER = {
    "total, room under the limit": [37, 37],
    "values held": [3] * 5 + [7],
    "as they count: I am within the limit, below them": [_RISKS] * 2,
}
_PAIR = {"difference of the totals": [31]}

_GROUPS = [[n for sizes in g.values() for n in sizes] for g in (_TABLE, _HAND, _OTHER, _PAIR)]
_SIZES = np.concatenate(_GROUPS)
_STARTS = np.cumsum(_SIZES) - _SIZES
TABLE, HAND, OTHER, PAIR, FIELDS = np.cumsum([0, *map(len, _GROUPS)]).tolist()
RECENT = HAND - len(_TABLE["last moves"])
POLICY_INPUTS, CRITIC_INPUTS = int(_STARTS[OTHER]), int(_SIZES.sum())


def ignore_stakes(inputs: Array) -> None:
    """Make a first layer that was trained for points alone take all stakes for those."""
    for start in _STARTS[_STAKES : _STAKES + 2]:
        inputs[start : start + 11] = inputs[start + 5]


@cache
def counting_table() -> Array:
    """`[unseen, size, s]`: the chance that `size` of the unseen cards add up to less than s."""
    counts = np.array(list(product(*[range(3)] * 5, range(7))))
    ways = np.zeros((len(counts), _HAND_SIZE + 1, _HIGHEST_SUM + 2))
    ways[:, 0, 1] = 1
    for value, most in enumerate(counts.max(axis=0), 1):
        for copy in range(most):
            has = counts[:, value - 1] > copy
            ways[has, 1:, value:] += ways[has, :-1, :-value]
    below = ways.cumsum(axis=2)
    table: Array = (below / np.maximum(below[:, :, -1:], 1)).astype(np.float32)
    return table


@inline
def chance_between(
    counting: Array, position: Position, hand: int, lowest: int, highest: int
) -> float:
    """The chance, as the mover counts cards, that the other total is `lowest` to `highest`."""
    unseen, code = DECK - hand - position.other_shed, 0
    for index in range(5):
        code = code * 3 + copies(unseen, index)
    below = counting[code * 7 + copies(unseen, SIX), _HAND_SIZE - card_count(position.other_shed)]
    start = min(max(lowest - position.other_drawn, 0), _HIGHEST_SUM + 1)
    end = min(max(highest + 1 - position.other_drawn, start), _HIGHEST_SUM + 1)
    chance: float = below[end] - below[start]
    return chance


@inline
def _risk(counting: Array, position: Position, hand: int, lowest: int, highest: int) -> int:
    chance = chance_between(counting, position, hand, lowest, highest)
    return 1 if chance == 0 else 2 + int(chance * 8)


@inline
def _encode(fields: Array, start: int, end: int) -> None:
    for field in range(start, end):
        fields[field] = _STARTS[field] + min(max(fields[field], 0), _SIZES[field] - 1)


@inline
def table_fields(fields: Array, position: Position, stakes: Stakes) -> None:
    fields[0], fields[1] = position.limit, position.limit - position.other_drawn + 3
    fields[2], fields[3] = position.drawn, position.other_drawn
    fields[4], fields[5] = card_count(position.shed), card_count(position.other_shed)
    fields[_STAKES] = int(10 * stakes.win + 0.5)
    fields[_STAKES + 1] = int(-10 * stakes.lose + 0.5)
    fields[8], fields[9] = copies(position.shed, SIX), copies(position.other_shed, SIX)
    for index in range(5):
        fields[10 + index] = 3 * copies(position.shed, index) + copies(position.other_shed, index)
        fields[15 + index] = position.pile >> 3 * index & 7
    for index in range(8):
        fields[20 + index] = position.recent >> 4 * index & 15
    _encode(fields, TABLE, HAND)


@inline
def hand_fields(fields: Array, counting: Array, position: Position, hand: int) -> None:
    held, unseen = hand - position.shed, DECK - hand - position.other_shed
    mine, limit = total(position, hand), position.limit
    out = fields[HAND:]
    out[0], out[1], out[2] = mine, limit - mine + 24, mine - position.other_drawn + 3
    out[3], out[4] = copies(held, SIX), copies(unseen, SIX)
    for index in range(5):
        out[5 + index] = 3 * copies(held, index) + copies(unseen, index)
    out[10] = _risk(counting, position, hand, 0, limit)
    out[11] = _risk(counting, position, hand, 0, mine - 1)
    out[12] = _risk(counting, position, hand, mine, limit) if mine <= limit else 0
    moves = card_moves(position, held)
    for move in range(CARD_MOVES):
        then = mine - taken_from_total(position, move)
        then_limit = limit + added_to_limit(position, move)
        lowest = then + 1 if then <= then_limit else 0
        out[13 + move] = (
            _risk(counting, position, hand, lowest, then_limit) if moves >> move & 1 else 0
        )
    _encode(fields, HAND, OTHER)


@inline
def other_fields(fields: Array, counting: Array, position: Position, other_hand: int) -> None:
    theirs, their_side = other_total(position, other_hand), passed(position)
    out = fields[OTHER:]
    out[0], out[1] = theirs, position.limit - theirs + 24
    for index in range(6):
        out[2 + index] = copies(other_hand - position.other_shed, index)
    out[8] = _risk(counting, their_side, other_hand, 0, position.limit)
    out[9] = _risk(counting, their_side, other_hand, 0, theirs - 1)
    _encode(fields, OTHER, PAIR)


@inline
def pair_fields(fields: Array, mine: int, theirs: int) -> None:
    fields[PAIR] = mine - theirs + 15
    _encode(fields, PAIR, FIELDS)
