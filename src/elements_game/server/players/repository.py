"""The queries for players, each inside a transaction. None grows with a player's history."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

import sqlalchemy as sa

from elements_game.ratings.glicko import Rating
from elements_game.ratings.model import Player, Shelf
from elements_game.ratings.views import Place, spread
from elements_game.server.db import locks
from elements_game.server.db.tables import (
    expired,
    players,
    ratings,
    replaced,
    results,
    seats,
    tallies,
)

_BY_TOKEN = sa.select(players).where(players.c.token_hash == sa.bindparam("token_hash"))
_PLACE = seats.c.shelf, seats.c.listed_at, seats.c.match_id


def add(db: sa.Connection, player: Player, token_hash: str) -> None:
    """Store a new player."""
    fixed = {"id": player.id, "name": player.name, "token_hash": token_hash}
    times = {"created_at": player.created_at, "seen_at": player.seen_at}
    rated = rating_columns(player.rating, player.rated, player.rated_at)
    db.execute(sa.insert(players), fixed | times | rated | {"won": 0, "lost": 0})


def rating_columns(rating: Rating, rated: int, at: float) -> dict[str, Any]:
    """What a rated match changes."""
    value, deviation, volatility = rating
    columns = {"rating": value, "deviation": deviation, "volatility": volatility}
    return columns | {"rated": rated, "rated_at": at}


def change(db: sa.Connection, player_id: str, **values: Any) -> bool:
    """Set some columns. False means that the player is gone."""
    return bool(db.execute(sa.update(players).where(players.c.id == player_id), values).rowcount)


def by_token(db: sa.Connection, token_hash: str) -> Player | None:
    """The player whose token has this hash."""
    row = db.execute(_BY_TOKEN, {"token_hash": token_hash}).first()
    return _player(row) if row else None


def replaced_by(db: sa.Connection, token_hash: str) -> str | None:
    """The id of the player who had a token of this hash, and has replaced it."""
    query = sa.select(replaced.c.player_id).where(replaced.c.token_hash == token_hash)
    player_id: str | None = db.scalar(query)
    return player_id


def replace_token(db: sa.Connection, player_id: str, token_hash: str) -> None:
    """The player's row is locked."""
    old = sa.select(players.c.token_hash, players.c.id).where(players.c.id == player_id)
    db.execute(sa.insert(replaced).from_select(["token_hash", "player_id"], old))
    change(db, player_id, token_hash=token_hash)


def by_ids(db: sa.Connection, ids: Collection[str], *, lock: bool = False) -> dict[str, Player]:
    """Those of the players who exist."""
    query = sa.select(players).where(players.c.id.in_(ids))
    return {row.id: _player(row) for row in (locks.lock(db, query) if lock else db.execute(query))}


def places(
    db: sa.Connection,
    player_id: str,
    most: int,
    *,
    after: Place | None = None,
    lowest: Shelf = Shelf.OVER,
    highest: Shelf = Shelf.WITH_FRIEND,
) -> list[Place]:
    """A stretch of the player's list."""
    query = sa.select(*_PLACE).where(seats.c.player_id == player_id, seats.c.shelf >= int(lowest))
    if after:
        query = query.where(sa.tuple_(*_PLACE) < tuple(after))
    else:
        query = query.where(seats.c.shelf <= int(highest))
    query = query.order_by(*(column.desc() for column in _PLACE)).limit(most)
    return [Place(*row) for row in db.execute(query)]


def rating_changes(db: sa.Connection, player_id: str, match_ids: Collection[str]) -> dict[str, int]:
    """By how much each of the matches that was rated has changed the player's rating."""
    query = sa.select(ratings.c.match_id, ratings.c.player_id, ratings.c.change)
    found = db.execute(query.where(ratings.c.match_id.in_(match_ids)))
    return {row.match_id: row.change for row in found if row.player_id == player_id}


def course(db: sa.Connection, player: Player, most: int | None) -> Iterable[sa.Row[Any]]:
    """The rating after each rated match, or after `most` evenly spread ones."""
    query = sa.select(ratings).where(ratings.c.player_id == player.id).order_by(ratings.c.number)
    if most and player.rated > most:
        query = query.where(ratings.c.number.in_(spread(player.rated, most)))
    return db.execute(query)


def opponents(
    db: sa.Connection, player_id: str, most: int | None
) -> Iterator[tuple[sa.Row[Any], Player | None]]:
    """The player's tallies, the latest first, each with the player whom it is against."""
    query = sa.select(tallies).where(tallies.c.player_id == player_id)
    for batch in db.execute(query.order_by(tallies.c.last_at.desc()).limit(most)).partitions(500):
        known = by_ids(db, [row.opponent for row in batch])
        yield from ((row, known.get(row.opponent)) for row in batch)


def all_results(db: sa.Connection, player_id: str) -> Iterable[sa.Row[Any]]:
    """Every result of the player's, the oldest first."""
    query = sa.select(results).where(results.c.player_id == player_id)
    return db.execute(query.order_by(results.c.ended_at))


def is_idle(seen_before: float) -> sa.ColumnElement[bool]:
    """Whether a player has stayed away since then, and has neither a match nor a result."""
    seated = sa.exists().where(seats.c.player_id == players.c.id, seats.c.shelf.is_not(None))
    return sa.and_(players.c.seen_at < seen_before, players.c.won + players.c.lost == 0, ~seated)


def delete(db: sa.Connection, player_id: str) -> bool:
    """Remove the player's own rows. Their results stay, as nobody's."""
    for table in (results, expired):
        db.execute(sa.update(table).where(table.c.player_id == player_id).values(player_id=None))
    for table in (ratings, tallies, replaced):
        db.execute(sa.delete(table).where(table.c.player_id == player_id))
    return bool(db.execute(sa.delete(players).where(players.c.id == player_id)).rowcount)


def _player(row: sa.Row[Any]) -> Player:
    return Player(
        *(row.id, row.name, Rating(row.rating, row.deviation, row.volatility)),
        *(row.rated, row.rated_at, row.won, row.lost, row.created_at, row.seen_at),
    )
