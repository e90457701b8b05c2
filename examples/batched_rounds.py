"""Step 4,096 rounds at once with random legal moves."""

import numpy as np

from elements_game.engine import RoundBatch

batch, rng = RoundBatch(4096, seed=1), np.random.default_rng(1)
step, rounds, points = batch.reset(), 0, 0.0
for _ in range(100):
    # A network would read step.observation here.
    scores = rng.random(step.action_mask.shape)
    step = batch.step(np.where(step.action_mask, scores, -1).argmax(axis=1))
    rounds += step.done.sum()
    points += step.rewards[:, 0].sum()

print(f"{rounds} rounds; the starter makes {points / rounds:+.2f} points a round")
