"""The compiled engine. Importing it loads NumPy and Numba; each part compiles on first use."""

from elements_game.engine.game.batch import OBSERVATION_FIELDS, BatchStep, RoundBatch, observe
from elements_game.engine.game.playouts import random_rounds
from elements_game.engine.solver.proof import forced_wins
from elements_game.engine.solver.small_decks import Solver

__all__ = [
    "OBSERVATION_FIELDS",
    "BatchStep",
    "RoundBatch",
    "Solver",
    "forced_wins",
    "observe",
    "random_rounds",
]
