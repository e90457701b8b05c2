"""A view as named slices of one flat vector of zeros and ones."""

from collections.abc import Sequence
from functools import cache, lru_cache, partial
from math import prod

import numpy as np
from numpy.typing import NDArray

from elements_game.rules.cards import VALUES, Cards, Deck, without
from elements_game.rules.moves import Move
from elements_game.rules.table import KNOCK_POINTS, Table
from elements_game.rules.view import View

_MOVES, _VALUES = len(Move), len(VALUES)
_REMEMBERED = 4096


def longest_round(deck: Deck) -> int:
    """Each card is played and then drawn, and one more move ends the round."""
    return 4 * deck.hand_size + 1


class Layout:
    """Where each fact of a view stands. Rows of two are for the viewer, then the opponent.

    A set of cards has a place for each card of the deck, and copies fill from the left.
    Numbers are one-hot. The hand as dealt and the moves give perfect recall of the round.
    """

    def __init__(self, deck: Deck, target: int | None) -> None:
        self._made_from = deck, target
        cards, sums = len(deck.cards), sum(deck.cards) + 1
        self.shapes: dict[str, tuple[int, ...]] = {
            "seat": (2,),
            "dealt": (cards,),
            "hand": (cards,),
            "total": (sums,),
            "starter": (2,),
            "moves": (longest_round(deck), _MOVES),
            "pile": (2 * deck.hand_size, _VALUES),
            "limit": (sums,),
            "drawn": (2, cards),
            "shed": (2, cards),
            "shown": (2, cards),
        }
        if target is not None:
            self.shapes["score"] = (2, target + KNOCK_POINTS)
        self.starts: dict[str, int] = {}
        self.size = 0
        for name, shape in self.shapes.items():
            self.starts[name] = self.size
            self.size += prod(shape)
        # Few of these pieces exist, so a vector is joined from remembered ones.
        remember = lru_cache(maxsize=_REMEMBERED)
        self._cards = remember(partial(_card_bits, deck.cards))
        self._own = remember(self._own_bits)
        self._pile = remember(self._pile_bits)
        self._no_moves = bytes(prod(self.shapes["moves"]))

    def encode(self, view: View) -> NDArray[np.int8]:
        """A new vector for the view."""
        return self.encode_parts(view.table, view.seat, view.dealt, view.score)

    def encode_parts(
        self, table: Table, seat: int, dealt: Cards, score: tuple[int, int]
    ) -> NDArray[np.int8]:
        """The same from a view's fields, which saves making one."""
        cards, other, drawn, shed = self._cards, 1 - seat, table.drawn, table.shed
        shown = (table.outcome and table.outcome.hands) or ((), ())
        pieces = [
            self._own(seat, dealt, shed[seat], sum(drawn[seat])),
            _ONE_OF_TWO[table.starter != seat],
            *[_MOVE_BITS[move] for move in table.moves],
            self._no_moves[len(table.moves) * _MOVES :],
            self._pile(table.pile),
            cards(drawn[seat]),
            cards(drawn[other]),
            cards(shed[seat]),
            cards(shed[other]),
            cards(shown[seat]),
            cards(shown[other]),
        ]
        if shape := self.shapes.get("score"):
            pieces += _one_hot(score[seat], shape[1]), _one_hot(score[other], shape[1])
        return np.frombuffer(bytearray().join(pieces), np.int8)

    def places(self, names: Sequence[str]) -> list[int]:
        """The indices of these slices, one after the other."""
        return [self.starts[name] + n for name in names for n in range(prod(self.shapes[name]))]

    def __reduce__(self) -> tuple[object, ...]:
        return Layout, self._made_from

    def _own_bits(self, seat: int, dealt: Cards, shed: Cards, drawn: int) -> bytes:
        hand = without(dealt, shed)
        total = _one_hot(sum(hand) + drawn, self.shapes["total"][0])
        return _ONE_OF_TWO[seat] + self._cards(dealt) + self._cards(hand) + total

    def _pile_bits(self, pile: Cards) -> bytes:
        rows = b"".join([_VALUE_BITS[card] for card in pile])
        limit = _one_hot(sum(pile), self.shapes["limit"][0])
        return rows.ljust(prod(self.shapes["pile"]), b"\0") + limit


def observe(view: View, *, score: bool = True) -> NDArray[np.int8]:
    """The vector that both adapters give for a view, as an agent needs it to take a seat.

    In a match it ends with the score. `score=False` leaves that out, so that an agent that was
    trained on rounds can play matches.
    """
    return _layout(view.table.deck, view.target if score else None).encode(view)


_layout = lru_cache(maxsize=64)(Layout)


def _card_bits(deck: Cards, chosen: Cards) -> bytes:
    return bytes(place - deck.index(card) < chosen.count(card) for place, card in enumerate(deck))


@cache
def _one_hot(index: int, size: int) -> bytes:
    return bytes(place == index for place in range(size))


_ONE_OF_TWO = _one_hot(0, 2), _one_hot(1, 2)
_MOVE_BITS = [_one_hot(move, _MOVES) for move in Move]
_VALUE_BITS = {card: _one_hot(place, _VALUES) for place, card in enumerate(VALUES)}
