"""What a player may type instead of a move. Each request sees only that player's view."""

from collections.abc import Callable
from typing import NamedTuple

from elements_game.rules.view import View
from elements_game.terminal.advice import print_advice, ready_coach
from elements_game.terminal.cards import cards_text
from elements_game.terminal.console import print_rows
from elements_game.terminal.narrator import Narrator
from elements_game.terminal.rules import print_actions, print_rules

QUIT_WORDS = ("quit", "q", "exit", "ende", "beenden")
RESIGN_WORDS = ("resign", "aufgeben")
_FULL_BAR = 30


class Request(NamedTuple):
    """Help lists it by the texts `terminal.word_NAME` and `terminal.help_NAME`."""

    name: str
    words: tuple[str, ...]
    answer: Callable[[Narrator, View], None]


def find_request(word: str) -> Request | None:
    """The request that a word in lower case stands for, in either language."""
    return next((request for request in REQUESTS if word in request.words), None)


def _help(narrator: Narrator, view: View) -> None:
    print_actions(narrator.console, narrator.language)
    left_out = ("help", "hint") if narrator.you is None else ("help",)
    names = [request.name for request in REQUESTS if request.name not in left_out]
    names += ["resign", "quit"]
    rows = [(narrator.text(f"word_{name}"), narrator.text(f"help_{name}")) for name in names]
    narrator.console.print()
    print_rows(narrator.console, rows)


def _rules(narrator: Narrator, view: View) -> None:
    print_rules(narrator.console, narrator.language)


def _count(narrator: Narrator, view: View) -> None:
    console, totals = narrator.console, view.opponent_totals()
    print_rows(console, [(narrator.text("unseen"), cards_text(view.unseen))])
    narrator.say("totals", name=narrator.name(view.seat.other))
    rows = []
    for total, chance in totals.items():
        percent = f"{float(chance):.0%}" if chance >= 0.005 else "<1%"
        rows.append((f"{total:>2}", f"{percent:>4} {'#' * round(chance * _FULL_BAR)}"))
    print_rows(console, rows)


def _hint(narrator: Narrator, view: View) -> None:
    if narrator.you is None:
        narrator.say("no_hint")
    else:
        print_advice(narrator, ready_coach(narrator.language), view)


REQUESTS = (
    Request("help", ("?", "h", "help", "hilfe"), _help),
    Request("hint", ("hint", "tipp"), _hint),
    Request("count", ("c", "count", "zählen", "zaehlen"), _count),
    Request("rules", ("rules", "regeln"), _rules),
)
