"""The ten moves and their notation."""

import re
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from elements_game.rules.cards import YIN_YANG
from elements_game.rules.errors import IllegalMoveError, NotationError, excerpt
from elements_game.rules.notation.readings import Reading, Step, readings
from elements_game.rules.notation.words import Kind, read_words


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
_BY_NOTATION = {str(move): move for move in Move}
# Programs and links write this, in which no number counts the moves.
_PLAIN = re.compile(r"[1-6dxkf\s,;]*", re.IGNORECASE)
_SEATS = {
    **dict.fromkeys(("i", "a", "player a", "player 1"), 0),
    **dict.fromkeys(("they", "b", "player b", "player 2"), 1),
}


class WrittenMove(NamedTuple):
    """A move as written: `draw 4` also claims which card is on top."""

    move: Move
    drawn: int | None = None

    def on(self, pile: tuple[int, ...]) -> Move:
        """The move. Raises IllegalMoveError if it names another card than the pile's top."""
        if pile and self.drawn not in (None, pile[-1]):
            raise IllegalMoveError("error.not_top_card", top=pile[-1], card=self.drawn)
        return self.move


def move_of(step: Step) -> WrittenMove:
    """The move of one step of a reading."""
    return WrittenMove(_BY_NOTATION[step.move], step.drawn)


def read_moves(text: str) -> tuple[WrittenMove, ...]:
    """Read a list of moves with no round to try them in. Raises NotationError."""
    return tuple(map(move_of, _only_reading(text)))


def read_own_round(text: str, starter: int | None) -> tuple[WrittenMove, ...]:
    """Read a round's moves as seat 0 tells them, who without a `starter` is the next to move.

    Raises NotationError, also if `I`, `they`, `a` or `b` stands before the other seat's move.
    """
    steps = _only_reading(text)
    said = {step.player.action for step in steps if step.player}
    seats = _SEATS | {"you": int("i" in said)}
    for turn, step in enumerate(steps, len(steps) if starter is None else starter):
        if step.player and seats.get(step.player.action, turn % 2) != turn % 2:
            raise step.player.refusal("error.out_of_turn")
    return tuple(map(move_of, steps))


def _only_reading(text: str) -> tuple[Step, ...]:
    first, *others = _readings(text)
    rival = next((other for other in others if not other.spare and str(other) != str(first)), None)
    if rival and not _PLAIN.fullmatch(text):
        raise NotationError("error.two_readings", first=str(first), second=str(rival))
    for before, step in pairwise(first.steps):
        if before.player and step.player and before.player.action == step.player.action:
            raise step.player.refusal("error.twice_in_a_row")
    return first.steps


def read_move(text: str) -> WrittenMove:
    """Read exactly one move. Raises NotationError."""
    if text in _BY_NOTATION:
        return WrittenMove(_BY_NOTATION[text])
    found, quoted = _readings(text), excerpt(text.strip())
    steps = min((reading.steps for reading in found), key=len)
    if len(steps) > 1:
        raise NotationError("error.one_move", text=quoted, count=len(steps))
    # `Debug: 6` from a program is no move, while `You play a 6` is one.
    if not steps or (steps[0].player and not _has_verb(text)):
        raise NotationError("error.unknown_move", text=quoted)
    return move_of(steps[0])


def _readings(text: str) -> list[Reading]:
    return readings(read_words(text))


def _has_verb(text: str) -> bool:
    verbs = (word for word in read_words(text) if word.action and word.kind is not Kind.PLAYER)
    return any(len(word.text) > 2 for word in verbs)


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
