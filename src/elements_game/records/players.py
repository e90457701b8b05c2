"""Whom a name, a seat's letter or a pronoun means in a text."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from elements_game.records.lines import ordinary
from elements_game.records.vocabulary import vocabulary
from elements_game.rules.errors import ElementsError, excerpt
from elements_game.rules.notation.words import PRONOUNS, player_key
from elements_game.rules.seat import SEATS, Seat

# No table shows a longer name, so nobody writes one before a move.
_LONGEST_NAME = 100
_SHOWN_OF_A_LONG_NAME = 13
_UNNAMED = (("north", "nord"), ("south", "süd", "sued"))


@dataclass(frozen=True)
class Players:
    """The names by seat, and the seats that pronouns and other words have turned out to mean."""

    names: tuple[str, str] = ("", "")
    met: tuple[tuple[str, Seat], ...] = ()

    @cached_property
    def vocabulary(self) -> re.Pattern[str]:
        """The record's words, with every way in which a name may stand before a move."""
        return vocabulary(self._forms[0] | self._forms[1])

    def seat(self, text: str) -> Seat | None:
        """The seat that the text means, or None if that is not known or could be either."""
        text = ordinary(text).strip('":')
        key = player_key(text)
        if key in ("a", "b"):
            seat = SEATS["ab".index(key)]
            # `A:` is the initial of Anna as well, and she may sit in seat b.
            is_initial = text.isupper() and all(self.names) and self._is_crossed(key, seat)
            return dict(self.met).get(key) if is_initial else seat
        if key in ("player a", "player b"):
            return SEATS["ab".index(key[-1])]
        for keys in self._keys:
            if seats := [seat for seat in SEATS if key in keys[seat]]:
                return seats[0] if len(seats) == 1 else dict(self.met).get(key)
        return dict(self.met).get(key)

    def meet(self, text: str, seat: Seat) -> Self | None:
        """The players once the text has meant this seat, or None if it cannot mean it."""
        if (known := self.seat(text)) is not None:
            return self if known is seat else None
        text = ordinary(text).strip('":')
        key = player_key(text)
        if key in PRONOUNS.values() or key in ("a", "b") or any(key in k[seat] for k in self._keys):
            return replace(self, met=(*self.met, (key, seat)))
        if self.names[seat] or not key:
            return None
        return replace(self, names=(self.names[0], text) if seat else (text, self.names[1]))

    def called(self, seat: Seat) -> str | ElementsError:
        """The player as an error's text names them."""
        name = self.names[seat]
        if name and name != self.names[seat.other]:
            return excerpt(name)
        return ElementsError("record.player", seat=seat.letter)

    def _is_crossed(self, letter: str, seat: Seat) -> bool:
        own, other = (self.names[which][:1].lower() for which in (seat, seat.other))
        return other == letter != own

    @cached_property
    def _forms(self) -> tuple[set[str], set[str]]:
        first, second = (_forms(self.names[seat], seat) for seat in SEATS)
        return first, second

    @cached_property
    def _keys(self) -> list[list[set[str]]]:
        """By seat: whole names, which count first, then their short forms, then the defaults."""
        return [
            [{player_key(ordinary(name))} if name else set() for name in self.names],
            [set(map(player_key, forms)) for forms in self._forms],
            [
                {f"player {seat + 1}", *(() if self.names[seat] else _UNNAMED[seat])}
                for seat in SEATS
            ],
        ]


def _forms(name: str, seat: Seat) -> set[str]:
    """The name, as the terminal shortens or marks it, its first word and its initial."""
    whole = ordinary(name[: _LONGEST_NAME + 1])
    if not whole:
        return set(_UNNAMED[seat])
    shown = {whole, whole[:_SHOWN_OF_A_LONG_NAME].rstrip() + "..."}
    forms = shown | {f"{form} ({seat.letter})" for form in shown}
    short = {whole.partition(" ")[0], whole[0]}
    forms |= {form for form in short if form.isalpha() and form.lower() not in ("a", "b")}
    return {form for form in forms if form == whole or player_key(form) not in PRONOUNS.values()}
