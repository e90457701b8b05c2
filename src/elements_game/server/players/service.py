"""Make, find, change and remove players."""

import logging
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

import sqlalchemy as sa

from elements_game.ratings.model import Player
from elements_game.rules.seat import Seat
from elements_game.server.db.locks import lock
from elements_game.server.db.news import announce
from elements_game.server.db.tables import players
from elements_game.server.errors import DatabaseError
from elements_game.server.features import PlayerFeature
from elements_game.server.live.names import player_topic
from elements_game.server.matches.repository import MatchRepository
from elements_game.server.matches.service import MatchService
from elements_game.server.players import repository, seating
from elements_game.table.match import ID_PATTERN, OnlineMatch, new_id
from elements_game.table.occupants import (
    Identity,
    hash_token,
    new_player_token,
    tidy_name,
)
from elements_game.table.refusals import ConflictError, ForbiddenError, NotFoundError
from elements_game.table.requests import Ticket

_SEEN_EVERY_SECONDS = 3600
_EXPIRED_AT_ONCE = 100

log = logging.getLogger(__name__)


class PlayerService:
    """Each of `features` takes part in a player's download, deletion, expiry and home page."""

    def __init__(
        self,
        store: MatchRepository,
        matches: MatchService,
        clock: Callable[[], float],
        idle_seconds: float,
    ) -> None:
        self._store, self._database, self._matches = store, store.database, matches
        self._clock, self._idle_seconds = clock, idle_seconds
        self.features: dict[str, PlayerFeature] = {}

    async def create(self, name: str | None) -> tuple[Player, str]:
        """A new player and their token."""
        now, token = self._clock(), new_player_token()
        player = Player.new(new_id(), tidy_name(name), now)
        await self._database.write(lambda db: repository.add(db, player, hash_token(token)))
        return player, token

    async def find(self, token: str) -> Player | None:
        """The token's player, who is noted as seen."""
        player = await self._database.read(lambda db: repository.by_token(db, hash_token(token)))
        if player and (now := self._clock()) - player.seen_at > _SEEN_EVERY_SECONDS:
            # A full disk must not lock anyone out.
            with suppress(DatabaseError):
                await self._database.write(lambda db: repository.change(db, player.id, seen_at=now))
        return player

    async def identify(self, token: str) -> Identity | None:
        """What a match needs to know of the token's player."""
        player = await self.find(token)
        return player.identity if player else None

    async def find_many(self, ids: Collection[str]) -> dict[str, Player]:
        """Those of the players who exist, by id."""
        valid = [each for each in ids if ID_PATTERN.fullmatch(each)]
        return await self._database.read(lambda db: repository.by_ids(db, valid))

    async def rename(self, player: Player, name: str | None) -> Player:
        """Change the name. A match keeps the names that it began with."""
        renamed = replace(player, name=tidy_name(name))

        def work(db: sa.Connection) -> None:
            repository.change(db, player.id, name=renamed.name)
            announce(db, player_topic(player.id))

        await self._database.write(work)
        return renamed

    async def replace_token(
        self, player: Player, old: str | None = None, new: str | None = None
    ) -> str:
        """A new token. The old one stops working, and so do the tokens of the player's seats.

        With `old`, that must still be the player's, unless `new` has replaced it already.
        """
        token = new or new_player_token()

        def work(db: sa.Connection) -> None:
            # Matches before players: see `locks.ORDER`.
            seating.void_seat_tokens(db, player.id)
            exists = repository.by_ids(db, [player.id], lock=True)
            if not exists or (old and not repository.by_token(db, hash_token(old))):
                raise ForbiddenError("server.player_unknown")
            token_hash = hash_token(token)
            if repository.by_token(db, token_hash) or repository.replaced_by(db, token_hash):
                raise ConflictError("player.token_used")
            repository.replace_token(db, player.id, token_hash)
            announce(db, player_topic(player.id))

        try:
            await self._database.write(work)
        except ForbiddenError:
            if not (old and await self.has_replaced(old, token)):
                raise
        return token

    async def has_replaced(self, old: str, new: str | None = None) -> bool:
        """Whether a player has replaced this token, and if `new` is named, now has that one."""
        player_id = await self._database.read(
            lambda db: repository.replaced_by(db, hash_token(old))
        )
        if player_id is None or new is None:
            return player_id is not None
        return (player := await self.find(new)) is not None and player.id == player_id

    async def adopt(self, player: Player, tickets: Sequence[Ticket]) -> list[str]:
        """Give the player those of the seats that are nobody's, and name the matches they hold."""
        found = await self._matches.find_many({ticket.id for ticket in tickets})
        held = set()
        for ticket in tickets:
            match = None if ticket.id in held else found.get(ticket.id)
            while match and (seat := _free_seat(match, ticket.token, player)) is not None:
                if await self._database.write(
                    partial(seating.adopt, self._store, match, seat, player.id)
                ):
                    held.add(match.id)
                    break
                match = await self._matches.find(match.id)
            if match and match.seat_of_player(player.id) is not None:
                held.add(match.id)
        return sorted(held)

    async def remove(self, player_id: str) -> bool:
        """Resign the player's matches and delete all of theirs. False if there is no such player.

        The player goes last, so whatever an interruption leaves can be removed by asking again.
        """
        while True:
            ids = await self._database.read(lambda db: seating.held_ids(db, player_id))
            for match in (await self._matches.find_many(ids)).values():
                # An offer that is accepted just now has a new version, and is resigned instead.
                if match.waiting and await self._store.remove(match.id, match.version):
                    continue
                if not match.result and (seat := match.seat_of_player(player_id)) is not None:
                    with suppress(ConflictError, NotFoundError):
                        await self._matches.resign(match, seat)
            removed = await self._database.write(partial(self._forget, player_id, ids))
            if removed is not None:
                return removed

    async def remove_idle(self) -> None:
        """Remove the players who have stayed away, have no match, and whom no feature keeps."""
        idle = sa.and_(
            repository.is_idle(self._clock() - self._idle_seconds),
            *(~feature.keeps(players.c.id) for feature in self.features.values()),
        )
        query = sa.select(players.c.id).where(idle).limit(_EXPIRED_AT_ONCE)

        def work(db: sa.Connection) -> int:
            ids = [row.id for row in lock(db, query, skip_locked=True)]
            for player_id in ids:
                while self._forget(player_id, seating.held_ids(db, player_id), db) is None:
                    pass
            return len(ids)

        while await self._database.read(lambda db: db.scalar(query)):
            if not (count := await self._database.write(work)):
                return
            log.info("Idle players removed: %d", count)

    def _forget(self, player_id: str, ids: Sequence[str], db: sa.Connection) -> bool | None:
        """None while the player has seats besides those in `ids`."""
        if ids:
            seating.vacate(player_id, ids, db)
        # Whoever seats a player locks them too, so no seat can come after this look.
        repository.by_ids(db, [player_id], lock=True)
        if seating.held_ids(db, player_id):
            return None
        for feature in self.features.values():
            feature.forget(db, player_id)
        announce(db, player_topic(player_id))
        return repository.delete(db, player_id)


def _free_seat(match: OnlineMatch, token: str | None, player: Player) -> Seat | None:
    seat = match.seat_of(token)
    if seat is None or seat in match.removed_by or match.player_in(seat):
        return None
    if match.one_device and seat is not Seat.A:
        return None
    return seat if match.seat_of_player(player.id) is None else None
