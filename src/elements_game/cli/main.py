"""Finds the commands, runs one, and turns a user's mistake into one sentence."""

import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from elements_game.cli import commands
from elements_game.cli.options import chosen_language, language
from elements_game.rules.errors import ElementsError, printable

_INTERRUPTED = 130


def main() -> None:
    """The entry point of `elements`."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console that lacks a letter of someone's name must not end their match.
            stream.reconfigure(errors="replace")
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has left, as `head` does. Python would complain at its last flush.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    """Run one command line and return its exit status."""
    chosen_language.set(None)
    try:
        command = typer.main.get_command(_build_app(arguments))
        status = command.main(list(arguments), prog_name="elements", standalone_mode=False)
    except ElementsError as error:
        return _complain(error.text(language()))
    except typer.TyperException as error:
        return _complain(error.format_message(), error.exit_code)
    except (KeyboardInterrupt, typer.Abort):
        return _INTERRUPTED
    except BrokenPipeError:
        raise
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        return _complain(place + (error.strerror or str(error)))
    return status if isinstance(status, int) else 0


def _build_app(arguments: Sequence[str]) -> typer.Typer:
    # Plain help is easier on screen readers, and Rich's takes longer than all the rest.
    app = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 100},
    )
    app.callback(invoke_without_command=True)(_elements)
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    if arguments and arguments[0] in names:
        names = [arguments[0]]
    for name in names:
        if not name.startswith("_"):
            app.command(name)(import_module(f"{commands.__name__}.{name}").command)
    return app


def _elements(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Elements (Khmer), a 16-card bluffing game for two.

    Without a command, this opens the table in your browser.
    """
    if version:
        typer.echo(f"elements {import_module('importlib.metadata').version('elements-game')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        import_module(f"{commands.__name__}.serve").open_table()


def _complain(message: str, status: int = 1) -> int:
    sentence = printable(" ".join(message.split()))
    print(sentence if sentence.endswith((".", "?", ".)")) else f"{sentence}.", file=sys.stderr)
    return status
