"""What a club's members are sent. It is the same for all of them."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import partial
from typing import Any

import sqlalchemy as sa

from elements_game.ratings.model import Anchors, Player
from elements_game.ratings.schemas import OwnClub
from elements_game.server.clubs import labels, meetings, repository, schemas
from elements_game.server.clubs.model import BY_ORGANISER, Club, League, bot_id
from elements_game.server.clubs.standings import standings
from elements_game.server.db.database import Database
from elements_game.server.errors import DatabaseError
from elements_game.server.matches.service import MatchService
from elements_game.server.players import repository as players
from elements_game.table.match import OnlineMatch
from elements_game.table.occupants import Bot

HERE_SECONDS = 60

_RECENT_RESULTS = 12
_FRIENDLY_TABLES = 500
_PLAYERS_AT_ONCE = 500
_DELETED = "deleted"
_WITH_POINTS = "points", "entered"


class ClubViews:
    """Nothing that a page asks for reads more for a longer history."""

    def __init__(
        self,
        database: Database,
        matches: MatchService,
        anchors: Anchors,
        bots: Collection[str],
        clock: Callable[[], float],
    ) -> None:
        self._database, self._matches, self._clock = database, matches, clock
        self._anchors, self._bots = anchors, bots

    async def own_clubs(self, player: Player) -> schemas.OwnClubs:
        """The clubs that the player is in."""
        return {"clubs": await self._database.read(lambda db: own_clubs(db, player.id))}

    async def invitation(self, club_id: str, player: Player | None) -> schemas.Invitation:
        """What anyone with the link may know."""
        club = await self._database.read(lambda db: repository.get_club(db, club_id))
        member = player is not None and player.id in club.members
        return {"id": club.id, "name": club.name, "closed": club.closed, "member": member}

    async def club(self, club_id: str, league_id: str | None) -> tuple[Club, schemas.SharedClub]:
        """The club with that league of its own, or else with the first of its list."""

        def work(db: sa.Connection) -> tuple[Club, schemas.SharedClub, set[str]]:
            club, lines = repository.get_club(db, club_id), repository.leagues_of(db, club_id)
            ids = [each.id for each in lines]
            chosen = league_id if league_id in ids else next(iter(ids), None)
            league = repository.find_league(db, chosen) if chosen else None
            table = _league_table(league) if league else None
            results = as_results(meetings.latest_results(db, club_id, _RECENT_RESULTS))
            if table:
                results += [each for each in table["results"] if each["ending"] in BY_ORGANISER]
            results.sort(key=lambda each: each["at"] or 0, reverse=True)
            view: schemas.SharedClub = {
                "id": club.id,
                "name": club.name,
                "organiser": club.organiser_id,
                "closed": club.closed,
                "members": [],
                "tables": [],
                "results": results[:_RECENT_RESULTS],
                "leagues": [_league_line(each) for each in lines],
                "league": table,
                "people": {},
            }
            return club, view, meetings.unfinished(db, club_id, _FRIENDLY_TABLES)

        club, view, unfinished = await self._database.read(work)
        matches, since = await self._load(unfinished), self._clock() - HERE_SECONDS
        moving = {id_ for match in matches if match.updated_at > since for id_ in _active(match)}
        view["members"] = [
            {"player": id_, "here": member.seen_at > since or id_ in moving}
            for id_, member in club.members.items()
        ]
        view["tables"] = [_table(match) for match in matches]
        named = named_in(view["results"], view["tables"], view["league"])
        view["people"] = await self.people(club, named)
        return club, view

    async def league(self, player: Player, league_id: str) -> schemas.LeagueView:
        """A league, for a member of its club."""

        def work(db: sa.Connection) -> tuple[Club, schemas.LeagueTable, set[str]]:
            club, league = repository.get_league(db, league_id)
            club.check_member(player.id)
            begun = {each.match_id for each in league.pairings if not each.played}
            return club, _league_table(league), set(filter(None, begun))

        club, table, begun = await self._database.read(work)
        tables = [_table(match) for match in await self._load(begun)]
        people = await self.people(club, named_in([], tables, table))
        return {**table, "tables": tables, "people": people}

    async def people(self, club: Club, others: Collection[str]) -> dict[str, schemas.Who]:
        """The members, and these others, by id."""
        ids = list(dict.fromkeys((*club.members, *sorted(others))))

        def store(db: sa.Connection) -> dict[str, schemas.Who]:
            exists = repository.find_club(db, club.id, lock=True)
            latest, changes = self._people(club.id, ids, db)
            if exists:
                labels.store(db, club.id, changes)
            return latest

        # A label is stored when it is first shown, so no join and no new name has to know of it.
        people, unstored = await self._database.read(partial(self._people, club.id, ids))
        if unstored:
            # A full disk must not hide the standings.
            with suppress(DatabaseError):
                people = await self._database.write(store)
        return people

    def _people(
        self, club_id: str, ids: list[str], db: sa.Connection
    ) -> tuple[dict[str, schemas.Who], dict[str, labels.Label | None]]:
        """The people, and those of their labels that are not as stored."""
        found: dict[str, Player] = {}
        for start in range(0, len(ids), _PLAYERS_AT_ONCE):
            found |= players.by_ids(db, ids[start : start + _PLAYERS_AT_ONCE])
        names = {id_: found[id_].name for id_ in ids if id_ in found}
        known = labels.load(db, club_id)
        given = labels.assign(names, known, self._bots)
        people = {id_: self._who(id_, found.get(id_)) for id_ in ids}
        for id_, name in names.items():
            people[id_]["name"] = given[id_].on(name) if name and id_ in given else None
        return people, {id_: given.get(id_) for id_ in names if given.get(id_) != known.get(id_)}

    async def _load(self, ids: Collection[str]) -> list[OnlineMatch]:
        found = (await self._matches.find_many(ids)).values() if ids else ()
        unfinished = (match for match in found if not match.result)
        return sorted(unfinished, key=lambda match: (match.created_at, match.id))

    def _who(self, id_: str, player: Player | None) -> schemas.Who:
        if player:
            rating, unsure = round(player.rating.value), player.is_provisional(self._clock())
            return {"kind": "player", "name": player.name, "rating": rating, "provisional": unsure}
        if (bot := id_.removeprefix(bot_id(""))) != id_:
            anchor = self._anchors.get(bot)
            return {"kind": "bot", "name": bot, "rating": anchor, "provisional": False}
        return {"kind": "deleted", "name": None, "rating": None, "provisional": False}


def own_clubs(db: sa.Connection, player_id: str) -> list[OwnClub]:
    """The clubs that the player is in, the latest first."""
    return [
        {"id": club.id, "name": club.name, "organiser": club.organiser_id == player_id}
        for club in repository.clubs_of(db, player_id)
    ]


def as_results(rows: Iterable[sa.Row[Any]]) -> list[schemas.ClubResult]:
    """The results in rows that `meetings` has read."""
    return [
        {
            "winner": _id_of(row.player_id, row.bot),
            "loser": _id_of(row.loser_id, row.loser_bot),
            "ending": row.ending,
            "points": (row.points, row.loser_points) if row.ending in _WITH_POINTS else None,
            "match": row.match_id,
            "at": int(row.ended_at),
        }
        for row in rows
    ]


def named_in(
    results: Iterable[schemas.ClubResult],
    tables: Iterable[schemas.ClubTable] = (),
    league: schemas.LeagueTable | None = None,
) -> set[str]:
    """The ids of everyone in them."""
    ids = {id_ for each in results for id_ in (each["winner"], each["loser"])}
    ids |= {id_ for table in tables for id_ in table["players"]}
    return ids | {line["player"] for line in (league["standings"] if league else ())}


def _id_of(player_id: str | None, bot: str | None) -> str:
    return player_id or (bot_id(bot) if bot else _DELETED)


def _active(match: OnlineMatch) -> list[str]:
    """The players whose doing the match's latest change may be."""
    seats = match.waiting_for, match.turn if match.between_friends else None
    idle = {match.player_in(seat) for seat in seats if seat is not None}
    return [id_ for id_ in match.player_ids if id_ not in idle]


