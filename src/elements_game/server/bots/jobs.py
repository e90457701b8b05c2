"""What a worker does for a bot. Each worker makes a bot once and keeps it."""

from random import Random

from elements_game.bots import make_bot
from elements_game.bots.base import Bot
from elements_game.rules.moves import Move
from elements_game.rules.view import View

_bots: dict[str, Bot] = {}


def load(spec: str) -> None:
    """Make the bot and let it compile, unless that is done."""
    if spec not in _bots:
        bot = make_bot(spec)
        getattr(bot, "prepare", lambda: None)()
        _bots[spec] = bot


def choose(spec: str, view: View, seed: int) -> Move:
    """The bot's move. Raises whatever the bot raises, and ValueError for an illegal move."""
    load(spec)
    # A bot that fails is made anew for the next move, since its program may have ended.
    bot = _bots.pop(spec)
    move = bot.choose(view, Random(seed))
    if not isinstance(move, Move) or move not in view.legal_moves():
        raise ValueError("the bot's answer is not a legal move")
    _bots[spec] = bot
    return move
