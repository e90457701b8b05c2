"""The one path of every change: check the token, apply the rules, commit, tell the listeners."""

import logging
from collections.abc import Callable, Collection
from dataclasses import replace
from random import Random

from elements_game.rules.match import Match
from elements_game.rules.moves import Move
from elements_game.rules.seat import Seat
from elements_game.server.errors import ForbiddenError, NotFoundError, NoTokenError
from elements_game.server.hosted import BOT_SEAT, OWNER, HostedMatch, new_id
from elements_game.server.payloads import NewMatch, Seating
from elements_game.server.players import Player, new_player
from elements_game.server.settings import DEVICE, FRIEND, Settings
from elements_game.server.store.matches import Store

Change = Callable[[HostedMatch], HostedMatch]

log = logging.getLogger(__name__)


def viewer(hosted: HostedMatch, token: str | None) -> Seat | None:
    """The token's seat, or None without a token. Raises ForbiddenError for a wrong one."""
    return None if token is None else seated(hosted, token)


def seated(hosted: HostedMatch, token: str | None) -> Seat:
    """The token's seat. Raises NoTokenError or ForbiddenError."""
    if token is None:
        raise NoTokenError("server.token_missing")
    seat = hosted.seat_of(token)
    if seat is None:
        raise ForbiddenError("server.token_wrong")
    return seat


class MatchService:
    """Keeps no match in memory, so that any process can serve any request.

    Each of `observers` is called with every match that this process has committed.
    """

    def __init__(
        self, store: Store, settings: Settings, rng: Random, clock: Callable[[], float]
    ) -> None:
        self._store, self._settings, self._rng, self._clock = store, settings, rng, clock
        self.observers: list[Callable[[HostedMatch], None]] = []

    async def get(self, match_id: str) -> HostedMatch:
        """The match. Raises NotFoundError."""
        hosted = await self.find(match_id)
        if hosted is None:
            raise NotFoundError("server.no_match")
        return hosted

    async def find(self, match_id: str) -> HostedMatch | None:
        """The match, unless it is unknown or has expired."""
        hosted = await self._store.load(match_id)
        return hosted if hosted and not self._expired(hosted) else None

    async def find_many(self, ids: Collection[str]) -> dict[str, HostedMatch]:
        """Those of the matches that exist, by id."""
        found = await self._store.load_many(ids)
        return {hosted.id: hosted for hosted in found.values() if not self._expired(hosted)}

    async def create(self, asked: NewMatch) -> Seating:
        """Deal a new match."""
        owner, token = new_player(asked.name)
        other, other_token = Player(), None
        if asked.opponent == DEVICE:
            other, other_token = new_player(asked.other_name)
        match, now = Match(asked.target).deal(self._rng, asked.starter), self._clock()
        waiting_for = OWNER.other if asked.opponent == FRIEND else None
        hosted = HostedMatch(
            new_id(), asked.opponent, (owner, other), match, now, now, waiting_for=waiting_for
        )
        await self._store.add(hosted)
        self._tell(hosted)
        return Seating(id=hosted.id, token=token, seat=OWNER, other_token=other_token)

    async def join(self, hosted: HostedMatch, name: str | None, token: str | None) -> Seating:
        """Take the open seat, or with its token the seat that a rematch keeps."""
        seat = hosted.seat_of(token)
        if token is not None and seat is not None and seat is hosted.waiting_for:
            await self._change(hosted, lambda latest: latest.accept(seat))
            return Seating(id=hosted.id, token=token, seat=seat)
        player, token = new_player(name)
        await self._change(hosted, lambda latest: latest.join(player))
        return Seating(id=hosted.id, token=token, seat=OWNER.other)

    async def play(
        self, hosted: HostedMatch, seat: Seat, version: int, move: Move | str
    ) -> HostedMatch:
        """Make a move that was chosen at `version`."""
        return await self._change(
            hosted, lambda latest: latest.play(seat, version, move, self._rng)
        )

    async def play_for_bot(self, hosted: HostedMatch, move: Move, stand_in: bool) -> None:
        """Make the bot's move, noting whether a stand-in chose it."""
        noted = replace(hosted, stand_in=hosted.stand_in or stand_in)
        await self.play(noted, BOT_SEAT, hosted.version, move)

    async def resign(self, hosted: HostedMatch, seat: Seat) -> HostedMatch:
        """Give the match up."""
        return await self._change(hosted, lambda latest: latest.resign(seat))

    async def claim(self, hosted: HostedMatch, seat: Seat) -> HostedMatch:
        """Take the win from a friend who has not moved for too long."""
        seconds = self._settings.claim_seconds
        return await self._change(hosted, lambda latest: latest.claim(seat, seconds, self._clock()))

    async def rematch(
        self, hosted: HostedMatch, seat: Seat, admit: Callable[[], None]
    ) -> HostedMatch:
        """The finished match once it names its rematch. `admit` may refuse to make a new one."""
        while True:
            if hosted.rematch_id and (offered := await self.find(hosted.rematch_id)):
                await self._change(offered, lambda latest: latest.accept(seat))
                return hosted
            rematch = hosted.rematch(seat, self._rng, self._clock())
            admit()
            named = self._next(replace(hosted, rematch_id=rematch.id, rematch_by=seat))
            if await self._store.save(named, rematch):
                self._tell(rematch)
                self._tell(named)
                return named
            hosted = await self.get(hosted.id)

    async def remove(self, hosted: HostedMatch, seat: Seat) -> None:
        """Remove the match for good."""
        while True:
            if error := hosted.why_not_removable(seat):
                raise error
            if await self._store.remove(hosted.id, hosted.version):
                log.info("Match %s was removed by a player", hosted.label)
                return
            hosted = await self.get(hosted.id)

    async def remove_expired(self) -> None:
        """Remove the invitations that nobody took."""
        made_before = self._clock() - self._settings.invite_seconds
        if count := await self._store.remove_invitations(made_before):
            log.info("Expired invitations removed: %d", count)

    async def _change(self, hosted: HostedMatch, change: Change) -> HostedMatch:
        # Whoever loses a race is judged again, by what the winner left.
        while (changed := change(hosted)) is not hosted:
            changed = self._next(changed)
            if await self._store.save(changed):
                self._tell(changed)
                return changed
            hosted = await self.get(hosted.id)
        return hosted

    def _next(self, hosted: HostedMatch) -> HostedMatch:
        return replace(hosted, version=hosted.version + 1, updated_at=self._clock())

    def _expired(self, hosted: HostedMatch) -> bool:
        expires_at = hosted.expires_at(self._settings.invite_seconds)
        return expires_at is not None and expires_at <= self._clock()

    def _tell(self, hosted: HostedMatch) -> None:
        if hosted.version == 0:
            log.info("Match %s was dealt, against: %s", hosted.label, hosted.opponent)
        elif hosted.match.is_over and hosted.rematch_id is None:
            log.info("Match %s ended at %d:%d", hosted.label, *hosted.match.score)
        for observer in self.observers:
            observer(hosted)
