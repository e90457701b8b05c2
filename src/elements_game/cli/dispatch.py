"""Finds the commands, runs one, and turns a user's mistake into one sentence."""

import pkgutil
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from elements_game.cli import commands
from elements_game.cli.complaints import complain
from elements_game.cli.options import chosen_language, language
from elements_game.rules.errors import ElementsError


def dispatch(arguments: Sequence[str]) -> int:
    """Run one command line and return its exit status."""
    chosen_language.set(None)
    try:
        command = typer.main.get_command(build_app(arguments))
        status = command.main(list(arguments), prog_name="elements", standalone_mode=False)
    except ElementsError as error:
        complain(error.text(language()))
        return 1
    except typer.TyperException as error:
        complain(error.format_message())
        return error.exit_code
    except typer.Abort:
        raise KeyboardInterrupt from None
    except BrokenPipeError:
        raise
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        complain(place + (error.strerror or str(error)))
        return 1
    return status if isinstance(status, int) else 0


def build_app(arguments: Sequence[str]) -> typer.Typer:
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
