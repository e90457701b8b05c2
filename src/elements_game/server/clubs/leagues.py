"""Start a league, have its matches played, and let the organiser settle the rest."""

import asyncio
import logging
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial

import sqlalchemy as sa

from elements_game.rules.errors import ElementsError, excerpt
from elements_game.rules.seat import Seat
from elements_game.server.clubs import meetings, repository, schemas
from elements_game.server.clubs.model import BY_ORGANISER, Club, Entrant, League, Outcome, Pairing
from elements_game.server.clubs.repository import attempt
from elements_game.server.db.database import Database
from elements_game.server.db.news import announce
from elements_game.server.db.tables import leagues, matches
from elements_game.server.errors import ConflictError, DatabaseError, ForbiddenError, NotFoundError
from elements_game.server.matches.model import OnlineMatch, club_topic, new_id
from elements_game.server.matches.occupants import Bot, tidy_name
from elements_game.server.matches.service import Admission, MatchService
from elements_game.server.players import repository as players
from elements_game.server.players.model import Player
from elements_game.server.settings import (
    CLUB_NAME_LENGTH,
    FEWEST_ENTRANTS,
    KEPT_LEAGUES,
    MOST_ENTRANTS,
    RUNNING_LEAGUES,
)

# Two who have this long for a move need not both be here, and can play several matches at once.
_UNHURRIED_SECONDS = 3600
# Leagues whose bots meet at one time, so that people's bots keep their workers.
_BOT_TABLES = 8

log = logging.getLogger(__name__)


