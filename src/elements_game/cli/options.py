"""Options that several commands share."""

from contextvars import ContextVar
from typing import Annotated

import typer

from elements_game.bots import BOT_NAMES
from elements_game.locales import LANGUAGES, system_language
from elements_game.rules.errors import ElementsError, excerpt

chosen_language: ContextVar[str | None] = ContextVar("chosen_language", default=None)


def language() -> str:
    """The language of this run: that of `--lang`, or else the system's."""
    return chosen_language.get() or system_language()


def _choose_language(code: str | None) -> str | None:
    if code is not None:
        if code.lower() not in LANGUAGES:
            raise ElementsError("error.language", text=excerpt(code), known=", ".join(LANGUAGES))
        chosen_language.set(code.lower())
    return chosen_language.get()


# Eager, so that a mistake in another option is already explained in this language.
LanguageOption = Annotated[
    str | None,
    typer.Option(
        "--lang",
        metavar="en|de",
        help="The language. By default that of your system.",
        callback=_choose_language,
        is_eager=True,
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, for other programs.")]
SeedOption = Annotated[
    int | None, typer.Option("--seed", metavar="N", help="Makes all chance repeat.")
]
BOT_HELP = f"{', '.join(BOT_NAMES)}; or your own as cmd:PROGRAM or file.py:Name."
BotOption = Annotated[
    str,
    typer.Option(
        "--bot",
        metavar="NAME",
        help=BOT_HELP,
    ),
]
ThinkOption = Annotated[
    int | None,
    typer.Option(
        "--think",
        metavar="MS",
        min=1,
        max=600_000,
        help="Let master or sage search by the clock. Seeded runs then no longer repeat.",
    ),
]
