"""`elements arena`: measure bots against each other."""

import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from elements_game.cli.options import JsonOption, LanguageOption, ThinkOption, language
from elements_game.locales import translate

_INTERRUPTED = 130


def command(
    first: Annotated[str, typer.Argument(metavar="A", help="The bot to measure.")],
    second: Annotated[str, typer.Argument(metavar="B", help="Its opponent.")],
    more: Annotated[
        list[str] | None, typer.Argument(metavar="C", help="More bots, for a cross-table.")
    ] = None,
    rounds: Annotated[
        int | None, typer.Option(metavar="N", help="Play N rounds for points; 1000 by default.")
    ] = None,
    matches: Annotated[int | None, typer.Option(metavar="N", help="Play N matches.")] = None,
    target: Annotated[
        int | None, typer.Option(metavar="N", help="The points that win a match; 6 by default.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Picks the deals.")] = 0,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", help="Processes; one for each core by default.")
    ] = None,
    effort: Annotated[
        float, typer.Option(metavar="FACTOR", help="Scales the work of bots that search.")
    ] = 1.0,
    think: ThinkOption = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="An outside engine's time for a move.")
    ] = 10.0,
    records: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Keep each round or match as a record.")
    ] = None,
    as_json: JsonOption = False,
    lang: LanguageOption = None,
) -> None:
    """Measure two or more bots, each against each, on paired deals and with 95% intervals.

    A bot is a level such as novice or master; or your own, as cmd:PROGRAM, file.py:Name or
    module:Name. One that hangs, crashes or moves illegally forfeits.
    """
    from elements_game.arena import report, round_robin
    from elements_game.arena.signals import leaving_nothing_behind
    from elements_game.arena.terms import length
    from elements_game.arena.workers import cores
    from elements_game.cli.progress import progress_bar

    bots = [first, second, *(more or ())]
    title = translate(language(), "arena.rounds" if matches is None else "arena.matches")
    games = length(rounds, matches, target)[0] * len(bots) * (len(bots) - 1)
    # Around the report too, so that a terminated run still gives its figures.
    with leaving_nothing_behind():
        # What a bot prints must not end up in the report.
        with progress_bar(title) as show, redirect_stdout(sys.stderr):
            show(0, None, translate(language(), "arena.preparing"))
            standings = round_robin(
                bots,
                rounds=rounds,
                matches=matches,
                target=target,
                seed=seed,
                jobs=cores() if jobs is None else jobs,
                effort=effort,
                think_ms=think,
                timeout=timeout,
                progress=lambda played: show(played, games, ""),
                records=records,
            )
        for line in report.remarks(standings, language()):
            typer.echo(line, err=True)
        if as_json:
            typer.echo(json.dumps(report.as_json(standings, bots, seed, language())))
        else:
            for line in report.as_text(standings, seed, language()):
                typer.echo(line)
        if records:
            for line in "", *report.about_records(standings, records, language()):
                typer.echo(line, err=True)
    if standings.forfeits or standings.interrupted:
        raise typer.Exit(1 if standings.forfeits else _INTERRUPTED)
