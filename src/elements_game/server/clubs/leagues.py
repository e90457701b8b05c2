"""Start and delete leagues."""

from collections.abc import Callable, Collection
from functools import partial

import sqlalchemy as sa

from elements_game.ratings.model import Player
from elements_game.rules.errors import ElementsError, excerpt
from elements_game.server.clubs import meetings, repository, schemas
from elements_game.server.clubs.model import Club, Entrant
from elements_game.server.db.database import Database
from elements_game.server.db.news import announce
from elements_game.server.live.names import club_topic
from elements_game.server.settings import (
    CLUB_NAME_LENGTH,
    FEWEST_ENTRANTS,
    KEPT_LEAGUES,
    MOST_ENTRANTS,
    RUNNING_LEAGUES,
)
from elements_game.table.match import new_id
from elements_game.table.occupants import tidy_name
from elements_game.table.refusals import ConflictError


class LeagueService:
    """`bots` are the names on offer, and `move_seconds` is the default."""

    def __init__(
        self,
        database: Database,
        bots: Collection[str],
        move_seconds: float,
        clock: Callable[[], float],
    ) -> None:
        self._database, self._bots = database, bots
        self._move_seconds, self._clock = move_seconds, clock

    async def create(self, player: Player, club_id: str, asked: schemas.NewLeague) -> str:
        """The id of a new league."""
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
                "system": asked.system,
                "target": asked.target,
                "move_seconds": asked.move_seconds or self._move_seconds,
                "created_at": now,
            }
            repository.add_league(db, row, field)
            repository.settle(db, league_id, now)

        await self._database.write(work)
        return league_id

    async def remove(self, player: Player, league_id: str) -> None:
        """Delete the league. Its players keep their matches."""

        def work(db: sa.Connection) -> str:
            club, _ = repository.get_league(db, league_id, lock=True)
            club.check_organiser(player.id)
            repository.delete_league(db, league_id)
            announce(db, club_topic(club.id))
            return club.id

        club_id = await self._database.write(work)
        await self._database.write(partial(meetings.release_from_league, club_id, league_id))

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
