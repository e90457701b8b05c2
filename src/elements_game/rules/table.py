"""What lies face up in a round, and which moves it allows a given hand."""

from dataclasses import dataclass
from typing import Literal

from elements_game.rules.cards import STANDARD_DECK, YIN_YANG, Cards, Deck
from elements_game.rules.errors import IllegalMoveError
from elements_game.rules.frozen import immutable
from elements_game.rules.moves import PLAYS, Move
from elements_game.rules.seat import SEATS, Seat

KNOCK_POINTS = 2
FOLD_POINTS = 1


@immutable
@dataclass(frozen=True, slots=True)
class Outcome:
    """How a round ended.

    `reason` is `fold`, or after a knock `higher`, `tie` or `over` (the opponent was over the
    limit). `hands` and `totals` are by seat, and None after a fold, which shows nothing.
    """

    winner: Seat
    points: int
    reason: Literal["fold", "higher", "tie", "over"]
    ended_by: Seat
    hands: tuple[Cards, Cards] | None = None
    totals: tuple[int, int] | None = None


@immutable
@dataclass(frozen=True, slots=True)
class Table:
    """All that a watcher may know of a round. Pairs are by seat.

    `pile` is bottom first. `shed` holds the cards that left each hand, played or discarded.
    `single` marks the single round, in which folding is left out.
    """

    deck: Deck = STANDARD_DECK
    starter: Seat = Seat.A
    single: bool = False
    moves: tuple[Move, ...] = ()
    pile: Cards = ()
    drawn: tuple[Cards, Cards] = ((), ())
    shed: tuple[Cards, Cards] = ((), ())
    outcome: Outcome | None = None

    @property
    def turn(self) -> Seat:
        """The seat to move."""
        return self.mover(len(self.moves))

    @property
    def limit(self) -> int:
        """The sum of the pile."""
        return sum(self.pile)

    def mover(self, index: int) -> Seat:
        """The seat that makes move number `index`, counted from 0."""
        return SEATS[(self.starter + index) % 2]

    def hand_size(self, seat: int) -> int:
        """How many cards the seat still holds."""
        return self.deck.hand_size - len(self.shed[seat])

    def discards(self, seat: int) -> int:
        """How many sixes the seat has discarded."""
        return self.moves[(seat - self.starter) % 2 :: 2].count(Move.DISCARD)


def knock_wins(total: int, other_total: int, limit: int) -> bool:
    """Whether a player with `total` may knock, and wins by it.

    The knocker wins unless the opponent matches or beats them within the limit.
    """
    return total <= limit and not total <= other_total <= limit


def legal_moves(table: Table, hand: Cards) -> tuple[Move, ...]:
    """The moves open to the mover with this hand, in the order of their numbers."""
    if table.outcome:
        return ()
    moves = [PLAYS[card - 1] for card in dict.fromkeys(hand)]
    if table.pile:
        moves.append(Move.DRAW)
    if YIN_YANG in hand:
        moves.append(Move.DISCARD)
    if sum(hand) + sum(table.drawn[table.turn]) <= table.limit:
        moves.append(Move.KNOCK)
    if not (table.single and moves):
        moves.append(Move.FOLD)
    return tuple(moves)


def why_illegal(table: Table, hand: Cards, move: Move) -> IllegalMoveError | None:
    """What forbids the move to the mover with this hand, or None if it is legal."""
    if move in legal_moves(table, hand):
        return None
    if table.outcome:
        return IllegalMoveError("error.round_over")
    drawn = table.drawn[table.turn]
    match move:
        case Move.DRAW:
            return IllegalMoveError("error.pile_empty")
        case Move.KNOCK:
            total = sum(hand) + sum(drawn)
            return IllegalMoveError("error.over_limit", total=total, limit=table.limit)
        case Move.FOLD:
            return IllegalMoveError("error.no_fold")
    key = "error.card_was_drawn" if move.card in drawn else "error.card_not_held"
    return IllegalMoveError(key, card=move.card)


def advance(table: Table, move: Move, showdown: Outcome | None = None) -> Table:
    """The table after a move that is known to be legal. A knock brings its `showdown`."""
    mover, pile, drawn, shed, outcome = table.turn, table.pile, table.drawn, table.shed, showdown
    if move is Move.FOLD:
        outcome = Outcome(mover.other, FOLD_POINTS, "fold", mover)
    elif move is Move.DRAW:
        pile, drawn = pile[:-1], _add(drawn, mover, pile[-1])
    elif card := move.card:
        shed = _add(shed, mover, card)
        if move is not Move.DISCARD:
            pile += (card,)
    moves = (*table.moves, move)
    return Table(table.deck, table.starter, table.single, moves, pile, drawn, shed, outcome)


def _add(rows: tuple[Cards, Cards], seat: Seat, card: int) -> tuple[Cards, Cards]:
    first, second = rows
    return ((*first, card), second) if seat is Seat.A else (first, (*second, card))
