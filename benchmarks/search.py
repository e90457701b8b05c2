"""A bot's CPU time and memory for a move.

Usage: python benchmarks/search.py [--bot sage] [--rounds 10]
"""

import argparse
import resource
from random import Random
from time import process_time

from elements_game import Move, Round
from elements_game.bots import make_bot


def timed(work, *arguments):
    started = process_time()
    return work(*arguments), process_time() - started


def longest_round(rng):
    round_ = Round.deal(rng)
    while moves := [move for move in round_.legal_moves() if move < Move.KNOCK]:
        round_ = round_.play(rng.choice(moves))
    return round_


def move_times(name, rounds):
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


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", default="sage")
    parser.add_argument("--rounds", type=int, default=10)
    options = parser.parse_args()
    move_times(options.bot, options.rounds)


if __name__ == "__main__":
    main()
