"""What the network has found, from its play against itself. Draws the manual's plots.

Usage: python benchmarks/findings.py [--rounds N]   (needs matplotlib)
"""

import argparse
from pathlib import Path

import matplotlib.pyplot as plt
import numba
import numpy as np

from elements_game.engine import OBSERVATION_FIELDS, RoundBatch
from elements_game.engine.game.batch import hidden_state
from elements_game.engine.game.dealing import new_streams, weighted_move
from elements_game.engine.game.position import FOLD, KNOCK, card_sum, read_position
from elements_game.engine.game.stakes import FOR_POINTS, opposed, prospects
from elements_game.engine.jit.vectors import set_row
from elements_game.engine.nets.network import RAREST_PLAYED, Scratch, policy, without_rare
from elements_game.engine.nets.weights import shipped

IMAGES = Path(__file__).parent.parent / "docs" / "images"
LONGEST_ROUND, TARGET = 25, 6
INK, RED, BLUE, GREEN = "#2b2a27", "#c2472f", "#2f6db0", "#3f8a4f"


@numba.njit
def choose(nets, work, rounds, stakes, streams):
    moves, totals = np.zeros(len(streams), np.int64), np.zeros((len(streams), 2), np.int64)
    for index in range(len(streams)):
        seat, hands = rounds.plies[index] & 1, rounds.hands[index]
        position = read_position(rounds.positions[index])
        chances = policy(nets, work, position, hands[seat], opposed(stakes) if seat else stakes)
        set_row(work.units, 0, without_rare(chances, RAREST_PLAYED))
        moves[index] = weighted_move(streams, index, work.units)
        totals[index] = card_sum(hands[0]), card_sum(hands[1])
    return moves, totals


def self_play(count, stakes):
    """Each round's dealt totals and points by seat, and a row for each decision."""
    batch, streams = RoundBatch(count, seed=0), new_streams(1, count)
    step, live, points = batch.reset(), np.ones(count, bool), np.zeros((count, 2))
    decisions = []
    for ply in range(LONGEST_ROUND):
        moves, totals = choose(shipped().nets, Scratch.new(), hidden_state(batch), stakes, streams)
        if ply == 0:
            dealt = totals
        total, limit = (
            step.observation[:, OBSERVATION_FIELDS[n]][:, 0] for n in ("total", "limit")
        )
        decisions.append(np.column_stack([step.seat, limit, total - limit, moves])[live])
        step = batch.step(moves)
        points[live] += step.rewards[live]
        live &= ~step.done
    return dealt, points, np.concatenate(decisions)


def plot_totals(dealt, points):
    figure, axes = plt.subplots()
    for seat, (label, colour) in enumerate([("starts", RED), ("moves second", BLUE)]):
        totals = [n for n in np.unique(dealt[:, seat]) if (dealt[:, seat] == n).sum() >= 200]
        worth = [points[dealt[:, seat] == total, seat].mean() for total in totals]
        axes.plot(totals, worth, "o-", color=colour, label=label, markersize=4)
        print(f"{label}:", ", ".join(f"{n}: {w:+.2f}" for n, w in zip(totals, worth, strict=True)))
    axes.axhline(0, color=INK, linewidth=0.6)
    axes.set(xlabel="total of the hand as dealt", ylabel="points a round")
    axes.legend(frameon=False)
    figure.savefig(IMAGES / "starting-total.png")


def plot_folds(count):
    figure, axes = plt.subplots()
    for (own, other), colour in (((0, 0), INK), ((5, 2), GREEN), ((2, 4), BLUE), ((4, 3), RED)):
        stakes = prospects(shipped().chances, TARGET - own, TARGET - other).stakes
        seat, limit, over, move = self_play(count, stakes)[2].T
        late = (seat == 0) & (limit >= 12)
        gaps = range(-12, 9)
        folded = [100 * np.mean(move[late & (over == gap)] == FOLD) for gap in gaps]
        axes.plot(gaps, folded, "o-", color=colour, label=f"at {own}:{other}", markersize=4)
        rate = ((seat == 0) & (move == FOLD)).sum() / count
        print(f"at {own}:{other} the starter folds {rate:.1%} of rounds")
    axes.set(
        xlabel="own total less the limit, at a limit of 12 or more", ylabel="% of turns folded"
    )
    axes.legend(frameon=False)
    axes.set_xticks(gaps[::2])
    figure.savefig(IMAGES / "folding.png")


def print_tables():
    chances, needs = shipped().chances, range(TARGET, 0, -1)
    figures = {
        "The starter's chance of the match": lambda n, m: chances[n, m],
        "Fold below this chance": lambda n, m: (prospects(chances, n, m).stakes.lose + 1) / 2,
    }
    for title, figure in figures.items():
        print(f"\n{title}, in percent, by own points (rows) and the opponent's")
        for n in needs:
            print(f"| {TARGET - n} |", *(f"{100 * figure(n, m):.0f} |" for m in needs))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=400_000)
    count = parser.parse_args().rounds
    plt.rcParams |= {"figure.figsize": (6.4, 3.4), "figure.dpi": 130, "figure.autolayout": True}
    plt.rcParams |= {"axes.spines.top": False, "axes.spines.right": False}
    dealt, points, decisions = self_play(count, FOR_POINTS)
    margin = 1.96 * points[:, 0].std() / count**0.5
    print(f"The starter's edge: {points[:, 0].mean():+.3f} ± {margin:.3f} points a round")
    ends = decisions[decisions[:, 3] >= KNOCK, 3]
    print(f"{len(decisions) / count:.1f} moves a round; {np.mean(ends == FOLD):.0%} end in a fold")
    plot_totals(dealt, points)
    plot_folds(count // 4)
    print_tables()


if __name__ == "__main__":
    main()
