"""Rounds until someone has reached the target."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Self

from elements_game.rules.cards import STANDARD_DECK, Deck
from elements_game.rules.errors import IllegalMoveError
from elements_game.rules.frozen import immutable
from elements_game.rules.moves import Move, WrittenMove
from elements_game.rules.round import Round
from elements_game.rules.seat import SEATS, Seat
from elements_game.rules.view import DEFAULT_TARGET, View, check_target


@immutable
@dataclass(frozen=True, slots=True)
class Match:
    """A target from 1 to 30 and the rounds so far. Target 1 is the single round.

    A match never deals by itself: while `needs_deal` holds, call `deal` or `deal_hands`.
    """

    target: int = DEFAULT_TARGET
    rounds: tuple[Round, ...] = ()
    resigned: Seat | None = None
    deck: Deck = STANDARD_DECK

    def __post_init__(self) -> None:
        check_target(self.target)
        object.__setattr__(self, "rounds", tuple(self.rounds))
        if self.resigned is not None:
            object.__setattr__(self, "resigned", Seat(self.resigned))

    @property
    def round(self) -> Round:
        """The latest round. Raises IllegalMoveError before the first deal."""
        if not self.rounds:
            raise IllegalMoveError("error.not_dealt")
        return self.rounds[-1]

    @property
    def turn(self) -> Seat:
        """The seat to move in the latest round."""
        return self.round.turn

    @property
    def score(self) -> tuple[int, int]:
        """The points by seat."""
        points = [0, 0]
        for round_ in self.rounds:
            if outcome := round_.outcome:
                points[outcome.winner] += outcome.points
        return points[0], points[1]

    @property
    def winner(self) -> Seat | None:
        """Who has won, or None while the match lasts."""
        if self.resigned is not None:
            return self.resigned.other
        score = self.score
        return next((seat for seat in SEATS if score[seat] >= self.target), None)

    @property
    def is_over(self) -> bool:
        """Whether someone has won."""
        return self.winner is not None

    @property
    def needs_deal(self) -> bool:
        """Whether the match waits for its next round."""
        return not (self.rounds and self.round.outcome is None) and not self.is_over

    def deal(self, rng: Random, starter: int | None = None) -> Self:
        """Shuffle for the next round. Chance picks the first starter unless one is given."""
        if starter is None and not self.rounds:
            starter = rng.choice(SEATS)
        return self.deal_hands(*self.deck.deal(rng), starter)

    def deal_hands(
        self, hand_a: Iterable[int] | None, hand_b: Iterable[int] | None, starter: int | None = None
    ) -> Self:
        """Begin the next round with these hands. By default seat 0 starts, then the scorer.

        None is a hand that was never shown. Raises DealError for impossible hands, and
        IllegalMoveError if no deal is due or if `starter` is not the scorer.
        """
        self._check_open()
        if self.rounds:
            if self.round.outcome is None:
                raise IllegalMoveError("error.round_open")
            scorer = self.round.outcome.winner
            if starter is not None and Seat(starter) != scorer:
                raise IllegalMoveError("error.wrong_starter", seat=scorer.letter)
            starter = scorer
        single = self.target == 1
        round_ = Round.from_hands(hand_a, hand_b, starter or 0, single=single, deck=self.deck)
        return replace(self, rounds=(*self.rounds, round_))

    def legal_moves(self) -> tuple[Move, ...]:
        """The mover's legal moves: none between rounds or after the match."""
        return self.round.legal_moves() if self.rounds and self.resigned is None else ()

    def play(self, move: Move | WrittenMove | str) -> Self:
        """The match after a move. Raises IllegalMoveError, or NotationError for unreadable text."""
        self._check_open()
        return replace(self, rounds=(*self.rounds[:-1], self.round.play(move)))

    def resign(self, seat: int) -> Self:
        """The match after the seat gives it up. Raises IllegalMoveError if it is over."""
        self._check_open()
        return replace(self, resigned=Seat(seat))

    def view(self, seat: int) -> View:
        """The seat's view of the latest round, with the score and the target."""
        view = self.round.view(seat)
        return View(view.table, view.seat, view.dealt, self.score, self.target)

    def history(self) -> Iterator[tuple[Self, Move]]:
        """Each move so far, with the match as it stood before that move."""
        for count, round_ in enumerate(self.rounds):
            for before, move in round_.history():
                yield replace(self, rounds=(*self.rounds[:count], before), resigned=None), move

    def _check_open(self) -> None:
        if self.is_over:
            raise IllegalMoveError("error.match_over")
