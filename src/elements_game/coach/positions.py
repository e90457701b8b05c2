"""Positions as people type them, and stand-ins for the hand that they cannot see."""

import re
from dataclasses import replace

from elements_game.rules.cards import STANDARD_DECK, Cards, parse_cards, sorted_cards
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

    With one, a possible knock or fold at the end is left out, so that a whole round can be given.
    Raises an ElementsError that says which move is impossible, and whose it is.
    """
    return read_line(hand, moves, score, target, starter)[0][-1]


def public_position(
    moves: str = "", score: tuple[int, int] = (0, 0), target: int = DEFAULT_TARGET
) -> View:
    """The mover's view, with some hand that fits the moves. Raises as `read_position` does."""
    items, rest, hand = read_own_round(moves, None), list(STANDARD_DECK.cards), []
    for index, item in enumerate(items):
        if (card := item.move.card) and card in rest:
            rest.remove(card)
            hand += [card] * ((len(items) - index) % 2 == 0)
    dealt = (hand + rest)[: STANDARD_DECK.hand_size]
    return read_position("".join(map(str, dealt)), moves, score, target)


def read_line(
    hand: str, moves: str, score: tuple[int, int], target: int, starter: int | None
) -> tuple[list[View], Move | None]:
    """The views after the deal and after each card move, and the knock or fold that follows."""
    items = read_own_round(moves, starter)
    first = len(items) % 2 if starter is None else starter
    views = [View.from_moves(parse_cards(hand), score=score, target=target, starter=first)]
    for number, item in enumerate(items, 1):
        view = views[-1]
        try:
            if item.move in CARD_MOVES:
                views.append(view.after(item))
            elif error := _why_not_end(view, item.move):
                raise error
            elif starter is None or number < len(items):
                raise ElementsError("coach.ends_round")
            else:
                return views, item.move
        except ElementsError as error:
            blame = {"number": number, "move": str(item.move), "reason": error}
            if view.turn == view.seat:
                raise ElementsError("coach.own_move", **blame) from None
            raise ElementsError("coach.their_move", **blame) from None
    return views, None


def endings(view: View) -> list[Move]:
    """Whether the mover, with some hand that fits the view, can knock and can fold."""
    return [move for move in (Move.KNOCK, Move.FOLD) if not _why_not_end(view, move)]


def _why_not_end(view: View, move: Move) -> ElementsError | None:
    if view.turn == view.seat:
        return view.why_illegal(move)
    lowest = with_hand(view)
    if move in lowest.legal_moves():
        return None
    if move is Move.FOLD:
        return ElementsError("error.no_fold")
    return ElementsError("coach.cannot_knock", least=lowest.total(view.turn), limit=view.limit)


def showdown(view: View, shown: Cards) -> Round:
    """The round after a knock at which the opponent shows these cards. Raises ElementsError."""
    other = view.seat.other
    if len(shown) != (held := view.table.hand_size(other)):
        raise ElementsError("coach.shown_count", count=held)
    for card in shown:
        if shown.count(card) > view.unseen.count(card):
            raise ElementsError("error.opponent_lacks_card", card=card)
    round_ = with_hand(view, shown)
    if view.turn == other and Move.KNOCK not in round_.legal_moves():
        raise ElementsError("coach.shown_over", total=round_.total(other), limit=view.limit)
    return round_.play(Move.KNOCK)


def replies(view: View) -> dict[Move, View]:
    """The card moves that the opponent, who is to move, can make with some hand."""
    held = set(view.unseen) if view.table.hand_size(view.turn) else set()
    possible = (move for move in CARD_MOVES if (move.card in held if move.card else view.pile))
    return {move: view.after(move) for move in possible}


def with_hand(view: View, held: Cards | None = None) -> Round:
    """The round behind a view, supposing that the opponent holds these cards, or the lowest."""
    other = view.seat.other
    held = view.unseen[: view.table.hand_size(other)] if held is None else held
    dealt = sorted_cards(held + view.table.shed[other])
    return Round((view.dealt, dealt) if view.seat is Seat.A else (dealt, view.dealt), view.table)


def without_hand(view: View) -> Round:
    """The round behind a view, in which the opponent's hand is unknown."""
    return Round((view.dealt, ()) if view.seat is Seat.A else ((), view.dealt), view.table)


def opening(view: View) -> View:
    """The same seat's view before the round's first move."""
    table = view.table
    return replace(view, table=type(table)(table.deck, table.starter, table.single))
