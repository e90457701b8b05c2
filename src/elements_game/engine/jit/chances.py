"""Rows of chances, with a lane for each move."""

from elements_game.engine.jit.compiled import float32, inline
from elements_game.engine.jit.vectors import (
    Lanes,
    at_least,
    at_most,
    lane_max,
    lane_sum,
    positive_bits,
    where,
)

LOWEST_LOGIT = -20.0


@inline
def normalised(weights: Lanes) -> Lanes:
    return weights * (float32(1) / lane_sum(weights))


@inline
def without_rare(chances: Lanes, rarest: float) -> Lanes:
    return normalised(where(positive_bits(chances - rarest), chances, 0.0))


@inline
def best_of(values: Lanes, moves: int) -> float:
    """The highest value among a set of moves."""
    best: float = lane_max(where(moves, values, -1e30))
    return best


@inline
def softmax(logits: Lanes, moves: int) -> Lanes:
    """Chances for a set of moves."""
    # All lanes at once: the series for the 32nd root of each power, and then five squarings.
    root = at_most(at_least(logits - best_of(logits, moves), LOWEST_LOGIT), 0.0) * (1 / 32)
    power = ((((root * (1 / 120) + 1 / 24) * root + 1 / 6) * root + 0.5) * root + 1.0) * root + 1.0
    for _ in range(5):
        power *= power
    return normalised(where(moves, power, 0.0))
