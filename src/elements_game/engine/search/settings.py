"""The settings of the search. The levels that search differ only in these."""

from typing import NamedTuple

from elements_game.engine.search.growth import EVERY_MOVE, Pruning
from elements_game.engine.search.model import ADEPT, Model

MOST_WORK = 1_500_000  # Bounds the memory of one tree, whatever the effort or the clock.
_FEWEST_ITERATIONS = 4


class Settings(NamedTuple):
    """How a search spends its work, and whom it expects to meet. Payoffs count a showdown as 1.

    Attributes:
        work: the size of the tree, in deals.
        iterations: of the solver, on the finished tree.
        step_size: how far an iteration moves the logits for a payoff of 1.
        entropy: the weight of the entropy bonus, in payoffs.
        model: the networks that the modelled opponent plays like.
        modelled_share: the chance that the opponent plays like `model`.
        fallible_share: the chance that the opponent has been playing like a person who errs.
        own_fallible_share: the chance that the opponent takes the searcher for such a person.
        pruning: which moves a hand keeps when its leaf is expanded.
        growth_iterations: of the solver, between two steps of growth.
        most_spare: how many times the iterations a tree gets that reaches every end.
        tolerance: how far a leaf's ranges may move before it is valued again.
        tremble: added to the chance of each move, so that no range is ever empty.
        sibling_priority: the growth below the opponent's other moves, beside the one they made.
    """

    work: int
    iterations: int
    step_size: float
    entropy: float
    model: Model = ADEPT
    modelled_share: float = 0.0
    fallible_share: float = 0.0
    own_fallible_share: float = 0.0
    pruning: Pruning = EVERY_MOVE
    growth_iterations: int = 3
    most_spare: float = 8
    tolerance: float = 0.01
    tremble: float = 2e-3
    sibling_priority: float = 0.3

    def at_effort(self, effort: float) -> "Settings":
        """With so many times the work. Iterations follow more slowly."""
        iterations = max(_FEWEST_ITERATIONS, round(self.iterations * min(effort, 16) ** 0.25))
        return self._replace(work=min(int(self.work * effort), MOST_WORK), iterations=iterations)


# The fallible part reads hands. The modelled part also counts on later habits, which wins more
# from `adept` but gives an exploiter more, so it is small.
SAGE = Settings(
    work=160_000,
    iterations=60,
    step_size=1.3,
    entropy=0.015,
    modelled_share=0.06,
    fallible_share=0.55,
    own_fallible_share=0.005,
    pruning=Pruning(logit_margin=4.0, value_margin=0.08),
    tolerance=0.02,
    sibling_priority=0.15,
)
# A model does not answer back, so a deep, narrow tree whose leaves are valued once does best.
MASTER = Settings(
    work=160_000,
    iterations=16,
    step_size=3.0,
    entropy=0.005,
    model=Model(networks=4, sharpness=1.3, rarest=0.002),
    modelled_share=0.99,
    pruning=Pruning(logit_margin=1.0, value_margin=0.15),
    growth_iterations=2,
    tolerance=1e9,
    sibling_priority=0.0,
)
# It knows fewer habits, and its small tree has no room for their rarer moves.
EXPERT = MASTER._replace(model=Model(networks=2, sharpness=1.3, rarest=0.05))
LEVELS = {
    "expert": EXPERT.at_effort(0.02),
    "master": MASTER,
    "sage": SAGE,
    "exploiter": MASTER._replace(model=ADEPT),
}
