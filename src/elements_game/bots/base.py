"""What a bot is."""

from collections.abc import Mapping
from random import Random
from typing import Protocol

from elements_game.rules.errors import IllegalMoveError
from elements_game.rules.moves import Move
from elements_game.rules.view import View


class Bot(Protocol):
    """Any object that picks a move from a view, taking all its chance from `rng`."""

    def choose(self, view: View, rng: Random) -> Move:
        """A legal move for the view's seat."""
        ...


class PolicyBot:
    """A bot that can state the chance of each of its moves. Subclasses write `policy`."""

    def policy(self, view: View) -> Mapping[Move, float]:
        """The chance of each move that the bot may make here. The chances add up to 1."""
        raise NotImplementedError

    def choose(self, view: View, rng: Random) -> Move:
        """A move drawn from the policy. Raises IllegalMoveError if the seat has no move."""
        check_turn(view)
        return sample(self.policy(view), rng)

    def prepare(self) -> None:
        """Do any slow work now, such as compiling, so that the first move is not late."""


def check_turn(view: View) -> None:
    """Raise IllegalMoveError unless the view's seat is to move."""
    if not view.legal_moves():
        raise IllegalMoveError("error.round_over" if view.outcome else "error.not_your_turn")


def sample(policy: Mapping[Move, float], rng: Random) -> Move:
    """One move, drawn by its chance."""
    return rng.choices(list(policy), list(policy.values()))[0]


def prepare(bot: Bot) -> None:
    """Let a bot do its slow first work, if it has any."""
    if isinstance(bot, PolicyBot):
        bot.prepare()
