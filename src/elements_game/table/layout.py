"""Lay the latest round out: what lies face up, and from a view what only its seat sees."""

import collections
from functools import cache, lru_cache
from itertools import combinations

from elements_game.rules.cards import Deck
from elements_game.rules.errors import ElementsError
from elements_game.rules.moves import Move
from elements_game.rules.seat import Seat
from elements_game.rules.table import Table, advance, why_illegal
from elements_game.rules.view import View
from elements_game.table.refusals import why
from elements_game.table.schemas import (
    Cards,
    Counter,
    FaceUp,
    Option,
    OwnSide,
    Step,
    TotalChance,
)

WATCHING: OwnSide = {
    "dealt": None,
    "hand": None,
    "total": None,
    "legal": (),
    "options": (),
    "counter": None,
}


def face_up(table: Table) -> FaceUp:
    """What everyone sees."""
    return {
        "starter": int(table.starter),
        "moves": _replay(table.deck, table.starter, table.moves)[1],
        "pile": table.pile,
        "limit": table.limit,
        "drawn": table.drawn,
        "discards": (table.discards(Seat.A), table.discards(Seat.B)),
        "hand_sizes": (table.hand_size(Seat.A), table.hand_size(Seat.B)),
    }


def own_side(view: View, over: bool) -> OwnSide:
    """What the view's seat sees besides, in a match that goes on or is `over`."""
    if over or view.turn is not view.seat:
        options = no_options("error.match_over" if over else "error.not_your_turn")
    else:
        options = _options(view)
    return {
        "dealt": view.dealt,
        "hand": view.hand,
        "total": view.total,
        "legal": tuple(option["move"] for option in options if option["legal"]),
        "options": options,
        "counter": _counter(view),
    }


def empty_handed(key: str) -> OwnSide:
    """The side of a seat that may not see its cards yet, for the reason that `key` names."""
    return {**WATCHING, "dealt": (), "hand": (), "total": 0, "options": no_options(key)}


@cache
def no_options(key: str) -> tuple[Option, ...]:
    """All ten moves, each forbidden for the same reason."""
    return tuple(_forbidden(move, key) for move in Move)


@lru_cache(maxsize=16_384)
def _replay(deck: Deck, starter: Seat, moves: tuple[Move, ...]) -> tuple[Table, tuple[Step, ...]]:
    if not moves:
        return Table(deck, starter), ()
    (before, steps), move = _replay(deck, starter, moves[:-1]), moves[-1]
    after = advance(before, move)
    card = before.pile[-1] if move is Move.DRAW else move.card
    return after, (*steps, _step(move, before.turn, card, after.limit))


@cache
def _step(move: Move, seat: Seat, card: int | None, limit: int) -> Step:
    return {"move": str(move), "seat": int(seat), "card": card, "limit": limit}


def _options(view: View) -> tuple[Option, ...]:
    options, legal, table, hand = [], view.legal_moves(), view.table, view.hand
    total, limit = view.total, view.limit
    for move in Move:
        if move in legal:
            # Quicker than making each move. A test holds the two equal.
            gained = table.pile[-1] if move is Move.DRAW else -(move.card or 0)
            raised = 0 if move is Move.DISCARD else -gained
            options.append(_allowed(move, total + gained, limit + raised))
        elif error := why_illegal(table, hand, move):
            options.append(_forbidden(move, error.key, *error.params.items()))
    return tuple(options)


@lru_cache(maxsize=16_384)
def _allowed(move: Move, total: int, limit: int) -> Option:
    return {"move": str(move), "legal": True, "why": None, "total": total, "limit": limit}


@lru_cache(maxsize=4096)
def _forbidden(move: Move, key: str, *params: tuple[str, object]) -> Option:
    reason = why(ElementsError(key, **dict(params)))
    return {"move": str(move), "legal": False, "why": reason, "total": None, "limit": None}


def _counter(view: View) -> Counter:
    table, other, unseen = view.table, view.seat.other, view.unseen
    if view.outcome and view.outcome.totals:
        return {"unseen": unseen, "totals": (_chance(view.outcome.totals[other], 1.0),)}
    return _counted(unseen, table.hand_size(other), sum(table.drawn[other]))


@lru_cache(maxsize=16_384)
def _counted(unseen: Cards, held: int, drawn: int) -> Counter:
    totals = (_chance(hand + drawn, chance) for hand, chance in _hand_sums(unseen, held))
    return {"unseen": unseen, "totals": tuple(totals)}


@lru_cache(maxsize=2048)  # There are under 1,701 sets of unseen cards.
def _hand_sums(unseen: Cards, size: int) -> tuple[tuple[int, float], ...]:
    ways = collections.Counter(map(sum, combinations(unseen, size)))
    return tuple((held, round(ways[held] / ways.total(), 5)) for held in sorted(ways))


@lru_cache(maxsize=8192)
def _chance(total: int, chance: float) -> TotalChance:
    return {"total": total, "chance": chance}
