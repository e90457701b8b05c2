"""Give each seat a row, each finished match its result, and the clocks their downtime."""

import logging
from itertools import pairwise
from typing import Any

import sqlalchemy as sa
from alembic import op

from elements_game.rules.round import Round

revision = "0002"
down_revision = "0001"

_OLD = "elements_matches_0001"
_BATCH = 1000
_LOG_EVERY = 10_000
_PEOPLE = ("friend", "device")
_INDEXES = (
    ("elements_invitations", "created_at", "waiting_for"),
    ("elements_bot_turns", "bot_lease", "bot_lease"),
)
_UNCHANGED = ("id", "version", "target", "rounds", "waiting_for", "resigned", "bot_lease")

log = logging.getLogger("elements_game.server.db.migrate")


def upgrade() -> None:
    for name, _, _ in _INDEXES:
        op.drop_index(name)
    op.rename_table("elements_matches", _OLD)
    _copy_matches(_create_matches(), _create_seats(), _create_results())
    _link_rematches()
    op.create_table(
        "elements_uptime",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("alive_at", sa.Double),
        sa.Column("downtime", sa.Double, nullable=False),
    )
    # The last change is the last sign of the old server, so the upgrade is nobody's time.
    op.execute(f"INSERT INTO elements_uptime SELECT 1, max(updated_at), 0 FROM {_OLD}")
    op.drop_table(_OLD)
    for name, column, needed in _INDEXES:
        where = sa.text(f"{needed} IS NOT NULL")
        op.create_index(
            name, "elements_matches", [column], sqlite_where=where, postgresql_where=where
        )
    op.create_table(
        "elements_reviews",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("number", sa.BigInteger, nullable=False),
        sa.Column("review", sa.LargeBinary, nullable=False),
    )
    op.create_index("elements_reviews_by_age", "elements_reviews", ["number"])


def _create_matches() -> sa.Table:
    return op.create_table(
        "elements_matches",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("target", sa.Integer, nullable=False),
        sa.Column("one_device", sa.Boolean, nullable=False),
        sa.Column("move_seconds", sa.Double),
        sa.Column("move_began", sa.Double, nullable=False),
        sa.Column("rounds", sa.Text, nullable=False),
        sa.Column("guest", sa.Integer),
        sa.Column("waiting_for", sa.Integer),
        sa.Column("resigned", sa.Integer),
        sa.Column("claimed", sa.Boolean, nullable=False),
        sa.Column("stand_in", sa.Boolean, nullable=False),
        sa.Column("rematch_of", sa.Text),
        sa.Column("rematch_id", sa.Text),
        sa.Column("rematch_by", sa.Integer),
        sa.Column("rematch_waits_since", sa.Double),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("updated_at", sa.Double, nullable=False),
        sa.Column("bot_lease", sa.Double),
    )


def _create_seats() -> sa.Table:
    return op.create_table(
        "elements_seats",
        sa.Column("match_id", sa.Text, primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text),
        sa.Column("token_hash", sa.Text),
        sa.Column("bot", sa.Text),
        sa.Column("removed", sa.Boolean, nullable=False),
        sa.Column("hinted", sa.Boolean),
        sqlite_with_rowid=False,
    )


