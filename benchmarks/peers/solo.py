"""An agent's steps against a batched bot, beside the same bot asked round by round."""

from collections.abc import Callable

from benchmarks.peers.timing import Row, rates, use_one_core

SIZE = 1024


def rows() -> list[Row]:
    use_one_core()
    from elements_game.bots import make_bot
    from elements_game.bots.checked import checked

    found = []
    for name in ("random", "novice", "adept"):
        batched, asked = rates(_stepper(name), _stepper(checked(make_bot(name))))
        peer = "The same bot, asked round by round"
        found.append(Row(f"Steps against `{name}`", batched, peer, asked, "steps"))
    return found


def _stepper(opponent) -> Callable[[], int]:
    import numpy as np

    from elements_game.adapters.solo import SoloBatch

    batch, rng = SoloBatch(SIZE, opponent, seed=0), np.random.default_rng(0)
    step = batch.reset()

    def advance() -> int:
        nonlocal step
        step = batch.step((rng.random(step.action_mask.shape) * step.action_mask).argmax(axis=1))
        return SIZE

    return advance
