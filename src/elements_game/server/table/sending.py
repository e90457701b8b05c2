"""A table as JSON, written once for all who are sent it in the same moment."""

from collections import deque

from pydantic_core import to_json

from elements_game.rules.match import Match
from elements_game.rules.seat import Seat
from elements_game.server.table.history import finished_rounds_json
from elements_game.server.table.layout import WATCHING, empty_handed, face_up, own_side

# A mover gets the table in the answer and in the stream, and all watchers get the same one.
_latest: deque[tuple[Match, Seat | None, bool, bytes]] = deque(maxlen=64)


def table_fields(match: Match, seat: Seat | None, *, dealt: bool, over: bool) -> bytes:
    """The fields of a `LaidTable`, without braces. Until it is `dealt`, it shows no card."""
    for known, viewer, shown, text in tuple(_latest):
        if known is match and viewer is seat and shown is dealt:
            return text
    if seat is None:
        own = WATCHING
    else:
        own = own_side(match.round.view(seat), over) if dealt else empty_handed("server.waiting")
    latest_round = to_json({**face_up(match.round.table), **own, "round": len(match.rounds)})
    rounds = finished_rounds_json(match, seat, all_hands=over)
    text = b"".join((latest_round[1:-1], b',"rounds":[', rounds, b"]"))
    _latest.appendleft((match, seat, dealt, text))
    return text
