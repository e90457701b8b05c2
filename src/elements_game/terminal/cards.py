"""Cards as text. The brackets keep them readable where there is no colour."""

from collections.abc import Iterable

from rich.text import Text

# Wood, Fire, Earth, Metal, Water and Yin-Yang, each with its own background so that light and
# dark terminals show them alike.
_STYLES = {
    1: "bold color(231) on color(28)",
    2: "bold color(231) on color(160)",
    3: "bold color(16) on color(178)",
    4: "bold color(16) on color(250)",
    5: "bold color(231) on color(26)",
    6: "bold color(231) on color(54)",
}


def cards_text(cards: Iterable[int]) -> Text:
    """Cards face up, in the order given."""
    return Text().join(Text.assemble((f"[{card}]", _STYLES[card])) for card in cards)


def backs_text(count: int) -> Text:
    """Cards face down."""
    return Text.assemble(("[?]" * count, "dim"))
