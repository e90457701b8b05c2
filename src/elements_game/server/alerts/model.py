"""Where an alert may go, and whom a match has news for. No I/O."""

import re
from collections.abc import Collection
from fnmatch import fnmatchcase
from typing import NamedTuple

from elements_game.locales import translate
from elements_game.rules.seat import Seat
from elements_game.table.match import OnlineMatch
from elements_game.table.occupants import Person

# Stricter than any parser of addresses, so that none can find another host in it.
_ENDPOINT = re.compile(r"https://(?P<service>[a-z0-9.-]+(?::[0-9]+)?)/[\w./:%=?&+~-]*", re.ASCII)
_RESULT_SECONDS = 86_400
_SHORTEST_SECONDS = 60


class Subscription(NamedTuple):
    """A browser's address at its push service, its two keys, and the language that it shows."""

    endpoint: str
    public_key: str
    secret: str
    language: str


def service_of(endpoint: str, known: Collection[str]) -> str | None:
    """The endpoint's host, if it is reached by HTTPS and fits one of the known patterns."""
    found = _ENDPOINT.fullmatch(endpoint)
    fits = found and any(fnmatchcase(found["service"], pattern) for pattern in known)
    return found["service"] if found and fits else None


def seat_to_alert(match: OnlineMatch) -> Seat | None:
    """The seat that a match between friends waits for, or that the other has ended it for."""
    if not match.between_friends:
        return None
    if not match.result:
        return match.waiting_for if match.waiting else match.turn
    if match.game.resigned is not None:
        return match.game.resigned if match.claimed else match.game.resigned.other
    last = match.game.round
    return last.starter.other if len(last.moves) % 2 else last.starter


def kept_seconds(match: OnlineMatch, now: float, invite_seconds: float) -> int:
    """For how long the news is worth bringing to a phone that is switched off."""
    if match.result:
        return _RESULT_SECONDS
    expires_at = match.expires_at(invite_seconds)
    seconds = match.clock.seconds if expires_at is None else expires_at - now
    return max(_SHORTEST_SECONDS, int(seconds))


def message(match: OnlineMatch, seat: Seat, language: str) -> dict[str, str]:
    """What the seat is told. It names the opponent and the match, and no card or move."""
    other = match.seats[seat.other]
    name = other.name if isinstance(other, Person) else None
    news = "turn"
    if match.waiting:
        news = "rematch" if match.rematch_of else "challenge"
    elif match.result:
        won = match.result.winner is seat
        news = "called_off" if match.result.called_off else "won" if won else "lost"
    name = name or translate(language, f"page.seat.{int(seat.other)}")
    return {
        "title": translate(language, "page.title"),
        "body": translate(language, f"player.alert.{news}", name=name),
        "link": f"m/{match.id}",
    }
