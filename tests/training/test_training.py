import numpy as np
import pytest

from elements_game import View
from elements_game.bots.adept import AdeptBot
from elements_game.engine.nets.features import CRITIC_INPUTS
from elements_game.engine.nets.network import Networks
from elements_game.engine.nets.weights import Weights, shipped
from elements_game.training.selfplay import SelfPlay

needs_torch = pytest.mark.needs_module("torch")


def test_lessons_hold_a_policy_and_values_within_the_stakes():
    lessons = SelfPlay(32, seed=0).lessons(shipped().nets, 20)
    assert lessons.chances.sum(axis=1) == pytest.approx(1, abs=1e-5)
    assert ((lessons.considered >> lessons.moves) & 1).all()
    assert ((lessons.fields >= 0) & (lessons.fields < CRITIC_INPUTS)).all()
    assert set(lessons.values[:, 8]) == {-1, 1}
    assert abs(lessons.values).mean() < 1


@needs_torch
def test_compiled_networks_agree_with_those_that_learn():
    import torch

    from elements_game.training.learner import Learner

    learner = Learner(seed=0)
    lessons = SelfPlay(16, 0).lessons(Networks.from_arrays(learner.arrays(averaged=False)), 12)
    logits, _ = learner.outputs(lessons)
    considered = torch.from_numpy(lessons.considered)[:, None] >> torch.arange(16) & 1
    chances = logits.masked_fill(considered == 0, -1e9).softmax(1).detach().numpy()
    assert lessons.chances == pytest.approx(chances, abs=0.002)


@needs_torch
def test_learning_lowers_the_critics_error():
    from elements_game.training.learner import Learner

    learner, lessons = Learner(seed=0), SelfPlay(16, 0).lessons(shipped().nets, 12)
    errors = [learner.learn(lessons, entropy=0.1, rate=0.002) for _ in range(30)]
    assert errors[-1] < errors[0] / 3


@needs_torch
def test_a_run_is_resumed_and_leaves_weights_that_play(elements, tmp_path):
    from elements_game.training.run import Plan, train

    stopped = train(Plan(steps=4, seed=0), tmp_path)
    assert [next(stopped)[0], next(stopped)[0]] == [1, 2]
    stopped.close()
    assert [step for step, _ in train(Plan(steps=4, seed=0), tmp_path)] == [3, 4, 5, 6, 7]
    assert elements("train", "--folder", tmp_path, "--steps", 4).status == 0
    weights = Weights.read(tmp_path / "weights.npz")
    policy = AdeptBot(weights).policy(View.from_moves([1, 2, 3, 6, 6, 6], target=6))
    assert sum(policy.values()) == pytest.approx(1)
    assert len(weights.nets.models) == 4
    assert np.isfinite(weights.chances).all()


@needs_torch
def test_a_foreign_or_damaged_checkpoint_is_refused_and_kept(elements, tmp_path):
    from elements_game.training.run import Plan, train

    list(train(Plan(steps=1, seed=5), tmp_path))
    assert "--steps 1 --seed 5" in elements("train", "--folder", tmp_path).err
    (tmp_path / "main.pt").write_bytes(b"junk")
    assert "cannot be read" in elements("train", "--folder", tmp_path).err
    assert (tmp_path / "main.pt").read_bytes() == b"junk"
