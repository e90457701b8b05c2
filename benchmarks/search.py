"""The search where the truth is known, and master's time and memory for a move.

Usage: python benchmarks/search.py
"""

import resource
from random import Random
from time import process_time

from elements_game import Deck, Move, Round
from elements_game.bots import make_bot
from elements_game.engine.game.position import pack
from elements_game.engine.game.stakes import FOR_POINTS
from elements_game.engine.search.planner import Planner
from elements_game.engine.solver.small_decks import exploitability_of


def timed(bot, view, rng):
    started = process_time()
    return bot.choose(view, rng), process_time() - started


def move_times(rounds=10):
    rng, in_play, cold = Random(0), [], []
    make_bot("master").prepare()
    for _ in range(rounds):
        bot, round_ = make_bot("master"), Round.deal(rng)
        while not round_.outcome:
            move, seconds = timed(bot, round_.view(round_.turn), rng)
            round_ = round_.play(move)
            in_play.append(seconds)
        # The worst case: a long round that is new to the bot, which must redo each search.
        round_ = Round.deal(rng)
        while moves := [move for move in round_.legal_moves() if move < Move.KNOCK]:
            round_ = round_.play(rng.choice(moves))
        cold.append(timed(make_bot("master"), round_.view(round_.turn), rng)[1])
    print(f"A move in play: {sum(in_play) / len(in_play):.2f} s, at most {max(in_play):.2f} s")
    print(f"The last move of a long round, asked cold: at most {max(cold):.2f} s")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


def small_deck():
    deck = Deck([1, 2, 3, 4, 6, 6], 2)
    planner = Planner(deck, None)

    def policy(view):
        hand = planner.deals.number(pack(view.dealt))
        return dict(enumerate(planner.plan(view.moves, FOR_POINTS).policy[hand]))

    gain = exploitability_of(deck, policy)
    print(f"Solving 123466 again at each move, with no network: exploitability {gain:.4f}")


if __name__ == "__main__":
    move_times()
    small_deck()
