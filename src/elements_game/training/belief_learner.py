"""The belief network in PyTorch, and one step of learning."""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import huber_loss, pad
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from elements_game.engine.game.position import CARD_MOVES, KNOCK, MOVES
from elements_game.engine.jit.compiled import Array
from elements_game.engine.nets.belief_network import (
    CRITIC_GAIN,
    EMBEDDED,
    ENCODING,
    HIDDEN,
    MESSAGE,
    OUTPUT,
    PASSES,
    POLICY_LANES,
    RANGE_INPUTS,
    REACH_INPUTS,
    VALUE_LANE,
)
from elements_game.engine.nets.deal_features import (
    BEST,
    DEAL_FEATURES,
    FAR_TOTALS,
    OPEN_CARDS,
    THEIR_KNOCK,
)
from elements_game.engine.nets.features import POLICY_INPUTS
from elements_game.training.batches import Batch, Side, embedded

_POLICY_WEIGHT, _ACTION_WEIGHT, _FIRST_PASS_WEIGHT = 0.015, 0.1, 0.3
_AVERAGE_DECAY = 0.99
_ILLEGAL = -1e4


class Guess(NamedTuple):
    """One pass's output for the mover. `action_values` are only there to be learned from."""

    log_policy: Tensor
    play_on: Tensor
    stop: Tensor
    action_values: Tensor

    @property
    def values(self) -> Tensor:
        return torch.maximum(self.play_on, self.stop).clamp(-1, 1)


def _layer(inputs: int, outputs: int, spread: float, bias: bool = True) -> nn.Linear:
    layer = nn.Linear(inputs, outputs, bias)
    nn.init.normal_(layer.weight, 0, spread)
    if bias:
        nn.init.zeros_(layer.bias)
    return layer


class _Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.embedding = nn.ParameterList(
            0.08 * torch.randn(POLICY_INPUTS, EMBEDDED) for _ in range(2)
        )
        self.bias = nn.ModuleList(_layer(EMBEDDED, HIDDEN, 0.04) for _ in range(PASSES))
        self.gate = nn.ModuleList(_layer(EMBEDDED, MESSAGE, 0.02) for _ in range(PASSES))
        self.first_message = _layer(EMBEDDED, MESSAGE, 0.04)
        self.range_layer = nn.ModuleList(
            _layer(size, HIDDEN, 0.1, False) for size in (RANGE_INPUTS, REACH_INPUTS)
        )
        self.update = nn.ModuleList(_layer(MESSAGE, HIDDEN, 0.15, False) for _ in range(PASSES))
        self.message = nn.ModuleList(_layer(HIDDEN, MESSAGE, 0.01) for _ in range(PASSES - 1))
        self.head = nn.ModuleList(_layer(HIDDEN, MOVES + 1 + CARD_MOVES, 0.01) for _ in range(2))
        self.waiter_head = _layer(HIDDEN, 1, 0.01)
        # At first every feature passes, except those that the mover's policy is added to.
        for layer in (*self.gate, self.first_message, self.message[1]):
            layer.bias.data[: MESSAGE if layer in self.gate else DEAL_FEATURES] = 1
        for layer in self.message[::2]:
            layer.bias.data[BEST:THEIR_KNOCK] = layer.bias.data[FAR_TOTALS:DEAL_FEATURES] = 1

    def forward(self, batch: Batch) -> tuple[list[Guess], Tensor]:
        """The mover's guess after each of their passes, and the waiter's values."""
        units = [self._embed(index, side) for index, side in enumerate(batch.sides)]
        means = batch.aggregate(0, torch.ones(len(units[1]), MESSAGE))
        illegal = ~batch.legal * _ILLEGAL
        legal_means = means[:, :MOVES] + illegal
        best, stop = legal_means[:, :CARD_MOVES].amax(1), legal_means[:, KNOCK:].amax(1)
        behind = (means[:, :CARD_MOVES] - best.clamp_min(-1)[:, None]).clamp_min(-0.3) * 3
        moves = means[:, : THEIR_KNOCK - REACH_INPUTS], behind, means[:, OPEN_CARDS:RANGE_INPUTS]
        inputs = (
            torch.cat([_reach_inputs(batch.sides[0]), *moves], 1),
            _reach_inputs(batch.sides[1]),
        )
        hidden = [layer(side) for layer, side in zip(self.range_layer, inputs, strict=True)]

        message, guesses = self.first_message(units[1]), []
        for step in range(PASSES):
            side, aggregate = step % 2, batch.aggregate(step % 2, message)
            sums = self.update[step](aggregate * self.gate[step](units[side]))
            hidden[side] = sums.add_(self.bias[step](units[side])).add_(hidden[side]).relu_()
            if step < PASSES - 1:
                message = self.message[step](hidden[side])
            if not side:
                logits, value, action_values = self.head[step // 2](hidden[0]).split(
                    [MOVES, 1, CARD_MOVES], 1
                )
                log_policy = (logits + CRITIC_GAIN * means[:, :MOVES] + illegal).log_softmax(1)
                guess = Guess(
                    log_policy, best + value[:, 0], stop, means[:, :CARD_MOVES] + action_values
                )
                guesses.append(guess)
                message = message + _policy_message(guess)
        return guesses, self.waiter_head(hidden[1])[:, 0] - aggregate[:, :MOVES].sum(1)

    def _embed(self, index: int, side: Side) -> Tensor:
        table = embedded(self.embedding[index], side.table_inputs).index_select(0, side.positions)
        return (table + embedded(self.embedding[index], side.hand_inputs)).relu_()

    @torch.no_grad()
    def arrays(self) -> dict[str, Array]:
        """The weights as the compiled network takes them."""

        def joined(layers: list[nn.Linear], width: int, start: int = 0) -> Tensor:
            weights = torch.cat([torch.cat([n.weight.T, n.bias[None]]) for n in layers], 1)
            return pad(weights, (start, width - start - weights.shape[1]))

        encoders = [
            [self.bias[n], self.gate[n], self.bias[n + 2], self.gate[n + 2]] for n in (0, 1)
        ]
        readouts = [
            joined([self.message[0], self.head[0]], OUTPUT),
            joined([self.message[1]], OUTPUT),
            joined([self.message[2], self.head[1]], OUTPUT),
            joined([self.waiter_head], OUTPUT, MESSAGE + MOVES),
        ]
        parts = {
            "embedding": list(self.embedding),
            "encoder": [
                joined(encoders[0], ENCODING),
                joined([*encoders[1], self.first_message], ENCODING),
            ],
            "range_layer": [
                pad(n.weight.T, (0, 0, 0, RANGE_INPUTS - n.in_features)) for n in self.range_layer
            ],
            "update": [layer.weight.T for layer in self.update],
            "readout": readouts,
        }
        return {f"belief.{name}": torch.stack(part).numpy() for name, part in parts.items()}


