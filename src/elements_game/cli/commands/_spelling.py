"""Spell a command as this user would type it."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

_PASSWORD = re.compile(r"(://[^:/]*:).*(?=@)|(password=)[^&]*")


def lan_command(arguments: Sequence[str]) -> str:
    """The command with these arguments, but for the home network, and without any password."""
    kept, rest = [], iter(arguments[1:] if arguments[:1] == ["serve"] else ())
    for argument in rest:
        if argument == "--host":
            next(rest, None)
        elif argument != "--lan" and not argument.startswith("--host="):
            kept.append(_PASSWORD.sub(r"\1\2PASSWORD", argument))
    return f"{_program()} {_join(['serve', *kept, '--lan'])}"


def _program() -> str:
    if launcher := os.environ.get("ELEMENTS_COMMAND"):
        return launcher
    if Path(sys.argv[0]).name == "__main__.py":
        return _join([_typed(sys.orig_argv[0]), "-m", "elements_game"])
    return _join([_typed(sys.argv[0])])


def _typed(path: str) -> str:
    """A shell passes on the whole path of a program that it has found by name."""
    name = Path(path).name.removesuffix(".exe")
    found = shutil.which(name)
    return name if found and Path(found).parent == Path(path).parent else path


def _join(words: list[str]) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
