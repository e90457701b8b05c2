"""An insert that SQLite and PostgreSQL each build in their own way."""

from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite


def insert_new(db: sa.Connection, table: sa.Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Insert those of the rows whose key is not there yet."""
    if rows:
        insert = sqlite.insert(table) if db.dialect.name == "sqlite" else postgresql.insert(table)
        db.execute(insert.on_conflict_do_nothing(), rows)
