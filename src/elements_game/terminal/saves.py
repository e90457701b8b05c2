"""Keeps a match in a record file, with one comment line on top that says how to go on."""

import hashlib
import json
import re
import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from elements_game.bots import BOT_NAMES
from elements_game.records.record import Record, read_record, write_record
from elements_game.rules.errors import ElementsError, RecordError, printable

_MARK = "# elements play 1: "
# What is left of that line when it is damaged.
_TRACE = re.compile(r'elements play \d|"(?:bot|seed)":')
_FRIENDS = ("North", "South")
_CUSTOM = "custom"
_LONGEST_NAME = 100


@dataclass(frozen=True)
class Setup:
    """What a record does not say: the bot in seat b, or None for a friend, and the seed."""

    bot: str | None
    seed: int | None = None

    def opponent(self) -> str | None:
        """The bot to go on with. A file never names code to run, so a custom bot is refused."""
        if self.bot is not None and self.bot not in BOT_NAMES:
            raise ElementsError("terminal.name_the_bot")
        return self.bot

    def comment(self, record: Record) -> str:
        """A save's first line. It counts the moves, so that a file that lost some is noticed."""
        facts = {"bot": self._kind, "seed": self.seed, "moves": _count_moves(record)}
        return _MARK + json.dumps(facts) + "\n"

    def names(
        self, given: Sequence[str], known: tuple[str, str], before: "Setup | None"
    ) -> tuple[str, str]:
        """The players' names: those given, else those known from the record, else defaults."""
        if any(len(name) > _LONGEST_NAME for name in given):
            raise ElementsError("terminal.long_name", most=_LONGEST_NAME)
        if before is None or before._kind != self._kind:
            known = (known[0], known[1] if before is None and self.bot is None else "")
        defaults = _FRIENDS if self._kind is None else ("", self._bot_name)
        first, second = (*given, "", "")[:2]
        return first or known[0] or defaults[0], second or known[1] or defaults[1]

    @property
    def _kind(self) -> str | None:
        if self.bot is None:
            return None
        name = self.bot.strip().lower()
        return name if name in BOT_NAMES else _CUSTOM

    @property
    def _bot_name(self) -> str:
        return "Bot" if self._kind == _CUSTOM else str(self._kind).title()


class Saved(NamedTuple):
    """A match to go on with. `setup` is None unless `elements play` wrote the file."""

    record: Record
    setup: Setup | None = None
    is_cut: bool = False


def _read_comment(line: str) -> tuple[Setup | None, int]:
    """The setup, and the number of moves that were saved with it."""
    with suppress(ValueError, RecursionError):
        match json.loads(line.removeprefix(_MARK)) if line.startswith(_MARK) else None:
            case {"bot": str() | None as bot, "seed": int() | None as seed, **rest}:
                moves = rest.get("moves")
                return Setup(bot, seed), moves if isinstance(moves, int) else 0
    return None, 0


def _count_moves(record: Record) -> int:
    return sum(len(round_.moves) for round_ in record.match.rounds)


class Saves:
    """The user's unfinished and finished matches, and the file of the one being played."""

    def __init__(self, home: Path) -> None:
        self._unfinished = home.absolute() / "unfinished"
        self._finished = home.absolute() / "finished"
        # Two terminals may begin a match in the same second.
        name = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{secrets.token_hex(3)}.txt"
        self.path = self._unfinished / name

    @property
    def is_automatic(self) -> bool:
        """Whether `--resume` finds the match without being told its file."""
        return self.path.absolute().parent == self._unfinished

    def unfinished(self) -> list[Path]:
        """The files of the unfinished matches, the one that was played last first."""
        paths = filter(Path.is_file, self._unfinished.glob("*.txt"))
        return sorted(paths, key=lambda path: path.stat().st_mtime_ns, reverse=True)

    def open(self, path: Path, data: bytes, *, has_opponent: bool) -> Saved:
        """The match in a file. Raises ElementsError, which names the file if it is a damaged save.

        `has_opponent` says that the player has chosen one, so that the first line is not needed.
        """
        first = data[:1000].decode("utf-8-sig", errors="replace").partition("\n")[0]
        (setup, moves), shown = _read_comment(first), printable(str(path))
        is_save = path.absolute().parent == self._unfinished or bool(_TRACE.search(first))
        try:
            record = read_record(data)
        except RecordError as error:
            if is_save:
                raise ElementsError("terminal.damaged", path=shown, reason=error) from None
            raise
        match = record.match
        if match.legal_moves() and not all(match.round.dealt):
            key = "terminal.cut_in_deal" if setup else "terminal.hand_needed"
            raise ElementsError(key, path=shown)
        if setup and not match.rounds and (moves or not re.search(rb"\ntarget: \d+\r?\n", data)):
            raise ElementsError("terminal.cut_in_deal", path=shown)
        if is_save and not (setup or has_opponent):
            raise ElementsError("terminal.damaged_setup", path=shown)
        is_cut = not data.endswith(b"\n") or _count_moves(record) < moves
        return Saved(record, setup, is_cut and setup is not None and not match.is_over)

    def begin(self, wanted: Path | None, resumed: Path | None) -> None:
        """Choose the file. Raises ElementsError rather than overwrite another match."""
        if wanted and wanted.exists() and not (resumed and wanted.samefile(resumed)):
            raise ElementsError("terminal.file_exists", path=printable(str(wanted)))
        if wanted and not wanted.absolute().parent.is_dir():
            raise ElementsError("terminal.no_folder", path=printable(str(wanted.parent)))
        self.path = wanted or resumed or self.path

    def write(self, record: Record, setup: Setup) -> None:
        """Save in one step, so that no crash leaves half a file. Raises OSError."""
        text = setup.comment(record) + write_record(record)
        if self.is_automatic:
            self._unfinished.mkdir(parents=True, exist_ok=True)
        real = self.path.resolve()
        draft = real.with_name(f".{real.name}.{secrets.token_hex(3)}.part")
        try:
            draft.write_text(text, encoding="utf-8")
            draft.replace(real)
        finally:
            draft.unlink(missing_ok=True)
        if self.is_automatic and record.match.is_over:
            # Named by its content, so that a seeded run prints the same each time.
            digest = hashlib.sha256(text.encode()).hexdigest()[:10]
            self._finished.mkdir(exist_ok=True)
            self.path = self.path.replace(self._finished / f"{digest}.txt")
