"""The compiled engine. Importing it loads NumPy and Numba; each part compiles on first use."""

from elements_game.engine.batch import OBSERVATION_FIELDS, BatchStep, RoundBatch
from elements_game.engine.playouts import random_rounds
from elements_game.engine.proof import forced_wins
from elements_game.engine.solving import Solver

__all__ = [
    "OBSERVATION_FIELDS",
    "BatchStep",
    "RoundBatch",
    "Solver",
    "forced_wins",
    "random_rounds",
]
