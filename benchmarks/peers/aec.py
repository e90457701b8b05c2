"""PettingZoo steps, beside PettingZoo's Leduc hold'em."""

from functools import partial
from random import Random

from benchmarks.peers.timing import Row, rates, use_one_core


def rows() -> list[Row]:
    use_one_core()
    from pettingzoo.classic import leduc_holdem_v4 as leduc

    from elements_game.adapters.pettingzoo import env

    games = env(), leduc.env(), leduc.raw_env()
    for game in games:
        game.reset(seed=0)
    ours, wrapped, raw = rates(*(partial(_episode, game, Random(0)) for game in games))
    return [
        Row("PettingZoo steps", ours, "Leduc hold'em, env()", wrapped, "steps", 3),
        Row("The same", ours, "Leduc hold'em without its checks, raw_env()", raw, "steps"),
    ]


def _episode(game, rng: Random) -> int:
    """The usual loop. Only moves are counted, but resets and last observations are timed too."""
    game.reset()
    moves = 0
    for _ in game.agent_iter():
        seen, _, terminated, truncated, _ = game.last()
        if terminated or truncated:
            game.step(None)
        else:
            game.step(int(rng.choice(seen["action_mask"].nonzero()[0])))
            moves += 1
    return moves
