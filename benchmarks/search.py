"""The searches' time and memory for a move, and the sound search where the truth is known.

Usage: python benchmarks/search.py times [--bot master]
       python benchmarks/search.py small-deck
       python benchmarks/search.py prototype FOLDER   (the same design in C++, as `prototype.py`)
"""

import argparse
import resource
import sys
from random import Random
from time import process_time

from elements_game import STANDARD_DECK, Deck, Move, Round
from elements_game.bots import make_bot
from elements_game.engine.game.position import pack
from elements_game.engine.game.stakes import FOR_POINTS
from elements_game.engine.nets.weights import shipped
from elements_game.engine.search.planner import Planner
from elements_game.engine.search.styles import SAGE
from elements_game.engine.solver.small_decks import exploitability_of


def timed(work, *arguments):
    started = process_time()
    return work(*arguments), process_time() - started


def longest_round(rng):
    round_ = Round.deal(rng)
    while moves := [move for move in round_.legal_moves() if move < Move.KNOCK]:
        round_ = round_.play(rng.choice(moves))
    return round_


def move_times(name, rounds=10):
    rng, in_play, cold = Random(0), [], []
    make_bot(name).prepare()
    for _ in range(rounds):
        bot, round_ = make_bot(name), Round.deal(rng)
        while not round_.outcome:
            move, seconds = timed(bot.choose, round_.view(round_.turn), rng)
            round_ = round_.play(move)
            in_play.append(seconds)
        # The worst case: a long round that is new to the bot, which must redo each search.
        round_ = longest_round(rng)
        cold.append(timed(make_bot(name).choose, round_.view(round_.turn), rng)[1])
    print(f"A move in play: {sum(in_play) / len(in_play):.2f} s, at most {max(in_play):.2f} s")
    print(f"The last move of a long round, asked cold: at most {max(cold):.2f} s")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


def small_deck():
    deck = Deck([1, 2, 3, 4, 6, 6], 2)
    planner = Planner(deck, None, SAGE._replace(modelled_share=0.0))

    def policy(view):
        hand = planner.deals.number(pack(view.dealt))
        return dict(enumerate(planner.plan(view.moves, FOR_POINTS).policy[hand]))

    gain = exploitability_of(deck, policy)
    print(f"Solving 123466 again at each move, with no network: exploitability {gain:.4f}")


def beside_prototype(folder, iterations=30, rounds=10):
    """Both build their smallest tree, which is the same, and value each leaf in each iteration."""
    sys.path.insert(0, folder)
    from prototype import Prototype

    style = SAGE._replace(work=0, iterations=iterations, stage_iterations=1, modelled_share=0.0)
    theirs, rng = Prototype(0, iterations), Random(0)
    lines = [longest_round(rng).moves[:12] for _ in range(rounds)]
    positions = [line[:ply] for line in lines for ply in range(len(line))]
    make_bot("sage").prepare()
    other = sum(timed(theirs.policy, list(moves))[1] for moves in positions)
    for name, tolerance in ("every leaf in every iteration", 0.0), ("as shipped", SAGE.tolerance):
        ours = Planner(STANDARD_DECK, shipped(), style._replace(tolerance=tolerance))
        own = sum(timed(ours.plan, moves, FOR_POINTS)[1] for moves in positions)
        print(f"{name}: {own:.2f} s against {other:.2f} s, or {own / other:.2f} times")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["times", "small-deck", "prototype"])
    parser.add_argument("folder", nargs="?", default=".")
    parser.add_argument("--bot", default="sage")
    options = parser.parse_args()
    if options.measure == "times":
        move_times(options.bot)
    elif options.measure == "small-deck":
        small_deck()
    else:
        beside_prototype(options.folder)


if __name__ == "__main__":
    main()
