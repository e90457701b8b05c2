"""Random rounds in compiled code, beside the readable rules, and on two cores beside one."""

import time
from functools import partial
from random import Random

from benchmarks.peers.timing import Row, rates
from elements_game import Round

ROUNDS = 1 << 21


def rows() -> list[Row]:
    from elements_game.engine import random_rounds

    def compiled(threads: int) -> int:
        return len(random_rounds(ROUNDS, seed=0, threads=threads))

    ours, readable = rates(partial(compiled, 1), partial(_readable, Random(0)))
    # A second core saves waiting, not processor time, so this needs an idle machine.
    two, one = rates(partial(compiled, 2), partial(compiled, 1), clock=time.perf_counter)
    return [
        Row("Random rounds, compiled", ours, "Our readable rules", readable, "rounds", 100),
        Row("The same on two cores", two, "One core", one, "rounds", 1.8),
    ]


def _readable(rng: Random) -> int:
    round_ = Round.deal(rng, starter=0)
    while round_.outcome is None:
        round_ = round_.play(rng.choice(round_.legal_moves()))
    return 1
