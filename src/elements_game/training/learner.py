"""The two networks in PyTorch, and one step of learning."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from elements_game.engine.jit.compiled import Array
from elements_game.engine.jit.vectors import ROW
from elements_game.engine.nets.features import CRITIC_INPUTS, POLICY_INPUTS
from elements_game.engine.nets.network import MIDDLE, NARROW, WIDE
from elements_game.training.recipes import MAIN, Recipe
from elements_game.training.selfplay import Lessons


class _Network(nn.Module):
    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.inputs = nn.Parameter(0.07 * torch.randn(inputs, WIDE))
        self.middle = nn.Linear(WIDE, MIDDLE)
        self.narrow = nn.Linear(MIDDLE, NARROW)
        self.output = nn.Linear(NARROW, ROW)

    def forward(self, switches: Tensor) -> Tensor:
        units = (switches[:, : len(self.inputs)] @ self.inputs).relu_()
        outputs: Tensor = self.output(self.narrow(self.middle(units).relu_()).relu_())
        return outputs.float()


class Learner:
    """The policy, the critic, their optimiser, and their average over time."""

    def __init__(self, seed: int, recipe: Recipe = MAIN) -> None:
        self._push_power = recipe.push_power
        torch.manual_seed(seed)
        self._nets = nn.ModuleDict(
            {"policy": _Network(POLICY_INPUTS), "critic": _Network(CRITIC_INPUTS)}
        )
        self._average = AveragedModel(
            self._nets, multi_avg_fn=get_ema_multi_avg_fn(recipe.average_decay)
        )
        self._optimiser = torch.optim.AdamW(
            self._nets.parameters(), betas=(0.9, 0.99), weight_decay=0.01, fused=True
        )
        # Half-width floats double the speed where the CPU has them, and crawl where it has not.
        self._half = torch.backends.mkldnn.is_available() and bool(
            torch.ops.mkldnn._is_mkldnn_bf16_supported()
        )

    def outputs(self, lessons: Lessons) -> tuple[Tensor, Tensor]:
        """The policy's logits and the critic's estimates."""
        fields = torch.from_numpy(lessons.fields)
        kind = torch.bfloat16 if self._half else torch.float32
        switches = torch.zeros(len(fields), CRITIC_INPUTS, dtype=kind)
        switches[torch.arange(len(fields))[:, None], fields] = 1
        with torch.autocast("cpu", torch.bfloat16, enabled=self._half):
            return self._nets["policy"](switches), self._nets["critic"](switches)

    def learn(self, lessons: Lessons, entropy: float, rate: float) -> float:
        """Take one step, and answer the critic's mean squared error."""
        values, (logits, estimates) = torch.from_numpy(lessons.values), self.outputs(lessons)
        # The estimates are clipped when used, so overshooting a sure result costs nothing.
        taught = _unpack(lessons.card_moves)
        errors = (estimates.detach().clamp(-1, 1) - values) * taught
        push = _policy_push(torch.from_numpy(lessons.chances), values, entropy, self._push_power)
        loss = ((errors * estimates).sum() - (push * logits).sum()) / len(values)

        for group in self._optimiser.param_groups:
            group["lr"] = rate
        self._optimiser.zero_grad()
        loss.backward()
        self._optimiser.step()
        self._average.update_parameters(self._nets)
        return float(errors.square().sum() / taught.sum())

    def arrays(self, *, averaged: bool) -> dict[str, Array]:
        """The weights by name, as they are now or averaged over the latest steps."""
        nets = self._average.module if averaged else self._nets
        return {name: tensor.numpy() for name, tensor in nets.state_dict().items()}

    def parts(self) -> dict[str, Any]:
        """All that a checkpoint keeps."""
        return {"nets": self._nets, "average": self._average, "optimiser": self._optimiser}


def _unpack(moves: Array) -> Tensor:
    return (torch.from_numpy(moves)[:, None] >> torch.arange(ROW) & 1).float()


def _policy_push(chances: Tensor, values: Tensor, entropy: float, power: float) -> Tensor:
    """How far each move's value, with its entropy bonus, stands above the others'.

    Weighing by the chance would be the plain policy gradient, which is slow to revive a move.
    Equal weights drive hopeless moves down without end. A power in between does neither.
    """
    weights = chances**power
    worth = values - entropy * chances.clamp_min(1e-12).log()
    mean = (weights * worth).sum(1, keepdim=True) / weights.sum(1, keepdim=True)
    return weights * (worth - mean)
