"""Elements (Khmer), a 16-card bluffing game for two: rules, bots and a table."""

from elements_game.rules.cards import STANDARD_DECK, Deck
from elements_game.rules.errors import (
    DealError,
    ElementsError,
    IllegalMoveError,
    NotationError,
    RecordError,
)
from elements_game.rules.match import Match
from elements_game.rules.moves import Move, WrittenMove, parse_moves
from elements_game.rules.record import Record, read_record, write_record
from elements_game.rules.round import Round
from elements_game.rules.seat import Seat
from elements_game.rules.table import Outcome, Table
from elements_game.rules.view import View

__all__ = [
    "STANDARD_DECK",
    "DealError",
    "Deck",
    "ElementsError",
    "IllegalMoveError",
    "Match",
    "Move",
    "NotationError",
    "Outcome",
    "Record",
    "RecordError",
    "Round",
    "Seat",
    "Table",
    "View",
    "WrittenMove",
    "parse_moves",
    "read_record",
    "write_record",
]
