"""One search for each own turn of a round, each starting from what the one before believed.

A search depends on the moves and the stakes, but on neither hand. So it can be cached for every
deal, and the beliefs about the own hand are the ones that the opponent could form.
"""

from collections import OrderedDict
from threading import Lock
from time import monotonic
from typing import NamedTuple

from elements_game.engine.game.position import position_after
from elements_game.engine.game.stakes import Stakes
from elements_game.engine.game.tree import all_deals
from elements_game.engine.hunting.beliefs import Beliefs, Wait
from elements_game.engine.hunting.growth import Guide
from elements_game.engine.hunting.search import MOST_WORK, Budget, Search
from elements_game.engine.jit.compiled import Array
from elements_game.engine.nets.network import Networks
from elements_game.rules.cards import STANDARD_DECK

WORK = 130_000
SHARPNESS = 1.3  # The blend of the models is already broad, so each may be decided.
_FULL_PLIES = 8  # Later searches get less, so that all of a round's together stay within a second.
_FADING = 0.8
_KEPT_PLANS = 500

Moves = tuple[int, ...]


class Plan(NamedTuple):
    """What is kept of a search: arrays by own hand, and what it expects after each move."""

    policy: Array
    values: Array
    waits: dict[int, Wait]


class Planner:
    """Plans for the standard deck. `effort` scales the work; `seconds` is a clock in its place."""

    def __init__(self, nets: Networks, effort: float = 1.0, seconds: float | None = None) -> None:
        self.deals = all_deals(STANDARD_DECK)
        self._nets, self._effort, self._seconds = nets, effort, seconds
        self._plans: OrderedDict[tuple[Moves, Stakes], Plan] = OrderedDict()
        self._openings: dict[Stakes, Wait] = {}
        self._lock = Lock()

    def plan(self, moves: Moves, stakes: Stakes) -> Plan:
        """The mover's plan after these moves. Earlier plans are made again if they are missing."""
        with self._lock:
            return self._plan(moves, stakes, self._seconds and monotonic() + self._seconds)

    def _plan(self, moves: Moves, stakes: Stakes, deadline: float | None) -> Plan:
        if (moves, stakes) in self._plans:
            self._plans.move_to_end((moves, stakes))
            return self._plans[moves, stakes]
        # With a clock, whatever has to be searched first shares half of the time.
        sooner = deadline and (monotonic() + deadline) / 2
        if len(moves) > 1:
            beliefs = self._plan(moves[:-2], stakes, sooner).waits[moves[-2]].after(moves[-1])
        elif moves:
            beliefs = self._opening(stakes, sooner).after(moves[-1])
        else:
            beliefs = self._at_deal()
        search = self._search(moves, 0, stakes, beliefs, deadline)
        waits = {move: search.wait(move) for move in search.moves}
        plan = Plan(search.policy(), search.values(), waits)
        self._plans[moves, stakes] = plan
        if len(self._plans) > _KEPT_PLANS:
            self._plans.popitem(last=False)
        return plan

    def _opening(self, stakes: Stakes, deadline: float | None) -> Wait:
        """What a seat that does not start expects before the first move."""
        if stakes not in self._openings:
            search = self._search((), 1, stakes, self._at_deal(), deadline)
            self._openings[stakes] = search.wait()
        return self._openings[stakes]

    def _at_deal(self) -> Beliefs:
        return Beliefs.at_deal(len(self.deals.hands))

    def _search(
        self, moves: Moves, seat: int, stakes: Stakes, beliefs: Beliefs, deadline: float | None
    ) -> Search:
        work = WORK * self._effort * _FADING ** max(0, len(moves) - _FULL_PLIES)
        budget = Budget(MOST_WORK if deadline else min(int(work), MOST_WORK), deadline)
        guide = Guide.new(self._nets, SHARPNESS)
        return Search(self.deals, position_after(moves), seat, stakes, beliefs, guide, budget).run()
