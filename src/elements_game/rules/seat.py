"""The two seats."""

from enum import IntEnum
from typing import NoReturn

from elements_game.rules.errors import ElementsError, excerpt


class Seat(IntEnum):
    """A player's place: 0 or 1 in code, `a` or `b` in text."""

    A = 0
    B = 1

    @property
    def other(self) -> "Seat":
        """The opponent's seat."""
        return SEATS[1 - self]

    @property
    def letter(self) -> str:
        """`a` or `b`."""
        return "ab"[self]

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise ElementsError("error.seat", text=excerpt(repr(value)))

    def __repr__(self) -> str:
        return str(int(self))


SEATS = (Seat.A, Seat.B)
