"""All the runs that make a file of weights, one after the other."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch

from elements_game.engine.jit.compiled import Array
from elements_game.engine.nets.features import ignore_stakes
from elements_game.engine.nets.network import Networks
from elements_game.engine.nets.weights import shipped_arrays
from elements_game.training import belief_run
from elements_game.training.belief_learner import BeliefLearner
from elements_game.training.checkpoints import Checkpoint, Plan
from elements_game.training.learner import Learner
from elements_game.training.match_table import match_table
from elements_game.training.recipes import MAIN, RIVALS, Recipe
from elements_game.training.selfplay_run import selfplay_steps

_TABLE_ROUNDS = 40_000


class Training:
    """Self-play makes the policy, its rivals and the critic, on which the belief network builds.

    With `belief_only`, the shipped networks take the place of self-play.
    """

    def __init__(self, plan: Plan, folder: Path, belief_only: bool = False) -> None:
        self._plan, self._folder = plan, folder
        self._recipes = () if belief_only else (MAIN, *RIVALS)
        self._arrays = shipped_arrays() if belief_only else {}
        shares = [*(recipe.share for recipe in self._recipes), belief_run.SHARE]
        self.all_steps = sum(map(plan.share, shares))
        self.weights_file = folder / "weights.npz"

    def run(self) -> Iterator[tuple[int, float]]:
        """Train, or go on from the checkpoints, and write the weights. Yields each step's error.

        Raises ElementsError if a checkpoint belongs to another plan or cannot be read.
        """
        torch.set_num_threads(1)
        self._folder.mkdir(parents=True, exist_ok=True)
        before = 0
        for recipe in self._recipes:
            yield from ((before + step, error) for step, error in self._self_play(recipe))
            before += self._plan.share(recipe.share)
        yield from ((before + step, error) for step, error in self._learn_beliefs())
        np.savez_compressed(self.weights_file, allow_pickle=False, **self._arrays)

    def _self_play(self, recipe: Recipe) -> Iterator[tuple[int, float]]:
        steps, seed = self._plan.share(recipe.share), self._plan.seed + recipe.seed
        learner = Learner(seed, recipe)
        checkpoint = Checkpoint(
            self._folder / f"{recipe.name}.pt", Plan(steps, seed), learner.parts()
        )
        yield from checkpoint.keep_up(selfplay_steps(learner, recipe, checkpoint.step, steps, seed))
        trained = _halved(learner.arrays(averaged=True))
        if recipe is MAIN:
            # A short trial run should not wait for a precise table.
            rounds = min(max(steps, 100), _TABLE_ROUNDS)
            self._arrays |= trained
            self._arrays["chances"] = match_table(Networks.from_arrays(trained), rounds, seed)
            return
        if recipe.for_points == 1:
            ignore_stakes(trained["policy.inputs"])
        for name, array in trained.items():
            if name.startswith("policy."):
                self._arrays[name.replace("policy", f"rival_{recipe.name}")] = array

    def _learn_beliefs(self) -> Iterator[tuple[int, float]]:
        plan, learner = self._plan, BeliefLearner(self._plan.seed)
        # The network is bound to its critic, so the two kinds of run keep apart.
        name = "belief.pt" if self._recipes else "belief_only.pt"
        checkpoint = Checkpoint(self._folder / name, plan, learner.parts())
        nets, chances = Networks.from_arrays(self._arrays), self._arrays["chances"]
        steps = plan.share(belief_run.SHARE)
        yield from checkpoint.keep_up(
            belief_run.belief_steps(learner, nets, chances, checkpoint.step, steps, plan.seed)
        )
        self._arrays |= _halved(learner.arrays())


def _halved(arrays: dict[str, Array]) -> dict[str, Array]:
    return {name: array.astype(np.float16) for name, array in arrays.items()}
