"""`elements advise`."""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from elements_game.cli.options import JsonOption, LanguageOption, language
from elements_game.coach.positions import public_position, read_position, read_score
from elements_game.locales import translate
from elements_game.rules.view import DEFAULT_TARGET


def command(
    hand: Annotated[
        str | None, typer.Option(metavar="CARDS", help="Your six cards as dealt, such as 245566.")
    ] = None,
    moves: Annotated[
        str, typer.Option(metavar="TEXT", help="Both players' moves so far. You are next.")
    ] = "",
    score: Annotated[
        str, typer.Option(metavar="MINE:THEIRS", help="The score before this round.")
    ] = "0:0",
    target: Annotated[
        int, typer.Option(metavar="N", help="The points that win; 1 is the single round.")
    ] = DEFAULT_TARGET,
    as_json: JsonOption = False,
    lang: LanguageOption = None,
    all_hands: Annotated[
        bool, typer.Option("--all-hands", help="Show how the coach plays every possible hand.")
    ] = False,
    effort: Annotated[
        int, typer.Option(metavar="N", min=1, max=8, help="Search N times as much.")
    ] = 1,
    whole_line: Annotated[
        bool, typer.Option("--whole-line", help="Follow the likely line to the round's end.")
    ] = False,
) -> None:
    """Get advice on one position.

    Prints a move with its reason and likely line, each move's chance, and both likely totals.
    """
    if hand is not None:
        view = read_position(hand, moves, read_score(score), target)
    elif all_hands:
        view = public_position(moves, read_score(score), target)
    else:
        raise typer.BadParameter(translate(language(), "coach.which_hand"))

    from elements_game.study.ranges import range_of
    from elements_game.terminal.advice import print_advice, print_range, ready_coach
    from elements_game.terminal.console import make_console
    from elements_game.terminal.narrator import Narrator

    coach = ready_coach(language(), effort)
    if all_hands:
        found = range_of(view, coach.all_hands(view), language())
        print(json.dumps(found)) if as_json else print_range(make_console(), language(), found)
        return
    if as_json:
        print(json.dumps(asdict(coach.advise(view, language()))))
        return
    names = "", translate(language(), "coach.opponent")
    narrator = Narrator(make_console(), language(), names, view.seat)
    narrator.print_board(view)
    print_advice(narrator, coach, view, whole_line)
