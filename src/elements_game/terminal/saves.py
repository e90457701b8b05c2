"""Keeps a match in a record file, with one comment line on top that says how to go on."""

import hashlib
import json
import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from elements_game.bots import BOT_NAMES
from elements_game.rules.errors import ElementsError, RecordError, printable
from elements_game.rules.record import Record, read_record, write_record

_MARK = "# elements play 1: "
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

    def comment(self) -> str:
        """The line that `read_setup` reads."""
        return _MARK + json.dumps({"bot": self._kind, "seed": self.seed}) + "\n"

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


def read_setup(path: Path) -> Setup | None:
    """How the match in this file was set up, or None if `elements play` did not write it."""
    if not path.is_file():
        return None
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        line = file.readline(1000)
    with suppress(ValueError, RecursionError):
        match json.loads(line.removeprefix(_MARK)) if line.startswith(_MARK) else None:
            case {"bot": str() | None as bot, "seed": int() | None as seed}:
                return Setup(bot, seed)
    return None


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

    def latest(self) -> Path:
        """The unfinished match that was played last. Raises ElementsError if there is none."""
        paths = self._unfinished.glob("*.txt")
        for path in sorted(paths, key=lambda path: path.stat().st_mtime_ns, reverse=True):
            # One damaged file must not stand in the way of the other matches.
            with suppress(RecordError):
                if not read_record(path.read_bytes()).match.is_over:
                    return path
        raise ElementsError("terminal.nothing_to_resume")

    def begin(self, wanted: Path | None, resumed: Path | None) -> None:
        """Choose the file. Raises ElementsError rather than overwrite another match."""
        if wanted and wanted.exists() and not (resumed and wanted.samefile(resumed)):
            raise ElementsError("terminal.file_exists", path=printable(str(wanted)))
        if wanted and not wanted.absolute().parent.is_dir():
            raise ElementsError("terminal.no_folder", path=printable(str(wanted.parent)))
        self.path = wanted or resumed or self.path

    def write(self, record: Record, setup: Setup) -> None:
        """Save in one step, so that no crash leaves half a file. Raises OSError."""
        text = setup.comment() + write_record(record)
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
