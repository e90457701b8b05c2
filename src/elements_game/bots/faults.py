"""How the failure of a user's bot is told."""

from elements_game.rules.errors import ElementsError, printable
from elements_game.rules.view import View

_LONGEST_QUOTE = 200


class BotError(ElementsError):
    """A bot that cannot be loaded, or that gives no legal move."""


def quoted(text: str) -> str:
    """A program's text on one short line, free of control characters."""
    text = " ".join(text.split())
    return printable(text[:_LONGEST_QUOTE]) + "..." * (len(text) > _LONGEST_QUOTE)


def illegal(move: object, view: View) -> BotError:
    """The error for a bot that answered with something other than a legal move."""
    legal = " ".join(map(str, view.legal_moves()))
    return BotError("custom.illegal", move=quoted(str(move)), legal=legal)
