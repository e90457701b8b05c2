"""Who sits in a seat: a person, a bot, or nobody yet."""

import hashlib
import re
import secrets
import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

from elements_game.rules.errors import ElementsError
from elements_game.table.limits import NAME_LENGTH

# Controls, lone surrogates, and the marks that would turn the text around a name backwards.
_UNSHOWABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]"
)
# Normalising joins at most four characters into one, and takes quadratic time for many marks.
_MOST_JOINED = 4
# No seat's token has a full stop.
_PLAYER_PREFIX = "p."


class Identity(NamedTuple):
    """What a match knows of a player."""

    id: str
    name: str | None


@dataclass(frozen=True, slots=True)
class Person:
    """A name to show, the hash of the seat's own secret, and the player who holds it too."""

    name: str | None
    token_hash: str
    player_id: str | None = None


@dataclass(frozen=True, slots=True)
class Bot:
    """A bot, by its name in the roster."""

    name: str


Occupant = Person | Bot | None


def new_person(
    name: str | None, token: str | None = None, player: Identity | None = None
) -> tuple[Person, str]:
    """A person and their seat's token, which is new unless they bring one."""
    token = token or secrets.token_urlsafe(24)
    player_id, own_name = player or (None, None)
    return Person(tidy_name(name) or own_name, hash_token(token), player_id), token


def new_player_token() -> str:
    """A secret that holds a player."""
    return _PLAYER_PREFIX + secrets.token_urlsafe(24)


def is_player_token(token: str) -> bool:
    """Whether the token is meant for a player, and not for one seat."""
    return token.startswith(_PLAYER_PREFIX)


def unheld_hash() -> str:
    """The hash of a token that nobody has."""
    return secrets.token_hex(32)


def tidy_name(name: str | None, most: int = NAME_LENGTH) -> str | None:
    """The name on one line, or None if nothing is left. Raises ElementsError if it is too long."""
    tidy = " ".join(_UNSHOWABLE.sub("", " ".join((name or "").split())).split())
    if len(tidy) <= _MOST_JOINED * most:
        tidy = unicodedata.normalize("NFC", tidy)
    if len(tidy) > most:
        raise ElementsError("server.name_too_long", most=most)
    return tidy or None


def hash_token(token: str) -> str:
    """What is stored of a token. 192 random bits need neither salt nor a slow hash."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
