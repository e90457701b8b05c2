"""Glicko-2, in the steps and letters of Glickman's "Example of the Glicko-2 system"."""

from collections.abc import Sequence
from math import exp, log, pi, sqrt
from typing import NamedTuple

_SCALE = 400 / log(10)
_TAU = 0.5
_TOLERANCE = 1e-6
_WIDEST = 350.0
# With one match to a period, volatility feeds on the surprises that it causes, and would run away.
_MOST_VOLATILE = 0.1
_LOWEST, _HIGHEST = 0.0, 4000.0


class Rating(NamedTuple):
    """A strength, how unsure it is, and how much it tends to change. The default is a new one."""

    value: float = 1500.0
    deviation: float = _WIDEST
    volatility: float = 0.06

    def rested(self, periods: float) -> "Rating":
        """The rating after so many periods without a match, which make it less sure."""
        grown = sqrt(self.deviation**2 + max(0.0, periods) * (self.volatility * _SCALE) ** 2)
        return self._replace(deviation=min(grown, _WIDEST))

    def after(self, games: Sequence[tuple["Rating", bool]]) -> "Rating":
        """The rating after one period's games, each an opponent and whether it was won."""
        own = self._bounded()
        phi, information, surprise = own.deviation / _SCALE, 0.0, 0.0
        for opponent, won in games:
            g = 1 / sqrt(1 + 3 * (opponent.deviation / _SCALE / pi) ** 2)
            expected = 1 / (1 + exp(-g * (own.value - opponent._bounded().value) / _SCALE))
            information += g**2 * expected * (1 - expected)
            surprise += g * (won - expected)
        sigma = _volatility(own.volatility, phi, 1 / information, surprise / information)
        sigma = min(sigma, _MOST_VOLATILE)
        phi = 1 / sqrt(1 / (phi**2 + sigma**2) + information)
        return Rating(own.value + _SCALE * phi**2 * surprise, _SCALE * phi, sigma)._bounded()

    def _bounded(self) -> "Rating":
        value = min(max(self.value, _LOWEST), _HIGHEST)
        return Rating(value, min(self.deviation, _WIDEST), min(self.volatility, _MOST_VOLATILE))


def _volatility(sigma: float, phi: float, v: float, delta: float) -> float:
    start, spread = log(sigma**2), phi**2 + v

    def f(x: float) -> float:
        pull = exp(x) * (delta**2 - spread - exp(x)) / (2 * (spread + exp(x)) ** 2)
        return pull - (x - start) / _TAU**2

    a, b = start, start - _TAU
    if delta**2 > spread:
        b = log(delta**2 - spread)
    else:
        while f(b) < 0:
            b -= _TAU
    f_a, f_b = f(a), f(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        a, f_a = (b, f_b) if f_c * f_b <= 0 else (a, f_a / 2)
        b, f_b = c, f_c
    return exp(a / 2)
