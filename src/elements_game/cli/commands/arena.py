"""`elements arena`: measure one bot against another."""

import json
import sys
from contextlib import redirect_stdout
from typing import Annotated

import typer

from elements_game.cli.options import JsonOption, LanguageOption, ThinkOption, language
from elements_game.locales import translate
from elements_game.rules.errors import printable

_INTERRUPTED = 130


def command(
    first: Annotated[str, typer.Argument(metavar="A", help="The bot to measure.")],
    second: Annotated[str, typer.Argument(metavar="B", help="Its opponent.")],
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
        float, typer.Option(metavar="FACTOR", help="Scales the work of master and exploiter.")
    ] = 1.0,
    think: ThinkOption = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="An outside engine's time for a move.")
    ] = 10.0,
    as_json: JsonOption = False,
    lang: LanguageOption = None,
) -> None:
    """Measure two bots on paired deals, with a 95% interval.

    A bot is random, novice, adept, master or exploiter; or your own, as cmd:PROGRAM,
    file.py:Name or module:Name. One that hangs, crashes or moves illegally forfeits.
    """
    from elements_game.arena import measure, report
    from elements_game.arena.contest import DEFAULT_ROUNDS
    from elements_game.arena.workers import cores
    from elements_game.cli.progress import progress_bar

    title = translate(language(), "arena.rounds" if matches is None else "arena.matches")
    games = matches or rounds or DEFAULT_ROUNDS
    # What a bot prints must not end up in the report.
    with progress_bar(title) as show, redirect_stdout(sys.stderr):
        show(0, None, translate(language(), "arena.preparing"))
        result = measure(
            first,
            second,
            rounds=rounds,
            matches=matches,
            target=target,
            seed=seed,
            jobs=cores() if jobs is None else jobs,
            effort=effort,
            think_ms=think,
            timeout=timeout,
            progress=lambda played: show(played, games + games % 2, ""),
        )
    names = printable(first), printable(second)
    for line in report.remarks(result, names, language()):
        typer.echo(line, err=True)
    if as_json:
        typer.echo(json.dumps(report.as_json(result, (first, second), seed, language())))
    else:
        for line in report.summary(result, names, seed, language()):
            typer.echo(line)
    if result.forfeit or result.interrupted:
        raise typer.Exit(1 if result.forfeit else _INTERRUPTED)
