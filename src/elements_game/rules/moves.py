"""The ten moves and their notation."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from elements_game.rules.cards import VALUES, YIN_YANG
from elements_game.rules.errors import IllegalMoveError, NotationError, excerpt


class Move(IntEnum):
    """One action. The value is its number in masks and adapters, and `str` gives its notation."""

    P1 = 0
    P2 = 1
    P3 = 2
    P4 = 3
    P5 = 4
    P6 = 5
    DRAW = 6
    DISCARD = 7
    KNOCK = 8
    FOLD = 9

    @classmethod
    def parse(cls, text: str) -> "Move":
        """Read one move, such as `P6`, `6`, `play 6` or `klopfen`. Raises NotationError."""
        return read_move(text).move

    @property
    def card(self) -> int | None:
        """The card that leaves the hand, if one does."""
        if self <= Move.P6:
            return self + 1
        return YIN_YANG if self is Move.DISCARD else None

    def __str__(self) -> str:
        return _NOTATION[self]

    def __repr__(self) -> str:
        return f"Move.{self.name}"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __bool__(self) -> bool:
        # Without this, P1 would be the one false move.
        return True


PLAYS = (Move.P1, Move.P2, Move.P3, Move.P4, Move.P5, Move.P6)

_NOTATION = ("P1", "P2", "P3", "P4", "P5", "P6", "D", "X", "K", "F")
_LETTERS = {"d": Move.DRAW, "x": Move.DISCARD, "k": Move.KNOCK, "f": Move.FOLD}
_PLAY_WORDS = {"p", "play", "spielen", "spiele"}
_CARD_WORDS = {
    **dict.fromkeys(("draw", "ziehen", "ziehe"), Move.DRAW),
    **dict.fromkeys(("discard", "ablegen"), Move.DISCARD),
}
_END_WORDS = {
    **dict.fromkeys(("knock", "klopfen", "klopfe"), Move.KNOCK),
    **dict.fromkeys(("fold", "folden", "folde"), Move.FOLD),
}
# A number belongs to a word that takes one, or to a letter that it touches: `D 4` is two moves.
_ITEM = re.compile(
    rf"(?P<word>(?:{'|'.join(sorted(_PLAY_WORDS | set(_CARD_WORDS)))})\s*|[dx])"
    r"(?P<number>[0-9]+)(?![^\s,;])|[^\s,;]+",
    re.IGNORECASE | re.ASCII,
)


class WrittenMove(NamedTuple):
    """A move as written: `draw 4` also claims which card is on top."""

    move: Move
    drawn: int | None = None

    def on(self, pile: tuple[int, ...]) -> Move:
        """The move. Raises IllegalMoveError if it names another card than the pile's top."""
        if pile and self.drawn not in (None, pile[-1]):
            raise IllegalMoveError("error.not_top_card", top=pile[-1], card=self.drawn)
        return self.move


def read_moves(text: str) -> tuple[WrittenMove, ...]:
    """Read moves that stand between spaces, commas or semicolons. Raises NotationError."""
    return tuple(iter_moves(text))


def iter_moves(text: str) -> Iterator[WrittenMove]:
    """As `read_moves`, but each move is read only when it is asked for."""
    return map(_read_item, _ITEM.finditer(" ".join(text.split())))


def read_move(text: str) -> WrittenMove:
    """Read exactly one move. Raises NotationError."""
    moves = read_moves(text)
    if len(moves) > 1:
        raise NotationError("error.one_move", text=excerpt(text.strip()), count=len(moves))
    if not moves:
        raise NotationError("error.unknown_move", text=excerpt(text.strip()))
    return moves[0]


def written(move: Move | WrittenMove | str) -> WrittenMove:
    """A move in any form that `play` takes. Raises NotationError."""
    if isinstance(move, Move):
        return WrittenMove(move)
    if isinstance(move, WrittenMove):
        return move
    if isinstance(move, str):
        return read_move(move)
    # A bare number could mean a card or an action, so neither is guessed.
    raise TypeError(f"expected a Move or its notation, not {type(move).__name__}")


def parse_moves(text: str) -> tuple[Move, ...]:
    """Read several moves, such as `P6 X play 5, knock`. Raises NotationError.

    Only a round knows its top card, so give it the text to have the 4 in `draw 4` checked.
    """
    return tuple(item.move for item in read_moves(text))


def _read_item(item: re.Match[str]) -> WrittenMove:
    word, number = (item["word"] or item[0]).strip().lower(), item["number"]
    if number is None and word.isdigit():
        word, number = "p", word
    if number is None and word in _PLAY_WORDS:
        raise NotationError("error.card_missing")
    move = (_LETTERS | _CARD_WORDS | _END_WORDS).get(word)
    if number is None and move is not None:
        return WrittenMove(move)
    if number not in map(str, VALUES):
        raise NotationError("error.unknown_move", text=excerpt(item[0]))
    card = int(number)
    if move is None:
        return WrittenMove(PLAYS[card - 1])
    if move is Move.DRAW:
        return WrittenMove(move, drawn=card)
    if card != YIN_YANG:
        raise NotationError("error.discard_only_six", card=card)
    return WrittenMove(move)
