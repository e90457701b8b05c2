"""The rules in words."""

from rich.console import Console
from rich.text import Text

from elements_game.locales import translate
from elements_game.rules.cards import STANDARD_DECK, VALUES
from elements_game.terminal.cards import cards_text
from elements_game.terminal.console import print_heading, print_rows

_ACTIONS = {"1-6": "play", "D": "draw", "X": "discard", "K": "knock", "F": "fold"}
_RULINGS = ("top", "zero", "empty", "first", "hidden", "single")


def print_rules(console: Console, language: str) -> None:
    """Explain the whole game."""

    def text(key: str) -> str:
        return translate(language, f"terminal.rules.{key}")

    console.print("Elements", style="bold")
    console.print(text("idea"))
    print_heading(console, text("cards_title"))
    deck = []
    for card in VALUES:
        copies = cards_text([card] * STANDARD_DECK.cards.count(card))
        deck.append((text(f"card_{card}"), copies))
    print_rows(console, deck)
    console.print(Text("\n") + text("cards"))
    print_heading(console, text("turn_title"))
    console.print(text("turn"))
    print_actions(console, language)
    for section in ("showdown", "match"):
        print_heading(console, text(f"{section}_title"))
        console.print(text(section))
    print_heading(console, text("rulings_title"))
    print_rows(console, [("-", text(f"ruling_{ruling}")) for ruling in _RULINGS])
    console.print(Text("\n") + text("credit"))


def print_actions(console: Console, language: str) -> None:
    """The five actions, each with the key that makes it."""
    rows = [(key, translate(language, f"terminal.rules.{name}")) for key, name in _ACTIONS.items()]
    print_rows(console, rows)
