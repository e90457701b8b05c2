"""What is left of the offers that nobody took, so that both sides can read what became of them."""

from collections.abc import Collection, Sequence

import sqlalchemy as sa

from elements_game.server.db.inserts import insert_new
from elements_game.server.db.tables import expired, matches, seats
from elements_game.table.match import DAY_SECONDS
from elements_game.table.schemas import Expired

_KEPT_SECONDS = 30 * DAY_SECONDS
_AT_HOME_SECONDS = 3 * DAY_SECONDS
_MOST_AT_HOME = 3


def note(db: sa.Connection, ids: Sequence[str], now: float) -> None:
    """Call this before the matches go."""
    asker = (seats.c.match_id == matches.c.id) & (seats.c.seat != matches.c.waiting_for)
    rematch = matches.c.rematch_of.is_not(None).label("rematch")
    columns = seats.c.match_id, seats.c.player_id, rematch
    offers = sa.select(*columns).join_from(matches, seats, asker).where(matches.c.id.in_(ids))
    insert_new(db, expired, [{**row._asdict(), "at": now} for row in db.execute(offers).all()])
    db.execute(sa.delete(expired).where(expired.c.at < now - _KEPT_SECONDS))


def among(ids: Collection[str], db: sa.Connection) -> list[Expired]:
    """Those of the matches that are known to have expired."""
    return _read(db, sa.select(expired).where(expired.c.match_id.in_(ids)))


def of_player(db: sa.Connection, player_id: str, now: float) -> list[Expired]:
    """The player's own latest, for their home page."""
    recent = expired.c.player_id == player_id, expired.c.at > now - _AT_HOME_SECONDS
    query = sa.select(expired).where(*recent).order_by(expired.c.at.desc())
    return _read(db, query.limit(_MOST_AT_HOME))


def _read(db: sa.Connection, query: sa.Executable) -> list[Expired]:
    return [
        {"id": row.match_id, "rematch": row.rematch, "at": int(row.at)} for row in db.execute(query)
    ]
