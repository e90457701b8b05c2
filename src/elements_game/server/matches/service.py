"""The one path of every change: apply the rules, commit, tell the observers."""

import logging
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from random import Random

import sqlalchemy as sa

from elements_game.ratings.stakes import Notes
from elements_game.rules.errors import ElementsError
from elements_game.rules.moves import Move
from elements_game.rules.seat import Seat
from elements_game.server.matches import expired
from elements_game.server.matches.repository import MatchRepository, read_notes
from elements_game.server.matches.uptime import Uptime
from elements_game.server.recent import Recent
from elements_game.server.settings import Settings
from elements_game.table.clock import Moment
from elements_game.table.match import ID_PATTERN, OnlineMatch, Rematch, Seats, Terms
from elements_game.table.occupants import Person
from elements_game.table.refusals import NotFoundError
from elements_game.table.schemas import Expired

Change = Callable[[OnlineMatch, Moment], OnlineMatch]
# May refuse a match that has been dealt, before it is stored.
Admission = Callable[[OnlineMatch], None]

_REMEMBERED_ROUNDS = 50_000

log = logging.getLogger(__name__)


class MatchService:
    """The database alone knows a match, so any process can serve any request.

    Each of `admissions` is asked before a match starts. Each of `observers` is called with every
    match that this process has committed; a crash can come between, so nothing that must last
    may depend on them. That belongs to the repository's `finishers`.
    """

    def __init__(
        self, repository: MatchRepository, uptime: Uptime, settings: Settings, rng: Random
    ) -> None:
        self._repository, self._uptime, self._rng = repository, uptime, rng
        self._invite_seconds = settings.invite_seconds
        self._in_play: Recent[str, OnlineMatch] = Recent(_REMEMBERED_ROUNDS)
        self.admissions: list[Admission] = []
        self.observers: list[Callable[[OnlineMatch], None]] = []

    async def get(self, match_id: str) -> OnlineMatch:
        """The match. Raises NotFoundError."""
        match = await self.find(match_id)
        if match is None:
            raise NotFoundError("server.no_match")
        return match

    async def find(self, match_id: str) -> OnlineMatch | None:
        """The match, unless it is unknown or has expired."""
        match = await self._repository.load(match_id)
        if match is None:
            self._in_play.forget(match_id)
            return None
        self._remember(match)
        return None if self._expired(match) else match

    async def find_many(self, ids: Collection[str]) -> dict[str, OnlineMatch]:
        """Those of the matches that exist, by id."""
        found = await self._repository.load_many(ids)
        return {match.id: match for match in found.values() if not self._expired(match)}

    def recall(self, match_id: str) -> OnlineMatch | None:
        """A match in play as it was last seen here. Good for a change, which checks its version."""
        return self._in_play.get(match_id)

    async def start(
        self,
        seats: Seats,
        terms: Terms,
        *,
        guest: Seat | None = None,
        rematch_of: str | None = None,
        admit: Admission | None = None,
        only_if: Callable[[sa.Connection, OnlineMatch], bool] | None = None,
    ) -> OnlineMatch | None:
        """The one place where a match starts. It waits for `guest`, if there is one.

        `admit` is asked last. `only_if` runs in the transaction, to tie the match to whatever it
        belongs to; if it says no, nothing starts and the answer is None.
        """
        match = OnlineMatch.deal(seats, terms, guest, self._rng, self._uptime.now())
        match = replace(match, rematch_of=rematch_of)
        for admission in filter(None, (*self.admissions, admit)):
            admission(match)
        if not await self._repository.add(match, only_if):
            return None
        log.info("Match %s was dealt, against: %s", match.label, match.opponent)
        self._tell(match)
        return match

    async def join(self, match: OnlineMatch, person: Person) -> OnlineMatch:
        """Take the open seat."""
        return await self._change(match, lambda latest, now: latest.join(person, now))

    async def sit_down(self, match: OnlineMatch, seat: Seat) -> OnlineMatch:
        """Take the seat that is kept for its occupant."""
        return await self._change(match, lambda latest, now: latest.sit_down(seat, now))

    async def play(
        self, match: OnlineMatch, seat: Seat, version: int, move: Move | str, stand_in: bool = False
    ) -> OnlineMatch:
        """Make a move that was chosen at `version`, perhaps by a `stand_in` for a failed bot."""

        def change(latest: OnlineMatch, now: Moment) -> OnlineMatch:
            played = latest.play(seat, version, move, self._rng, now)
            return replace(played, stand_in=True) if stand_in else played

        return await self._change(match, change)

    async def resign(self, match: OnlineMatch, seat: Seat) -> OnlineMatch:
        """Give the match up."""
        return await self._change(match, lambda latest, now: latest.resign(seat, now))

    async def claim(self, match: OnlineMatch, seat: Seat) -> OnlineMatch:
        """Take the win from a friend whose time has run out."""
        match.claim(seat, self._uptime.now())
        # It looks due, but an outage may have ended just now.
        await self._uptime.note_alive()
        return await self._change(match, lambda latest, now: latest.claim(seat, now))

    async def rematch(self, match: OnlineMatch, seat: Seat, admit: Admission) -> Rematch:
        """Accept or repeat the offer that is open, or else make one."""
        while True:
            offer = match.rematch
            if offer and (offered := await self.find(offer.id)) and not offered.result:
                await self.sit_down(offered, seat)
                return offer
            if error := match.why_no_rematch(seat):
                raise error
            terms, guest = match.rematch_terms(), seat.other if match.between_friends else None
            link = partial(self._link, match, seat)
            if new := await self.start(
                match.seats, terms, guest=guest, rematch_of=match.id, admit=admit, only_if=link
            ):
                linked = _offering(match, seat, new)
                self._tell(linked)
                assert linked.rematch is not None
                return linked.rematch
            match = await self.get(match.id)

    async def remove(self, match: OnlineMatch, seat: Seat) -> None:
        """Remove the match for this seat, and for good once nobody else keeps it."""
        while True:
            if error := match.why_not_removable(seat):
                raise error
            if match.turn is not None:
                # Leaving a match is giving it up, or a loss could be made to vanish.
                await self._commit(match, match.resign(seat, self._uptime.now()))
            elif match.stays_without(seat):
                if await self._commit(match, replace(match, removed_by=frozenset([seat]))):
                    return
            elif await self._repository.remove(match.id, match.version):
                log.info("Match %s was removed by a player", match.label)
                return
            match = await self.get(match.id)

    async def note_hint(self, match: OnlineMatch, seat: Seat) -> None:
        """Have the match's result say that the coach has advised this seat."""
        await self._repository.note(match.id, seat, Notes().after_hint(match, seat))

    async def notes(self, match: OnlineMatch) -> Notes:
        """What decides, with its terms, whether the match is rated."""
        return await self._repository.database.read(partial(read_notes, match.id))

    async def find_expired(self, ids: Collection[str]) -> list[Expired]:
        """Those of the matches that waited for a player in vain."""
        # The sweep may be a moment behind.
        if any(map(self._expired, (await self._repository.load_many(ids)).values())):
            await self.remove_expired()
        valid = [each for each in ids if ID_PATTERN.fullmatch(each)]
        return await self._repository.database.read(partial(expired.among, valid))

    async def note_shown(self, match: OnlineMatch, seat: Seat | None) -> None:
        """Call this before the seat learns anything of its hand."""
        await self._repository.note_shown(match, seat)

    async def remove_expired(self) -> None:
        """Remove the invitations that nobody took."""
        now = self._uptime.now().at
        if count := await self._repository.remove_invitations(now, self._invite_seconds):
            log.info("Expired invitations removed: %d", count)

    async def _change(self, match: OnlineMatch, change: Change) -> OnlineMatch:
        # Whoever loses a race, or is refused by an old state, is judged again by the latest.
        while True:
            try:
                changed = change(match, self._uptime.now())
            except ElementsError:
                known, match = match, await self.get(match.id)
                if match.version == known.version:
                    raise
                continue
            if changed is match:
                return match
            if committed := await self._commit(match, changed):
                return committed
            match = await self.get(match.id)

    async def _commit(self, before: OnlineMatch, changed: OnlineMatch) -> OnlineMatch | None:
        after = replace(changed, version=before.version + 1)
        if not await self._repository.save(before, after):
            return None
        if after.result and not before.result:
            log.info("Match %s ended at %d:%d", after.label, *after.game.score)
        self._tell(after)
        return after

    def _link(self, match: OnlineMatch, seat: Seat, db: sa.Connection, new: OnlineMatch) -> bool:
        return self._repository.save_in(db, match, _offering(match, seat, new))

    def _expired(self, match: OnlineMatch) -> bool:
        expires_at = match.expires_at(self._invite_seconds)
        return expires_at is not None and expires_at <= self._uptime.now().at

    def _remember(self, match: OnlineMatch) -> None:
        if match.turn is None:
            self._in_play.forget(match.id)
        elif not (known := self._in_play.get(match.id)) or known.version < match.version:
            self._in_play.put(match.id, match, len(match.game.rounds) + 1)

    def _tell(self, match: OnlineMatch) -> None:
        self._remember(match)
        for observer in self.observers:
            observer(match)


def _offering(match: OnlineMatch, seat: Seat, new: OnlineMatch) -> OnlineMatch:
    offer = Rematch(new.id, seat, new.created_at if new.waiting else None)
    return replace(match, rematch=offer, version=match.version + 1)
