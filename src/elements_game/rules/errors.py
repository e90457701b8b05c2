"""Errors that say why, in any language of the catalogue."""

from elements_game.locales import translate

_LONGEST_QUOTE = 30


class ElementsError(ValueError):
    """Input that the game refuses. `key` and `params` name the reason, for translation.

    A parameter may itself be an ElementsError, which is then translated too.
    """

    def __init__(self, key: str, /, **params: object) -> None:
        super().__init__(key)
        self.key = key
        self.params = params

    def text(self, language: str = "en") -> str:
        """The reason as a sentence in `en` or `de`."""
        params = {
            name: value.text(language) if isinstance(value, ElementsError) else value
            for name, value in self.params.items()
        }
        return translate(language, self.key, **params)

    def __str__(self) -> str:
        return self.text()


class NotationError(ElementsError):
    """Text that cannot be read as a move or as cards. `line` is the text's, if it is known."""

    line: int | None = None


class IllegalMoveError(ElementsError):
    """A move that the rules do not allow here."""


class DealError(ElementsError):
    """Cards that the deck cannot have dealt."""


class RecordError(ElementsError):
    """A record that cannot be read or breaks the rules.

    `line` counts from 1, and is None if the fault lies with the file as a whole.
    """

    def __init__(self, key: str, line: int | None = None, /, **params: object) -> None:
        super().__init__(key, **params)
        self.line = line

    def text(self, language: str = "en") -> str:
        """The line and the reason, as a sentence in `en` or `de`."""
        reason = super().text(language)
        if self.line is None:
            return reason
        return translate(language, "record.at_line", line=self.line, reason=reason)


def printable(text: str) -> str:
    """A user's text with nothing in it that could steer a terminal."""
    return "".join(char if char.isprintable() else "?" for char in text)


def excerpt(text: str) -> str:
    """A user's text, made short and free of control characters so that it can be quoted."""
    return printable(text[:_LONGEST_QUOTE]) + "..." * (len(text) > _LONGEST_QUOTE)
