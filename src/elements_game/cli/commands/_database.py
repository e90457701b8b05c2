"""The `--database` option of the commands that keep matches."""

from typing import Annotated

import typer

from elements_game.cli.files import data_folder

DatabaseOption = Annotated[
    str | None,
    typer.Option(
        "--database",
        metavar="URL",
        envvar="ELEMENTS_DATABASE",
        help="sqlite:///PATH or postgresql://USER@HOST/NAME. "
        "By default a file in your data folder.",
    ),
]


def database_url(given: str | None) -> str:
    """The URL that was given, or that of the file in the user's data folder."""
    return f"sqlite:///{data_folder() / 'matches.db'}" if given is None else given
