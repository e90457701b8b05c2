"""One number for each bot of a round robin, with its 95% interval."""

from collections.abc import Mapping, Sequence
from math import log
from typing import Any

from elements_game.arena.interval import Estimate, estimate
from elements_game.arena.terms import Pairing, Terms

Means = Mapping[Pairing, Sequence[float]]

_ELO = 400 / log(10)
_RESAMPLES = 1000
_MOST_BLOCKS = 500
# Imagined wins for each side of a pairing, without which a clean sweep had no finite rating.
_PRIOR = 0.5
_MOST_STEPS = 100


def rate(means: Means, terms: Terms) -> dict[int, Estimate]:
    """The ratings, best first, from each pair's mean result for each two bots in both orders."""
    bots = sorted({bot for bot, _ in means})
    # After Ctrl-C, the last lap may lack some pairings.
    laps = min(map(len, means.values()), default=0)
    if not laps:
        return {}
    found = _points(means, bots, laps, terms) if terms.target is None else _elo(means, bots, laps)
    return dict(sorted(zip(bots, found, strict=True), key=lambda rated: -rated[1].mean))


def _points(means: Means, bots: list[int], laps: int, terms: Terms) -> list[Estimate]:
    """The mean against all bots, oneself as 0: the least-squares fit of differences to results.

    The pairings of a lap share their deals, so each lap is one sample.
    """
    worst, best = (end * (len(bots) - 1) / len(bots) for end in terms.scale)
    ratings = []
    for bot in bots:
        rows = [means[bot, other][:laps] for other in bots if other != bot]
        samples = [sum(lap) / len(bots) for lap in zip(*rows, strict=True)]
        ratings.append(estimate(samples, worst, best))
    return ratings


def _elo(means: Means, bots: list[int], laps: int) -> list[Estimate]:
    """Bradley-Terry ratings, with intervals from a Bayesian bootstrap over whole laps."""
    import numpy as np

    count, rng = len(bots), np.random.default_rng(0)
    starts = np.linspace(0, laps, min(laps, _MOST_BLOCKS), endpoint=False).astype(int)
    wins = np.zeros((len(starts), count, count))
    for (bot, other), shares in means.items():
        wins[:, bots.index(bot), bots.index(other)] = 2 * np.add.reduceat(shares[:laps], starts)
    # Shared out over a bot's opponents, so that a larger field does not pull ratings together.
    others, prior = 1 - np.eye(count), _PRIOR / (count - 1)
    fitted = _fit(wins.sum(axis=0) + prior * others)
    weights = rng.exponential(size=(_RESAMPLES, len(starts)))
    imagined = rng.gamma(_PRIOR, size=(_RESAMPLES, count, count)) / (count - 1) * others
    resampled = _fit(np.tensordot(weights, wins, 1) + imagined)
    low, high = np.quantile(resampled, [0.025, 0.975], axis=0)
    ends = zip(fitted, np.minimum(low, fitted), np.maximum(high, fitted), strict=True)
    return [Estimate(*(float(_ELO * value) for value in each)) for each in ends]


def _fit(wins: Any) -> Any:
    """The likeliest strengths for `wins[..., winner, loser]`, by Newton's method. They sum to 0."""
    import numpy as np

    games, strengths = wins + wins.swapaxes(-1, -2), np.zeros(wins.shape[:-1])
    for _ in range(_MOST_STEPS):
        chances = 1 / (1 + np.exp(strengths[..., None, :] - strengths[..., None]))
        slope, spread = (wins - games * chances).sum(-1), games * chances * (1 - chances)
        # Only differences count, and the added 1 pins the sum.
        curvature = spread.sum(-1)[..., None] * np.eye(wins.shape[-1]) - spread + 1
        step = np.linalg.solve(curvature, slope[..., None])[..., 0]
        longest = np.abs(step).max(-1, keepdims=True)
        strengths += step / np.maximum(longest, 1)
        if longest.max() < 1e-6:
            break
    return strengths
