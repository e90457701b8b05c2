"""What the sound search wins from `adept`, and what it concedes, by the share that it models.

Usage: python benchmarks/modelled_share.py [--effort 0.1]   (needs matplotlib)
"""

import argparse

from duel import duel
from plots import IMAGES, INK, RED, plt

from elements_game.arena import exploit
from elements_game.bots import make_bot
from elements_game.bots.sage import SageBot
from elements_game.engine.search.styles import SAGE

SHARES = (0.0, SAGE.modelled_share, 0.5, 0.9)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--effort", type=float, default=0.1)
    parser.add_argument("--pairs", type=int, default=60)
    parser.add_argument("--rounds", type=int, default=40)
    options = parser.parse_args()
    figure, axes = plt.subplots()
    for share in SHARES:
        bot = SageBot(effort=options.effort, style=SAGE._replace(modelled_share=share))
        won, margin = (2 * x for x in duel(bot.policy, make_bot("adept").policy, options.pairs))
        lost = exploit(bot, rounds=options.rounds, looks=1).estimate
        spread = (lost.high - lost.low) / 2
        print(
            f"{share:.0%}: wins {won:+.3f} ± {margin:.3f}, concedes {lost.mean:+.3f} ± {spread:.3f}"
        )
        shipped = share == SAGE.modelled_share
        axes.errorbar(lost.mean, won, margin, spread, "o", color=RED if shipped else INK, lw=0.8)
        label = f"{share:.0%}" + " (sage)" * shipped
        axes.annotate(label, (lost.mean, won), (5, 5), textcoords="offset points")
    axes.set(
        xlabel="points a round that the exploiter wins", ylabel="points a round won from adept"
    )
    figure.savefig(IMAGES / "modelled-share.png")


if __name__ == "__main__":
    main()
