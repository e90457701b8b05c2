"""Bots that users bring: `cmd:PROGRAM`, `file.py:Name` or `module:Name`."""

import importlib
import importlib.util
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from random import Random
from types import ModuleType

from elements_game.bots.base import Bot, PolicyBot
from elements_game.bots.checked import CheckedBot, CheckedPolicyBot, describe
from elements_game.bots.faults import BotError, quoted
from elements_game.bots.neighbours import neighbours
from elements_game.bots.outside import OutsideBot
from elements_game.rules.moves import Move
from elements_game.rules.view import View


class _LoadedBot(CheckedBot):
    """Enters its folder before each call, since a bot may import a neighbour at any time."""

    def __init__(self, bot: Bot, folder: Path) -> None:
        super().__init__(bot)
        self._folder = folder

    def choose(self, view: View, rng: Random) -> Move:
        neighbours.enter(self._folder)
        return super().choose(view, rng)

    def prepare(self) -> None:
        neighbours.enter(self._folder)
        super().prepare()


class _LoadedPolicyBot(_LoadedBot, CheckedPolicyBot):
    def policy(self, view: View) -> Mapping[Move, float]:
        neighbours.enter(self._folder)
        return super().policy(view)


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
        path = _file(source) if source.lower().endswith(".py") else None
        folder = path.parent if path else Path.cwd()
        neighbours.add(folder)
        module = _load_file(source, path) if path else _load_module(source)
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
    return (_LoadedPolicyBot if isinstance(bot, PolicyBot) else _LoadedBot)(bot, folder)


def _file(source: str) -> Path:
    path = Path(os.path.expanduser(source)).resolve()
    if not path.is_file():
        raise BotError("custom.no_file", source=quoted(source))
    return path


def _load_file(source: str, path: Path) -> ModuleType:
    # Named by its whole path, so that two files called bot.py, or a random.py, do not clash.
    name = "_elements_bot_" + str(path).encode(errors="replace").hex()
    if name not in sys.modules:
        found = importlib.util.spec_from_file_location(name, path)
        if found is None or found.loader is None:
            raise BotError("custom.no_file", source=quoted(source))
        sys.modules[name] = importlib.util.module_from_spec(found)
        try:
            found.loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def _load_module(source: str) -> ModuleType:
    try:
        return importlib.import_module(source)
    except ModuleNotFoundError as error:
        if f"{source}.".startswith(f"{error.name}."):
            raise BotError("custom.no_module", source=quoted(source)) from None
        raise
