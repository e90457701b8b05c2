"""`elements remove`."""

from typing import Annotated

import typer

from elements_game.cli.commands._database import DatabaseOption, database_url
from elements_game.cli.options import LanguageOption, language
from elements_game.locales import translate
from elements_game.rules.errors import ElementsError


def command(
    matches: Annotated[
        list[str] | None, typer.Argument(metavar="[MATCH]...", help="A match's id or link.")
    ] = None,
    idle_days: Annotated[
        int | None,
        typer.Option(
            "--idle-days",
            metavar="N",
            min=1,
            max=100_000,
            help="Every match, finished or not, that has not changed for this many days.",
        ),
    ] = None,
    database: DatabaseOption = None,
    lang: LanguageOption = None,
) -> None:
    """Remove matches from a server's database for good."""
    if not matches and idle_days is None:
        raise ElementsError("server.remove_what")

    from elements_game.server.db.database import parse_url
    from elements_game.server.matches.removal import remove_matches

    count = remove_matches(parse_url(database_url(database)), matches or [], idle_days)
    print(translate(language(), "server.removed", count=count))