class LeagueService:
    """`bots` are the names on offer, and `move_seconds` is the default."""

    def __init__(
        self,
        database: Database,
        matches: MatchService,
        bots: Collection[str],
        move_seconds: float,
        clock: Callable[[], float],
    ) -> None:
        self._database, self._matches, self._bots = database, matches, bots
        self._move_seconds, self._clock = move_seconds, clock
        self._tidying: set[asyncio.Task[None]] = set()

    async def create(self, player: Player, club_id: str, asked: schemas.NewLeague) -> str:
        """The id of a new round robin."""
        league_id, now = new_id(), self._clock()

        def work(db: sa.Connection) -> None:
            club = repository.get_club(db, club_id, lock=True)
            club.check_organiser(player.id)
            field, earlier = self._field(club, asked), repository.leagues_of(db, club_id)
            if sum(each.ended_at is None for each in earlier) >= RUNNING_LEAGUES:
                raise ConflictError("club.too_many_running", most=RUNNING_LEAGUES)
            if len(earlier) >= KEPT_LEAGUES:
                raise ConflictError("club.too_many_leagues", most=KEPT_LEAGUES)
            row = {
                "id": league_id,
                "club_id": club_id,
                "number": max((each.number for each in earlier), default=0) + 1,
                "name": tidy_name(asked.name, CLUB_NAME_LENGTH),
                "target": asked.target,
                "move_seconds": asked.move_seconds or self._move_seconds,
                "created_at": now,
            }
            repository.add_league(db, row, field)
            repository.settle(db, league_id, now)

        await attempt(self._database, work)
        return league_id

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
            if pairing.stored and pairing.match_id:
                return {"id": pairing.match_id, "status": "over"}
            if not league.is_open(pairing):
                raise ConflictError("club.settled")
            seat = Seat.A if own.number == pairing.first else Seat.B
            if pairing.match_id and (match := await self._matches.find(pairing.match_id)):
                # The other player may take their request back at this very moment.
                with suppress(NotFoundError):
                    match = await self._matches.sit_down(match, seat)
                    return {"id": match.id, "status": match.status}
            elif match := await self._start(league, pairing, seat.other, admit):
                return {"id": match.id, "status": match.status}

    async def decide(self, player: Player, league_id: str, asked: schemas.Decision) -> None:
        """Settle a pairing that has not been played here, or correct such a result."""

        def change(db: sa.Connection, club: Club, league: League) -> None:
            club.check_organiser(player.id)
            winner = league.entrant(asked.winner)
            pairing, now = _not_played(league, winner, league.entrant(asked.loser)), self._clock()
            outcome = Outcome(winner.number, "decided", at=now)
            if asked.points:
                league.check_points(*asked.points)
                outcome = Outcome(winner.number, "entered", asked.points, now)
            repository.save_pairing(db, league_id, pairing._replace(match_id=None, stored=outcome))
            repository.settle(db, league_id, now, pairing)

        await self._change(league_id, change)

    async def reopen(self, player: Player, league_id: str, one: str, other: str) -> None:
        """Take back a result that the organiser gave."""

        def change(db: sa.Connection, club: Club, league: League) -> None:
            club.check_organiser(player.id)
            pairing = _not_played(league, league.entrant(one), league.entrant(other))
            repository.save_pairing(db, league_id, pairing._replace(stored=None))
            self._resume(db, club, league_id)

        await self._change(league_id, change)

    async def withdraw(self, player: Player, league_id: str, entrant_id: str) -> None:
        """Give up all open matches: one's own, or as the organiser anyone's."""

        def change(db: sa.Connection, club: Club, league: League) -> None:
            if entrant_id == player.id:
                club.check_member(player.id)
            else:
                club.check_organiser(player.id)
            entrant = league.entrant(entrant_id)
            if not (entrant.withdrawn or league.has_open(entrant)):
                raise ConflictError("club.nothing_open")
            repository.set_withdrawn(db, league_id, entrant.number, True)
            repository.settle(db, league_id, self._clock())

        await self._change(league_id, change)

    async def reinstate(self, player: Player, league_id: str, entrant_id: str) -> None:
        """Take a withdrawal back, which opens the forfeited matches again."""

        def change(db: sa.Connection, club: Club, league: League) -> None:
            club.check_organiser(player.id)
            if not (entrant := league.entrant(entrant_id)).bot:
                club.check_has(entrant.id)
            repository.set_withdrawn(db, league_id, entrant.number, False)
            self._resume(db, club, league_id)

        await self._change(league_id, change)

    async def remove(self, player: Player, league_id: str) -> None:
        """Delete the league. Its players keep their matches."""

        def change(db: sa.Connection, club: Club, _: League) -> None:
            club.check_organiser(player.id)
            repository.delete_league(db, league_id)
            announce(db, club_topic(club.id))

        await self._change(league_id, change)

    def notice(self, match: OnlineMatch) -> None:
        """An observer. Whoever sits down to a quick match must not be called to a second one."""
        has_begun = match.turn is not None and match.version == (0 if match.bots else 1)
        if match.league_id and has_begun and match.clock.seconds < _UNHURRIED_SECONDS:
            task = asyncio.create_task(self._drop_requests(match))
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
                    await self._retire_bots(league)
                log.debug("Two bots could not meet: %s", error)

    def _field(self, club: Club, asked: schemas.NewLeague) -> list[Entrant]:
        people = list(dict.fromkeys(club.members if asked.players is None else asked.players))
        bots = list(dict.fromkeys(asked.bots))
        for player_id in people:
            club.check_has(player_id)
        for bot in bots:
            if bot not in self._bots:
                raise ElementsError("server.unknown_bot", text=excerpt(bot))
        if not FEWEST_ENTRANTS <= len(people) + len(bots) <= MOST_ENTRANTS:
            raise ConflictError("club.league_size", least=FEWEST_ENTRANTS, most=MOST_ENTRANTS)
        if not people:
            raise ElementsError("club.only_bots")
        # People first, so that against a bot they have the first seat, as in any other match.
        field = [Entrant(number, id_, None) for number, id_ in enumerate(people)]
        return field + [Entrant(number, None, bot) for number, bot in enumerate(bots, len(field))]

    def _resume(self, db: sa.Connection, club: Club, league_id: str) -> None:
        """Matches are open again. Whoever has left the club meanwhile cannot play theirs."""
        _, league = repository.get_league(db, league_id)
        for entrant in league.entrants:
            if not (entrant.bot or entrant.player_id in club.members) and league.has_open(entrant):
                repository.set_withdrawn(db, league_id, entrant.number, True)
        repository.settle(db, league_id, self._clock())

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
            repository.find_club(db, league.club_id, lock=True)
            latest = repository.find_league(db, league.id)
            if not (latest and latest.pairing(*sides) == pairing and latest.is_open(pairing)):
                return False
            repository.save_pairing(db, league.id, pairing._replace(match_id=match.id))
            return True

        waits_for = None if isinstance(second, Bot) else guest
        return await self._matches.start(
            (first, second), league.terms, guest=waits_for, admit=admit, only_if=tie
        )

    async def _change(
        self, league_id: str, change: Callable[[sa.Connection, Club, League], None]
    ) -> None:
        def work(db: sa.Connection) -> str:
            club, league = repository.get_league(db, league_id, lock=True)
            change(db, club, league)
            return club.id

        club_id = await attempt(self._database, work)
        # Apart, since matches are locked before clubs. Only its pairing makes a match count.
        await self._database.write(partial(meetings.release_from_leagues, club_id))

    async def _retire_bots(self, league: League) -> None:
        """Withdraw the bots that the host no longer offers."""

        def change(db: sa.Connection, _: Club, latest: League) -> None:
            for entrant in latest.entrants:
                if entrant.bot and entrant.bot not in self._bots:
                    repository.set_withdrawn(db, latest.id, entrant.number, True)
            repository.settle(db, latest.id, self._clock())

        await self._change(league.id, change)

    async def _drop_requests(self, match: OnlineMatch) -> None:
        with suppress(DatabaseError):
            await self._database.write(partial(meetings.drop_requests, match))


def _not_played(league: League, one: Entrant, other: Entrant) -> Pairing:
    pairing = league.pairing(one, other)
    if pairing.stored and pairing.stored.ending not in BY_ORGANISER:
        raise ConflictError("club.played")
    return pairing


def _any_stored(db: sa.Connection, pairs: Sequence[Pairing]) -> bool:
    ids = [each.match_id for each in pairs if each.match_id]
    return db.scalar(sa.select(matches.c.id).where(matches.c.id.in_(ids)).limit(1)) is not None
