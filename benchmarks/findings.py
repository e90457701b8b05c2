"""What the search finds a dealt hand to be worth, and where the score puts the point to fold.

Usage: python benchmarks/findings.py [--effort 8] [--plot FILE]   (needs matplotlib)
"""

import argparse

import numpy as np
from plots import BLUE, IMAGES, INK, RED, plt

from elements_game import STANDARD_DECK, Seat
from elements_game.arena.lines import Line
from elements_game.engine.game.stakes import FOR_POINTS, prospects
from elements_game.engine.nets.weights import shipped
from elements_game.engine.search.resolving import Resolver
from elements_game.engine.search.settings import SAGE

TARGET = 6
# Both players play as well as they can.
SOUND = SAGE._replace(modelled_share=0.0, fallible_share=0.0, own_fallible_share=0.0)


def plot_totals(effort, file):
    found = Resolver(STANDARD_DECK, shipped(), SOUND.at_effort(effort)).resolve((), FOR_POINTS)
    start = Line.start(STANDARD_DECK)
    dealt, totals = start.deals.chances.sum(axis=1), start.totals(Seat.A)
    starter, second = found.sound_values
    print(f"The starter's edge, as searched: {2 * starter @ dealt:+.3f}")
    figure, axes = plt.subplots()
    for label, colour, payoffs in ("starts", RED, starter), ("moves second", BLUE, second):
        sums = np.unique(totals)
        worth = [2 * np.average(payoffs, weights=dealt * (totals == total)) for total in sums]
        axes.plot(sums, worth, "o-", color=colour, label=label, markersize=4)
        print(f"{label}:", ", ".join(f"{n}: {w:+.2f}" for n, w in zip(sums, worth, strict=True)))
    axes.axhline(0, color=INK, linewidth=0.6)
    axes.set(xlabel="total of the hand as dealt", ylabel="points a round")
    axes.legend(frameon=False)
    figure.savefig(file)


def print_folds():
    print("Fold below this chance, in percent, by own points (rows) and the opponent's")
    for own in range(TARGET):
        stakes = (
            prospects(shipped().chances, TARGET - own, TARGET - n).stakes for n in range(TARGET)
        )
        print(f"| **{own}** |", *(f"{50 * (each.lose + 1):.0f} |" for each in stakes))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--effort", type=float, default=8)
    parser.add_argument("--plot", default=IMAGES / "starting-total.png")
    options = parser.parse_args()
    plot_totals(options.effort, options.plot)
    print_folds()


if __name__ == "__main__":
    main()
