"""Puzzles to solve on paper."""

from collections.abc import Sequence
from functools import partial

from rich.console import Console

from elements_game.coach.puzzles import Puzzle
from elements_game.coach.reasons import move_name
from elements_game.locales import translate
from elements_game.terminal.cards import cards_text
from elements_game.terminal.console import print_heading, print_rows
from elements_game.terminal.narrator import Narrator


def print_puzzles(console: Console, puzzles: Sequence[Puzzle], language: str) -> None:
    """Each table with its address in the browser, and the first moves at the end."""
    text = partial(translate, language)
    solutions = []
    for number, puzzle in enumerate(puzzles, 1):
        view = puzzle.view
        narrator = Narrator(console, language, ("", text("coach.opponent")), view.seat)
        print_heading(console, f"{number}. {text('coach.win_in', count=puzzle.length)}")
        console.print(text(f"puzzle.goal.{puzzle.theme}", count=puzzle.length))
        narrator.print_board(view)
        link = text("coach.in_browser"), f"/puzzles#{puzzle.id}"
        print_rows(console, [(narrator.text("unseen"), cards_text(view.unseen)), link])
        names = (move_name(view, move, language) for move in puzzle.wins)
        solutions.append((f"{number}.", ", ".join(names)))
    print_heading(console, text("coach.solutions"))
    print_rows(console, solutions)
