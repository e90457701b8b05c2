"""How a feature that is built on players takes part in their lives."""

from typing import Protocol

import sqlalchemy as sa

from elements_game.server.players.schemas import Prompt


class PlayerFeature(Protocol):
    """Goes into `PlayerService.features`, under the name that it has in a download.

    What takes `db` runs inside a transaction, on another thread.
    """

    def export(self, db: sa.Connection, player_id: str) -> object:
        """All that the feature keeps of the player, as values that JSON can hold."""

    def forget(self, db: sa.Connection, player_id: str) -> None:
        """The player goes in this transaction. Their matches have ended and left them."""

    def keeps(self, player_id: sa.ColumnElement[str]) -> sa.ColumnElement[bool]:
        """The condition under which an idle player does not expire, such as an EXISTS."""

    def prompts(self, db: sa.Connection, player_id: str) -> list[Prompt]:
        """What waits for the player. `announce(db, player_topic(id))` when that changes."""
