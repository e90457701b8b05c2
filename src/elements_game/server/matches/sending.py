"""A table as JSON, written once for all who are sent it in the same moment."""

from collections import deque

from pydantic_core import to_json

from elements_game.rules.match import Match
from elements_game.rules.round import Round
from elements_game.rules.seat import Seat
from elements_game.server.recent import Recent
from elements_game.table.history import finished_rounds
from elements_game.table.match import OnlineMatch
from elements_game.table.views import Views, latest_round

Rounds = tuple[Round, ...]

# By the last round alone, since hashing them all would make a late move slower than an early one.
_written: Recent[tuple[Round, Seat | None, bool], tuple[Rounds, bytes]] = Recent(48 * 2**20)
# About what a kept round takes besides its text.
_ROUND_BYTES = 400
# A mover gets the table in the answer and in the stream, and all watchers get the same one.
_latest: deque[tuple[Match, Seat | None, bool, bytes]] = deque(maxlen=64)


def view_json(views: Views, match: OnlineMatch, seat: Seat | None) -> bytes:
    """`views.view` as JSON."""
    return b"".join((to_json(views.hosting(match, seat))[:-1], b",", _table(match, seat), b"}"))


def _table(match: OnlineMatch, seat: Seat | None) -> bytes:
    """The fields of a `LaidTable`, without braces."""
    for known, viewer, waiting, text in tuple(_latest):
        if known is match.game and viewer is seat and waiting is match.waiting:
            return text
    rounds = finished_rounds_json(match.game, seat, all_hands=match.result is not None)
    text = b"".join((to_json(latest_round(match, seat))[1:-1], b',"rounds":[', rounds, b"]"))
    _latest.appendleft((match.game, seat, match.waiting, text))
    return text


def finished_rounds_json(match: Match, viewer: Seat | None, all_hands: bool) -> bytes:
    """The items of a JSON array. Each round is written once, however long the match."""
    rounds = match.rounds if match.round.outcome else match.rounds[:-1]
    if text := _recall(rounds, viewer, all_hands):
        return text
    if not rounds:
        return b""
    items = [earlier] if (earlier := _recall(rounds[:-1], viewer, all_hands)) else []
    if earlier:
        _written.forget((rounds[-2], viewer, all_hands))
    skip = len(rounds) - 1 if earlier else 0
    text = b",".join([*items, *map(to_json, finished_rounds(match, viewer, all_hands, skip))])
    size = len(text) + _ROUND_BYTES * len(rounds)
    _written.put((rounds[-1], viewer, all_hands), (rounds, text), size)
    return text


def _recall(rounds: Rounds, viewer: Seat | None, all_hands: bool) -> bytes | None:
    found = _written.get((rounds[-1], viewer, all_hands)) if rounds else None
    return found[1] if found and found[0] == rounds else None
