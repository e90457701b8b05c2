"""`elements review`."""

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
    as_json: JsonOption = False,
    lang: LanguageOption = None,
) -> None:
    """Grade each move of a record.

    A move is graded by what its player could know, and the luck of the deals is shown apart.
    """
    record = load_record(file)
    tell_ignored(record, language())

    from elements_game.cli.progress import progress_bar
    from elements_game.locales import translate
    from elements_game.terminal.console import make_console
    from elements_game.terminal.review import print_review, review_json, review_rounds

    rounds = review_rounds(record.match, language())
    if not as_json:
        print_review(make_console(), record, rounds, language())
        return
    reviewed = []
    with progress_bar(translate(language(), "coach.reviewing")) as show:
        for pair in rounds:
            reviewed.append(pair)
            show(len(reviewed), len(record.match.rounds), "")
    print(json.dumps(review_json(record, reviewed, language())))
