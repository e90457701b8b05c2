"""Have a league's matches played: those that people ask for, and those between its bots."""

import asyncio
import logging
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import partial

import sqlalchemy as sa

from elements_game.ratings.model import Player
from elements_game.rules.errors import ElementsError
from elements_game.rules.seat import Seat
from elements_game.server.clubs import meetings, repository, schemas
from elements_game.server.clubs.model import League, Pairing
from elements_game.server.clubs.rulings import Rulings
from elements_game.server.db.database import Database
from elements_game.server.db.tables import leagues, matches
from elements_game.server.errors import DatabaseError
from elements_game.server.matches.service import Admission, MatchService
from elements_game.server.players import repository as players
from elements_game.table.match import OnlineMatch
from elements_game.table.occupants import Bot
from elements_game.table.refusals import ConflictError, ForbiddenError, NotFoundError

# Leagues whose bots meet at one time. Each has at most one move in the workers' queue.
_BOT_TABLES = 4

log = logging.getLogger(__name__)


class Fixtures:
    """`bots` are the names on offer."""

    def __init__(
        self, database: Database, matches: MatchService, rulings: Rulings, bots: Collection[str]
    ) -> None:
        self._database, self._matches, self._rulings, self._bots = database, matches, rulings, bots
        self._tidying: set[asyncio.Task[None]] = set()

    async def play(
        self, player: Player, league_id: str, opponent: str, admit: Admission
    ) -> schemas.Meeting:
        """Ask for the pair's one match, which begins once both have asked. A bot always has."""
        while True:
            club, league = await self._database.read(
                lambda db: repository.get_league(db, league_id)
            )
            club.check_member(player.id)
            if (own := league.find(player.id)) is None:
                raise ForbiddenError("club.not_in_league")
            pairing = league.pairing(own, league.entrant(opponent))
            if pairing.played and pairing.match_id:
                return {"id": pairing.match_id, "status": "over"}
            if not league.is_open(pairing):
                raise ConflictError("club.settled")
            seat = Seat.A if own.number == pairing.first else Seat.B
            if pairing.match_id and (match := await self._matches.find(pairing.match_id)):
                # The other player's request may be taken back at this very moment.
                with suppress(NotFoundError):
                    match = await self._matches.sit_down(match, seat)
                    return {"id": match.id, "status": match.status}
            elif match := await self._start(league, pairing, seat.other, admit):
                return {"id": match.id, "status": match.status}

    def notice(self, match: OnlineMatch) -> None:
        """An observer. Removes the requests that the beginning of this match has taken back."""
        has_begun = match.turn is not None and match.version == (0 if match.bots else 1)
        if match.league_id and has_begun:
            task = asyncio.create_task(self._drop_requests(match.league_id))
            self._tidying.add(task)
            task.add_done_callback(self._tidying.discard)

    async def pair_bots(self) -> None:
        """A chore. The bots of a league play each other by themselves, one match at a time."""

        def due(db: sa.Connection) -> list[tuple[League, Pairing]]:
            query = sa.select(leagues.c.id).where(leagues.c.bots_to_meet == sa.true())
            found = []
            for league_id in db.scalars(
                query.order_by(leagues.c.created_at).limit(_BOT_TABLES)
            ).all():
                if league := repository.find_league(db, league_id):
                    pairs = list(league.between_bots())
                    if pairs and not _any_stored(db, pairs):
                        found.append((league, pairs[0]))
            return found

        for league, pairing in await self._database.read(due):
            try:
                await self._start(league, pairing, Seat.B, None)
            except DatabaseError:
                raise
            except ElementsError as error:
                if error.key == "server.unknown_bot":
                    await self._rulings.retire_bots(league.id, self._bots)
                log.debug("Two bots could not meet: %s", error)

    async def _start(
        self, league: League, pairing: Pairing, guest: Seat, admit: Admission | None
    ) -> OnlineMatch | None:
        """None if the pairing is no longer as it was read."""
        sides = league.sides(pairing)
        ids = [each.player_id for each in sides if each.player_id]
        found = await self._database.read(lambda db: players.by_ids(db, ids))
        if len(found) < len(ids):
            raise ConflictError("club.settled")
        first, second = (
            Bot(each.bot) if each.bot else found[each.id].as_person() for each in sides
        )

        def tie(db: sa.Connection, match: OnlineMatch) -> bool:
            # So that neither is deleted while they are being seated.
            players.by_ids(db, ids, lock=True)
            repository.find_club(db, league.club_id, lock=True)
            latest = repository.find_league(db, league.id)
            if not (latest and latest.pairing(*sides) == pairing and latest.is_open(pairing)):
                return False
            repository.save_pairing(db, league.id, pairing._replace(match_id=match.id))
            if not match.waiting:
                meetings.take_back_requests(db, match)
            return True

        waits_for = None if isinstance(second, Bot) else guest
        return await self._matches.start(
            (first, second), league.terms, guest=waits_for, admit=admit, only_if=tie
        )

    async def _drop_requests(self, league_id: str) -> None:
        with suppress(DatabaseError):
            await self._database.write(partial(meetings.drop_void_requests, league_id))


def _any_stored(db: sa.Connection, pairs: Sequence[Pairing]) -> bool:
    ids = [each.match_id for each in pairs if each.match_id]
    return db.scalar(sa.select(matches.c.id).where(matches.c.id.in_(ids)).limit(1)) is not None
