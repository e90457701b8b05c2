"""Where commands read records, and where the user's matches are kept."""

import os
import sys
from pathlib import Path

from elements_game.cli.complaints import complain
from elements_game.locales import translate
from elements_game.records.lines import LARGEST_RECORD
from elements_game.records.record import Record, read_record
from elements_game.rules.errors import ElementsError, printable


def load_record(path: Path) -> Record:
    """The record in a file, or on standard input for `-`. Raises ElementsError."""
    return read_record(load_bytes(path))


def tell_ignored(record: Record, language: str) -> None:
    """Say which lines were passed over. Standard output stays a replay that reads as a record."""
    if record.ignored:
        lines = ", ".join(map(str, record.ignored))
        complain(translate(language, "record.ignored", lines=lines, count=len(record.ignored)))


def load_bytes(path: Path) -> bytes:
    """Enough of a file, or of standard input for `-`, to read a record. Raises ElementsError."""
    try:
        # One byte past the limit is enough to refuse a file, however large it is.
        if str(path) != "-":
            with path.open("rb") as file:
                return file.read(LARGEST_RECORD + 1)
        if sys.stdin is None:
            raise ElementsError("record.no_input")
        return sys.stdin.buffer.read(LARGEST_RECORD + 1)
    except FileNotFoundError:
        raise ElementsError("record.no_file", path=printable(str(path))) from None
    except OSError as error:
        shown = printable(str(path))
        raise ElementsError("record.unreadable", path=shown, reason=error.strerror) from None


def data_folder() -> Path:
    """ELEMENTS_HOME, or else the system's place for a user's data. It may not exist yet."""
    if home := os.environ.get("ELEMENTS_HOME"):
        return Path(os.path.expanduser(home))
    from platformdirs import user_data_path

    return user_data_path("elements", appauthor=False)
