"""Elements (Khmer), a 16-card bluffing game for two: rules, bots and a table."""

# Importing `typing` for this would take longer than the rest of the file.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from elements_game.records.record import Record, read_record, write_record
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

_RULES = ("cards", "errors", "moves", "seat", "table", "view", "round", "match")
_MODULES = (*(f"rules.{module}" for module in _RULES), "records.record")

if not TYPE_CHECKING:

    def __getattr__(name):
        """The rules load on first use, so that the command is ready for Ctrl-C before they do."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from importlib import import_module

        modules = (import_module(f"{__name__}.{module}") for module in _MODULES)
        globals()[name] = next(vars(module)[name] for module in modules if name in vars(module))
        return globals()[name]

    def __dir__():
        return sorted({*globals(), *__all__})
