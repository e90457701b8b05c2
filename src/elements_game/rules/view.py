"""One seat's knowledge: the only door through which bots and pages see a round."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from elements_game.rules.cards import (
    STANDARD_DECK,
    Cards,
    Deck,
    sorted_cards,
    ways_to_pick,
    without,
)
from elements_game.rules.errors import DealError, ElementsError, IllegalMoveError, excerpt
from elements_game.rules.frozen import immutable
from elements_game.rules.moves import Move, WrittenMove, read_own_round, written
from elements_game.rules.seat import Seat
from elements_game.rules.table import Outcome, Table, advance, legal_moves, why_illegal

DEFAULT_TARGET = 6
HIGHEST_TARGET = 30


def check_target(target: int) -> None:
    """Raise ElementsError unless a match can be played to `target`."""
    if type(target) is not int or not 1 <= target <= HIGHEST_TARGET:
        raise ElementsError("error.target", target=excerpt(repr(target)), most=HIGHEST_TARGET)


@immutable
@dataclass(frozen=True, slots=True)
class View:
    """All that `seat` may know, and nothing else.

    `dealt` is its hand as dealt, and `score` is by seat. `target` is None for a round outside
    a match, which is played for points.
    """

    table: Table
    seat: Seat
    dealt: Cards
    score: tuple[int, int] = (0, 0)
    target: int | None = None

    @classmethod
    def from_moves(
        cls,
        hand: Iterable[int],
        moves: str | Iterable[Move | str] = (),
        *,
        score: tuple[int, int] = (0, 0),
        target: int | None = None,
        starter: int | None = None,
        deck: Deck = STANDARD_DECK,
    ) -> Self:
        """Seat 0's view, from its hand as dealt and the moves of the round so far.

        Without a `starter`, seat 0 is the one to move next. Raises an ElementsError if no deal
        fits, or if a move is illegal or a knock.
        """
        dealt = sorted_cards(hand)
        deck.check(dealt)
        if target is not None:
            check_target(target)
        most = (target or HIGHEST_TARGET) - 1
        if len(score) != 2 or not all(type(n) is int and 0 <= n <= most for n in score):
            raise ElementsError("error.score", most=most)
        items = (
            read_own_round(moves, starter) if isinstance(moves, str) else tuple(map(written, moves))
        )
        table = Table(deck, Seat(len(items) % 2 if starter is None else starter), target == 1)
        view = cls(table, Seat.A, dealt, (score[0], score[1]), target)
        for item in items:
            view = view.after(item)
        return view

    @property
    def turn(self) -> Seat:
        """The seat to move."""
        return self.table.turn

    @property
    def moves(self) -> tuple[Move, ...]:
        """The round's moves so far."""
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

    @property
    def hand(self) -> Cards:
        """The cards still in the own hand, from low to high."""
        return without(self.dealt, self.table.shed[self.seat])

    @property
    def total(self) -> int:
        """The sum of the own hand and drawn cards."""
        return sum(self.hand) + sum(self.table.drawn[self.seat])

    @property
    def unseen(self) -> Cards:
        """The cards that the opponent holds or that were put aside."""
        seen = self.dealt + self.table.shed[self.seat.other] + (self._shown or ())
        return without(self.table.deck.cards, seen)

    @property
    def _shown(self) -> Cards | None:
        outcome = self.outcome
        return outcome.hands[self.seat.other] if outcome and outcome.hands else None

    def legal_moves(self) -> tuple[Move, ...]:
        """This seat's legal moves: none unless it is its turn."""
        return legal_moves(self.table, self.hand) if self.turn == self.seat else ()

    def why_illegal(self, move: Move) -> IllegalMoveError | None:
        """What forbids this seat the move, or None if it is legal."""
        if self.turn != self.seat and not self.outcome:
            return IllegalMoveError("error.not_your_turn")
        return why_illegal(self.table, self.hand, move)

    def opponent_hands(self) -> dict[Cards, Fraction]:
        """The chance of each hand that the opponent can hold, if all unseen cards are alike.

        This is card counting alone: it reads nothing into the opponent's choice of moves.
        """
        if self._shown is not None:
            return {self._shown: Fraction(1)}
        ways = ways_to_pick(self.unseen, self.table.hand_size(self.seat.other))
        all_ways = sum(ways.values())
        return {hand: Fraction(count, all_ways) for hand, count in ways.items()}

    def opponent_totals(self) -> dict[int, Fraction]:
        """The chance of each total that the opponent can have, by card counting, lowest first."""
        drawn = sum(self.table.drawn[self.seat.other])
        totals: defaultdict[int, Fraction] = defaultdict(Fraction)
        for hand, chance in self.opponent_hands().items():
            totals[sum(hand) + drawn] += chance
        return dict(sorted(totals.items()))

    def after(self, move: Move | WrittenMove | str) -> Self:
        """The view after the mover, whichever seat that is, makes a move other than a knock.

        Raises IllegalMoveError, or DealError if the opponent cannot hold the card.
        """
        move = written(move).on(self.pile)
        error = self.why_illegal(move) if self.turn == self.seat else self._why_impossible(move)
        if error:
            raise error
        if move is Move.KNOCK:
            raise IllegalMoveError("error.hidden_showdown")
        return type(self)(advance(self.table, move), self.seat, self.dealt, self.score, self.target)

    def _why_impossible(self, move: Move) -> ElementsError | None:
        holds_cards = self.table.hand_size(self.turn) > 0
        if self.outcome or move is Move.DRAW:
            return why_illegal(self.table, (), move)
        if move is Move.FOLD and self.table.single:
            return why_illegal(self.table, self.unseen if holds_cards else (), move)
        if move.card and not holds_cards:
            return DealError("error.opponent_hand_empty")
        if move.card and move.card not in self.unseen:
            return DealError("error.opponent_lacks_card", card=move.card)
        return None
