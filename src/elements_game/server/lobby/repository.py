"""The requests. Each names a match, and whether it still lives follows from that and the time."""

from typing import Any, NamedTuple

import sqlalchemy as sa

from elements_game.ratings.schemas import Prompt
from elements_game.server.db.inserts import insert_new
from elements_game.server.db.locks import lock
from elements_game.server.db.tables import lobby, matches, seats, unfinished
from elements_game.server.matches.repository import delete_matches

PRESENT_SECONDS = 20
# With the sweep and the page's next look, the other player knows within 30 s.
ANSWER_SECONDS = 25
PLAYING_SECONDS = 300

_NOW = sa.bindparam("now", type_=sa.Double)
_WAITS = matches.c.waiting_for.is_not(None)
_IN_PLAY = ~_WAITS & (matches.c.updated_at > _NOW - PLAYING_SECONDS)
_OPEN = lobby.c.open.is_not(None)
_PRESENT = lobby.c.seen_at > _NOW - PRESENT_SECONDS
_LIVES = sa.exists().where(
    seats.c.match_id == lobby.c.match_id,
    seats.c.player_id == lobby.c.player_id,
    unfinished,
    matches.c.id == lobby.c.match_id,
    sa.or_(
        _WAITS & _PRESENT & (_OPEN | (matches.c.updated_at > _NOW - ANSWER_SECONDS)),
        _IN_PLAY & ~_OPEN,
    ),
)
_REQUESTS = sa.select(lobby.c.player_id, lobby.c.match_id, lobby.c.confirms, _LIVES.label("lives"))
_PLAYING = (
    sa.select(seats.c.player_id)
    .join_from(seats, matches, matches.c.id == seats.c.match_id)
    .where(unfinished, _IN_PLAY)
)


class Request(NamedTuple):
    """With `confirms`, the match waits for its player's word once the other has come."""

    player_id: str
    match_id: str
    confirms: bool
    lives: bool


def own_and_open(player_id: str, now: float, db: sa.Connection) -> list[Request]:
    """The player's request and the open one, as far as there are any, in that order."""
    query = _REQUESTS.where((lobby.c.player_id == player_id) | (lobby.c.open == sa.true()))
    found = [Request(*row) for row in db.execute(query, {"now": now})]
    return sorted(found, key=lambda request: request.player_id != player_id)


def add(db: sa.Connection, player_id: str, match_id: str, now: float, **more: Any) -> bool:
    """False if the player has a request already, or if it would be a second open one."""
    row = {"player_id": player_id, "match_id": match_id, "seen_at": now, "confirms": False}
    insert_new(db, lobby, [row | more])
    return last_seen(player_id, match_id, db) is not None


def close(db: sa.Connection, match_id: str, now: float) -> bool:
    """Take the match's request. False unless that is open and its player is there."""
    taken = sa.update(lobby).where(lobby.c.match_id == match_id, _OPEN, _PRESENT)
    return db.execute(taken.values(open=None), {"now": now}).rowcount == 1


def last_seen(player_id: str, match_id: str, db: sa.Connection) -> float | None:
    """None unless the player has asked for this match."""
    theirs = lobby.c.player_id == player_id, lobby.c.match_id == match_id
    seen: float | None = db.scalar(sa.select(lobby.c.seen_at).where(*theirs))
    return seen


def renew(player_id: str, now: float, db: sa.Connection) -> None:
    """A request that has lapsed stays so."""
    theirs = sa.update(lobby).where(lobby.c.player_id == player_id, _PRESENT)
    db.execute(theirs.values(seen_at=_NOW), {"now": now})


def dead_matches(now: float, db: sa.Connection) -> set[str]:
    """Those that a request names which no longer lives."""
    return set(db.scalars(sa.select(lobby.c.match_id).where(~_LIVES), {"now": now}))


def drop(match_ids: set[str], now: float, db: sa.Connection) -> None:
    """Remove the dead requests for these matches, and the match too unless it has begun."""
    lock(db, sa.select(matches.c.id).where(matches.c.id.in_(match_ids)))
    dead = lobby.c.match_id.in_(match_ids), ~_LIVES
    if ids := db.scalars(sa.select(lobby.c.match_id).where(*dead), {"now": now}).all():
        delete_matches(ids, _WAITS, db)
        db.execute(sa.delete(lobby).where(*dead), {"now": now})


def waiting(now: float, db: sa.Connection) -> set[str]:
    """The players whom a newcomer would meet."""
    query = sa.select(lobby.c.player_id).where(lobby.c.open == sa.true(), _LIVES)
    return set(db.scalars(query, {"now": now}))


def playing(now: float, db: sa.Connection) -> set[str]:
    """The players in any match, also against a bot, that has moved lately."""
    return set(db.scalars(_PLAYING, {"now": now}))


class StoredRequests:
    """A `PlayerFeature`."""

    def export(self, db: sa.Connection, player_id: str) -> object:
        query = sa.select(lobby.c.match_id, lobby.c.seen_at).where(lobby.c.player_id == player_id)
        return [row._asdict() for row in db.execute(query)]

    def forget(self, db: sa.Connection, player_id: str) -> None:
        db.execute(sa.delete(lobby).where(lobby.c.player_id == player_id))

    def keeps(self, player_id: sa.ColumnElement[str]) -> sa.ColumnElement[bool]:
        return sa.false()

    def prompts(self, db: sa.Connection, player_id: str) -> list[Prompt]:
        return []
