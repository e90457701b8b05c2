"""The manual's table of strength, one arena contest a row.

Usage: python benchmarks/strength.py [--effort 0.3] [--jobs 2] [--share 1] [--rows 0 1 ...]
"""

import argparse

from elements_game.arena import measure

CONTESTS = [
    ("beginner", "random", 400),
    ("novice", "beginner", 400),
    ("apprentice", "novice", 400),
    ("adept", "apprentice", 400),
    ("expert", "adept", 240),
    ("master", "expert", 120),
]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--effort", type=float, default=0.3)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--share", type=float, default=1, help="of each row's matches")
    parser.add_argument("--rows", type=int, nargs="+", default=range(len(CONTESTS)))
    options = parser.parse_args()
    for first, second, matches in (CONTESTS[row] for row in options.rows):
        played = round(matches * options.share)
        result = measure(first, second, matches=played, effort=options.effort, jobs=options.jobs)
        if result.forfeit or result.interrupted:
            raise SystemExit(f"{first} against {second} ended early: {result}")
        won = result.estimate
        share = f"{won.mean:.0%} ({won.low:.0%} to {won.high:.0%})"
        print(f"| `{first}` | `{second}` | {result.played} | {share} |", flush=True)


if __name__ == "__main__":
    main()
