"""The queries for clubs and leagues, each inside a transaction.

Whatever changes a club or one of its leagues first locks the club's row.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import sqlalchemy as sa

from elements_game.server.clubs.model import Club, Entrant, League, Member, Outcome, Pairing
from elements_game.server.clubs.pairing import next_pairs
from elements_game.server.db import locks
from elements_game.server.db.news import announce
from elements_game.server.db.tables import clubs, entrants, leagues, members, pairings
from elements_game.server.live.names import club_topic, player_topic
from elements_game.table.match import ID_PATTERN
from elements_game.table.refusals import NotFoundError


def find_club(db: sa.Connection, club_id: str, *, lock: bool = False) -> Club | None:
    """The club with its members, if it exists."""
    query = sa.select(clubs).where(clubs.c.id == club_id)
    if not ID_PATTERN.fullmatch(club_id):
        return None
    if not (rows := locks.lock(db, query) if lock else db.execute(query).all()):
        return None
    row = rows[0]
    joined = sa.select(members).where(members.c.club_id == club_id).order_by(members.c.number)
    people = {each.player_id: Member(each.joined_at, each.seen_at) for each in db.execute(joined)}
    return Club(row.id, row.name, row.organiser_id, row.closed, people)


def get_club(db: sa.Connection, club_id: str, *, lock: bool = False) -> Club:
    """The same. Raises NotFoundError."""
    if (club := find_club(db, club_id, lock=lock)) is None:
        raise NotFoundError("club.no_club")
    return club


def clubs_of(db: sa.Connection, player_id: str) -> Sequence[sa.Row[Any]]:
    """The player's clubs, each with `joined_at`, the latest first."""
    query = sa.select(clubs, members.c.joined_at).join(members, members.c.club_id == clubs.c.id)
    query = query.where(members.c.player_id == player_id)
    return db.execute(query.order_by(members.c.joined_at.desc(), clubs.c.id)).all()


def add_member(db: sa.Connection, club_id: str, player_id: str, now: float) -> None:
    """Store a new member."""
    last = db.scalar(sa.select(sa.func.max(members.c.number)).where(members.c.club_id == club_id))
    row = {"club_id": club_id, "player_id": player_id, "number": (last or 0) + 1}
    db.execute(sa.insert(members), row | {"joined_at": now, "seen_at": now})
    announce(db, club_topic(club_id))
    announce(db, player_topic(player_id))


def is_member(club_id: str, player_id: str) -> sa.ColumnElement[bool]:
    """Picks one row of `members`."""
    return sa.and_(members.c.club_id == club_id, members.c.player_id == player_id)


def leagues_of(db: sa.Connection, club_id: str) -> Sequence[sa.Row[Any]]:
    """The club's leagues without their entrants: the running ones, then the latest."""
    query = sa.select(leagues).where(leagues.c.club_id == club_id)
    order = leagues.c.ended_at.is_not(None), leagues.c.number.desc()
    return db.execute(query.order_by(*order)).all()


def find_league(db: sa.Connection, league_id: str) -> League | None:
    """The whole league, if it exists."""
    if not ID_PATTERN.fullmatch(league_id):
        return None
    row = db.execute(sa.select(leagues).where(leagues.c.id == league_id)).first()
    paired = sa.select(pairings).where(pairings.c.league_id == league_id)
    pairs = tuple(map(_pairing, db.execute(paired.order_by(pairings.c.first, pairings.c.second))))
    # Last, so that a league that is deleted meanwhile is never read in part.
    entered = sa.select(entrants).where(entrants.c.league_id == league_id)
    field = tuple(
        Entrant(each.number, each.player_id, each.bot, each.withdrawn, each.withdrawal)
        for each in db.execute(entered.order_by(entrants.c.number))
    )
    if not (row and field):
        return None
    terms = row.target, row.move_seconds, row.created_at, row.ended_at
    return League(row.id, row.club_id, row.number, row.name, *terms, field, pairs, row.system)


