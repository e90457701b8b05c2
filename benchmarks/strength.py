"""The manual's table of strength, one arena contest a row.

Usage: python benchmarks/strength.py --sparring cmd:PATH/sparring.py [--effort 0.3] [--jobs 2]
"""

import argparse

from elements_game.arena import measure

CONTESTS = [
    ("beginner", "random", {"matches": 400}),
    ("novice", "beginner", {"matches": 400}),
    ("apprentice", "novice", {"matches": 400}),
    ("adept", "apprentice", {"matches": 400}),
    ("expert", "adept", {"matches": 300}),
    ("master", "expert", {"matches": 150}),
    ("sage", "adept", {"matches": 150}),
    ("master", "sparring", {"rounds": 1400}),
]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sparring", help="an outside engine; without it, its rows are left out")
    parser.add_argument("--effort", type=float, default=0.3)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--rows", type=int, nargs="+", default=range(len(CONTESTS)))
    options = parser.parse_args()
    for first, second, length in (CONTESTS[row] for row in options.rows):
        if opponent := options.sparring if second == "sparring" else second:
            result = measure(first, opponent, effort=options.effort, jobs=options.jobs, **length)
            unit, form = ("matches", "{:.1%}") if result.target else ("rounds", "{:+.3f}")
            if result.forfeit or result.interrupted:
                raise SystemExit(f"{first} against {second} ended early: {result}")
            figures = result.estimate.mean, result.estimate.low, result.estimate.high
            mean, low, high = map(form.format, figures)
            played = f"{result.played:,} {unit}"
            print(f"| `{first}` | `{second}` | {played} | {mean} | {low} to {high} |", flush=True)


if __name__ == "__main__":
    main()
