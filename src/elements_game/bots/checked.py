"""Calls into a user's bot, whose faults become one sentence and not a traceback."""

import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from random import Random

from elements_game.bots.base import Bot, PolicyBot, as_move, check_turn, prepare
from elements_game.bots.faults import BotError, illegal, quoted
from elements_game.bots.outside import read_policy
from elements_game.rules.moves import Move
from elements_game.rules.view import View


class CheckedBot:
    """A bot whose methods raise BotError if it crashes or gives no legal move."""

    def __init__(self, bot: Bot) -> None:
        self.bot = bot

    def choose(self, view: View, rng: Random) -> Move:
        check_turn(view)
        with _blamed():
            answer: object = self.bot.choose(view, rng)
        try:
            move = as_move(answer)
        except (ValueError, TypeError):
            raise illegal(answer, view) from None
        if move in view.legal_moves():
            return move
        # Whoever meant the card 6 by a 6 must learn that it is the action Draw.
        raise illegal(move if isinstance(answer, Move | str) else f"{move} (= {int(move)})", view)

    def prepare(self) -> None:
        with _blamed():
            prepare(self.bot)


class CheckedPolicyBot(CheckedBot, PolicyBot):
    """The same for a bot that states its policy."""

    bot: PolicyBot

    def policy(self, view: View) -> Mapping[Move, float]:
        check_turn(view)
        with _blamed():
            stated = self.bot.policy(view)
        if policy := read_policy(stated, view):
            return policy
        legal = " ".join(map(str, view.legal_moves()))
        raise BotError("custom.policy", policy=quoted(str(stated)), legal=legal)


def checked(bot: Bot) -> CheckedBot:
    """The bot behind its checks."""
    if isinstance(bot, CheckedBot):
        return bot
    return CheckedPolicyBot(bot) if isinstance(bot, PolicyBot) else CheckedBot(bot)


def describe(error: BaseException) -> str:
    """An exception on one line, with the place that raised it."""
    frames = traceback.extract_tb(error.__traceback__)
    last = frames[-1] if frames and not isinstance(error, SyntaxError) else None
    place = f" ({Path(last.filename).name}:{last.lineno})" if last else ""
    return quoted(f"{type(error).__name__}: {error}") + place


@contextmanager
def _blamed() -> Iterator[None]:
    try:
        yield
    except BotError:
        raise
    except (Exception, SystemExit) as error:
        raise BotError("custom.raised", error=describe(error)) from error
