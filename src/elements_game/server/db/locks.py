"""The one order in which rows are locked, so that no two transactions wait for each other.

SQLite locks no rows, but the order is held there too, so that every test checks it.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import sqlalchemy as sa

from elements_game.server.db.tables import clubs, matches, players, seats

T = TypeVar("T")

# Any other table comes after these.
ORDER = matches, seats, players, clubs

_HELD = "elements_locks"


def lock(
    db: sa.Connection, query: sa.Select[Any], *, skip_locked: bool = False
) -> Sequence[sa.Row[Any]]:
    """The rows of a query on one table, which nobody else can change until the transaction ends."""
    [table] = query.columns_clause_froms
    assert isinstance(table, sa.Table)
    keys = [column.label(f"locked_{column.name}") for column in table.primary_key]
    ordered = query.add_columns(*keys).order_by(*table.primary_key)
    rows = db.execute(ordered.with_for_update(skip_locked=skip_locked)).all()
    note_locks(db, table, (row[-len(keys) :] for row in rows))
    return rows


def note_locks(db: sa.Connection, table: sa.Table, keys: Iterable[tuple[object, ...]]) -> None:
    """For rows that a write locks. Raises RuntimeError if a new one comes out of order."""
    held: dict[int, set[tuple[object, ...]]] = db.info.setdefault(_HELD, {})
    rank = ORDER.index(table) if table in ORDER else len(ORDER)
    if new := set(keys) - held.get(rank, set()):
        if rank < max(held, default=0):
            raise RuntimeError(f"A row of {table.name} was locked too late: see ORDER")
        held.setdefault(rank, set()).update(new)


def afresh(work: Callable[[sa.Connection], T], db: sa.Connection) -> T:
    """Do one transaction's work, which begins with no lock."""
    db.info.pop(_HELD, None)
    return work(db)
