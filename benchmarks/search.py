"""The searches' time and memory for a move, and the sound search where the truth is known.

Usage: python benchmarks/search.py times [--bot master] [--rounds 10]
       python benchmarks/search.py small-deck [--deck 123466]
"""

import argparse
import resource
from random import Random
from time import process_time

from elements_game import Deck, Move, Round
from elements_game.bots import make_bot
from elements_game.engine.game.position import pack
from elements_game.engine.game.stakes import FOR_POINTS
from elements_game.engine.search.resolving import Resolver
from elements_game.engine.search.settings import SAGE
from elements_game.engine.solver.small_decks import exploitability_of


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


def small_deck(cards):
    deck = Deck(map(int, cards), 2)
    resolver = Resolver(deck, None, SAGE._replace(modelled_share=0.0, fallible_share=0.0))

    def policy(view):
        hand = resolver.deals.number(pack(view.dealt))
        return dict(enumerate(resolver.resolve(view.moves, FOR_POINTS).policy[hand]))

    gain = exploitability_of(deck, policy)
    print(f"Solving {cards} again at each move, with no network: exploitability {gain:.4f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["times", "small-deck"])
    parser.add_argument("--bot", default="sage")
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--deck", default="123466")
    options = parser.parse_args()
    if options.measure == "times":
        move_times(options.bot, options.rounds)
    else:
        small_deck(options.deck)


if __name__ == "__main__":
    main()
