"""Solved positions as one graph of hands and deals, and sums along it that PyTorch is slow at."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from elements_game.engine.jit.compiled import Array, kernel
from elements_game.engine.jit.vectors import load, store
from elements_game.engine.nets.belief_network import EMBEDDED, MESSAGE, PLAIN
from elements_game.engine.nets.deal_features import DEAL_FEATURES, FEATURE_SCALE
from elements_game.training.positions import Solved


class Side(NamedTuple):
    """The movers' or the waiters' hands of all positions. The last two are by deal.

    `share` is the chance that a hand is the real one, and `weight` how much its error counts.
    `beliefs` is the chance of each deal, as this side's hand in it sees it.
    """

    positions: Tensor
    table_inputs: Array
    hand_inputs: Array
    ranges: Tensor
    share: Tensor
    weight: Tensor
    values: Tensor
    hands: Array
    beliefs: Array


class Batch(NamedTuple):
    """The arrays after `features` are by hand of the mover."""

    sides: tuple[Side, Side]
    features: Array
    legal: Tensor
    action_values: Tensor
    policy: Tensor

    @classmethod
    def of(cls, positions: Sequence[Solved]) -> "Batch":
        movers = np.array([len(position.choices) for position in positions])
        waiters = np.array([len(position.ranges) for position in positions]) - movers
        tables, inputs, choices, deals, features, ranges, values, action_values, policy = (
            # As bytes, because NumPy is slow to join records.
            np.frombuffer(bytearray().join(parts), parts[0].dtype).reshape(-1, *parts[0].shape[1:])
            for parts in zip(*positions, strict=True)
        )
        numbers = [np.repeat(np.arange(len(positions)), counts) for counts in (movers, waiters)]
        mover = np.repeat(np.arange(len(choices)), choices["deal_count"])
        hands = mover, deals["other"] + (waiters.cumsum() - waiters)[numbers[0][mover]]
        waits = np.repeat(np.tile([0, 1], len(positions)), np.stack([movers, waiters], 1).ravel())

        def side(index: int) -> Side:
            own, number = waits == index, numbers[index]
            chances = deals["weight"] * ranges[waits != index][hands[1 - index]]
            met = np.bincount(hands[index], chances)
            share = _shares(met * ranges[own], number)
            # Hands outside the range count too: their values decide whether they stay outside.
            weight = _shares(np.sqrt(_shares(met, number) + share), number)
            return Side(
                torch.from_numpy(number),
                tables[index::2].astype(np.int64),
                inputs[own].astype(np.int64),
                _tensor(ranges[own]),
                _tensor(share),
                _tensor(weight),
                _tensor(values[own]),
                hands[index],
                (chances / met[hands[index]]).astype(np.float32),
            )

        legal = choices["legal"][:, None] >> np.arange(policy.shape[1]) & 1
        return cls(
            (side(0), side(1)),
            features,
            _tensor(legal) > 0,
            _tensor(action_values),
            _tensor(policy),
        )

    def aggregate(self, side: int, messages: Tensor) -> Tensor:
        """The mean of the other side's messages for each hand, times the deals' features."""
        aggregate: Tensor = _Aggregate.apply(messages, self, side)
        return aggregate


def embedded(weights: Tensor, inputs: Array) -> Tensor:
    """The sum of the rows of weights that each row of inputs names."""
    sums: Tensor = _Embed.apply(weights, inputs)
    return sums


def _shares(amounts: Array, groups: Array) -> Array:
    shares: Array = amounts / np.bincount(groups, amounts)[groups]
    return shares


def _tensor(array: Array) -> Tensor:
    return torch.from_numpy(array.astype(np.float32))


def _along_deals(batch: Batch, beliefs: Array, to: int, messages: Tensor) -> Tensor:
    sums = np.zeros((len(batch.sides[to].ranges), MESSAGE), np.float32)
    targets, sources = batch.sides[to].hands, batch.sides[1 - to].hands
    _add_messages(sums, targets, messages.contiguous().numpy(), sources, beliefs, batch.features)
    return torch.from_numpy(sums)


class _Aggregate(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, messages: Tensor, batch: Batch, side: int) -> Tensor:
        context.batch, context.side = batch, side
        return _along_deals(batch, batch.sides[side].beliefs, side, messages.detach())

    @staticmethod
    def backward(context: Any, slopes: Tensor) -> tuple[Tensor, None, None]:
        batch, side = context.batch, context.side
        return _along_deals(batch, batch.sides[side].beliefs, 1 - side, slopes), None, None


class _Embed(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, weights: Tensor, inputs: Array) -> Tensor:
        context.inputs, context.shape = inputs, weights.shape
        return torch.nn.functional.embedding_bag(torch.from_numpy(inputs), weights, mode="sum")

    @staticmethod
    def backward(context: Any, slopes: Tensor) -> tuple[Tensor, None]:
        sums = np.zeros(context.shape, np.float32)
        _add_rows(sums, context.inputs, slopes.contiguous().numpy())
        return torch.from_numpy(sums), None


@kernel
def _add_messages(
    sums: Array, targets: Array, messages: Array, sources: Array, beliefs: Array, features: Array
) -> None:
    for deal in range(len(targets)):
        aggregate, message, chance = sums[targets[deal]], messages[sources[deal]], beliefs[deal]
        gated = load(features[deal], 0, DEAL_FEATURES) * load(message, 0, DEAL_FEATURES)
        store(aggregate, 0, load(aggregate, 0, DEAL_FEATURES) + gated * (chance / FEATURE_SCALE))
        plain = load(message, DEAL_FEATURES, PLAIN) * chance
        store(aggregate, DEAL_FEATURES, load(aggregate, DEAL_FEATURES, PLAIN) + plain)


@kernel
def _add_rows(sums: Array, inputs: Array, rows: Array) -> None:
    for index in range(len(inputs)):
        added = load(rows[index], 0, EMBEDDED)
        for field in inputs[index]:
            store(sums[field], 0, load(sums[field], 0, EMBEDDED) + added)
