"""`elements restore`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from elements_game.cli.commands._database import DatabaseOption, database_url
from elements_game.cli.options import LanguageOption, language
from elements_game.locales import translate


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup, of any version.")],
    database: DatabaseOption = None,
    lang: LanguageOption = None,
) -> None:
    """Copy a backup into an empty database, which may be SQLite or PostgreSQL."""
    from elements_game.server.db.database import describe, parse_url
    from elements_game.server.db.restore import restore

    target = parse_url(database_url(database))
    count = restore(Path(os.path.expanduser(file)), target)
    print(translate(language(), "host.restored", count=count, where=describe(target)))
