"""Says what happens, from what lies face up or from one seat's view."""

from dataclasses import dataclass
from functools import cached_property

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

from elements_game.locales import translate
from elements_game.rules.cards import YIN_YANG, Cards
from elements_game.rules.errors import printable
from elements_game.rules.moves import PLAYS, Move
from elements_game.rules.seat import SEATS, Seat
from elements_game.rules.table import Outcome, Table
from elements_game.rules.view import View
from elements_game.terminal.cards import backs_text, cards_text
from elements_game.terminal.console import print_heading, print_rows

_WIDEST_NAME = 16


@dataclass(frozen=True)
class Narrator:
    """Prints in one language. The seat `you`, if there is one, is spoken to."""

    console: Console
    language: str
    names: tuple[str, str]
    you: Seat | None = None

    def text(self, key: str, /, **params: object) -> str:
        """A text of the terminal's catalogue."""
        return translate(self.language, f"terminal.{key}", **params)

    def say(self, key: str, /, **params: object) -> None:
        """Print a text of the terminal's catalogue."""
        self.console.print(self.text(key, **params))

    def name(self, seat: Seat) -> str:
        """What to call the seat: short, harmless, and unlike the other seat's name."""
        if seat == self.you:
            return self.text("you")
        name, other = self._short_names[seat], self._short_names[seat.other]
        if not name:
            return self.text("player", seat=seat.letter)
        return f"{name} ({seat.letter})" if name == other else name

    def about(self, seat: Seat, key: str, /, **params: object) -> str:
        """A sentence about the seat, in the second person if it is `you`."""
        form = f"{key}.you" if seat == self.you else key
        return self.text(form, name=self.name(seat), **params)

    def score(self, score: tuple[int, int]) -> str:
        """Both names with their points."""
        return ", ".join(f"{self.name(seat)} {score[seat]}" for seat in SEATS)

    def move(self, before: Table, move: Move) -> str:
        """A move in words, with the limit that it leaves."""
        if move in PLAYS and move.card:
            limit = before.limit + move.card
            return self.about(before.turn, "did_play", card=move.card, limit=limit)
        if move is Move.DRAW:
            card = before.pile[-1]
            return self.about(before.turn, "did_draw", card=card, limit=before.limit - card)
        return self.about(before.turn, f"did_{move.name.lower()}")

    def print_round_heading(self, number: int, score: tuple[int, int], target: int) -> None:
        """The round's number and the score before it."""
        key = "heading_single" if target == 1 else "heading"
        print_heading(
            self.console, self.text(key, number=number, score=self.score(score), target=target)
        )

    def print_board(self, view: View) -> None:
        """The table as the view's seat sees it, from the opponent down to the own hand."""
        table, own, other = view.table, view.seat, view.seat.other
        pile = cards_text(view.pile) if view.pile else Text(self.text("empty"))
        limit = Text(self.text("limit", limit=view.limit), "bold")
        total = Text(self.text("total", total=view.total), "bold")
        backs = backs_text(table.hand_size(other))
        rows = [
            (self.name(other), self._side(backs, table.drawn[other], table.discards(other))),
            (self.text("pile"), _spaced(pile, limit)),
            (
                self.name(own),
                self._side(cards_text(view.hand), table.drawn[own], table.discards(own), total),
            ),
        ]
        self.console.print()
        print_rows(self.console, rows)
        self.console.print()

    def print_choices(self, view: View) -> None:
        """The legal moves, each with the key that makes it."""
        moves = view.legal_moves()
        cards = " ".join(str(move.card) for move in moves if move in PLAYS)
        choices = [(cards, self.text("can_play"))] if cards else []
        top = view.pile[-1] if view.pile else None
        for move in moves:
            if move not in PLAYS:
                choices.append((str(move), self.text(f"can_{move.name.lower()}", card=top)))
        choices.append(("?", self.text("can_help")))
        line = Text()
        for keys, words in choices:
            choice = Text.assemble((keys, "bold"), f" {words}")
            if line and line.cell_len + choice.cell_len + 3 > self.console.width:
                self.console.print(line)
                line = Text()
            line = Text(" | ").join(filter(None, (line, choice)))
        self.console.print(line)

    def print_outcome(self, table: Table) -> None:
        """Who scores and why. A knock shows both hands, and a fold shows nothing."""
        outcome = table.outcome
        if outcome is None:
            return
        if outcome.hands and outcome.totals:
            rows = []
            for seat in SEATS:
                total = Text(self.text("total", total=outcome.totals[seat]), "bold")
                hand = cards_text(outcome.hands[seat])
                rows.append((self.name(seat), self._side(hand, table.drawn[seat], 0, total)))
            self.console.print()
            print_rows(self.console, rows)
            self.console.print()
            self.console.print(self._reason(outcome, outcome.totals, table.limit))
        if not table.single:
            scored = self.about(outcome.winner, "scores", count=outcome.points)
            self.console.print(scored, style="bold")

    def print_result(self, winner: Seat, score: tuple[int, int], target: int) -> None:
        """Who has won, with the score if it was the score that decided."""
        key = "wins" if 1 < target <= score[winner] else "wins_plain"
        self.console.print()
        self.console.print(self.about(winner, key, score=self.score(score)), style="bold")

    def dealt(self, cards: Cards) -> Text:
        """A hand as dealt, or a note that nobody saw it."""
        return cards_text(cards) if cards else Text(self.text("never_shown"), "dim")

    @cached_property
    def _short_names(self) -> tuple[str, ...]:
        return tuple(map(_shorten, self.names))

    def _reason(self, outcome: Outcome, totals: tuple[int, int], limit: int) -> str:
        won, lost = totals[outcome.winner], totals[outcome.winner.other]
        return self.text(f"reason_{outcome.reason}", won=won, lost=lost, limit=limit)

    def _side(self, hand: Text, drawn: Cards, discards: int, total: Text | None = None) -> Text:
        parts = [hand or Text(self.text("no_cards"))]
        if drawn:
            parts.append(Text(f"{self.text('drawn')} ") + cards_text(drawn))
        if total:
            parts.append(total)
        if discards:
            parts.append(Text(f"{self.text('discarded')} ") + cards_text([YIN_YANG] * discards))
        return _spaced(*parts)


def _spaced(*parts: Text) -> Text:
    return Text("  ").join(parts)


def _shorten(name: str) -> str:
    shown = printable(" ".join(name.split())[: 4 * _WIDEST_NAME])
    if cell_len(shown) <= _WIDEST_NAME:
        return shown
    return set_cell_size(shown, _WIDEST_NAME - 3).rstrip() + "..."
