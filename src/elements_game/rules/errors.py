"""Errors that say why, in any language of the catalogue."""

from elements_game.locales import translate

_LONGEST_QUOTE = 30


class ElementsError(ValueError):
    """Input that the game refuses. `key` and `params` name the reason, for translation."""

    def __init__(self, key: str, /, **params: object) -> None:
        super().__init__(key)
        self.key = key
        self.params = params

    def text(self, language: str = "en") -> str:
        """The reason as a sentence in `en` or `de`."""
        return translate(language, self.key, **self.params)

    def __str__(self) -> str:
        return self.text()


class NotationError(ElementsError):
    """Text that cannot be read as a move or as cards."""


class IllegalMoveError(ElementsError):
    """A move that the rules do not allow here."""


class DealError(ElementsError):
    """Cards that the deck cannot have dealt."""


def excerpt(text: str) -> str:
    """A user's text, made short and free of control characters so that it can be quoted."""
    shown = "".join(char if char.isprintable() else "?" for char in text[:_LONGEST_QUOTE])
    return shown + "..." * (len(text) > _LONGEST_QUOTE)
