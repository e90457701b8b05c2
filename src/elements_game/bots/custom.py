"""Bots that users bring: `cmd:PROGRAM`, `file.py:Name` or `module:Name`."""

import importlib
import importlib.util
import os
import sys
from pathlib import Path
from types import ModuleType

from elements_game.bots.base import Bot
from elements_game.bots.checked import checked, describe
from elements_game.bots.faults import BotError, quoted
from elements_game.bots.outside import OutsideBot


def load_bot(spec: str) -> Bot:
    """The bot that a spec with a colon names. Raises BotError.

    `Name` is a bot, or a class or function that makes one without arguments.
    """
    if spec.startswith("cmd:"):
        return OutsideBot(spec.removeprefix("cmd:"))
    # The last colon, because a Windows path has one of its own.
    source, _, name = spec.rpartition(":")
    if not source or not name.isidentifier():
        raise BotError("custom.spec", spec=quoted(spec))
    try:
        module = _load_file(source) if source.lower().endswith(".py") else _load_module(source)
        if not hasattr(module, name):
            raise BotError("custom.no_name", source=quoted(source), name=name)
        bot = getattr(module, name)
        if isinstance(bot, type) or (callable(bot) and not hasattr(bot, "choose")):
            bot = bot()
    except BotError:
        raise
    except (Exception, SystemExit) as error:
        raise BotError("custom.load", spec=quoted(spec), error=describe(error)) from error
    if not callable(getattr(bot, "choose", None)):
        raise BotError("custom.not_a_bot", name=name)
    return checked(bot)


def _load_file(source: str) -> ModuleType:
    path = Path(os.path.expanduser(source)).resolve()
    if not path.is_file():
        raise BotError("custom.no_file", source=quoted(source))
    # Named by its whole path, so that two files called bot.py, or a random.py, do not clash.
    name = "_elements_bot_" + str(path).encode(errors="replace").hex()
    if name not in sys.modules:
        found = importlib.util.spec_from_file_location(name, path)
        if found is None or found.loader is None:
            raise BotError("custom.no_file", source=quoted(source))
        _look_in(path.parent)
        sys.modules[name] = importlib.util.module_from_spec(found)
        try:
            found.loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def _load_module(source: str) -> ModuleType:
    _look_in(Path.cwd())
    try:
        return importlib.import_module(source)
    except ModuleNotFoundError as error:
        if f"{source}.".startswith(f"{error.name}."):
            raise BotError("custom.no_module", source=quoted(source)) from None
        raise


def _look_in(folder: Path) -> None:
    """Let a bot import its neighbours. They come last, so they hide no installed module."""
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
