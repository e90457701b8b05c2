"""A training run: the schedule, checkpoints and resuming."""

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import asdict, dataclass
from pathlib import Path
from time import monotonic

import numpy as np
import torch

from elements_game.engine.jit.compiled import Array
from elements_game.engine.nets.features import ignore_stakes
from elements_game.engine.nets.network import Networks
from elements_game.rules.errors import ElementsError
from elements_game.training.learner import Learner
from elements_game.training.match_table import match_table
from elements_game.training.recipes import MAIN, RIVALS, Recipe
from elements_game.training.selfplay import SelfPlay

ROUNDS, MOVES_EACH = 192, 8

_ENTROPY = (0.1, 0.02)  # In payoffs, where a won showdown is 1.
_RATE = (1.5e-3, 1e-4)
_WARM_UP_STEPS = 200
_CHECKPOINT_SECONDS = 60
_TABLE_ROUNDS = 40_000


@dataclass(frozen=True)
class Plan:
    """What decides a run's result."""

    steps: int
    seed: int

    def for_recipe(self, recipe: Recipe) -> "Plan":
        return Plan(max(1, round(self.steps * recipe.share)), self.seed + recipe.seed)

    def entropy(self, step: int) -> float:
        """The weight of the entropy bonus, which falls by a steady factor."""
        first, last = _ENTROPY
        return float(first * (last / first) ** (step / self.steps))

    def rate(self, step: int) -> float:
        """The learning rate, which falls in a straight line."""
        return float(
            np.interp(step, (0, _WARM_UP_STEPS, max(self.steps, 2 * _WARM_UP_STEPS)), (0, *_RATE))
        )


def all_steps(plan: Plan) -> int:
    """The steps of the main run and of its rivals together."""
    return sum(plan.for_recipe(recipe).steps for recipe in (MAIN, *RIVALS))


def train(plan: Plan, folder: Path) -> Iterator[tuple[int, float]]:
    """Train, or go on from the folder's checkpoints. Yields each step and the critic's error.

    Raises ElementsError if a checkpoint belongs to another plan or cannot be read.
    """
    torch.set_num_threads(1)
    folder.mkdir(parents=True, exist_ok=True)
    before = 0
    for recipe in (MAIN, *RIVALS):
        with closing(_run(plan.for_recipe(recipe), recipe, folder / f"{recipe.name}.pt")) as run:
            for step, error in run:
                yield before + step, error
        before += plan.for_recipe(recipe).steps


def export(plan: Plan, folder: Path) -> Path:
    """Write the checkpoints' averaged networks, with the table of winning chances."""
    arrays = _trained(plan, MAIN, folder)
    # A short trial run should not wait for a precise table.
    rounds = min(max(plan.steps, 100), _TABLE_ROUNDS)
    arrays["chances"] = match_table(Networks.from_arrays(arrays), rounds, plan.seed)
    for recipe in RIVALS:
        rival = _trained(plan, recipe, folder)
        if recipe.for_points == 1:
            ignore_stakes(rival["policy.inputs"])
        for name in rival:
            if name.startswith("policy."):
                arrays[name.replace("policy", f"rival_{recipe.name}")] = rival[name]
    np.savez_compressed(folder / "weights.npz", allow_pickle=False, **arrays)
    return folder / "weights.npz"


def _trained(plan: Plan, recipe: Recipe, folder: Path) -> dict[str, Array]:
    learner = Learner(plan.seed, recipe)
    _resume(plan.for_recipe(recipe), folder / f"{recipe.name}.pt", learner)
    return {name: a.astype(np.float16) for name, a in learner.arrays(averaged=True).items()}


def _run(plan: Plan, recipe: Recipe, checkpoint: Path) -> Generator[tuple[int, float], None, None]:
    learner = Learner(plan.seed, recipe)
    step = _resume(plan, checkpoint, learner)
    play, saved = SelfPlay(ROUNDS, plan.seed + step, recipe), monotonic()
    try:
        while step < plan.steps:
            lessons = play.lessons(Networks.from_arrays(learner.arrays(averaged=False)), MOVES_EACH)
            error = learner.learn(lessons, plan.entropy(step), plan.rate(step))
            step += 1
            if monotonic() - saved > _CHECKPOINT_SECONDS:
                _save(plan, checkpoint, learner, step)
                saved = monotonic()
            yield step, error
    finally:
        _save(plan, checkpoint, learner, step)


def _resume(plan: Plan, path: Path, learner: Learner) -> int:
    if not path.exists():
        return 0
    try:
        checkpoint = torch.load(path, weights_only=True)
        learner.restore(checkpoint["learner"])
        earlier, step = Plan(**checkpoint["plan"]), int(checkpoint["step"])
    except Exception as error:  # A damaged file fails in many ways, none of them documented.
        raise ElementsError("engine.checkpoint_damaged", path=str(path)) from error
    if earlier != plan:
        raise ElementsError("engine.checkpoint_differs", path=str(path), **asdict(earlier))
    return step


def _save(plan: Plan, checkpoint: Path, learner: Learner, step: int) -> None:
    # Renamed into place, so that a crash leaves the checkpoint before.
    draft = checkpoint.with_suffix(".draft")
    torch.save({"plan": asdict(plan), "step": step, "learner": learner.state()}, draft)
    draft.replace(checkpoint)
