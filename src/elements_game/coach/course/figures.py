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
    """A kind of hand: its likeliest one, and the share of playing 1 to 6 and of discarding."""

    example: list[int]
    shares: list[float]


class Figures(TypedDict):
    rules: dict[str, RuleFigures]
    openings: dict[str, Opening]


@cache
def shipped_figures() -> Figures:
    figures: Figures = json.loads(files(__package__).joinpath("figures.json").read_bytes())
    return figures
