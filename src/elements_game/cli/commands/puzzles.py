"""`elements puzzles`."""

from enum import StrEnum
from random import Random
from typing import Annotated

import typer

from elements_game.cli.options import JsonOption, LanguageOption, SeedOption, language


class Ending(StrEnum):
    """A theme as it is typed."""

    KNOCK = "knock"
    NO_MOVE = "no_move"


def command(
    count: Annotated[int, typer.Option(min=1, max=1000, metavar="N", help="How many.")] = 5,
    length: Annotated[
        int | None,
        typer.Option(min=2, max=6, metavar="N", help="Only wins in this many moves, 2 to 6."),
    ] = None,
    theme: Annotated[
        Ending | None,
        typer.Option(help="Only wins by a knock, or by leaving the opponent no move."),
    ] = None,
    seed: SeedOption = None,
    as_json: JsonOption = False,
    lang: LanguageOption = None,
) -> None:
    """Make new puzzles, each a proved win.

    They come from easy to hard, with the solutions at the end. The JSON has one puzzle a line.
    """
    from elements_game.cli.progress import progress_bar
    from elements_game.coach.finding import difficulty, find_puzzles
    from elements_game.coach.puzzles import PuzzleTheme
    from elements_game.locales import translate
    from elements_game.terminal.console import make_console
    from elements_game.terminal.puzzles import print_puzzles

    puzzles = []
    with progress_bar(translate(language(), "coach.finding")) as show:
        for puzzle in find_puzzles(
            count, Random(seed), length, PuzzleTheme(theme) if theme else None
        ):
            puzzles.append(puzzle)
            show(len(puzzles), count, "")
    puzzles.sort(key=difficulty)
    if as_json:
        print("\n".join(puzzle.to_json() for puzzle in puzzles))
    else:
        print_puzzles(make_console(), puzzles, language())
