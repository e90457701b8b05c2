"""Who sits in a seat: a person, a bot, or nobody yet."""

import hashlib
import re
import secrets
import unicodedata
from dataclasses import dataclass

from elements_game.rules.errors import ElementsError
from elements_game.server.settings import NAME_LENGTH

# Controls, lone surrogates, and the marks that would turn the text around a name backwards.
_UNSHOWABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]"
)
# Normalising joins at most four characters into one, and takes quadratic time for many marks.
_LONGEST_UNJOINED = 4 * NAME_LENGTH


@dataclass(frozen=True, slots=True)
class Person:
    """A name to show, and the hash of the secret that holds the seat."""

    name: str | None
    token_hash: str


@dataclass(frozen=True, slots=True)
class Bot:
    """A bot, by its name in the roster."""

    name: str


Occupant = Person | Bot | None


def new_person(name: str | None, token: str | None = None) -> tuple[Person, str]:
    """A person and their token, which is new unless they bring one."""
    token = token or secrets.token_urlsafe(24)
    return Person(tidy_name(name), hash_token(token)), token


def tidy_name(name: str | None) -> str | None:
    """The name on one line, or None if nothing is left. Raises ElementsError if it is too long."""
    tidy = " ".join(_UNSHOWABLE.sub("", " ".join((name or "").split())).split())
    if len(tidy) <= _LONGEST_UNJOINED:
        tidy = unicodedata.normalize("NFC", tidy)
    if len(tidy) > NAME_LENGTH:
        raise ElementsError("server.name_too_long", most=NAME_LENGTH)
    return tidy or None


def hash_token(token: str) -> str:
    """What is stored of a token. 192 random bits need neither salt nor a slow hash."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