def get_league(db: sa.Connection, league_id: str, *, lock: bool = False) -> tuple[Club, League]:
    """A league and its club. Raises NotFoundError."""
    owner = sa.select(leagues.c.club_id).where(leagues.c.id == league_id)
    club_id = db.scalar(owner) if ID_PATTERN.fullmatch(league_id) else None
    club = find_club(db, club_id, lock=lock) if club_id else None
    if not (club and (league := find_league(db, league_id))):
        raise NotFoundError("club.no_league")
    return club, league


def add_league(db: sa.Connection, row: dict[str, Any], field: Sequence[Entrant]) -> None:
    """Store a new league, which `settle` gives its first pairings."""
    own = {"league_id": row["id"]}
    db.execute(sa.insert(leagues), row | {"bots_to_meet": False})
    db.execute(sa.insert(entrants), [own | each._asdict() for each in field])


def delete_league(db: sa.Connection, league_id: str) -> None:
    """Remove the league's own rows."""
    theirs = entrants.c.league_id == league_id
    for player_id in db.scalars(sa.select(entrants.c.player_id).where(theirs)).all():
        if player_id:
            announce(db, player_topic(player_id))
    db.execute(sa.delete(entrants).where(theirs))
    db.execute(sa.delete(pairings).where(pairings.c.league_id == league_id))
    db.execute(sa.delete(leagues).where(leagues.c.id == league_id))


def save_pairing(db: sa.Connection, league_id: str, pairing: Pairing) -> None:
    """Store its match and its outcome."""
    winner, ending, points, at = pairing.stored or (None, None, None, None)
    won, lost = points or (None, None)
    this = pairings.c.first == pairing.first, pairings.c.second == pairing.second
    change = sa.update(pairings).where(pairings.c.league_id == league_id, *this)
    change = change.values(winner=winner, ending=ending, winner_points=won, loser_points=lost)
    db.execute(change.values(match_id=pairing.match_id, ended_at=at))


def withdraw(db: sa.Connection, league_id: str, entrant: Entrant) -> None:
    """Take an entrant out of a league, after all who are out already."""
    if not entrant.withdrawn:
        theirs = entrants.c.league_id == league_id
        last = db.scalars(sa.select(sa.func.max(entrants.c.withdrawal)).where(theirs)).one()
        change = sa.update(entrants).where(theirs, entrants.c.number == entrant.number)
        db.execute(change.values(withdrawn=True, withdrawal=last + 1))


def reinstate(db: sa.Connection, league_id: str, entrant: Entrant) -> None:
    """Take an entrant back into a league."""
    this = entrants.c.league_id == league_id, entrants.c.number == entrant.number
    db.execute(sa.update(entrants).where(*this).values(withdrawn=False, withdrawal=0))


def settle(db: sa.Connection, league_id: str, now: float, pairing: Pairing | None = None) -> None:
    """Follows each change to a league, or to one `pairing`: pair anew or end it, and tell."""
    league = find_league(db, league_id)
    assert league is not None
    while not any(map(league.is_open, league.pairings)) and (pairs := next_pairs(league)):
        rows = [{"league_id": league_id, "first": a, "second": b} for a, b in pairs]
        db.execute(sa.insert(pairings), rows)
        league = replace(league, pairings=(*league.pairings, *(Pairing(*each) for each in pairs)))
        pairing = None
    ended_at = None if any(map(league.is_open, league.pairings)) else league.ended_at or now
    change = sa.update(leagues).where(leagues.c.id == league_id)
    db.execute(change.values(ended_at=ended_at, bots_to_meet=any(league.between_bots())))
    announce(db, club_topic(league.club_id))
    for entrant in league.sides(pairing) if pairing else league.entrants:
        if entrant.player_id:
            announce(db, player_topic(entrant.player_id))


def _pairing(row: sa.Row[Any]) -> Pairing:
    points = None if row.winner_points is None else (row.winner_points, row.loser_points)
    stored = None if row.winner is None else Outcome(row.winner, row.ending, points, row.ended_at)
    return Pairing(row.first, row.second, row.match_id, stored)
