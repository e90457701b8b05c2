"""The manual's ladder: each level up to `master` against the one below.

Usage: python benchmarks/strength.py [--matches 400] [--effort 1] [--jobs 2] [--seed 0]
"""

import argparse
from itertools import pairwise

from elements_game.arena import measure
from elements_game.bots import BOT_NAMES


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=400)
    parser.add_argument("--effort", type=float, default=1.0)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for below, level in pairwise(BOT_NAMES[:-1]):
        result = measure(level, below, **vars(options))
        if result.forfeit or result.interrupted:
            raise SystemExit(f"{level} against {below} ended early: {result}")
        won = result.estimate
        share = f"{won.mean:.0%} ({won.low:.0%} to {won.high:.0%})"
        print(f"| `{level}` | `{below}` | {share} |", flush=True)


if __name__ == "__main__":
    main()
