"""Bots: a view goes in, a move comes out."""

from importlib import import_module

from elements_game.bots.base import Bot, PolicyBot
from elements_game.bots.lapsing import LapsingBot
from elements_game.bots.novice import NoviceBot
from elements_game.bots.racing import RacingBot
from elements_game.bots.random import RandomBot
from elements_game.rules.errors import ElementsError, excerpt

__all__ = ["BOT_NAMES", "Bot", "PolicyBot", "make_bot"]

BOT_NAMES = ("random", "beginner", "novice", "apprentice", "adept", "expert", "master", "sage")
COMPILED_BOTS = ("apprentice", "adept", "expert", "master", "sage")


def make_bot(spec: str, *, think_ms: int | None = None, effort: float = 1.0) -> Bot:
    """A bot by its name, or one's own as `cmd:PROGRAM`, `file.py:Name` or `module:Name`.

    A spec with a colon runs code, so check a stranger's choice against BOT_NAMES first.
    Only `master` and `sage` heed `effort`, which scales their budget of work, and `think_ms`,
    which swaps that budget for a clock. Raises ElementsError if there is no such bot.
    """
    bot: Bot
    match spec.strip().lower():
        case "random":
            bot = RandomBot()
        case "beginner":
            bot = LapsingBot(NoviceBot(), RacingBot(), lapses=0.4)
        case "novice":
            bot = NoviceBot()
        case "apprentice":
            bot = LapsingBot(_adept(), NoviceBot(), lapses=0.4)
        case "adept":
            bot = _adept()
        case "expert":
            bot = LapsingBot(_searching("expert"), _adept(), lapses=0.5)
        case "master" | "sage" as level:
            bot = _searching(level, effort, think_ms)
        case _ if ":" in spec:
            bot = import_module(f"{__name__}.custom").load_bot(spec)
        case _:
            raise ElementsError("error.unknown_bot", text=excerpt(spec), known=", ".join(BOT_NAMES))
    return bot


# The strong bots need NumPy and Numba, so they are imported only when asked for.
def _adept() -> PolicyBot:
    from elements_game.bots.adept import AdeptBot

    return AdeptBot()


def _searching(level: str, effort: float = 1.0, think_ms: int | None = None) -> PolicyBot:
    from elements_game.bots.searching import SearchingBot

    return SearchingBot(level, effort, think_ms)
