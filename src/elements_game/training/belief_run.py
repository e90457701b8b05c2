"""Training the belief network: solve positions with it, and learn from the solutions."""

from collections import deque
from collections.abc import Generator, Iterator
from itertools import islice

import numpy as np

from elements_game.engine.game.stakes import prospects
from elements_game.engine.jit.compiled import Array
from elements_game.engine.nets.belief_network import BeliefNetwork
from elements_game.engine.nets.network import Networks
from elements_game.engine.search.search import new_evaluator
from elements_game.engine.search.settings import Settings
from elements_game.rules.view import DEFAULT_TARGET
from elements_game.training.batches import Batch
from elements_game.training.belief_learner import BeliefLearner
from elements_game.training.positions import Solved, solved_positions

SHARE = 0.6  # The run's steps beside the main run's.
NEW_POSITIONS, BATCH = 6, 48  # For each step, so a position is learned from about eight times.

# Early positions are solved one move deep. The same work takes late ones further, or to their end.
# A network that knows little yet learns as well from the quick teacher as from the thorough one.
QUICK = Settings(
    work=3500,
    iterations=12,
    step_size=2.5,
    entropy=0.02,
    growth_iterations=2,
    most_spare=2,
    tolerance=0.004,
    tremble=1e-4,
)
THOROUGH = QUICK._replace(work=10_000, iterations=28, step_size=1.5, tolerance=0.03)
_QUICK_SHARE = 0.39

_RATE = (3e-3, 6e-5)
_WARM_UP_STEPS = 100
_REFRESH_STEPS = 20
_FEWEST_KEPT, _MOST_KEPT = 4000, 120_000  # The newer half is kept, which takes up to 3 GB.


def belief_steps(
    learner: BeliefLearner, nets: Networks, chances: Array, done: int, steps: int, seed: int
) -> Generator[float, None, None]:
    """Go on from step `done`, and yield the error of each step."""
    rng = np.random.default_rng([seed, done])
    needs = range(1, DEFAULT_TARGET + 1)
    scores = np.array([prospects(chances, n, m).stakes for n in needs for m in needs])
    evaluator = new_evaluator(nets, BeliefNetwork.from_arrays(learner.arrays()), THOROUGH.work)
    quick, thorough = (
        solved_positions(evaluator, settings, scores, rng) for settings in (QUICK, THOROUGH)
    )

    def solve(count: int, step: int) -> Iterator[Solved]:
        return islice(quick if step < _QUICK_SHARE * steps else thorough, count)

    # Checkpoints hold no positions, so a resumed run first makes a stock of them.
    stock = min(steps // 100 + done, 5 * _FEWEST_KEPT) if done < steps else 0
    kept: deque[Solved] = deque(solve(stock, done))
    for step in range(done, steps):
        if step % _REFRESH_STEPS == 0:
            latest = BeliefNetwork.from_arrays(learner.arrays())
            for used, learned in zip(evaluator.network, latest, strict=True):
                used[:] = learned
        kept.extend(solve(NEW_POSITIONS, step))
        while len(kept) > np.clip(step * NEW_POSITIONS // 2, _FEWEST_KEPT, _MOST_KEPT):
            kept.popleft()
        batch = Batch.of([kept[index] for index in rng.integers(len(kept), size=BATCH)])
        last = max(steps, 2 * _WARM_UP_STEPS)
        yield learner.learn(
            batch, float(np.interp(step + 1, (0, _WARM_UP_STEPS, last), (0, *_RATE)))
        )
