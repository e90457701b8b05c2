"""`elements link`."""

import sys
from typing import Annotated
from urllib.parse import urlsplit

import typer

from elements_game.cli.commands._database import DatabaseOption, database_url
from elements_game.cli.options import LanguageOption, language
from elements_game.locales import translate


def command(
    player_id: Annotated[str, typer.Argument(metavar="PLAYER_ID", help="As `players` shows it.")],
    database: DatabaseOption = None,
    public_url: Annotated[
        str | None,
        typer.Option(
            "--public-url",
            metavar="URL",
            envvar="ELEMENTS_PUBLIC_URL",
            help="Where players reach the server. By default, where it was last started.",
        ),
    ] = None,
    lang: LanguageOption = None,
) -> None:
    """Give a player a new private link, and end the old one. This is safe while serving."""
    import segno

    from elements_game.server.http.addresses import is_loopback
    from elements_game.server.recovery import new_link

    link = new_link(database_url(database), player_id, public_url)
    local = is_loopback(urlsplit(link).hostname or "")
    if sys.stdout.isatty() and not local:
        segno.make_qr(link).terminal(compact=True, border=2)
    print(link, flush=True)
    print(translate(language(), "host.link_local" if local else "host.link_made"), file=sys.stderr)
