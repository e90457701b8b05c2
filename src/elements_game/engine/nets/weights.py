"""The trained networks and the table of winning chances."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np

from elements_game.engine.game.stakes import FOR_POINTS, Prospects, Stakes, prospects
from elements_game.engine.jit.compiled import Array
from elements_game.engine.nets.belief_network import BeliefNetwork
from elements_game.engine.nets.network import Networks
from elements_game.rules.cards import STANDARD_DECK
from elements_game.rules.errors import ElementsError
from elements_game.rules.view import DEFAULT_TARGET, View


class Weights(NamedTuple):
    """What training makes. `chances[n, m]` is the chance of a starter who needs n points to m."""

    nets: Networks
    beliefs: BeliefNetwork
    chances: Array

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> "Weights":
        return cls(
            Networks.from_arrays(arrays), BeliefNetwork.from_arrays(arrays), arrays["chances"]
        )

    @classmethod
    def read(cls, file: Path) -> "Weights":
        return cls.from_arrays(_read(file))

    def prospects(self, view: View) -> Prospects:
        """What the round means for the seat's match. A round for points stands in for 0:0."""
        target = view.target or DEFAULT_TARGET
        score = view.score if view.target else (0, 0)
        return prospects(self.chances, target - score[view.seat], target - score[view.seat.other])

    def stakes(self, view: View) -> Stakes:
        """The seat's payoffs for the two folds."""
        return FOR_POINTS if view.target is None else self.prospects(view).stakes


def shipped_arrays() -> dict[str, Array]:
    with files(__package__).joinpath("weights.npz").open("rb") as file:
        return _read(file)


@cache
def shipped() -> Weights:
    return Weights.from_arrays(shipped_arrays())


def _read(file: Path | IO[bytes]) -> dict[str, Array]:
    with np.load(file, allow_pickle=False) as arrays:
        return dict(arrays)


def check_deck(view: View) -> None:
    """Raise ElementsError unless the networks know the view's deck."""
    if view.table.deck != STANDARD_DECK:
        raise ElementsError("engine.standard_deck_only")
