"""Change who holds seats, inside a transaction. Each change makes a new version of its match."""

from collections.abc import Sequence
from dataclasses import replace

import sqlalchemy as sa

from elements_game.ratings.model import Shelf
from elements_game.ratings.stakes import Notes
from elements_game.rules.seat import Seat
from elements_game.server.db.news import announce
from elements_game.server.db.tables import matches, seats
from elements_game.server.live.names import player_topic, topic_of
from elements_game.server.matches.repository import MatchRepository, add_notes, delete_matches
from elements_game.server.players.scoring import count_adopted
from elements_game.table.match import OnlineMatch
from elements_game.table.occupants import Person, unheld_hash

_BATCH = 500


def adopt(
    store: MatchRepository, match: OnlineMatch, seat: Seat, player_id: str, db: sa.Connection
) -> bool:
    """Give the player a seat that is nobody's. False means that the match has changed."""
    first, second = (
        replace(each, player_id=player_id) if at == seat and isinstance(each, Person) else each
        for at, each in enumerate(match.seats)
    )
    after = replace(match, seats=(first, second), version=match.version + 1)
    if not store.save_in(db, match, after):
        return False
    if after.result:
        count_adopted(db, after, seat)
    else:
        add_notes(db, match.id, seat, Notes().after_adoption(match, seat))
    announce(db, topic_of(match.id))
    return True


def void_seat_tokens(db: sa.Connection, player_id: str) -> None:
    """Leave the player's seats to the player's own token alone."""
    theirs = seats.c.player_id == player_id
    _bump(db, matches.c.id.in_(sa.select(seats.c.match_id).where(theirs)))
    db.execute(sa.update(seats).where(theirs).values(token_hash=unheld_hash()))
    unfinished = sa.select(seats.c.match_id).where(theirs, seats.c.shelf > int(Shelf.OVER))
    for match_id in db.scalars(unfinished).all():
        announce(db, topic_of(match_id))


def held_ids(db: sa.Connection, player_id: str) -> Sequence[str]:
    """Some of the matches in which the player has a seat, also one that they have removed."""
    query = sa.select(seats.c.match_id).where(seats.c.player_id == player_id)
    return db.scalars(query.limit(_BATCH).order_by(seats.c.shelf.desc())).all()


def vacate(player_id: str, ids: Sequence[str], db: sa.Connection) -> None:
    """Take the player out of these matches. One that a friend keeps stays, without their name."""
    _bump(db, matches.c.id.in_(ids))
    among = seats.c.match_id.in_(ids)
    nobody = {"player_id": None, "shelf": None, "listed_at": None, "name": None, "removed": True}
    theirs = sa.update(seats).where(among, seats.c.player_id == player_id)
    db.execute(theirs.values(token_hash=unheld_hash(), **nobody))
    others = sa.select(seats.c.match_id, seats.c.player_id).join_from(
        seats, matches, seats.c.match_id == matches.c.id
    )
    between_friends = sa.and_(~matches.c.one_device, matches.c.waiting_for.is_(None))
    keeping = others.where(among, between_friends, seats.c.bot.is_(None), ~seats.c.removed)
    kept = {row.match_id: row.player_id for row in db.execute(keeping)}
    delete_matches([each for each in ids if each not in kept], sa.true(), db)
    for match_id in kept:
        announce(db, topic_of(match_id))
    for friend in filter(None, set(kept.values())):
        announce(db, player_topic(friend))


def _bump(db: sa.Connection, where: sa.ColumnElement[bool]) -> None:
    db.execute(sa.update(matches).where(where).values(version=matches.c.version + 1))
