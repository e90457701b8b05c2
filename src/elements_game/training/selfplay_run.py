"""Training a policy and a critic by self-play."""

from collections.abc import Generator

import numpy as np

from elements_game.engine.nets.network import Networks
from elements_game.training.learner import Learner
from elements_game.training.recipes import Recipe
from elements_game.training.selfplay import SelfPlay

ROUNDS, MOVES_EACH = 192, 8

_ENTROPY = (0.1, 0.02)  # In payoffs, where a won showdown is 1. It falls by a steady factor.
_RATE = (1.5e-3, 1e-4)
_WARM_UP_STEPS = 200


def selfplay_steps(
    learner: Learner, recipe: Recipe, done: int, steps: int, seed: int
) -> Generator[float, None, None]:
    """Go on from step `done`, and yield the critic's error at each step."""
    play, (first, last) = SelfPlay(ROUNDS, seed + done, recipe), _ENTROPY
    for step in range(done, steps):
        lessons = play.lessons(Networks.from_arrays(learner.arrays(averaged=False)), MOVES_EACH)
        rate = np.interp(step, (0, _WARM_UP_STEPS, max(steps, 2 * _WARM_UP_STEPS)), (0, *_RATE))
        yield learner.learn(lessons, first * (last / first) ** (step / steps), float(rate))
