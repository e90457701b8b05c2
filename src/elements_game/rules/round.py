"""One deal, played to a knock or a fold."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Literal, Self

from elements_game.rules.cards import STANDARD_DECK, Cards, Deck, sorted_cards, without
from elements_game.rules.errors import ElementsError, IllegalMoveError
from elements_game.rules.frozen import immutable
from elements_game.rules.moves import Move, WrittenMove, written
from elements_game.rules.seat import SEATS, Seat
from elements_game.rules.table import (
    KNOCK_POINTS,
    Outcome,
    Table,
    advance,
    knock_wins,
    legal_moves,
    why_illegal,
)
from elements_game.rules.view import View


@immutable
@dataclass(frozen=True, slots=True)
class Round:
    """Both hands as dealt, by seat, and the table. Make one with `deal` or `from_hands`.

    A hand that was never shown is empty in `dealt`. Its seat may make every move that some hand
    allows, nobody can knock, and `hand`, `total` and `view` raise ElementsError for that seat.
    """

    dealt: tuple[Cards, Cards]
    table: Table

    @classmethod
    def from_hands(
        cls,
        hand_a: Iterable[int] | None,
        hand_b: Iterable[int] | None,
        starter: int = 0,
        *,
        single: bool = False,
        deck: Deck = STANDARD_DECK,
    ) -> Self:
        """A round before its first move. None is a hand that was never shown.

        Raises DealError if the deck cannot deal the hands.
        """
        first, second = (None if hand is None else sorted_cards(hand) for hand in (hand_a, hand_b))
        deck.check(*(hand for hand in (first, second) if hand is not None))
        return cls((first or (), second or ()), Table(deck, Seat(starter), single))

    @classmethod
    def deal(
        cls,
        rng: Random,
        starter: int | None = None,
        *,
        single: bool = False,
        deck: Deck = STANDARD_DECK,
    ) -> Self:
        """Shuffle and deal. Chance picks the starter unless one is given."""
        dealt = deck.deal(rng)
        first = rng.choice(SEATS) if starter is None else Seat(starter)
        return cls(dealt, Table(deck, first, single))

    @property
    def starter(self) -> Seat:
        """The seat that moved first."""
        return self.table.starter

    @property
    def turn(self) -> Seat:
        """The seat to move."""
        return self.table.turn

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves so far."""
        return self.table.moves

    @property
    def pile(self) -> Cards:
        """The pile, bottom first."""
        return self.table.pile

    @property
    def limit(self) -> int:
        """The sum of the pile."""
        return self.table.limit

    @property
    def outcome(self) -> Outcome | None:
        """How the round ended, or None while it is open."""
        return self.table.outcome

    def knows(self, seat: int) -> bool:
        """Whether the seat's hand is known. Only in a typed record can it be unknown."""
        return bool(self.dealt[Seat(seat)])

    def hand(self, seat: int) -> Cards:
        """The cards that the seat still holds, from low to high."""
        return without(self._dealt_to(seat), self.table.shed[seat])

    def total(self, seat: int) -> int:
        """The sum of the seat's hand and drawn cards."""
        return sum(self.hand(seat)) + sum(self.table.drawn[seat])

    def legal_moves(self) -> tuple[Move, ...]:
        """The mover's legal moves in the order of their numbers: none once the round is over."""
        if all(self.dealt):
            return legal_moves(self.table, self.hand(self.turn))
        moves = legal_moves(self.table, self._may_hold(self.turn))
        return tuple(move for move in moves if move is not Move.KNOCK)

    def play(self, move: Move | WrittenMove | str) -> Self:
        """The round after a move. Raises IllegalMoveError, or NotationError for unreadable text."""
        move = written(move).on(self.pile)
        if error := self._why_illegal(move):
            raise error
        showdown = self._showdown() if move is Move.KNOCK else None
        return type(self)(self.dealt, advance(self.table, move, showdown))

    def view(self, seat: int) -> View:
        """All that the seat may know, and nothing else."""
        target = 1 if self.table.single else None
        return View(self.table, Seat(seat), self._dealt_to(seat), target=target)

    def history(self) -> Iterator[tuple[Self, Move]]:
        """Each move so far, with the round as it stood before that move."""
        before = type(self)(self.dealt, Table(self.table.deck, self.starter, self.table.single))
        for move in self.moves:
            yield before, move
            before = before.play(move)

    def _dealt_to(self, seat: int) -> Cards:
        if dealt := self.dealt[Seat(seat)]:
            return dealt
        raise ElementsError("error.hand_unknown", seat=Seat(seat).letter)

    def _may_hold(self, seat: Seat) -> Cards:
        """The seat's hand, or if that is unknown every card that could be in it."""
        table = self.table
        if self.knows(seat):
            return self.hand(seat)
        elsewhere = (self.dealt[seat.other] or table.shed[seat.other]) + table.shed[seat]
        return without(table.deck.cards, elsewhere) if table.hand_size(seat) else ()

    def _why_illegal(self, move: Move) -> IllegalMoveError | None:
        mover = self.turn
        cards = self._may_hold(mover)
        if all(self.dealt) or self.outcome:
            return why_illegal(self.table, cards, move)
        if not self.knows(mover) and cards and move.card and move.card not in cards:
            return IllegalMoveError("error.none_left", card=move.card)
        if move is not Move.KNOCK:
            return why_illegal(self.table, cards, move)
        too_high = why_illegal(self.table, cards, move) if self.knows(mover) else None
        return too_high or IllegalMoveError("error.hidden_showdown")

    def _showdown(self) -> Outcome:
        knocker, opponent = self.turn, self.turn.other
        totals = self.total(Seat.A), self.total(Seat.B)
        wins = knock_wins(totals[knocker], totals[opponent], self.limit)
        reason: Literal["higher", "tie", "over"] = "higher"
        if totals[opponent] > self.limit:
            reason = "over"
        elif totals[opponent] == totals[knocker]:
            reason = "tie"
        hands = self.hand(Seat.A), self.hand(Seat.B)
        winner = knocker if wins else opponent
        return Outcome(winner, KNOCK_POINTS, reason, knocker, hands, totals)
