"""Add the labels of a club's namesakes, and what a league needs to settle and undo fairly."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "elements_labels",
        sa.Column("club_id", sa.Text, primary_key=True),
        sa.Column("player_id", sa.Text, primary_key=True),
        sa.Column("look", sa.Text, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
    )
    op.create_index("elements_labels_by_player", "elements_labels", ["player_id"])
    for table, name, kind, default in (
        ("leagues", "system", sa.Text, "round_robin"),
        ("entrants", "withdrawal", sa.Integer, "0"),
        ("matches", "set_aside", sa.Boolean, sa.false()),
        ("matches", "shown", sa.Integer, "0"),
    ):
        column = sa.Column(name, kind, nullable=False, server_default=default)
        op.add_column(f"elements_{table}", column)
