"""Run by test_bounds.py, in a process in which Numba checks every index."""

from random import Random

import numpy as np
from numba.core import cgutils

from elements_game import Deck, Move, Round
from elements_game.engine import Solver
from elements_game.engine.jit import intrinsics
from elements_game.engine.jit.compiled import kernel
from elements_game.engine.jit.vectors import full, set_row
from elements_game.engine.search.judge import Judge
from elements_game.engine.search.settings import LEVELS


def check_vectors_too():
    """Numba does not know our loads and stores of whole vectors, so they get checks here."""
    operand, address, arrays = intrinsics._operand, intrinsics._address, {}

    def noted_operand(context, builder, kind, value):
        found = operand(context, builder, kind, value)
        if isinstance(kind, intrinsics.types.Array):
            arrays[id(found)] = context, context.make_array(kind)(context, builder, value).nitems
        return found

    def checked_address(builder, data, offset, width):
        context, size = arrays[id(data)]
        for index in offset, builder.add(offset, offset.type(width - 1)):
            cgutils.do_boundscheck(context, builder, index, size)
        return address(builder, data, offset, width)

    intrinsics._operand, intrinsics._address = noted_operand, checked_address


@kernel
def past_an_array(rows, index):
    rows[index, 0] = 1


@kernel
def past_a_vector(rows, index):
    set_row(rows, index, full(1.0))


check_vectors_too()
for planted in past_an_array, past_a_vector:
    try:
        planted(np.zeros((3, 16), np.float32)[:2], 2)
    except IndexError:
        print("caught", planted.__name__)

rng = Random(0)
for settings in LEVELS.values():
    for effort in 0.001, 0.05:
        judge, round_ = Judge(effort, settings=settings), Round.deal(rng)
        while moves := [move for move in round_.legal_moves() if move < Move.KNOCK]:
            judge.judge(round_.view(round_.turn))
            round_ = round_.play(rng.choice(moves))
Solver(Deck([1, 2, 3, 6, 6], 2)).iterate(2)
print("in bounds")
