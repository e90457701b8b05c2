"""`elements backup`."""

import os
import signal
from pathlib import Path
from typing import Annotated

import typer

from elements_game.cli.commands._database import DatabaseOption, database_url
from elements_game.cli.options import LanguageOption, language
from elements_game.locales import translate


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The SQLite file to make.")],
    database: DatabaseOption = None,
    lang: LanguageOption = None,
) -> None:
    """Copy all matches, players and clubs to a new file. This is safe while serving."""
    from elements_game.server.db.backup import back_up
    from elements_game.server.db.database import parse_url

    # Stopped by `kill` or a timeout, it clears its draft away as after Ctrl+C.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        count = back_up(parse_url(database_url(database)), Path(os.path.expanduser(file)))
    finally:
        signal.signal(signal.SIGTERM, before)
    print(translate(language(), "server.backed_up", count=count, path=file))
