"""The queries for reviews' figures, mistakes and solved marks, each inside a transaction."""

import json
from collections.abc import Collection, Sequence
from typing import Any

import sqlalchemy as sa

from elements_game.coach.advice import DIGITS
from elements_game.ratings.schemas import Prompt
from elements_game.server.db.inserts import insert_new
from elements_game.server.db.locks import lock
from elements_game.server.db.tables import mistakes, performances, results, seats, solved
from elements_game.server.players.repository import by_ids
from elements_game.server.progress import backlog
from elements_game.study.progress.model import Case, Findings
from elements_game.study.progress.schemas import Mistake, Performance
from elements_game.study.progress.views import CHARTED, MOST_MISTAKES


def store(db: sa.Connection, player_id: str, match_id: str, found: Findings) -> None:
    """Keep a review, unless that was done before. Of a match that is gone, nothing is kept."""
    seat = sa.select(seats.c.listed_at).where(*_seat(player_id, match_id))
    this = performances.c.player_id == player_id, performances.c.match_id == match_id
    waiting = *this, performances.c.lease.is_not(None)
    ended_at = next((row.listed_at for row in lock(db, seat)), None)
    if ended_at is None or not _lock(db, player_id):
        backlog.drop(db, [backlog.Entry(player_id, match_id)])
        return
    read = {"lease": None, "cases": json.dumps(found.cases, separators=(",", ":"))}
    db.execute(sa.update(performances).where(*waiting, performances.c.moves >= 0).values(read))
    figures = read | {
        "moves": len(found.verdicts),
        "points_lost": found.points_lost,
        "luck": round(found.luck, DIGITS),
        "slips": json.dumps(found.slips),
    }
    if not db.execute(sa.update(performances).where(*waiting).values(figures)).rowcount:
        return
    whose = {"player_id": player_id, "match_id": match_id, "made_at": ended_at, "missed_at": 0}
    made = [
        whose | {"drill": drill, "theme": theme, "points_lost": lost}
        for lost, theme, drill, _ in found.verdicts
        if drill
    ]
    insert_new(db, mistakes, made)
    theirs = mistakes.c.player_id == player_id
    latest = sa.select(mistakes.c.drill).where(theirs).order_by(mistakes.c.made_at.desc())
    kept = db.scalars(latest.limit(MOST_MISTAKES)).all()
    db.execute(sa.delete(mistakes).where(theirs, mistakes.c.drill.not_in(kept)))


def reviewed(db: sa.Connection, player_id: str, most: int | None) -> list[Performance]:
    """The latest matches in which the player has moved, the oldest of them first."""
    kept = sa.exists().where(*_seat(player_id, performances.c.match_id))
    query = sa.select(performances, kept.label("kept")).where(
        performances.c.player_id == player_id, performances.c.moves > 0
    )
    latest = query.order_by(performances.c.ended_at.desc(), performances.c.match_id).limit(most)
    found: list[Performance] = [
        {
            "id": row.match_id,
            "kept": row.kept,
            "ended_at": int(row.ended_at),
            "moves": row.moves,
            "points_lost": row.points_lost,
            "luck": row.luck,
            "slips": {
                theme: {"moves": moves, "points_lost": lost}
                for theme, (moves, lost) in json.loads(row.slips).items()
            },
        }
        for row in db.execute(latest)
    ]
    return found[::-1]


def to_read(db: sa.Connection, asker: str, player_id: str) -> Sequence[Any]:
    """The player's latest matches in which the asker sat, with their cases if they are read.

    A match is `readable` while the player keeps it, and `kept` while the asker does.
    """
    own, theirs = results.alias(), results.alias()
    both = own.join(theirs, theirs.c.match_id == own.c.match_id)
    reviewed = performances.c.player_id == player_id, performances.c.match_id == own.c.match_id
    query = sa.select(
        *(own.c.match_id, own.c.ended_at, performances.c.lease, performances.c.cases),
        sa.exists().where(*_seat(player_id, own.c.match_id)).label("readable"),
        sa.exists().where(*_seat(asker, own.c.match_id)).label("kept"),
    ).select_from(both.outerjoin(performances, sa.and_(*reviewed)))
    query = query.where(own.c.player_id == asker, theirs.c.player_id == player_id)
    query = query.where(own.c.outcome != "called_off", ~own.c.one_device)
    return db.execute(query.order_by(own.c.ended_at.desc(), own.c.match_id).limit(CHARTED)).all()


def cases_in(row: Any) -> list[Case]:
    return [Case(*each) for each in json.loads(row.cases)]


def open_mistakes(db: sa.Connection, player_id: str) -> list[Mistake]:
    """The dearest of the latest match first. One that was missed again waits behind the rest."""
    order = mistakes.c.missed_at, mistakes.c.made_at.desc(), mistakes.c.points_lost.desc()
    query = sa.select(mistakes).where(mistakes.c.player_id == player_id)
    return [
        {
            "id": row.drill,
            "match_id": row.match_id,
            "made_at": int(row.made_at),
            "theme": row.theme,
            "points_lost": row.points_lost,
        }
        for row in db.execute(query.order_by(*order, mistakes.c.drill))
    ]


def answer_mistake(db: sa.Connection, player_id: str, drill: str, right: bool, now: float) -> None:
    """A right answer settles it."""
    this = mistakes.c.player_id == player_id, mistakes.c.drill == drill
    change = sa.delete(mistakes) if right else sa.update(mistakes).values(missed_at=now)
    db.execute(change.where(*this))


def solved_by(db: sa.Connection, player_id: str) -> set[tuple[str, str]]:
    """Each mark's collection and id."""
    query = sa.select(solved.c.collection, solved.c.item).where(solved.c.player_id == player_id)
    return {(collection, item) for collection, item in db.execute(query)}


def add_solved(db: sa.Connection, player_id: str, marks: Collection[tuple[str, str]]) -> None:
    """Keep the marks, unless the player has gone meanwhile."""
    if _lock(db, player_id):
        rows = [{"player_id": player_id, "collection": name, "item": item} for name, item in marks]
        insert_new(db, solved, rows)


class StoredProgress:
    """A `PlayerFeature`."""

    def export(self, db: sa.Connection, player_id: str) -> object:
        marks: dict[str, list[str]] = {}
        for collection, item in sorted(solved_by(db, player_id)):
            marks.setdefault(collection, []).append(item)
        read = performances.c.player_id == player_id, performances.c.cases.is_not(None)
        rows = db.execute(sa.select(performances.c.match_id, performances.c.cases).where(*read))
        return {
            "cases": {row.match_id: [each._asdict() for each in cases_in(row)] for row in rows},
            "matches": reviewed(db, player_id, None),
            "mistakes": open_mistakes(db, player_id),
            "solved": marks,
        }

    def forget(self, db: sa.Connection, player_id: str) -> None:
        _lock(db, player_id)
        for table in (performances, mistakes, solved):
            db.execute(sa.delete(table).where(table.c.player_id == player_id))

    def keeps(self, player_id: sa.ColumnElement[str]) -> sa.ColumnElement[bool]:
        return sa.exists().where(solved.c.player_id == player_id)

    def prompts(self, db: sa.Connection, player_id: str) -> list[Prompt]:
        return []


def _seat(player_id: str, match_id: object) -> tuple[sa.ColumnElement[bool], ...]:
    return seats.c.match_id == match_id, seats.c.player_id == player_id, ~seats.c.removed


def _lock(db: sa.Connection, player_id: str) -> bool:
    """Whether the player exists. If so, they do until this transaction ends."""
    return bool(by_ids(db, [player_id], lock=True))
