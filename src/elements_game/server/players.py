"""What a player is to the server: a name to show and a secret that holds a seat."""

import hashlib
import re
import secrets
import unicodedata
from dataclasses import dataclass

from elements_game.rules.errors import ElementsError
from elements_game.server.payloads import NAME_LENGTH

# Controls, lone surrogates, and the marks that would turn the text around a name backwards.
_UNSHOWABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]"
)


@dataclass(frozen=True, slots=True)
class Player:
    """Who sits in a seat. A bot's seat and an open seat have no token."""

    name: str | None = None
    token_hash: str | None = None

    def holds(self, token: str) -> bool:
        """Whether this is the seat's token."""
        return self.token_hash is not None and secrets.compare_digest(self.token_hash, _hash(token))


def new_player(name: str | None) -> tuple[Player, str]:
    """A player, and the token of which only the hash is kept."""
    token = secrets.token_urlsafe(24)
    return Player(tidy_name(name), _hash(token)), token


def tidy_name(name: str | None) -> str | None:
    """The name on one line, or None if nothing is left. Raises ElementsError if it is too long."""
    words = (_UNSHOWABLE.sub("", word) for word in (name or "").split())
    tidy = unicodedata.normalize("NFC", " ".join(filter(None, words)))
    if len(tidy) > NAME_LENGTH:
        raise ElementsError("server.name_too_long", most=NAME_LENGTH)
    return tidy or None


def _hash(token: str) -> str:
    # 192 random bits need neither salt nor a slow hash.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
