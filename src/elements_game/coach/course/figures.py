"""The guide's figures, which `benchmarks/guide.py` measures."""

import json
from functools import cache
from importlib.resources import files
from typing import TypedDict


class RuleFigures(TypedDict):
    """A rule's share of all turns, how often the coach finds its move fine, and the sample."""

    turns: float
    fine: float
    cases: int


class Opening(TypedDict):
    """A hand, and its shares of playing 1 to 6 and of discarding.

    A move that the hand cannot make has None.
    """

    hand: list[int]
    shares: list[float | None]


class Figures(TypedDict):
    rules: dict[str, RuleFigures]
    openings: list[Opening]


@cache
def shipped_figures() -> Figures:
    figures: Figures = json.loads(files(__package__).joinpath("figures.json").read_bytes())
    return figures
