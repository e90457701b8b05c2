"""`master` against OpenSpiel's ISMCTS, with the same time for a move.

python -m benchmarks.ismcts --rounds 1000 --think 100
"""

import argparse
import math
import time
from random import Random

import numpy as np
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator

from elements_game import Move, View
from elements_game.adapters.openspiel import state_from
from elements_game.arena import report, round_robin
from elements_game.arena.workers import cores

# UCB1's constant for returns from -1 to 1, doubled for returns from -2 to 2.
EXPLORATION = 2 * math.sqrt(2)


class _OutOfTimeError(Exception):
    pass


class Ismcts:
    """OpenSpiel's ISMCTS with random rollouts, stopped by a clock and not by a count."""

    def __init__(self, think_ms: int, exploration: float = EXPLORATION) -> None:
        self.seconds, self.exploration = think_ms / 1000, exploration

    def choose(self, view: View, rng: Random) -> Move:
        deadline, simulations = time.perf_counter() + self.seconds, 0

        def resample(state, player):
            # Called before each simulation. Every move is tried once, however short the time.
            nonlocal simulations
            simulations += 1
            if simulations > len(Move) + 1 and time.perf_counter() > deadline:
                raise _OutOfTimeError
            return state.resample_from_infostate(player, rng.random)

        state, chance = state_from(view, rng), np.random.RandomState(rng.getrandbits(32))
        rollouts = RandomRolloutEvaluator(1, chance)
        search = ISMCTSBot(state.get_game(), rollouts, self.exploration, 10**9, random_state=chance)
        search.set_resampler(resample)
        try:
            policy = search.run_search(state)
        except _OutOfTimeError:
            policy = search.get_final_policy(state, search.lookup_node(state))
        actions, chances = zip(*policy, strict=True)
        return Move(int(rng.choices(actions, chances)[0]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--bot", default="master")
    parser.add_argument("--rounds", type=int, default=1000)
    parser.add_argument("--think", type=int, default=100, metavar="MS", help="for both sides")
    parser.add_argument("--exploration", type=float, default=EXPLORATION)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=cores())
    given = parser.parse_args()
    standings = round_robin(
        [given.bot, Ismcts(given.think, given.exploration)],
        rounds=given.rounds,
        think_ms=given.think,
        seed=given.seed,
        jobs=given.jobs,
    )
    print(*report.as_text(standings, given.seed, "en"), *report.remarks(standings, "en"), sep="\n")
    raise SystemExit(bool(standings.forfeits))


if __name__ == "__main__":
    main()
