"""The screen and the keyboard."""

import io
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

from elements_game.rules.errors import excerpt

_WIDEST = 80
_NARROWEST = 12
_LONGEST_LINE = 1000


def make_console() -> Console:
    """A console on which users' text stays text: no markup, emoji codes or highlighting."""
    console = Console(markup=False, emoji=False, highlight=False)
    console.width = min(console.width, _WIDEST)
    return console


def print_heading(console: Console, title: str) -> None:
    """A title after an empty line. It wraps where a rule would cut it short."""
    console.print()
    console.print(title, style="bold underline")


def print_rows(console: Console, rows: Sequence[tuple[str, str | Text]]) -> None:
    """Indented labels, each with a text that wraps beside it."""
    indent = max(cell_len(label) for label, _ in rows) + 4
    for label, content in rows:
        text = Text(content) if isinstance(content, str) else content
        lead = Text(f"  {set_cell_size(label, indent - 2)}")
        for line in text.wrap(console, max(console.width - indent, _NARROWEST)):
            console.print(lead + line[: len(line.plain.rstrip(" "))], soft_wrap=True)
            lead = Text(" " * indent)


def _ends_with_its_terminal() -> bool:
    """Otherwise libedit, the line editor of macOS, would spin for ever on a closed one."""
    if sys.platform == "win32":
        return True
    with suppress(OSError):
        in_front = os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
        return in_front and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL
    return False


class Keyboard:
    """Lines from a person or from a pipe."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self.is_person = bool(sys.stdin and sys.stdin.isatty())
        if isinstance(sys.stdin, io.TextIOWrapper):
            with suppress(io.UnsupportedOperation):
                sys.stdin.reconfigure(errors="replace")
        self._edits = False
        if self.is_person and _ends_with_its_terminal():
            with suppress(ImportError):
                import readline  # noqa: F401  (gives `input` its arrow keys)

                self._edits = True

    def ask(self, prompt: str) -> str:
        """The next line. Raises EOFError at the end of input."""
        if self._edits:
            return input(f"{prompt} ")[:_LONGEST_LINE].strip()
        self._console.print(prompt, end=" ", soft_wrap=True)
        line = rest = sys.stdin.readline(_LONGEST_LINE) if sys.stdin else ""
        if not line:
            raise EOFError
        while rest and not rest.endswith("\n"):
            rest = sys.stdin.readline(_LONGEST_LINE)
        line = line.lstrip("\ufeff").strip()
        if not self.is_person:  # A pipe has no echo, and the transcript should still read well.
            self._console.print(excerpt(line), soft_wrap=True)
        return line

    def wipe(self) -> None:
        """Clear the screen and what has scrolled off it, so that a hand stays hidden."""
        if self.is_person and self._console.is_terminal:
            self._console.clear()
            if not (self._console.legacy_windows or self._console.is_dumb_terminal):
                self._console.file.write("\x1b[3J")
