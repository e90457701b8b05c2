"""The policy and the critic, evaluated one position at a time in compiled code.

Each is one flat array: three dense layers, bias first, and then a row for each input. Weights are
16-bit fixed-point numbers, so that both networks fit a core's cache.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from elements_game.engine.game.position import KNOCK, Position, total
from elements_game.engine.game.stakes import Stakes, sensible_moves
from elements_game.engine.jit.bundles import bundle
from elements_game.engine.jit.chances import softmax, without_rare
from elements_game.engine.jit.compiled import Array, aligned, inline, kernel, unsigned
from elements_game.engine.jit.vectors import (
    ROW,
    Lanes,
    as_floats,
    load,
    load_like,
    load_whole,
    lowest_bit,
    positive_bits,
    set_row,
    store,
)
from elements_game.engine.nets import features
from elements_game.engine.nets.features import FIELDS, OTHER, TABLE
from elements_game.rules.cards import STANDARD_DECK

WIDE, MIDDLE, NARROW = 256, 128, 64
HANDS = len(STANDARD_DECK.hands())
LAYERS = ("middle", "narrow", "output")
RAREST_PLAYED = 0.08  # Rarer moves are mostly there for the entropy bonus of training.

_SCALE = 1024  # A weight of 1. First-layer sums may then reach 32 before they overflow.
_HALF = MIDDLE // 2
_NARROW_AT = (WIDE + 1) * MIDDLE
_OUTPUT_AT = _NARROW_AT + (MIDDLE + 1) * NARROW
_INPUTS_AT = _OUTPUT_AT + (NARROW + 1) * ROW


@bundle
class Networks(NamedTuple):
    """The weights, which any number of threads may share.

    `models` has a row for each policy that an opponent may be like, the own policy first.
    """

    policy: Array
    critic: Array
    models: Array
    counting: Array

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> "Networks":
        """From arrays named like `policy.inputs` and `critic.middle.weight` (outputs by inputs)."""
        rivals = sorted({name.split(".")[0] for name in arrays if name.startswith("rival")})
        models = _flatten(arrays, ["policy", *rivals])
        return cls(models[0], _flatten(arrays, ["critic"])[0], models, features.counting_table())


def _flatten(arrays: Mapping[str, Array], names: list[str]) -> Array:
    parts = [f"{layer}.{part}" for layer in LAYERS for part in ("bias", "weight")]
    rows = [
        np.concatenate(
            [
                *(arrays[f"{name}.{part}"].T.ravel() for part in parts),
                arrays[f"{name}.inputs"].ravel(),
            ],
            dtype=np.float32,
        )
        for name in names
    ]
    flat = aligned((len(rows), len(rows[0])), np.int16)
    flat[:] = np.rint(np.array(rows) * _SCALE)
    return flat


class Scratch(NamedTuple):
    """Working memory for one thread's evaluations."""

    fields: Array
    units: Array
    other_units: Array  # The critic's first sums for each hand of the waiting player.

    @classmethod
    def new(cls) -> "Scratch":
        return cls(np.zeros(FIELDS, np.int64), aligned(WIDE), aligned((HANDS, WIDE), np.int16))


@inline
def embed(weights: Array, fields: Array, start: int, end: int) -> Lanes:
    """The first layer's sum over a group of fields."""
    units = load_whole(weights, _INPUTS_AT + fields[start] * WIDE, WIDE)
    for field in range(start + 1, end):
        units += load_whole(weights, _INPUTS_AT + fields[field] * WIDE, WIDE)
    return units


@inline
def _dense(sums: Lanes, weights: Array, start: int, width: int, units: Array, count: int) -> Lanes:
    # Most units are below zero, where ReLU drops them, so only the others are visited.
    for block in range(0, count, 64):
        active = positive_bits(load(units, block, 64))
        while active:
            unit = block + lowest_bit(active)
            sums += load_like(weights, start + (unit + 1) * width, sums) * units[unsigned(unit)]
            active &= active - 1
    return sums * (1 / _SCALE)


@inline
def outputs(weights: Array, first: Lanes, units: Array) -> Lanes:
    """A network's row of outputs, from its first layer's sums."""
    store(units, 0, as_floats(first) * (1 / _SCALE))
    # In two halves, each of which fits the registers.
    low = _dense(load(weights, 0, _HALF), weights, 0, MIDDLE, units, WIDE)
    store(units, _HALF, _dense(load(weights, _HALF, _HALF), weights, _HALF, MIDDLE, units, WIDE))
    store(units, 0, low)
    bias = load(weights, _NARROW_AT, NARROW)
    store(units, 0, _dense(bias, weights, _NARROW_AT, NARROW, units, MIDDLE))
    return _dense(load(weights, _OUTPUT_AT, ROW), weights, _OUTPUT_AT, ROW, units, NARROW)


@inline
def considered_moves(counting: Array, position: Position, hand: int, stakes: Stakes) -> int:
    """The moves that the policy weighs: a sure knock is always made, a hopeless one never."""
    moves = sensible_moves(position, hand, stakes)
    if moves >> KNOCK & 1 and moves != 1 << KNOCK:
        mine = total(position, hand)
        risk = features.chance_between(counting, position, hand, mine, position.limit)
        if risk == 0:
            return 1 << KNOCK
        if risk == 1:
            return moves ^ 1 << KNOCK
    return moves


@inline
def policy(nets: Networks, work: Scratch, position: Position, hand: int, stakes: Stakes) -> Lanes:
    """The chance of each move. Leaves the table's and the hand's fields in `work`."""
    features.table_fields(work.fields, position, stakes)
    features.hand_fields(work.fields, nets.counting, position, hand)
    logits = outputs(nets.policy, embed(nets.policy, work.fields, TABLE, OTHER), work.units)
    return softmax(logits, considered_moves(nets.counting, position, hand, stakes))


@kernel
def played_policies(
    nets: Networks, work: Scratch, position: Position, hands: Array, stakes: Stakes, out: Array
) -> None:
    """Write each hand's policy as it is played, without its rare moves, into a row of `out`."""
    for index in range(len(hands)):
        chances = policy(nets, work, position, hands[index], stakes)
        set_row(out, index, without_rare(chances, RAREST_PLAYED))
