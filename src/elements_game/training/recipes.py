"""How the main networks and their rivals are trained.

The rivals are weaker policies with habits of their own. `master` expects its opponent to play like
a blend of them all, which holds against strangers far better than any one of them does.
"""

from typing import NamedTuple


class Recipe(NamedTuple):
    """`share` is the run's length beside the main one, and `seed` is added to the main seed."""

    name: str
    share: float
    seed: int
    looks_ahead: bool = True  # Value every move by the reply, or learn only the move made.
    exploration: float = 0.15  # How often one player of each round makes a random card move.
    trace: float = 0.7  # Retrace's lambda.
    for_points: float = 0.35  # The share of rounds played for points; the rest at some score.
    push_power: float = 0.5  # See `_policy_push`.
    average_decay: float = 0.998


MAIN = Recipe("main", 1, 0)
RIVALS = (
    Recipe("short", 0.15, 1),
    Recipe(
        "plain",
        0.25,
        2,
        looks_ahead=False,
        exploration=0.25,
        trace=0.8,
        for_points=1.0,
        push_power=0.8,
        average_decay=0.997,
    ),
    Recipe("brief", 0.0375, 3),
)
