"""Continual re-solving: one search for each own turn, from the beliefs that the one before left.

A search depends on the moves and the stakes, but on neither hand. So it can be cached for every
deal, and the beliefs about the own hand are the ones that the opponent could form.
"""

from collections import OrderedDict
from threading import Lock, local
from time import monotonic
from typing import NamedTuple

import numpy as np

from elements_game.engine.game.position import CARD_MOVES, MOVES, position_after
from elements_game.engine.game.stakes import Stakes, opposed
from elements_game.engine.game.tree import all_deals
from elements_game.engine.jit.compiled import Array
from elements_game.engine.nets.weights import Weights
from elements_game.engine.search.beliefs import Beliefs
from elements_game.engine.search.fallible import fallible_policy
from elements_game.engine.search.leaves import Evaluator
from elements_game.engine.search.search import Ranges, Search, new_evaluator
from elements_game.engine.search.settings import Settings
from elements_game.rules.cards import Deck

_FULL_PLIES = 8  # Later searches get less, so that all of a round's together stay quick.
_FADING = 0.85
_KEPT_RESULTS = 800
_RAREST_PLAYED = 0.02  # Below this, a chance is mostly owed to the entropy bonus.

Moves = tuple[int, ...]


class Resolved(NamedTuple):
    """What is kept of a search. Arrays have a row for each hand.

    Attributes:
        beliefs: those that all the rest holds against.
        policy: the chance of each own move.
        values: the payoff of each own move.
        drift: how far those moved while the tree doubled.
        replies: after each own card move, the chance of each of the opponent's.
        sound_values: by seat, each hand's payoff if the opponent is all free.
        complete: whether the tree reached every end.
    """

    beliefs: Beliefs
    policy: Array
    values: Array
    drift: Array
    replies: dict[int, Array]
    sound_values: tuple[Array, Array]
    complete: bool


class _Memory(local):
    """A thread makes one search at a time, so all its bots and coaches share one evaluator."""

    _work = 0
    _evaluator: Evaluator | None = None

    def evaluator(self, weights: Weights, work: int) -> Evaluator:
        if not self._evaluator or work > self._work:
            self._evaluator = None  # The larger one can then take its place.
            self._evaluator, self._work = new_evaluator(weights.nets, weights.beliefs, work), work
        return self._evaluator._replace(nets=weights.nets, network=weights.beliefs)


_MEMORY = _Memory()


class Resolver:
    """Searches for one deck. With `seconds`, a clock ends each search that its work would not."""

    def __init__(
        self, deck: Deck, weights: Weights | None, settings: Settings, seconds: float | None = None
    ) -> None:
        self.deals = all_deals(deck)
        self._weights, self._settings, self._seconds = weights, settings, seconds
        self._results: OrderedDict[tuple[Moves, Stakes], Resolved] = OrderedDict()
        self._resumed: dict[tuple[Moves, Stakes], Beliefs] = {}
        self._lock = Lock()

    def resolve(self, moves: Moves, stakes: Stakes) -> Resolved:
        """The mover's search after these moves. Earlier ones are made again if they are missing."""
        with self._lock:
            return self._resolve(moves, stakes, self._seconds and monotonic() + self._seconds)

    def beliefs_after(self, moves: Moves, stakes: Stakes) -> Beliefs:
        """All that the next search of the player who made the last move needs of earlier ones."""
        with self._lock:
            return self._beliefs_after(moves, stakes, None)

    def resume(self, moves: Moves, stakes: Stakes, beliefs: Beliefs) -> None:
        """Take another resolver's `beliefs_after` these moves, in place of its searches."""
        self._resumed = {(moves, stakes): beliefs}

    def _beliefs_after(self, moves: Moves, stakes: Stakes, deadline: float | None) -> Beliefs:
        if resumed := self._resumed.get((moves, stakes)):
            return resumed
        last, move = self._resolve(moves[:-1], stakes, deadline), moves[-1]
        fallible = self._fallible(moves[:-1], stakes)
        return last.beliefs.after_own(last.policy[:, move], fallible[:, move])

    def _resolve(self, moves: Moves, stakes: Stakes, deadline: float | None) -> Resolved:
        if (moves, stakes) not in self._results:
            self._results[moves, stakes] = self._search(moves, stakes, deadline)
            if len(self._results) > _KEPT_RESULTS:
                self._results.popitem(last=False)
        self._results.move_to_end((moves, stakes))
        return self._results[moves, stakes]

    def _search(self, moves: Moves, stakes: Stakes, deadline: float | None) -> Resolved:
        work = int(self._settings.work * _FADING ** max(0, len(moves) - _FULL_PLIES))
        settings = self._settings._replace(work=work)

        # Step 1. Take the beliefs of the last own turn, and update them for the move made there.
        beliefs = Beliefs.at_deal(len(self.deals.hands), settings)
        if len(moves) > 1:
            # With a clock, whatever has to be searched first shares half of the time.
            halfway_by = deadline and (monotonic() + deadline) / 2
            beliefs = self._beliefs_after(moves[:-1], stakes, halfway_by)

        # Step 2. Root the tree one move back, so that their free part can adapt to our answer.
        free = beliefs.free if moves else beliefs.free + beliefs.fallible
        ranges, position = Ranges(beliefs.own, free, beliefs.modelled), position_after(moves[:-1])
        seat = int(bool(moves))
        evaluator = self._weights and _MEMORY.evaluator(self._weights, self._settings.work)
        search = Search(self.deals, position, seat, stakes, ranges, evaluator, settings)
        if moves:
            fallible = self._fallible(moves[:-1], opposed(stakes))
            search.follow(moves[-1], beliefs.fallible[:, None] * fallible)
        else:
            search.expand_root()
        node = search.followed

        # Step 3. Grow the tree where play is likely. The values halfway show how settled they are.
        search.grow(work // 2, deadline)
        search.average(settings.growth_iterations)
        halfway = search.action_values(node)
        search.grow(work, deadline)

        # Step 4. Solve it.
        search.solve(deadline)
        policy, values = search.policy(node), search.action_values(node)
        policy[policy < _RAREST_PLAYED] = 0
        policy /= np.maximum(policy.sum(axis=1, keepdims=True), 1e-9)

        # Step 5. Read their last move as the solution did.
        if moves:
            likelihoods = search.policy(0) + settings.tremble, search.prior(0), fallible
            beliefs = beliefs.after_their(*(chances[:, moves[-1]] for chances in likelihoods))
        children = {move: search.child(node, move) for move in range(CARD_MOVES)}
        return Resolved(
            beliefs=beliefs,
            policy=policy.astype(np.float32),
            values=values.astype(np.float32),
            drift=(abs(values - halfway) * (not search.complete)).astype(np.float16),
            replies={m: _replies(search, child, beliefs) for m, child in children.items() if child},
            sound_values=(search.values(node, 0), search.values(node, 1)),
            complete=search.complete,
        )

    def _fallible(self, moves: Moves, stakes: Stakes) -> Array:
        if not self._weights:
            return np.zeros((len(self.deals.hands), MOVES))
        return fallible_policy(self.deals, self._weights.nets, moves, stakes)


def _replies(search: Search, node: int, beliefs: Beliefs) -> Array:
    modelled = (beliefs.modelled / beliefs.opponent)[:, None]
    blend: Array = (1 - modelled) * search.policy(node) + modelled * search.prior(node)
    return blend.astype(np.float16)
