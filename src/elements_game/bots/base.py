"""What a bot is."""

import operator
from collections.abc import Mapping
from random import Random
from typing import Any, Protocol

from elements_game.rules.errors import IllegalMoveError
from elements_game.rules.moves import Move
from elements_game.rules.view import View


class Bot(Protocol):
    """Any object that picks a move from a view, taking all its chance from `rng`.

    The arena, the commands and `make_bot` also take a move's notation or its action's number
    for an answer, and call a method `prepare()` once before the first move, if there is one.
    """

    def choose(self, view: View, rng: Random) -> Move:
        """A legal move for the view's seat."""
        ...


class PolicyBot:
    """A bot that can state the chance of each of its moves. Subclasses write `policy`."""

    def policy(self, view: View) -> Mapping[Move, float]:
        """The chance of each move that the bot may make here. The chances add up to 1.

        Your own bot may also use actions' numbers for keys, or give an array of ten chances.
        """
        raise NotImplementedError

    def choose(self, view: View, rng: Random) -> Move:
        """A move drawn from the policy. Raises IllegalMoveError if the seat has no move."""
        check_turn(view)
        return sample(by_move(self.policy(view)), rng)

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
    if callable(work := getattr(bot, "prepare", None)):
        work()


def as_move(answer: Any) -> Move:
    """A move, its notation or its action's number as a move. Raises ValueError or TypeError."""
    if isinstance(answer, str):
        return Move.parse(answer)
    if isinstance(answer, bool):
        raise TypeError(f"{answer} is no move")
    return Move(operator.index(answer))


def by_move(policy: Any) -> dict[Move, float]:
    """A policy in any form that a bot may give it. Raises ValueError or TypeError."""
    pairs = policy.items() if hasattr(policy, "items") else zip(Move, policy, strict=True)
    return {as_move(move): float(chance) for move, chance in pairs if chance}