def _table(match: OnlineMatch) -> schemas.ClubTable:
    first, second = (
        bot_id(each.name) if isinstance(each, Bot) else (each and each.player_id) or _DELETED
        for each in match.seats
    )
    return {
        "id": match.id,
        "league": match.league_id,
        "set_aside": match.set_aside,
        "players": (first, second),
        "waiting_for": None if match.waiting_for is None else (first, second)[match.waiting_for],
        "score": match.game.score,
        "target": match.game.target,
        "move_seconds": match.clock.seconds,
    }


def _league_line(league: League | sa.Row[Any]) -> schemas.LeagueLine:
    ended_at = None if league.ended_at is None else int(league.ended_at)
    return {"id": league.id, "number": league.number, "name": league.name, "ended_at": ended_at}


def _league_table(league: League) -> schemas.LeagueTable:
    to_play = [league.sides(each) for each in league.pairings if league.is_open(each)]
    return {
        **_league_line(league),
        "club": league.club_id,
        "target": league.target,
        "move_seconds": league.move_seconds,
        "open": len(to_play),
        "pairings": [(one.id, other.id) for one, other in to_play],
        "standings": [
            {
                "player": line.entrant.id,
                "place": line.place,
                "wins": line.wins,
                "losses": line.losses,
                "direct": line.direct,
                "difference": line.difference,
                "withdrawn": line.entrant.withdrawn,
            }
            for line in standings(league)
        ],
        "results": [
            {
                "winner": league.entrants[outcome.winner].id,
                "loser": league.entrants[pairing.other(outcome.winner)].id,
                "ending": outcome.ending,
                "points": outcome.points,
                "match": pairing.match_id if pairing.played else None,
                "at": None if outcome.at is None else int(outcome.at),
            }
            for pairing in league.pairings
            if (outcome := league.outcome(pairing))
        ],
    }
