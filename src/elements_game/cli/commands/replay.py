"""`elements replay`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from elements_game.cli.files import load_record, tell_ignored
from elements_game.cli.options import JsonOption, LanguageOption, language


def command(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A record, or - for standard input.")
    ],
    show_hands: Annotated[
        bool, typer.Option("--show-hands", help="Show all cards, even in an unfinished match.")
    ] = False,
    as_json: JsonOption = False,
    lang: LanguageOption = None,
) -> None:
    """Check a record and print it move by move."""
    record = load_record(file)

    from elements_game.terminal.console import make_console
    from elements_game.terminal.replay import print_replay, replay_json

    if as_json:
        print(json.dumps(replay_json(record, show_hands)))
    else:
        print_replay(make_console(), record, language(), show_hands)
        tell_ignored(record, language())