def _reach_inputs(side: Side) -> Tensor:
    return torch.stack([side.ranges, side.ranges.sqrt().sqrt(), 2 * side.share.sqrt()], 1)


@torch.no_grad()
def _policy_message(guess: Guess) -> Tensor:
    """What the mover's policy and value add to their message."""
    policy = guess.log_policy.clamp_min(-20).exp()
    added = pad(policy, (0, MESSAGE - MOVES))
    for lane in POLICY_LANES:
        added[:, lane : lane + CARD_MOVES] = policy[:, :CARD_MOVES]
    added[:, VALUE_LANE] = guess.values
    return added


def _error(guessed: Tensor, solved: Tensor) -> Tensor:
    """The squared error, with less weight on the far misses that a noisy solution causes."""
    near = huber_loss(guessed, solved, reduction="none", delta=0.15)
    return 0.7 * near + 0.15 * (guessed - solved).square()


def _mover_loss(guess: Guess, batch: Batch) -> Tensor:
    solved, card_moves = batch.sides[0].values, batch.legal[:, :CARD_MOVES]
    # Where the hand stops anyway, the value of playing on matters little.
    matters = torch.where(torch.maximum(guess.play_on, solved) < guess.stop, 0.25, 1.0)
    loss = _error(guess.play_on.clamp_min(-2), solved) * matters * card_moves.any(1)
    loss = loss - _POLICY_WEIGHT * (guess.log_policy * batch.policy).sum(1)
    loss = loss + _ACTION_WEIGHT * (
        _error(guess.action_values, batch.action_values) * card_moves
    ).sum(1)
    return loss @ batch.sides[0].weight


class BeliefLearner:
    """The network, its optimisers, and its average over the latest steps."""

    def __init__(self, seed: int) -> None:
        torch.manual_seed(seed)
        self.network = _Network()
        self._average = AveragedModel(
            self.network, multi_avg_fn=get_ema_multi_avg_fn(_AVERAGE_DECAY)
        )
        self._optimiser = torch.optim.AdamW(
            self.network.parameters(), betas=(0.9, 0.99), weight_decay=0.03, fused=True
        )

    def learn(self, batch: Batch, rate: float) -> float:
        """Take one step, and answer the mean squared error of the hands' values."""
        (first, last), waiting = self.network(batch)
        movers, waiters = batch.sides
        loss = _FIRST_PASS_WEIGHT * _mover_loss(first, batch) + _mover_loss(last, batch)
        loss = loss + _error(waiting, waiters.values) @ waiters.weight
        count = len(movers.table_inputs)

        self._optimiser.param_groups[0]["lr"] = rate
        self._optimiser.zero_grad()
        (loss / count).backward()
        self._optimiser.step()
        self._average.update_parameters(self.network)
        with torch.no_grad():
            missed = last.values - torch.maximum(movers.values, last.stop)
            squares = missed.square() @ movers.weight
            squares += (waiting - waiters.values).square() @ waiters.weight
        return float(squares) / (2 * count)

    def arrays(self) -> dict[str, Array]:
        """The averaged weights by name."""
        arrays: dict[str, Array] = self._average.module.arrays()
        return arrays

    def parts(self) -> dict[str, Any]:
        """All that a checkpoint keeps."""
        return {"nets": self.network, "average": self._average, "optimiser": self._optimiser}
