"""A folder that keeps each game of a contest as a record."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from elements_game.arena.pairs import Pair
from elements_game.bots.faults import quoted
from elements_game.records.record import Record, write_record
from elements_game.rules.errors import ElementsError, printable

_LONGEST_WORD = 24


class RecordFolder:
    """Files such as `00007-novice-beats-Agent.txt`, numbered on from those that are there."""

    def __init__(self, folder: str | os.PathLike[str], names: Sequence[str]) -> None:
        """Raises ElementsError if the folder cannot be made or read."""
        self._folder = Path(os.path.expanduser(folder))
        self._names = [quoted(name) for name in names]
        self._words = _words(names)
        self.first_losses: dict[int, Path] = {}
        with self._explained():
            with suppress(FileExistsError):
                self._folder.mkdir(parents=True)
            found = [re.match(r"([0-9]{5,9})-", path.name) for path in self._folder.iterdir()]
        self._number = max((int(number[1]) for number in found if number), default=0)

    def keep(self, pair: Pair) -> None:
        """Write both games of a pair."""
        first, second = pair.pairing
        seatings = (first, second), (second, first)
        for game, (a, b), result in zip(pair.games, seatings, pair.results, strict=True):
            winner, loser = (first, second) if result > 0 else (second, first)
            text = write_record(Record(game, (self._words[a], self._words[b])))
            text += f"\n# In the arena, a was {self._names[a]} and b was {self._names[b]}\n"
            with self._explained():
                path = self._write(f"{self._words[winner]}-beats-{self._words[loser]}", text)
            self.first_losses.setdefault(loser, path)

    def _write(self, title: str, text: str) -> Path:
        while True:
            self._number += 1
            path = self._folder / f"{self._number:05}-{title}.txt"
            try:
                with path.open("xb") as file:
                    file.write(text.encode())
            except FileExistsError:  # Another run shares the folder.
                continue
            except BaseException:  # Half a record would read as another game.
                path.unlink(missing_ok=True)
                raise
            return path

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            folder = printable(str(self._folder))
            raise ElementsError(
                "arena.records_folder", folder=folder, reason=error.strerror
            ) from None


def _words(names: Sequence[str]) -> list[str]:
    """For each bot a word that any file system takes. Equal words get the bots' numbers."""
    words = [_word(name)[:_LONGEST_WORD] for name in names]
    folded = [word.lower() for word in words]
    return [
        word if folded.count(word.lower()) == 1 else f"{word}.{number}"
        for number, word in enumerate(words, 1)
    ]


def _word(name: str) -> str:
    """A level, the name after a colon, or a command's script or else its program."""
    if name.startswith("cmd:"):
        scripts = re.findall(r"(\w+)\.(?:py|js|jar|rb|sh)\b", name, re.ASCII)
        program = "".join(name.removeprefix("cmd:").split()[:1])
        name = scripts[0] if scripts else program.removesuffix(".exe")
    words: list[str] = re.findall(r"[A-Za-z]\w*", name, re.ASCII)
    return words[-1] if words else "bot"
