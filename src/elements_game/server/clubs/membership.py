"""How clubs take part in a player's download, deletion, expiry and home page."""

from collections.abc import Callable

import sqlalchemy as sa

from elements_game.ratings.schemas import Prompt
from elements_game.server.clubs import meetings, repository
from elements_game.server.clubs.service import drop_club, drop_member
from elements_game.server.clubs.standings import standings
from elements_game.server.db.tables import clubs, entrants, labels, leagues, members, pairings
from elements_game.server.players import repository as players


class Membership:
    """A `PlayerFeature`."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock

    def export(self, db: sa.Connection, player_id: str) -> object:
        """The player's clubs, and how they stand in each league that they were in."""
        entered = sa.select(entrants.c.league_id).where(entrants.c.player_id == player_id)
        found = (repository.find_league(db, each) for each in db.scalars(entered).all())
        return {
            "clubs": [
                {
                    "id": club.id,
                    "name": club.name,
                    "organiser": club.organiser_id == player_id,
                    "joined_at": int(club.joined_at),
                }
                for club in repository.clubs_of(db, player_id)
            ],
            "leagues": [
                {
                    "id": league.id,
                    "club": league.club_id,
                    "name": league.name,
                    "place": line.place,
                    "wins": line.wins,
                    "losses": line.losses,
                    "withdrawn": line.entrant.withdrawn,
                }
                for league in filter(None, found)
                for line in standings(league)
                if line.entrant.player_id == player_id
            ],
        }

    def forget(self, db: sa.Connection, player_id: str) -> None:
        """Their results stay, as nobody's. A club goes to its longest member, or with its last."""
        players.by_ids(db, [player_id], lock=True)
        for club_id in sorted(row.id for row in repository.clubs_of(db, player_id)):
            if not (club := repository.find_club(db, club_id, lock=True)):
                continue
            heir = next((each for each in club.members if each != player_id), None)
            if heir is None:
                drop_club(db, club)
                meetings.release_from_club(club_id, None, db)
                continue
            drop_member(db, club, player_id, self._clock())
            if club.organiser_id == player_id:
                db.execute(sa.update(clubs).where(clubs.c.id == club_id).values(organiser_id=heir))
        theirs = sa.update(entrants).where(entrants.c.player_id == player_id)
        db.execute(theirs.values(player_id=None))
        db.execute(sa.delete(labels).where(labels.c.player_id == player_id))

    def keeps(self, player_id: sa.ColumnElement[str]) -> sa.ColumnElement[bool]:
        """Who is in a league, or organises a club for others, may have no match of their own."""
        for_others = members.c.club_id == clubs.c.id, members.c.player_id != clubs.c.organiser_id
        return sa.or_(
            player_id.in_(sa.select(clubs.c.organiser_id).where(*for_others)),
            sa.exists().where(entrants.c.player_id == player_id),
        )

    def prompts(self, db: sa.Connection, player_id: str) -> list[Prompt]:
        """Each league in which the player has matches to play."""
        own, other = entrants.alias(), entrants.alias()
        between = sa.or_(
            (pairings.c.first == own.c.number) & (pairings.c.second == other.c.number),
            (pairings.c.first == other.c.number) & (pairings.c.second == own.c.number),
        )
        which = leagues.c.id, leagues.c.club_id, leagues.c.created_at, clubs.c.name
        query = (
            sa.select(*which, sa.func.count().label("open"))
            .join_from(own, leagues, leagues.c.id == own.c.league_id)
            .join(clubs, clubs.c.id == leagues.c.club_id)
            .join(other, other.c.league_id == leagues.c.id)
            .join(pairings, (pairings.c.league_id == leagues.c.id) & between)
            .where(own.c.player_id == player_id, leagues.c.ended_at.is_(None))
            .where(~own.c.withdrawn, ~other.c.withdrawn, pairings.c.winner.is_(None))
        )
        return [
            {
                "key": "club.prompt",
                "params": {"club": row.name, "count": row.open},
                "link": f"c/{row.club_id}?league={row.id}",
            }
            for row in db.execute(query.group_by(*which).order_by(leagues.c.created_at))
        ]
