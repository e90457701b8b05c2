"""Add the figures of each player's matches, their open mistakes, and their solved marks."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "elements_performances",
        sa.Column("player_id", sa.Text, primary_key=True),
        sa.Column("match_id", sa.Text, primary_key=True),
        sa.Column("ended_at", sa.Double, nullable=False),
        sa.Column("lease", sa.Double),
        sa.Column("tries", sa.Integer, nullable=False),
        sa.Column("moves", sa.Integer),
        sa.Column("points_lost", sa.Double),
        sa.Column("luck", sa.Double),
        sa.Column("slips", sa.Text),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "elements_performances_by_age", "elements_performances", ["player_id", "ended_at"]
    )
    waits = sa.text("lease IS NOT NULL")
    op.create_index(
        "elements_backlog",
        "elements_performances",
        ["player_id", "ended_at", "lease"],
        sqlite_where=waits,
        postgresql_where=waits,
    )
    op.create_table(
        "elements_mistakes",
        sa.Column("player_id", sa.Text, primary_key=True),
        sa.Column("drill", sa.Text, primary_key=True),
        sa.Column("match_id", sa.Text, nullable=False),
        sa.Column("theme", sa.Text),
        sa.Column("points_lost", sa.Double, nullable=False),
        sa.Column("made_at", sa.Double, nullable=False),
        sa.Column("missed_at", sa.Double, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("elements_mistakes_by_match", "elements_mistakes", ["match_id"])
    op.create_table(
        "elements_solved",
        sa.Column("player_id", sa.Text, primary_key=True),
        sa.Column("collection", sa.Text, primary_key=True),
        sa.Column("item", sa.Text, primary_key=True),
        sqlite_with_rowid=False,
    )
