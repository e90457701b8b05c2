"""`elements play`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from elements_game.cli.complaints import complain
from elements_game.cli.files import data_folder, load_bytes
from elements_game.cli.options import BOT_HELP, LanguageOption, SeedOption, ThinkOption, language
from elements_game.locales import translate
from elements_game.records.record import Record
from elements_game.rules.errors import ElementsError, printable
from elements_game.rules.match import Match
from elements_game.rules.seat import Seat
from elements_game.rules.view import DEFAULT_TARGET

if TYPE_CHECKING:
    from elements_game.terminal.saves import Saved, Saves

DEFAULT_BOT = "novice"


class Starter(StrEnum):
    """A seat as it is typed."""

    A = "a"
    B = "b"


def command(
    file: Annotated[
        Path | None, typer.Argument(metavar="FILE", help="A record to go on with.")
    ] = None,
    bot: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help=f"{BOT_HELP} The default is novice.",
        ),
    ] = None,
    friend: Annotated[
        bool, typer.Option("--friend", help="Two people play at one keyboard.")
    ] = False,
    name: Annotated[
        list[str] | None,
        typer.Option(metavar="TEXT", help="Your name. Give it again for your friend's."),
    ] = None,
    target: Annotated[
        int | None, typer.Option(metavar="N", help="The points that win: 1 to 30, by default 6.")
    ] = None,
    single: Annotated[
        bool, typer.Option("--single", help="One round decides. The same as --target 1.")
    ] = False,
    starter: Annotated[
        Starter | None,
        typer.Option(case_sensitive=False, help="Who starts; you are a. By default chance."),
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with the latest unfinished match.")
    ] = False,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the record in this new file.")
    ] = None,
    seed: SeedOption = None,
    think: ThinkOption = None,
    lang: LanguageOption = None,
) -> None:
    """Play in the terminal.

    Type one move a line, or ? for help. The match is saved after every move.
    """
    from elements_game.terminal.console import make_console
    from elements_game.terminal.play import Game, summon
    from elements_game.terminal.saves import Saves, Setup

    _refuse_together({"--bot": bot is not None, "--friend": friend})
    _refuse_together({"--single": single, "--target": target not in (None, 1)})
    if name and len(name) > 2:
        raise ElementsError("terminal.too_many_names")
    saves, stored = Saves(data_folder()), None
    if resume or file:
        changes = single or target is not None or starter is not None
        _refuse_together({"--resume": True, "--target, --single, --starter": changes})
        file, (record, stored, is_cut) = _resume(saves, file, friend or bot is not None)
        if is_cut:
            complain(translate(language(), "terminal.cut", path=printable(str(file))))
    else:
        record = Record(Match(1 if single else DEFAULT_TARGET if target is None else target))

    if bot is None and not friend:
        bot = stored.opponent() if stored else DEFAULT_BOT
    setup = Setup(bot, stored.seed if stored and seed is None else seed)
    # Only a file that this command wrote is written again: a typed one keeps its comments.
    saves.begin(save, resumed=file if stored else None)
    console = make_console()
    opponent = summon(console, language(), bot, think) if bot is not None else None
    record = Record(record.match, setup.names(name or [], record.names, stored))
    first = Seat[starter.name] if starter else None
    Game(console, language(), record, setup, opponent, saves).run(first)


def _resume(saves: "Saves", file: Path | None, has_opponent: bool) -> tuple[Path, "Saved"]:
    """The file that is asked for, or the latest save that opens. Each damaged one is named."""
    if file:
        saved = saves.open(file, load_bytes(file), has_opponent=has_opponent)
        if saved.record.match.is_over:
            raise ElementsError("error.match_over")
        return file, saved
    is_damaged = False
    for path in saves.unfinished():
        try:
            saved = saves.open(path, load_bytes(path), has_opponent=has_opponent)
        except ElementsError as error:
            complain(error.text(language()))
            is_damaged = True
            continue
        if not saved.record.match.is_over:
            if is_damaged:
                complain(translate(language(), "terminal.older_match"))
            return path, saved
    if is_damaged:
        raise typer.Exit(1)
    raise ElementsError("terminal.nothing_to_resume")


def _refuse_together(options: dict[str, bool]) -> None:
    if all(options.values()):
        first, second = options
        raise ElementsError("terminal.conflict", first=first, second=second)
