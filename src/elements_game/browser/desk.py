"""What a route is lent in a browser: `study`'s `Desk`, and the storage."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from typing import TypeVar

from elements_game.browser import keeping
from elements_game.browser.entries import KeptMatch, OwnPlayer
from elements_game.browser.steps import Searches, own_turns
from elements_game.browser.store import Store
from elements_game.coach.review import RoundReview
from elements_game.rules.view import View
from elements_game.study import jobs
from elements_game.table.clock import Moment
from elements_game.table.match import Seated, new_id
from elements_game.table.occupants import tidy_name
from elements_game.table.refusals import NoTokenError

T = TypeVar("T")

Reviews = dict[tuple[View, int, str], RoundReview]

_KEPT_REVIEWS = 200
# A phone is several times slower than a server, and has less memory.
_MOST_EFFORT = 2


@dataclass
class BrowserDesk:
    """One request's. `reviews` are those made since the worker started, which all share."""

    store: Store
    rng: Random
    clock: Callable[[], float]
    reviews: Reviews
    language: str = "en"
    searches: Searches = field(default_factory=Searches)

    def now(self) -> Moment:
        return Moment(self.clock())

    def find_player(self) -> OwnPlayer | None:
        return next(iter(self.store.all(OwnPlayer).values()), None)

    def player(self) -> OwnPlayer:
        """Raises NoTokenError if there is none yet."""
        if player := self.find_player():
            return player
        raise NoTokenError("server.player_missing")

    def ensure_player(self, name: str | None) -> OwnPlayer:
        """The player, who is made with this name if there is none."""
        if not self.find_player():
            self.store.put(OwnPlayer(new_id(), tidy_name(name), self.clock()))
        return self.player()

    async def think(self, job: Callable[[], T], setup: Callable[[], None] = jobs.load_coach) -> T:
        return await self.searches.run(job)

    async def think_longer(self, job: partial[T], effort: int) -> T:
        effort = min(effort, _MOST_EFFORT)
        # In steps, so that a player who goes elsewhere waits for one search at most.
        for turn in own_turns(job.args[0]):
            await self.think(partial(_search, turn, effort))
        return await self.think(partial(job, effort))

    async def review(self, view: View, number: int) -> RoundReview:
        key = view, number, self.language
        if key not in self.reviews:
            for turn in own_turns(view):
                await self.think(partial(_search, turn))
            self.reviews[key] = await self.think(partial(jobs.review, *key))
            if len(self.reviews) > _KEPT_REVIEWS:
                del self.reviews[next(iter(self.reviews))]
        return self.reviews[key]

    async def read(self, work: Callable[[], T], size: int = 0) -> T:
        return work()

    async def load(self, work: Callable[[], T]) -> T:
        return work()

    async def note_hint(self, at: Seated) -> None:
        hinted, casual = keeping.notes(self.store, at.match.id).after_hint(*at)
        kept = self.store.all(KeptMatch)[at.match.id]
        self.store.put(replace(kept, hinted=hinted, casual=casual))


def _search(view: View, effort: int = 1) -> None:
    from elements_game.coach.coach import shared_coach

    shared_coach(effort).policy(view)
