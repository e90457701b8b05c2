"""Two policies against each other, with far less noise than dealt rounds have.

Usage: python benchmarks/duel.py sage adept [--pairs 100] [--effort 0.3] [--single]

A sample follows one public line and sums over all deals along it. The networks' values serve as
control variates, as in AIVAT: their errors widen the interval, but cannot bias the mean.
"""

import argparse
from functools import cache

import numpy as np

from elements_game import STANDARD_DECK
from elements_game.arena.lines import Line
from elements_game.bots import make_bot
from elements_game.engine.game.position import CARD_MOVES, FOLD, KNOCK
from elements_game.engine.game.stakes import FOR_POINTS, Stakes
from elements_game.engine.nets.weights import shipped
from elements_game.engine.search.appraisal import Appraiser


class Duel:
    """Payoffs are the starter's, with a showdown as 1."""

    def __init__(self, starter, second, single=False):
        self.policies, self.appraise = (starter, second), Appraiser(shipped())
        self.start = Line.start(STANDARD_DECK, single)
        self.stakes = Stakes(1.0, -1.0) if single else FOR_POINTS
        self.turn = cache(self.turn)

    def turn(self, moves):
        """The mover's payoff from ending the round here, and each way on with two estimates."""
        if moves:
            line, ranges, _, _ = self.turn(moves[:-1])[1][moves[-1]]
        else:
            line, ranges = self.start, np.ones((2, len(self.start.deals.hands)))
        mover, waiter = ranges
        flows = line.policies(self.policies[len(moves) % 2], mover) * mover[:, None]
        chances = line.deals.chances
        endings = flows[:, KNOCK] @ line.knocks() + self.stakes.lose * flows[:, FOLD] @ chances
        ways = {}
        for move in range(CARD_MOVES):
            masses = flows[:, move] @ chances * waiter
            if masses.any():
                way = (*moves, move), self.stakes, waiter, flows[:, move]
                by_beliefs = -masses @ self.appraise(*way).values
                by_critic = flows[:, move] * (chances @ waiter) @ self.appraise.by_critic(*way)
                estimates = np.array([by_beliefs, by_critic])
                ways[move] = line.after(move), (waiter, flows[:, move]), masses.sum(), estimates
        return endings @ waiter, ways

    def sample(self, rng, moves=()):
        endings, ways = self.turn(moves)
        if not ways:
            return np.full(2, endings)
        masses, estimates = (np.array([way[part] for way in ways.values()]) for part in (2, 3))
        pick = rng.choice(len(ways), p=masses / masses.sum())
        surprise = -self.sample(rng, (*moves, list(ways)[pick])) - estimates[pick]
        return endings + estimates.sum(axis=0) + surprise * masses.sum() / masses[pick]


def duel(first, second, pairs, single=False, seed=0):
    """The first policy's mean payoff over both seats, and the half-width of its 95% interval."""
    rng, seats = (
        np.random.default_rng(seed),
        (Duel(first, second, single), Duel(second, first, single)),
    )
    samples = np.array([(seats[0].sample(rng) - seats[1].sample(rng)) / 2 for _ in range(pairs)])
    # Both columns have the same expectation, so take the blend of them that varies least.
    weights = np.linalg.solve(np.cov(samples.T) + 1e-9 * np.eye(2), np.ones(2))
    blend = samples @ weights / weights.sum()
    return blend.mean(), 1.96 * blend.std(ddof=2) / pairs**0.5


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs=2)
    parser.add_argument("--pairs", type=int, default=100)
    parser.add_argument("--effort", type=float, default=1.0)
    parser.add_argument("--single", action="store_true", help="single rounds, and the share won")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    first, second = (make_bot(name, effort=options.effort).policy for name in options.bots)
    mean, margin = duel(first, second, options.pairs, options.single, options.seed)
    if options.single:
        print(f"{(1 + mean) / 2:.1%} ± {margin / 2:.1%} of single rounds")
    else:
        print(f"{2 * mean:+.3f} ± {2 * margin:.3f} points a round")


if __name__ == "__main__":
    main()
