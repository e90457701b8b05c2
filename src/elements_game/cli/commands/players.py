"""`elements players`."""

import json
import time
from typing import TYPE_CHECKING, Annotated

import typer

from elements_game.cli.commands._database import DatabaseOption, database_url
from elements_game.cli.options import JsonOption, LanguageOption, language
from elements_game.locales import translate
from elements_game.rules.errors import printable

if TYPE_CHECKING:
    from elements_game.server.recovery import Found


def command(
    text: Annotated[str, typer.Argument(metavar="[TEXT]", help="A part of the name.")] = "",
    database: DatabaseOption = None,
    as_json: JsonOption = False,
    lang: LanguageOption = None,
) -> None:
    """Find players in a server's database. This is safe while serving."""
    from elements_game.server.recovery import find_players

    found = find_players(database_url(database), text)
    if as_json:
        print(json.dumps(found))
    else:
        heading = translate(language(), "host.players.heading" if found else "host.players.none")
        print(heading, *map(_line, found), sep="\n")


def _line(player: "Found") -> str:
    notes = [
        translate(language(), "host.players.label", name=each["name"], club=each["club"])
        for each in player["labels"]
    ]
    if clubs := ", ".join(club["name"] for club in player["organises"]):
        notes.append(translate(language(), "host.players.organises", clubs=clubs))
    name = player["name"] or translate(language(), "host.players.nameless")
    seen = time.strftime("%Y-%m-%d %H:%M", time.localtime(player["seen_at"]))
    about = printable(" · ".join([name, *notes]))
    return f"{player['id']}  {seen}  {player['matches']:7}  {about}"
