from itertools import islice

import numpy as np
import pytest

from elements_game import View
from elements_game.bots.adept import AdeptBot
from elements_game.bots.searching import SearchingBot
from elements_game.engine.nets.belief_network import BeliefNetwork, evaluate
from elements_game.engine.nets.features import CRITIC_INPUTS
from elements_game.engine.nets.network import Networks
from elements_game.engine.nets.weights import Weights, shipped
from elements_game.engine.search.search import new_evaluator
from elements_game.training.selfplay import SelfPlay

needs_torch = pytest.mark.needs_module("torch")


@pytest.mark.slow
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


@pytest.fixture
def solved():
    """Makes positions as training does, with any network."""
    from elements_game.training.belief_run import QUICK
    from elements_game.training.positions import solved_positions

    def make(network, count):
        evaluator = new_evaluator(shipped().nets, network, QUICK.work)
        positions = solved_positions(
            evaluator, QUICK, np.array([[0.3, -1]]), np.random.default_rng(3)
        )
        return list(islice(positions, count))

    return make


@needs_torch
def test_the_compiled_belief_network_agrees_with_the_one_that_learns(solved, monkeypatch):
    import torch

    from elements_game.training import positions
    from elements_game.training.batches import Batch
    from elements_game.training.belief_learner import BeliefLearner

    learner, compiled, keep = BeliefLearner(seed=0), [], positions._position
    for weights in learner.network.parameters():
        weights.data += 0.03 * torch.randn_like(weights)

    def evaluate_too(search, evaluator):
        position, activations = keep(search, evaluator), evaluator.activations
        ranges = np.split(position.ranges, [len(position.choices)])
        for side, reach in enumerate(ranges):
            activations.ranges[side, : len(reach)] = reach
        evaluate(
            search.tree, 0, evaluator.network, evaluator.features, evaluator.encodings, activations
        )
        compiled.append([activations.values[side, : len(ranges[side])].copy() for side in (0, 1)])
        return position

    monkeypatch.setattr(positions, "_position", evaluate_too)
    batch = Batch.of(solved(BeliefNetwork.from_arrays(learner.network.arrays()), 25))
    with torch.no_grad():
        guesses, waiting = learner.network(batch)
    values = guesses[-1].values, waiting
    for number, expected in enumerate(compiled):
        own = [side.positions == number for side in batch.sides]
        surplus = sum(
            v[at] @ s.share[at] for v, s, at in zip(values, batch.sides, own, strict=True)
        )
        for side in (0, 1):
            balanced = (values[side][own[side]] - surplus / 2).clamp(-1, 1)
            assert expected[side] == pytest.approx(balanced.numpy(), abs=1e-3)


@needs_torch
def test_learning_lowers_the_belief_networks_error(solved):
    from elements_game.training.batches import Batch
    from elements_game.training.belief_learner import BeliefLearner

    learner, batch = BeliefLearner(seed=0), Batch.of(solved(shipped().beliefs, 12))
    errors = [learner.learn(batch, rate=0.003) for _ in range(60)]
    assert errors[-1] < errors[0] / 2


@needs_torch
def test_a_run_is_resumed_and_leaves_weights_that_play(elements, tmp_path):
    from elements_game.training.checkpoints import Plan
    from elements_game.training.run import Training

    for expected in ([1, 2], [3, 4, 5, 6, 7, 8], [9]):
        run = Training(Plan(steps=4, seed=0), tmp_path).run()
        assert [step for step, _ in islice(run, len(expected))] == expected
        run.close()
    assert elements("train", "--folder", tmp_path, "--steps", 4).status == 0
    weights, view = Weights.read(tmp_path / "weights.npz"), View.from_moves([1, 2, 3, 6, 6, 6])
    for bot in AdeptBot(weights), SearchingBot("sage", effort=0.01, weights=weights):
        assert sum(bot.policy(view).values()) == pytest.approx(1)
    assert len(weights.nets.models) == 4
    assert np.isfinite(weights.chances).all()


@needs_torch
def test_the_belief_network_alone_can_be_trained_on_the_shipped_critic(elements, tmp_path):
    assert elements("train", "--folder", tmp_path, "--steps", 2, "--belief-only").status == 0
    weights = Weights.read(tmp_path / "weights.npz")
    assert np.array_equal(weights.nets.critic, shipped().nets.critic)
    assert not np.array_equal(weights.beliefs.update, shipped().beliefs.update)


@needs_torch
def test_a_foreign_or_damaged_checkpoint_is_refused_and_kept(elements, tmp_path):
    assert elements("train", "--folder", tmp_path, "--steps", 1, "--seed", 5).status == 0
    assert "--steps 1 --seed 5" in elements("train", "--folder", tmp_path).err
    (tmp_path / "main.pt").write_bytes(b"junk")
    assert "cannot be read" in elements("train", "--folder", tmp_path).err
    assert (tmp_path / "main.pt").read_bytes() == b"junk"
