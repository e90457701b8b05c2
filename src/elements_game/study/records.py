"""What the routes do with a record. Its time grows with its size, so it is kept off the loop."""

import json

from elements_game.coach.review import seat_view
from elements_game.records.players import Players
from elements_game.records.record import Record, read_record, write_record
from elements_game.rules.errors import ElementsError, RecordError
from elements_game.rules.seat import Seat
from elements_game.rules.view import View
from elements_game.study.schemas import CheckedRecord, RoundToReview, SeatToReview
from elements_game.study.tables import record_table


def lay_out(data: bytes) -> bytes:
    """A `CheckedRecord` as JSON. Raises ElementsError."""
    record = _read(data, 1)
    tables = record_table(record, Seat.A), record_table(record, Seat.B)
    checked = CheckedRecord(record=write_record(record), tables=tables, ignored=record.ignored)
    # In pieces, since one long call would keep the interpreter's lock from a server's loop.
    return "".join(json.JSONEncoder(separators=(",", ":")).iterencode(checked)).encode()


def view_to_review(asked: RoundToReview) -> View:
    """What the seat knew at the end of the round. Raises ElementsError."""
    record, seat = _read(asked.record, asked.round), Seat(asked.seat)
    if not record.match.rounds[asked.round - 1].knows(seat):
        player = Players(record.names).called(seat)
        raise ElementsError("coach.hand_unknown", player=player, number=asked.round)
    return seat_view(record.match, asked.round, seat)


def views_to_review(asked: SeatToReview) -> dict[int, View]:
    """The same by number, for each round in which its hand is known."""
    match, seat = _read(asked.record, 1).match, Seat(asked.seat)
    known = (number for number, round_ in enumerate(match.rounds, 1) if round_.knows(seat))
    return {number: seat_view(match, number, seat) for number in known}


def _read(data: bytes | str, rounds: int) -> Record:
    """A record with at least so many rounds."""
    try:
        record = read_record(data)
    except RecordError as error:
        reason = ElementsError(error.key, **error.params)
        if error.line is None:
            raise reason from None
        raise ElementsError("record.at_line", line=error.line, reason=reason) from None
    if len(record.match.rounds) < rounds:
        raise ElementsError("coach.no_round", number=rounds)
    return record
