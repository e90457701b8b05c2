"""Pair whoever asks with whoever waits.

A request is a match with an open seat. The next player takes that seat, so at most one is open,
and a unique index holds every process to that. Whoever loses a race looks again.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import sqlalchemy as sa

from elements_game.ratings.model import RATED_TARGET, Player
from elements_game.rules.seat import Seat
from elements_game.server.db.news import announce
from elements_game.server.errors import DatabaseError, UnavailableError
from elements_game.server.live.names import topic_of
from elements_game.server.lobby import repository
from elements_game.server.lobby.repository import Request
from elements_game.server.matches.repository import MatchRepository
from elements_game.server.matches.service import Admission, MatchService
from elements_game.server.players.repository import by_ids
from elements_game.table.clock import Moment
from elements_game.table.match import OnlineMatch, Terms

TERMS = Terms(RATED_TARGET, move_seconds=60)

_QUEUE_SECONDS = 30
_RENEWED_AFTER_SECONDS = 3
_MANY_PLAYING, _RECOUNT_SECONDS = 200, 10


class _LostRaceError(Exception):
    """Undoes the transaction."""


class LobbyService:
    def __init__(
        self, store: MatchRepository, matches: MatchService, now: Callable[[], Moment]
    ) -> None:
        self._store, self._database, self._matches, self._now = store, store.database, matches, now
        # Otherwise a crowd would race for the same seat, and all but one begin again each time.
        self._turn = asyncio.Lock()
        self._playing: set[str] = set()
        self._counted_at = 0.0

    async def ask(self, player: Player, confirms: bool, admit: Admission) -> OnlineMatch:
        """The player's match: the one that they have, the one that is open, or a new one."""
        try:
            await asyncio.wait_for(self._turn.acquire(), _QUEUE_SECONDS)
        except TimeoutError:
            raise UnavailableError("server.full", seconds=_QUEUE_SECONDS) from None
        try:
            while not (match := await self._try(player, confirms, admit)):
                pass
            return match
        finally:
            self._turn.release()

    async def notice(self, match: OnlineMatch, seat: Seat) -> None:
        """Whoever looks at their match is still there."""
        if not (match.waiting and (player_id := match.player_in(seat))):
            return
        now = self._now().at
        with suppress(DatabaseError):
            seen = await self._database.read(partial(repository.last_seen, player_id, match.id))
            if seen is not None and now - seen >= _RENEWED_AFTER_SECONDS:
                await self._database.write(partial(repository.renew, player_id, now))

    async def present(self) -> tuple[set[str], set[str]]:
        """The players who wait, and the others who play."""
        now = self._now().at
        if len(self._playing) <= _MANY_PLAYING or now - self._counted_at >= _RECOUNT_SECONDS:
            self._counted_at = now
            self._playing = await self._database.read(partial(repository.playing, now))
        waiting = await self._database.read(partial(repository.waiting, now))
        return waiting, self._playing - waiting

    async def sweep(self) -> None:
        """Let go of whoever has left, has not answered, or has played."""
        if dead := await self._database.read(partial(repository.dead_matches, self._now().at)):
            await self._drop(dead)

    async def _drop(self, match_ids: set[str]) -> None:
        await self._database.write(partial(repository.drop, match_ids, self._now().at))

    async def _try(self, player: Player, confirms: bool, admit: Admission) -> OnlineMatch | None:
        found = await self._database.read(
            partial(repository.own_and_open, player.id, self._now().at)
        )
        if not found:
            seats, enter = (player.as_person(), None), partial(self._open, player.id, confirms)
            return await self._matches.start(seats, TERMS, guest=Seat.B, admit=admit, only_if=enter)
        request = found[0]
        if not request.lives:
            await self._drop({request.match_id})
        elif not (match := await self._matches.find(request.match_id)):
            # It may have expired as an invitation, which the host can make short.
            await self._matches.remove_expired()
        elif (seat := match.seat_of_player(player.id)) is not None:
            await self.notice(match, seat)
            return match
        elif match.seat_open:
            with suppress(_LostRaceError):
                return await self._database.write(partial(self._pair, request, match, player))
        return None

    def _open(self, player_id: str, confirms: bool, db: sa.Connection, match: OnlineMatch) -> bool:
        # Players before requests: see `locks.ORDER`.
        by_ids(db, [player_id], lock=True)
        return repository.add(db, player_id, match.id, self._now().at, open=True, confirms=confirms)

    def _pair(
        self, request: Request, match: OnlineMatch, player: Player, db: sa.Connection
    ) -> OnlineMatch:
        # The one who waited becomes the guest, as in a challenge, and so sees no card yet.
        now, seats = self._now(), (match.seats[Seat.A], player.as_person())
        after = replace(match, seats=seats, guest=Seat.A, updated_at=now.at)
        after = after if request.confirms else after.sit_down(Seat.A, now)
        after = replace(after, version=match.version + 1)
        if not (
            self._store.save_in(db, match, after)
            and repository.close(db, match.id, now.at)
            and repository.add(db, player.id, match.id, now.at)
        ):
            raise _LostRaceError
        announce(db, topic_of(match.id))
        return after
