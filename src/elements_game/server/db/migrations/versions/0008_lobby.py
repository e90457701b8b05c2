"""Add the requests to play anyone, and an index by which those who play are counted."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "elements_lobby",
        sa.Column("player_id", sa.Text, primary_key=True),
        sa.Column("match_id", sa.Text, nullable=False),
        sa.Column("open", sa.Boolean),
        sa.Column("confirms", sa.Boolean, nullable=False),
        sa.Column("seen_at", sa.Double, nullable=False),
    )
    op.create_index("elements_lobby_open", "elements_lobby", ["open"], unique=True)
    unfinished = sa.text("shelf > 0")
    op.create_index(
        "elements_unfinished",
        "elements_seats",
        ["match_id", "player_id"],
        sqlite_where=unfinished,
        postgresql_where=unfinished,
    )
