"""One search for each own turn of a round, each starting from what the one before believed.

A search depends on the moves and the stakes, but on neither hand. So it can be cached for every
deal, and the beliefs about the own hand are the ones that the opponent could form. It starts at
the opponent's last turn, so that they can adapt to the answer which their move will get.
"""

from collections import OrderedDict
from threading import Lock
from time import monotonic
from typing import NamedTuple

import numpy as np

from elements_game.engine.game.position import CARD_MOVES, position_after
from elements_game.engine.game.stakes import Stakes
from elements_game.engine.game.tree import all_deals
from elements_game.engine.jit.compiled import Array
from elements_game.engine.nets.weights import Weights
from elements_game.engine.search.beliefs import Beliefs
from elements_game.engine.search.search import Search, new_guide
from elements_game.engine.search.styles import Style
from elements_game.rules.cards import Deck

_FULL_PLIES = 8  # Later searches get less, so that all of a round's together stay quick.
_FADING = 0.85
_KEPT_PLANS = 800
_EXACT_SOFTNESS = 1.0  # An estimated promise is held to loosely, and an exact one firmly.
_RAREST_PLAYED = 0.02  # Below this, a chance is mostly owed to the entropy bonus.

Moves = tuple[int, ...]


class Plan(NamedTuple):
    """What is kept of a search. Arrays are by own hand, except `opponent` and `waiting`.

    `values` are against free play, and `drift` is how far they moved while the tree doubled.
    `opponent` is the free range, and `waiting` what each of its hands is worth.
    `promised` is the same after each own card move.
    """

    policy: Array
    values: Array
    drift: Array
    opponent: Array
    waiting: Array
    complete: bool
    beliefs: Beliefs
    promised: Array


class Planner:
    """Plans for one deck. With `seconds`, a clock ends each search that its work would not."""

    def __init__(
        self, deck: Deck, weights: Weights | None, style: Style, seconds: float | None = None
    ) -> None:
        self.deals = all_deals(deck)
        self._style, self._seconds = style, seconds
        self._guide = weights and new_guide(weights.nets, weights.beliefs, style.work)
        self._plans: OrderedDict[tuple[Moves, Stakes], Plan] = OrderedDict()
        self._lock = Lock()

    def plan(self, moves: Moves, stakes: Stakes) -> Plan:
        """The mover's plan after these moves. Earlier plans are made again if they are missing."""
        with self._lock:
            return self._plan(moves, stakes, self._seconds and monotonic() + self._seconds)

    def _plan(self, moves: Moves, stakes: Stakes, deadline: float | None) -> Plan:
        if (moves, stakes) not in self._plans:
            style = self._style
            if len(moves) > 1:
                # With a clock, whatever has to be searched first shares half of the time.
                last = self._plan(moves[:-2], stakes, deadline and (monotonic() + deadline) / 2)
                beliefs = last.beliefs.after_own(
                    last.policy[:, moves[-2]], last.promised[moves[-2]]
                )
                if last.complete:
                    style = style._replace(entry_softness=_EXACT_SOFTNESS)
            else:
                beliefs = Beliefs.at_deal(len(self.deals.hands), self._style.modelled_share)
            self._plans[moves, stakes] = self._search(moves, stakes, beliefs, style, deadline)
            if len(self._plans) > _KEPT_PLANS:
                self._plans.popitem(last=False)
        self._plans.move_to_end((moves, stakes))
        return self._plans[moves, stakes]

    def _search(
        self, moves: Moves, stakes: Stakes, start: Beliefs, style: Style, deadline: float | None
    ) -> Plan:
        work = int(style.work * _FADING ** max(0, len(moves) - _FULL_PLIES))
        style, position = style._replace(work=work), position_after(moves[:-1])
        search = Search(self.deals, position, int(bool(moves)), stakes, start, self._guide, style)
        search.open_root(*moves[-1:])
        own = search.followed
        search.grow(work // 2, deadline)
        search.average(style.stage_iterations)
        halfway = search.gains(own)
        search.grow(work, deadline)
        search.solve(deadline)

        policy, values = search.policy(own), search.gains(own)
        policy[policy < _RAREST_PLAYED] = 0
        policy /= np.maximum(policy.sum(axis=1, keepdims=True), 1e-9)
        beliefs, opponent = start, start.free
        if moves:
            move, free = moves[-1], search.free_range()
            solved, loss = search.policy(0)[:, move], search.values(0, 1) - search.gains(0)[:, move]
            opponent = free * (solved + style.tremble)
            beliefs = start._replace(free=free).after_their(
                solved, None if search.complete else loss, search.prior(0)[:, move], style.tremble
            )
        promised = np.zeros((CARD_MOVES, len(policy)), np.float32)
        for move in range(CARD_MOVES):
            if child := search.child(own, move):
                promised[move] = search.values(child, 1)
        drift = abs(values - halfway) * (not search.complete)
        return Plan(
            policy=policy.astype(np.float32),
            values=values.astype(np.float32),
            drift=drift.astype(np.float32),
            opponent=opponent,
            waiting=search.values(own, 1),
            complete=search.complete,
            beliefs=beliefs,
            promised=promised,
        )
