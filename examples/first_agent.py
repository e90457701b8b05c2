"""Train a small network against `novice`, save it, seat it and measure it. Needs only NumPy.

Train:   python examples/first_agent.py
Compare: elements arena examples/first_agent.py:Agent random novice adept
"""

import argparse
import os

# On matrices this small, more threads only wait for each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
from rich.progress import track

from elements_game.adapters.solo import SoloBatch
from elements_game.arena import measure
from elements_game.bots import PolicyBot
from elements_game.engine import OBSERVATION_FIELDS, observe

FILE = "agent.npz"
ROUNDS_AT_ONCE, HIDDEN, LEARNING_RATE, CURIOSITY = 1024, 128, 0.005, 0.05


def features(rows):
    """Small whole numbers teach a network more as switches: "at least 1", "at least 2"..."""
    seen = {name: rows[:, place] for name, place in OBSERVATION_FIELDS.items()}
    room = seen["limit"] - seen["total"]
    steps = [
        (seen["hand"], range(3)),
        (seen["dealt"] + seen["opponent_shed"], range(2)),
        (seen["opponent_shed"], range(3)),
        (seen["total"], range(30)),
        (seen["limit"], range(30)),
        (room, range(-15, 10)),
        (seen["opponent_drawn"], range(12)),
        (seen["pile"][:, :2], range(6)),
    ]
    switches = [(numbers[..., None] > levels).reshape(len(rows), -1) for numbers, levels in steps]
    return np.hstack([*switches, np.ones((len(rows), 1))], dtype=np.float32) - 0.5


def think(weights, inputs, mask):
    """The hidden layer, the chance of each action, and the points that the agent expects."""
    hidden = np.maximum(inputs @ weights[0], 0)
    outputs = hidden @ weights[1]
    logits = np.where(mask, outputs[:, :10], -np.inf)
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return hidden, odds / odds.sum(axis=1, keepdims=True), outputs[:, 10]


def train(opponent, steps, seed):
    """Actor-critic: an action that turns out better than expected becomes more likely."""
    batch, rng = SoloBatch(ROUNDS_AT_ONCE, opponent, seed=seed), np.random.default_rng(seed)
    step = batch.reset()
    inputs = features(step.observation)
    shapes = (inputs.shape[1], HIDDEN), (HIDDEN, 11)
    weights = [rng.normal(0, 0.05, shape).astype(np.float32) for shape in shapes]
    means, squares = ([np.zeros_like(layer) for layer in weights] for _ in range(2))
    for left in track(np.linspace(1, 0, steps, dtype=np.float32), "Training"):
        hidden, chances, expected = think(weights, inputs, step.action_mask)
        logs = np.log(chances + 1e-9)
        noise = rng.gumbel(size=logs.shape)
        actions = np.where(step.action_mask, logs + noise, -np.inf).argmax(axis=1)
        step = batch.step(actions)
        next_inputs = features(step.observation)
        ahead = think(weights, next_inputs, step.action_mask)[2]
        surprise = np.where(step.done, step.reward, ahead) - expected

        # Which way each output should move, and from that each weight.
        to_logits = (np.eye(10, dtype=np.float32)[actions] - chances) * surprise[:, None]
        to_logits -= CURIOSITY * left * chances * (logs - (chances * logs).sum(1, keepdims=True))
        to_outputs = np.column_stack([to_logits, surprise / 2])
        slopes = inputs.T @ (to_outputs @ weights[1].T * (hidden > 0)), hidden.T @ to_outputs
        for layer, slope, mean, square in zip(weights, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)  # Adam
            square += 0.01 * (slope**2 - square)
            layer += LEARNING_RATE * left * mean / (np.sqrt(square) + 1e-6)
        inputs = next_inputs
    return weights


class Agent(PolicyBot):
    """The saved network as a bot. `observe` gives it the row that it saw in training."""

    def __init__(self):
        with np.load(FILE) as saved:
            self.weights = list(saved.values())

    def policy(self, view):
        mask = np.isin(range(10), view.legal_moves())
        return think(self.weights, features(observe(view)[None]), mask)[1][0]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--opponent", default="novice")
    parser.add_argument("--steps", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    print("Getting ready. The first run compiles the rounds.", flush=True)
    np.savez(FILE, *train(given.opponent, given.steps, given.seed))
    points = measure(Agent(), given.opponent, rounds=2000).estimate
    print(f"Saved {FILE}. Against {given.opponent} it makes {points.mean:+.2f} points a round")
    print(f"(95% interval {points.low:+.2f} to {points.high:+.2f}).")
