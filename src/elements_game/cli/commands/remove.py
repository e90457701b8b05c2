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
    players: Annotated[
        list[str] | None,
        typer.Option("--player", metavar="ID", help="A player, as if they deleted themselves."),
    ] = None,
    clubs: Annotated[
        list[str] | None,
        typer.Option("--club", metavar="ID", help="A club with its leagues, by id or link."),
    ] = None,
    database: DatabaseOption = None,
    lang: LanguageOption = None,
) -> None:
    """Remove matches, players or clubs from a server's database for good."""
    any_matches = bool(matches) or idle_days is not None
    if not (any_matches or players or clubs):
        raise ElementsError("server.remove_what")

    from elements_game.server.removal import remove

    removed = remove(database_url(database), matches or [], idle_days, players or [], clubs or [])
    if any_matches:
        print(translate(language(), "server.removed", count=removed.matches))
    if players:
        print(translate(language(), "server.removed_players", count=removed.players))
    if clubs:
        print(translate(language(), "club.removed", count=removed.clubs))
