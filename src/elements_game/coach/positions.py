"""Positions as people type them, and stand-ins for the hand that they cannot see."""

import re
from dataclasses import replace

from elements_game.rules.cards import Cards, parse_cards, sorted_cards
from elements_game.rules.errors import ElementsError, excerpt
from elements_game.rules.moves import PLAYS, Move, read_own_round
from elements_game.rules.round import Round
from elements_game.rules.seat import Seat
from elements_game.rules.view import DEFAULT_TARGET, View

CARD_MOVES: tuple[Move, ...] = (*PLAYS, Move.DRAW, Move.DISCARD)


def read_score(text: str) -> tuple[int, int]:
    """A score such as `3:2`. Raises ElementsError."""
    found = re.fullmatch(r"\s*([0-9]{1,3})\s*[-:,/ ]\s*([0-9]{1,3})\s*", text)
    if not found:
        raise ElementsError("coach.bad_score", text=excerpt(text))
    return int(found[1]), int(found[2])


def read_position(
    hand: str,
    moves: str = "",
    score: tuple[int, int] = (0, 0),
    target: int = DEFAULT_TARGET,
    starter: int | None = None,
) -> View:
    """Seat 0's view of an open round. Without a `starter`, seat 0 is to move.

    With one, a knock or fold at the end is left out, so that a whole round can be given.
    Raises an ElementsError that says which move is impossible, and whose it is.
    """
    items = read_own_round(moves, starter)
    if starter is None:
        starter = len(items) % 2
    elif items and items[-1].move not in CARD_MOVES:
        items = items[:-1]
    view = View.from_moves(parse_cards(hand), score=score, target=target, starter=starter)
    for number, item in enumerate(items, 1):
        try:
            if item.move not in CARD_MOVES:
                raise ElementsError("coach.ends_round")
            view = view.after(item)
        except ElementsError as error:
            blame = {"number": number, "move": str(item.move), "reason": error}
            if view.turn == view.seat:
                raise ElementsError("coach.own_move", **blame) from None
            raise ElementsError("coach.their_move", **blame) from None
    return view


def replies(view: View) -> dict[Move, View]:
    """The card moves that the opponent, who is to move, can make with some hand."""
    held = set(view.unseen) if view.table.hand_size(view.turn) else set()
    possible = (move for move in CARD_MOVES if (move.card in held if move.card else view.pile))
    return {move: view.after(move) for move in possible}


def with_hand(view: View, held: Cards | None = None) -> Round:
    """The round behind a view, supposing that the opponent holds these cards, or else any."""
    other = view.seat.other
    held = view.unseen[: view.table.hand_size(other)] if held is None else held
    dealt = sorted_cards(held + view.table.shed[other])
    return Round((view.dealt, dealt) if view.seat is Seat.A else (dealt, view.dealt), view.table)


def opening(view: View) -> View:
    """The same seat's view before the round's first move."""
    table = view.table
    return replace(view, table=type(table)(table.deck, table.starter, table.single))
