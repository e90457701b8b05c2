"""`elements drills`."""

from random import Random
from typing import Annotated

import typer

from elements_game.cli.options import LanguageOption, SeedOption, language


def command(
    count: Annotated[int, typer.Option(min=1, max=5000, metavar="N", help="How many.")] = 5,
    depth: Annotated[
        int,
        typer.Option(min=2, max=9, metavar="N", help="Confirm with N times the coach's work."),
    ] = 8,
    lessons: Annotated[
        bool, typer.Option("--lessons", help="Go on until every lesson has its drills.")
    ] = False,
    seed: SeedOption = None,
    lang: LanguageOption = None,
) -> None:
    """Make new drills, each confirmed by a deeper search.

    They are printed as they are found, as JSON with one a line. Open one at /drills#id=ID.
    """
    from elements_game.cli.progress import progress_bar
    from elements_game.coach.coach import Coach
    from elements_game.coach.course.making import make_drills
    from elements_game.locales import translate

    drills = make_drills(count, Random(seed), Coach(), Coach(depth), lessons)
    with progress_bar(translate(language(), "learn.making")) as show:
        for made, drill in enumerate(drills, 1):
            print(drill.to_json(), flush=True)
            show(made, max(made, count), "")
