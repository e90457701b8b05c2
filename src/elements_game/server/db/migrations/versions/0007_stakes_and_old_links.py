"""Add what makes a match casual, the links that were replaced, and the offers that expired."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    casual = sa.Column("casual", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("elements_seats", casual)
    # Whoever has had a hint, or may have, was promised that the match is not rated.
    op.execute("UPDATE elements_seats SET casual = true WHERE hinted IS NULL OR hinted")
    op.create_table(
        "elements_replaced",
        sa.Column("token_hash", sa.Text, primary_key=True),
        sa.Column("player_id", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("elements_replaced_by_player", "elements_replaced", ["player_id"])
    op.create_table(
        "elements_expired",
        sa.Column("match_id", sa.Text, primary_key=True),
        sa.Column("player_id", sa.Text),
        sa.Column("rematch", sa.Boolean, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("elements_expired_by_player", "elements_expired", ["player_id", "at"])
    op.create_index("elements_expired_by_age", "elements_expired", ["at"])
