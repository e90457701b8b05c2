"""How a command says that something is wrong."""

import sys
from contextlib import suppress

from elements_game.rules.errors import printable


def complain(message: str) -> None:
    """Say what is wrong in one sentence on standard error, if that is still there."""
    sentence = printable(" ".join(message.split()))
    with suppress(OSError):
        print(sentence if sentence.endswith((".", "?", ".)")) else f"{sentence}.", file=sys.stderr)
