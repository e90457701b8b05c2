"""Wins that are forced against every hand the opponent can hold."""

from typing import Any, NamedTuple

import numpy as np

from elements_game.engine.game.position import (
    CARD_MOVES,
    KNOCK,
    Position,
    after,
    card_count,
    card_moves,
    check_size,
    copies,
    other_total,
    pack,
    position_after,
    total,
)
from elements_game.engine.jit.bundles import bundle
from elements_game.engine.jit.compiled import Array, inline, kernel, wrapping_product
from elements_game.engine.jit.vectors import lowest_bit
from elements_game.rules.moves import Move
from elements_game.rules.view import View

LONGEST_WIN = 13  # Twelve card moves of one's own, and the knock.
_MOST_STEPS = 400_000
_MEMORY, _MIXER = 1 << 16, 0x2545F4914F6CDD1D
_PROVED = np.dtype(
    [("pile", np.int64), ("cards", np.int64), ("drawn", np.int32), ("won", "i2"), ("not_won", "i2")]
)


@bundle
class _Prover(NamedTuple):
    hand: int
    others: int  # The deck less the own hand.
    hand_size: int
    memory: Array
    steps: Array
    sums: Array


def forced_wins(view: View, within: int = LONGEST_WIN) -> dict[Move, int]:
    """The moves that win the round against every hand, each with its length in own moves.

    The length is the shortest there is. It ends with the knock, or with the move that leaves the
    opponent none. The opponent may fold, so a forced win is sure of 1 point only. The search has
    a budget of work: it never errs, but early in a round it can miss a long win.

    Raises ElementsError for a deck that is larger than the standard one.
    """
    check_size(view.table.deck)
    if not view.legal_moves():
        return {}
    hand, deck = pack(view.dealt), view.table.deck
    memory, lengths = np.zeros(_MEMORY, _PROVED), np.zeros(KNOCK + 1, np.int64)
    steps, sums = np.zeros(1, np.int64), np.zeros(deck.hand_size + 1, np.int64)
    prover = _Prover(hand, pack(deck.cards) - hand, deck.hand_size, memory, steps, sums)
    _prove(prover, position_after(view.moves), min(within, LONGEST_WIN), lengths)
    return {Move(move): int(length) for move, length in enumerate(lengths) if length}


@kernel
def _prove(prover: _Prover, position: Position, within: int, lengths: Array) -> None:
    lengths[KNOCK] = within > 0 and _knock_is_sure(prover, position)
    moves = card_moves(position, prover.hand - position.shed)
    for length in range(1, within + 1):
        for move in range(CARD_MOVES):
            untried = moves >> move & 1 and not lengths[move]
            if untried and _holds(prover, after(position, move), length - 1):
                lengths[move] = length


@inline
def _their_totals(prover: _Prover, shed: int, drawn: int) -> int:
    """A bit for each total that the opponent can have."""
    unseen, size = prover.others - shed, prover.hand_size - card_count(shed)
    by_size = prover.sums
    for count in range(size + 1):
        by_size[count] = count == 0
    for index in range(6):
        for _ in range(copies(unseen, index)):
            for count in range(size, 0, -1):
                by_size[count] |= by_size[count - 1] << index + 1
    totals: int = by_size[size] << drawn
    return totals


@inline
def _between(lowest: int, highest: int) -> int:
    return (2 << highest) - (1 << lowest) if lowest <= highest else 0


@inline
def _knock_is_sure(prover: _Prover, position: Position) -> bool:
    mine = total(position, prover.hand)
    if mine > position.limit:
        return False
    totals = _their_totals(prover, position.other_shed, position.other_drawn)
    return not totals & _between(mine, position.limit)


@inline
def _they_can_win(prover: _Prover, position: Position) -> bool:
    """Whether the opponent, who is to move, wins by a knock with some hand."""
    mine = other_total(position, prover.hand)
    winning = _between(mine + 1 if mine <= position.limit else 0, position.limit)
    return _their_totals(prover, position.shed, position.drawn) & winning != 0


@inline
def _is_about(known: Any, pile: int, cards: int, drawn: int) -> bool:
    return bool(known.pile == pile and known.cards == cards and known.drawn == drawn)


@kernel
def _holds(prover: _Prover, position: Position, left: int) -> bool:
    """Whether every reply of the opponent, who is to move, loses within `left` own moves."""
    prover.steps[0] += 1
    if prover.steps[0] > _MOST_STEPS or _they_can_win(prover, position):
        return False
    holds_cards = card_count(position.shed) < prover.hand_size
    replies = card_moves(position, prover.others - position.shed if holds_cards else 0)
    if not replies or not left:
        return not replies

    # Half a byte holds any count, so both players' cards share a number.
    cards, drawn = (
        position.shed << 4 | position.other_shed,
        position.drawn << 8 | position.other_drawn,
    )
    mixed = wrapping_product(wrapping_product(cards, _MIXER) ^ position.pile ^ drawn << 44, _MIXER)
    known = prover.memory[mixed >> 48 & _MEMORY - 1]
    if _is_about(known, position.pile, cards, drawn):
        if 0 < known.won <= left:
            return True
        if left <= known.not_won:
            return False

    won = True
    while replies and won:
        mine = after(position, lowest_bit(replies))
        replies &= replies - 1
        won = _knock_is_sure(prover, mine)
        moves = card_moves(mine, prover.hand - mine.shed)
        while moves and not won:
            won = _holds(prover, after(mine, lowest_bit(moves)), left - 1)
            moves &= moves - 1

    if not _is_about(known, position.pile, cards, drawn):
        known.pile, known.cards, known.drawn = position.pile, cards, drawn
        known.won = known.not_won = 0
    if won:
        known.won = left
    else:
        known.not_won = left
    return won