def _create_results() -> sa.Table:
    return op.create_table(
        "elements_results",
        sa.Column("match_id", sa.Text, primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("bot", sa.Text),
        sa.Column("outcome", sa.Text, nullable=False),
        sa.Column("ending", sa.Text, nullable=False),
        sa.Column("points", sa.Integer, nullable=False),
        sa.Column("target", sa.Integer, nullable=False),
        sa.Column("one_device", sa.Boolean, nullable=False),
        sa.Column("stand_in", sa.Boolean, nullable=False),
        sa.Column("hinted", sa.Boolean),
        sa.Column("ended_at", sa.Double, nullable=False),
        sqlite_with_rowid=False,
    )


def _copy_matches(matches: sa.Table, seats: sa.Table, results: sa.Table) -> None:
    db = op.get_bind()
    count = db.scalar(sa.text(f"SELECT count(*) FROM {_OLD}"))
    following = sa.text(f"SELECT * FROM {_OLD} WHERE id > :last ORDER BY id LIMIT {_BATCH}")
    done, last = 0, ""
    while batch := db.execute(following, {"last": last}).all():
        if done % _LOG_EVERY == 0:
            log.info("Migrating matches: %d of %d", done, count)
        db.execute(sa.insert(matches), [_match(old) for old in batch])
        db.execute(sa.insert(seats), [_seat(old, seat) for old in batch for seat in (0, 1)])
        if ended := [row for old in batch for row in _results(old)]:
            db.execute(sa.insert(results), ended)
        done, last = done + len(batch), batch[-1].id


def _match(old: sa.Row[Any]) -> dict[str, Any]:
    guest = 1 if old.waiting_for is None else old.waiting_for
    return {name: getattr(old, name) for name in _UNCHANGED} | {
        "one_device": old.opponent == "device",
        "move_began": old.updated_at,
        "guest": guest if old.opponent == "friend" else None,
        "claimed": bool(old.claimed),
        "stand_in": bool(old.stand_in),
        "created_at": old.created_at,
        "updated_at": old.updated_at,
    }


def _seat(old: sa.Row[Any], seat: int) -> dict[str, Any]:
    return {
        **_participant(old, seat),
        "name": (old.name_a, old.name_b)[seat],
        "token_hash": (old.token_hash_a, old.token_hash_b)[seat],
        "removed": False,
    }


def _participant(old: sa.Row[Any], seat: int) -> dict[str, Any]:
    bot = None if old.opponent in _PEOPLE else old.opponent
    hinted = None if bot and seat == 0 else False
    return {"match_id": old.id, "seat": seat, "bot": bot if seat else None, "hinted": hinted}


def _results(old: sa.Row[Any]) -> list[dict[str, Any]]:
    try:
        rounds = [line.split() for line in old.rounds.split("\n")]
        score = _score(rounds, old.target)
    except (ValueError, IndexError):
        log.warning("Match %s is damaged, and is kept without a result", old.id[:4])
        return []
    if old.resigned is not None:
        loser, ending = old.resigned, "claimed" if old.claimed else "resigned"
    elif max(score) >= old.target:
        loser, ending = score.index(min(score)), "points"
    else:
        return []
    moved = any(words[3 + (words[0] != "ab"[loser]) :] for words in rounds)
    called_off = ending == "claimed" and not moved
    return [
        {
            **_participant(old, seat),
            "outcome": "called_off" if called_off else "lost" if seat == loser else "won",
            "ending": ending,
            "points": score[seat],
            "target": old.target,
            "one_device": old.opponent == "device",
            "stand_in": bool(old.stand_in),
            "ended_at": old.updated_at,
        }
        for seat in (0, 1)
    ]


def _score(rounds: list[list[str]], target: int) -> list[int]:
    # Whoever scores starts the next round, so only the last one has to be played again.
    score = [0, 0]
    for finished, following in pairwise(rounds):
        score["ab".index(following[0])] += 2 if finished[-1] == "K" else 1
    starter, hand_a, hand_b, *moves = rounds[-1]
    if moves and moves[-1] in ("K", "F"):
        hands = map(int, hand_a), map(int, hand_b)
        last = Round.from_hands(*hands, "ab".index(starter), single=target == 1)
        for move in moves:
            last = last.play(move)
        if last.outcome:
            score[last.outcome.winner] += last.outcome.points
    return score


def _link_rematches() -> None:
    """Keep the links to those rematches that still exist and have not ended."""
    db = op.get_bind()
    open_rematches = sa.text(
        "SELECT old.id, old.rematch_id, old.rematch_by,"
        " CASE WHEN next.waiting_for IS NOT NULL THEN next.created_at END AS since"
        f" FROM {_OLD} AS old JOIN {_OLD} AS next ON next.id = old.rematch_id"
        " WHERE old.id > :last"
        " AND NOT EXISTS (SELECT 1 FROM elements_results WHERE match_id = next.id)"
        f" ORDER BY old.id LIMIT {_BATCH}"
    )
    forward = sa.text(
        "UPDATE elements_matches SET rematch_id = :rematch_id, rematch_by = :rematch_by,"
        " rematch_waits_since = :since WHERE id = :id"
    )
    back = sa.text("UPDATE elements_matches SET rematch_of = :id WHERE id = :rematch_id")
    if db.dialect.name == "postgresql":
        # Without figures for the new table, the planner would read all of it for each batch.
        op.execute("ANALYZE elements_results")
    last = ""
    while links := [dict(row) for row in db.execute(open_rematches, {"last": last}).mappings()]:
        db.execute(forward, links)
        db.execute(back, links)
        last = links[-1]["id"]
