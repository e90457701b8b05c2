"""Batched steps with observations and masks on one core, beside pgx's Leduc poker.

Both sides replay random legal moves that were picked beforehand, so only stepping is timed.
"""

import os
from collections.abc import Callable

from benchmarks.peers.timing import Row, rates, use_one_core

SIZE = 4096
STEPS = 32


def rows() -> list[Row]:
    use_one_core()
    ours, theirs = rates(_ours(), _pgx())
    return [Row("Batched steps, one core", ours, "pgx's Leduc poker", theirs, "steps", 1)]


def _ours() -> Callable[[], int]:
    import numpy as np

    from elements_game.engine import RoundBatch

    batch, rng, script = RoundBatch(SIZE), np.random.default_rng(0), []
    step = batch.reset(seed=0)
    for _ in range(STEPS):
        script.append((rng.random(step.action_mask.shape) * step.action_mask).argmax(axis=1))
        step = batch.step(script[-1])

    def replay() -> int:
        batch.reset(seed=0)
        for actions in script:
            batch.step(actions)
        return SIZE * STEPS

    return replay


def _pgx() -> Callable[[], int]:
    os.environ["JAX_PLATFORMS"] = "cpu"
    import jax
    import pgx
    from pgx.experimental import act_randomly, auto_reset

    game = pgx.make("leduc_holdem")
    step = jax.jit(jax.vmap(auto_reset(game.step, game.init)))
    first, *keys = jax.random.split(jax.random.PRNGKey(0), STEPS + 1)
    state = start = jax.jit(jax.vmap(game.init))(jax.random.split(first, SIZE))
    script = []
    for key in keys:
        script.append((act_randomly(key, state.legal_action_mask), jax.random.split(key, SIZE)))
        state = step(state, *script[-1])

    def replay() -> int:
        state = start
        for actions, chance in script:
            state = step(state, actions, chance)
        jax.block_until_ready(state)
        return SIZE * STEPS

    return replay
