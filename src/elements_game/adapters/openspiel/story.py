"""All that has happened in an OpenSpiel game, where each hand is dealt by a move of chance."""

from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Self

from elements_game.rules.cards import Cards, Deck, ways_to_pick, without
from elements_game.rules.errors import IllegalMoveError
from elements_game.rules.match import Match
from elements_game.rules.moves import Move
from elements_game.rules.round import Round
from elements_game.rules.seat import Seat
from elements_game.rules.table import Table
from elements_game.rules.view import View


@dataclass(frozen=True, slots=True)
class Story:
    """The rounds so far, and seat 0's hand while seat 1 still waits for its own."""

    deck: Deck
    target: int | None
    rounds: tuple[Round, ...] = ()
    first_hand: Cards = ()
    is_dealing: bool = True
    is_over: bool = False
    opening_fold: bool = True

    def __setstate__(self, state: list[object]) -> None:
        # A state that release 0.1.0 pickled ends before `opening_fold`.
        for field, value in zip(fields(self), [*state, True], strict=False):
            object.__setattr__(self, field.name, value)

    def __deepcopy__(self, memo: object) -> Self:
        # OpenSpiel clones a state by deep copies, which an immutable value can skip.
        return self

    def dealt(self, hand: Cards) -> "Story":
        """The story after the next hand is dealt. Raises DealError."""
        if not self.first_hand:
            return self._with(self.rounds, hand)
        if self.target is None:
            round_ = Round.from_hands(self.first_hand, hand, deck=self.deck)
        else:
            round_ = self._match(self.rounds).deal_hands(self.first_hand, hand).round
        return self._with((*self.rounds, round_), is_dealing=False)

    def legal_moves(self) -> tuple[Move, ...]:
        """The mover's legal moves in this game."""
        moves = self.rounds[-1].legal_moves()
        return tuple(move for move in moves if move is not Move.FOLD) if self._bars_fold else moves

    def played(self, move: Move) -> "Story":
        """The story after a move. Raises IllegalMoveError."""
        if move is Move.FOLD and self._bars_fold:
            raise IllegalMoveError("adapters.opening_fold")
        rounds = (*self.rounds[:-1], self.rounds[-1].play(move))
        ended = rounds[-1].outcome is not None
        over = ended and (self.target is None or self._match(rounds).is_over)
        return self._with(rounds, (), ended and not over, over)

    def returns(self) -> list[float]:
        """A round's points, or 1 for a match won, by seat."""
        if not (self.is_over and (outcome := self.rounds[-1].outcome)):
            return [0.0, 0.0]
        prize = float(outcome.points if self.target is None else 1)
        return [prize, -prize] if outcome.winner is Seat.A else [-prize, prize]

    def view(self, seat: int, index: int = -1) -> View:
        """The seat's view of a round, by default of the one that is being dealt or played."""
        if index == -1 and self.is_dealing:
            scored = self.rounds[-1].outcome if self.rounds else None
            table = Table(self.deck, scored.winner if scored else Seat.A, self.target == 1)
            hand = self.first_hand if seat == Seat.A else ()
            return View(table, Seat(seat), hand, self._match(self.rounds).score, self.target)
        if self.target is None:
            return self.rounds[index].view(seat)
        return self._match(self.rounds[: index + 1 or None]).view(seat)

    def views(self, seat: int) -> list[View]:
        """The seat's view of each round, the earliest first."""
        earlier = len(self.rounds) - (not self.is_dealing)
        return [self.view(seat, index) for index in (*range(earlier), -1)]

    @property
    def _bars_fold(self) -> bool:
        return not (self.opening_fold or self.rounds[-1].moves)

    def _with(
        self,
        rounds: tuple[Round, ...],
        first_hand: Cards = (),
        is_dealing: bool = True,
        is_over: bool = False,
    ) -> "Story":
        # Several times as fast as `dataclasses.replace`.
        return Story(
            self.deck, self.target, rounds, first_hand, is_dealing, is_over, self.opening_fold
        )

    def _match(self, rounds: tuple[Round, ...]) -> Match:
        return Match(self.target or 1, rounds, deck=self.deck)


@lru_cache(maxsize=4096)
def hand_chances(deck: Deck, other_hand: Cards = (), holding: Cards = ()) -> dict[Cards, float]:
    """The chance of each hand beside `other_hand`, given that it has the cards `holding`."""
    if holding:
        ways = {
            hand: chance
            for hand, chance in hand_chances(deck, other_hand).items()
            if all(hand.count(card) >= holding.count(card) for card in holding)
        }
    else:
        ways = dict(ways_to_pick(without(deck.cards, other_hand), deck.hand_size))
    total = sum(ways.values())
    return {hand: count / total for hand, count in ways.items()}


def opponent_chances(view: View) -> dict[Cards, float]:
    """The chance of each hand that the opponent can have been dealt."""
    other, outcome = view.seat.other, view.outcome
    shown = outcome.hands[other] if outcome and outcome.hands else ()
    return hand_chances(view.table.deck, view.dealt, tuple(sorted(view.table.shed[other] + shown)))


def digits(cards: Cards) -> str:
    """Cards as `123666`, or a dash for none."""
    return "".join(map(str, cards)) or "-"
