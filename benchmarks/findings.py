"""What `sage` has found, from its searches and its play against itself. Draws the manual's plots.

Usage: python benchmarks/findings.py [--lines N] [--effort F]   (needs matplotlib)
"""

import argparse
from collections import Counter

import numpy as np
from duel import Duel
from plots import BLUE, GREEN, IMAGES, INK, RED, plt

from elements_game import STANDARD_DECK, Seat
from elements_game.arena.lines import Line
from elements_game.bots import make_bot
from elements_game.engine.game.position import CARD_MOVES, FOLD, KNOCK
from elements_game.engine.game.stakes import FOR_POINTS, opposed, prospects
from elements_game.engine.nets.weights import shipped
from elements_game.engine.search.planner import Planner
from elements_game.engine.search.styles import SAGE

TARGET = 6
# The search against itself has no use for a modelled opponent.
SOUND = SAGE._replace(modelled_share=0.0)


def turns(planner, stakes, rng):
    """One sampled line: at each turn, the chance of each hand and move, summed over all deals."""
    line, weight = Line.start(STANDARD_DECK), 1.0
    mover = waiter = np.ones(len(line.deals.hands))
    while True:
        flows = planner.plan(line.table.moves, stakes).policy * mover[:, None]
        chances = weight * flows * (line.deals.chances @ waiter)[:, None]
        yield line, chances
        onward = chances[:, :CARD_MOVES].sum(axis=0)
        if onward.sum() < 1e-4:
            return
        move = rng.choice(CARD_MOVES, p=onward / onward.sum())
        weight *= onward.sum() / onward[move]
        line, mover, waiter, stakes = line.after(move), waiter, flows[:, move], opposed(stakes)


def print_rounds(planner, lines, effort, rng):
    policy = make_bot("sage", effort=effort).policy
    duel = Duel(policy, policy)
    points = 2 * np.array([duel.sample(rng)[0] for _ in range(lines)])
    margin = 1.96 * points.std() / lines**0.5
    print(f"The starter's edge: {points.mean():+.3f} ± {margin:.3f} points a round")
    played = (turn for _ in range(lines) for turn in turns(planner, FOR_POINTS, rng))
    moves = sum(chances.sum(axis=0) for _, chances in played) / lines
    folds = moves[FOLD] / moves[KNOCK:].sum()
    print(f"{moves.sum():.1f} moves a round; {folds:.0%} end in a fold")


def plot_totals():
    plan = Planner(STANDARD_DECK, shipped(), SOUND.at_effort(8)).plan((), FOR_POINTS)
    start = Line.start(STANDARD_DECK)
    dealt, totals = start.deals.chances.sum(axis=1), start.totals(Seat.A)
    starter = (plan.policy * plan.values).sum(axis=1)
    print(f"The starter's edge, as searched: {2 * starter @ dealt:+.3f}")
    figure, axes = plt.subplots()
    for label, colour, payoffs in ("starts", RED, starter), ("moves second", BLUE, plan.waiting):
        sums = np.unique(totals)
        worth = [2 * np.average(payoffs, weights=dealt * (totals == total)) for total in sums]
        axes.plot(sums, worth, "o-", color=colour, label=label, markersize=4)
        print(f"{label}:", ", ".join(f"{n}: {w:+.2f}" for n, w in zip(sums, worth, strict=True)))
    axes.axhline(0, color=INK, linewidth=0.6)
    axes.set(xlabel="total of the hand as dealt", ylabel="points a round")
    axes.legend(frameon=False)
    figure.savefig(IMAGES / "starting-total.png")


def plot_folds(planner, lines, rng):
    figure, axes = plt.subplots()
    for (own, other), colour in (((0, 0), INK), ((5, 2), GREEN), ((4, 3), RED)):
        stakes = prospects(shipped().chances, TARGET - own, TARGET - other).stakes
        met, folded, rate = Counter(), Counter(), 0.0
        for line, chances in (turn for _ in range(lines) for turn in turns(planner, stakes, rng)):
            if line.table.turn is Seat.A:
                rate += chances[:, FOLD].sum() / lines
                gaps = line.totals(Seat.A) - line.table.limit
                for gap, row in zip(gaps, chances * (line.table.limit >= 12), strict=True):
                    met[gap // 3] += row.sum()
                    folded[gap // 3] += row[FOLD]
        bins = [third for third in range(-4, 4) if met[third]]
        shares = [100 * folded[third] / met[third] for third in bins]
        label = f"at {own}:{other}"
        axes.plot(3 * np.array(bins) + 1, shares, "o-", color=colour, label=label, markersize=4)
        print(f"{label} the starter folds {rate:.1%} of rounds")
    axes.set(
        xlabel="own total less the limit, at a limit of 12 or more", ylabel="% of turns folded"
    )
    axes.legend(frameon=False)
    figure.savefig(IMAGES / "folding.png")


def print_tables(planner):
    chances, needs = shipped().chances, range(TARGET, 0, -1)
    dealt = planner.deals.chances.sum(axis=1)

    def starter(ahead):
        plan = planner.plan((), ahead.stakes)
        return ahead.chance(float((plan.policy * plan.values).sum(axis=1) @ dealt))

    figures = {
        "The starter's chance of the match": starter,
        "Fold below this chance": lambda ahead: (ahead.stakes.lose + 1) / 2,
    }
    for title, figure in figures.items():
        print(f"\n{title}, in percent, by own points (rows) and the opponent's")
        for n in needs:
            cells = (f"{100 * figure(prospects(chances, n, m)):.0f} |" for m in needs)
            print(f"| **{TARGET - n}** |", *cells)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=100)
    parser.add_argument("--effort", type=float, default=0.2)
    options = parser.parse_args()
    planner = Planner(STANDARD_DECK, shipped(), SOUND.at_effort(options.effort))
    rng = np.random.default_rng(0)
    plot_totals()
    print_tables(planner)
    print_rounds(planner, options.lines, options.effort, rng)
    plot_folds(planner, options.lines, rng)


if __name__ == "__main__":
    main()
