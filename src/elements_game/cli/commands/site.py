"""`elements site`."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from elements_game.cli.options import LanguageOption, language
from elements_game.locales import translate


def command(
    folder: Annotated[
        Path, typer.Argument(metavar="FOLDER", help="A new or empty folder, or an earlier site.")
    ],
    server: Annotated[
        str | None, typer.Option(metavar="URL", help="The server that friends and clubs lead to.")
    ] = None,
    lang: LanguageOption = None,
) -> None:
    """Write a static site that plays in the browser, also offline.

    Any web host can serve it. Needs Node.js and the `site` extra.
    """
    from elements_game.publishing.folder import write_site
    from elements_game.server.settings import Settings

    address = Settings(database="", public_url=server).public_url
    write_site(
        Path(os.path.expanduser(folder)),
        address,
        lambda: print(translate(language(), "publishing.building"), file=sys.stderr),
    )
    print(translate(language(), "publishing.built", path=folder))
