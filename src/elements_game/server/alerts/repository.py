"""The queries for subscriptions, each inside a transaction, and their part in a player's life."""

import sqlalchemy as sa

from elements_game.ratings.schemas import Prompt
from elements_game.server.alerts.model import Subscription
from elements_game.server.db.locks import lock
from elements_game.server.db.tables import players, site, subscriptions

MOST_BROWSERS = 5

_KEY = "push_key"


def add(db: sa.Connection, player_id: str, token_hash: str, new: Subscription, at: float) -> None:
    """A browser alerts for one player, and a player's oldest browser gives way to a new one."""
    holder = sa.select(players.c.id).where(players.c.token_hash == token_hash)
    if [row.id for row in lock(db, holder)] != [player_id]:
        return
    db.execute(sa.delete(subscriptions).where(subscriptions.c.endpoint == new.endpoint))
    theirs = subscriptions.c.player_id == player_id
    latest = sa.select(subscriptions.c.endpoint).where(theirs).order_by(subscriptions.c.at.desc())
    kept = db.scalars(latest.limit(MOST_BROWSERS - 1)).all()
    db.execute(sa.delete(subscriptions).where(theirs, subscriptions.c.endpoint.not_in(kept)))
    whose = {"player_id": player_id, "token_hash": token_hash, "at": at}
    db.execute(sa.insert(subscriptions), new._asdict() | whose)


def drop(db: sa.Connection, player_id: str, endpoint: str) -> None:
    """Alert this browser no more."""
    theirs = sa.delete(subscriptions).where(subscriptions.c.player_id == player_id)
    db.execute(theirs.where(subscriptions.c.endpoint == endpoint))


def of_player(db: sa.Connection, player_id: str) -> list[Subscription]:
    """Those made with the player's present token, so whoever had a leaked one hears nothing."""
    columns = (subscriptions.c[name] for name in Subscription._fields)
    current = subscriptions.join(players, players.c.token_hash == subscriptions.c.token_hash)
    query = sa.select(*columns).select_from(current).where(subscriptions.c.player_id == player_id)
    return [Subscription(*row) for row in db.execute(query)]


def site_key(db: sa.Connection, new: str) -> str:
    """The key that every process signs with. The first to ask stores its `new` one."""
    # The site's id is always there, and so serves as a lock.
    lock(db, sa.select(site).where(site.c.name == "id"))
    stored: str | None = db.scalar(sa.select(site.c.value).where(site.c.name == _KEY))
    if stored is None:
        db.execute(sa.insert(site), {"name": _KEY, "value": new})
    return stored or new


class StoredAlerts:
    """A `PlayerFeature`, also while alerts are switched off."""

    def export(self, db: sa.Connection, player_id: str) -> object:
        """Each browser's address and language. Its keys are of use to nobody else."""
        columns = subscriptions.c.endpoint, subscriptions.c.language
        query = sa.select(*columns).where(subscriptions.c.player_id == player_id)
        return [dict(row) for row in db.execute(query).mappings()]

    def forget(self, db: sa.Connection, player_id: str) -> None:
        db.execute(sa.delete(subscriptions).where(subscriptions.c.player_id == player_id))

    def keeps(self, player_id: sa.ColumnElement[str]) -> sa.ColumnElement[bool]:
        return sa.false()

    def prompts(self, db: sa.Connection, player_id: str) -> list[Prompt]:
        return []
