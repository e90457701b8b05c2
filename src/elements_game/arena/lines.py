"""Public lines of play, with a figure for every hand at once. Payoffs count a showdown as 1."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from elements_game.engine.game.position import CARD_MOVES, MOVES, contain, pack, unpack
from elements_game.engine.game.tree import Deals, all_deals
from elements_game.engine.jit.compiled import Array
from elements_game.rules.cards import Deck
from elements_game.rules.moves import Move
from elements_game.rules.seat import Seat
from elements_game.rules.table import Table, advance, knock_wins
from elements_game.rules.view import View

Policy = Callable[[View], Mapping[Move, float]]


class Line(NamedTuple):
    """The moves of an open round so far. Arrays follow the order of `deals.hands`."""

    deals: Deals
    table: Table

    @classmethod
    def start(cls, deck: Deck, single: bool = False) -> "Line":
        return cls(all_deals(deck), Table(deck, single=single))

    def after(self, move: int) -> "Line":
        return self._replace(table=advance(self.table, Move(move)))

    def fitting(self, seat: Seat) -> Array:
        """Which hands the seat can have been dealt."""
        other = contain(self.deals.hands, pack(self.table.shed[seat.other]))
        own = contain(self.deals.hands, pack(self.table.shed[seat]))
        fitting: Array = own & (self.deals.chances @ other > 0)
        return fitting

    def card_moves(self) -> Array:
        """For each hand of the mover, which card moves it allows."""
        held = self._counts() - np.bincount(self.table.shed[self.table.turn], minlength=7)[1:]
        draws = np.full(len(held), bool(self.table.pile))
        allowed = np.column_stack([held > 0, draws, held[:, -1] > 0])
        moves: Array = allowed[:, :CARD_MOVES] & self.fitting(self.table.turn)[:, None]
        return moves

    def totals(self, seat: Seat) -> Array:
        """The seat's total with each hand."""
        change = sum(self.table.drawn[seat]) - sum(self.table.shed[seat])
        totals: Array = self._counts() @ np.arange(1, 7) + change
        return totals

    def knocks(self) -> Array:
        """What a knock pays the mover in each deal, times the deal's chance."""
        mine, theirs = self.totals(self.table.turn), self.totals(self.table.turn.other)
        payoffs: Array = self.deals.chances * _showdowns(self.table.limit)[np.ix_(mine, theirs)]
        return payoffs

    def policies(self, policy: Policy, reach: Array) -> Array:
        """The chance of each move with each hand of the mover that can get here."""
        rows, table = np.zeros((len(reach), MOVES)), self.table
        for hand in np.flatnonzero((reach > 0) & self.fitting(table.turn)):
            dealt = unpack(int(self.deals.hands[hand]))
            view = View(table, table.turn, dealt, target=1 if table.single else None)
            for move, chance in policy(view).items():
                rows[hand, move] = chance
        return rows

    def _counts(self) -> Array:
        counts: Array = self.deals.hands[:, None] >> 8 * np.arange(6) & 0xFF
        return counts


@cache
def _showdowns(limit: int) -> Array:
    """What a knock pays, by the two totals. Those of hands that do not fit may be negative."""
    totals = range(128)
    return np.array(
        [[2 * knock_wins(mine, theirs, limit) - 1 for theirs in totals] for mine in totals]
    )
