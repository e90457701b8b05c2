"""Create the table of matches."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "elements_matches",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("opponent", sa.Text, nullable=False),
        sa.Column("target", sa.Integer, nullable=False),
        sa.Column("name_a", sa.Text),
        sa.Column("name_b", sa.Text),
        sa.Column("token_hash_a", sa.Text),
        sa.Column("token_hash_b", sa.Text),
        sa.Column("rounds", sa.Text, nullable=False),
        sa.Column("waiting_for", sa.Integer),
        sa.Column("resigned", sa.Integer),
        sa.Column("claimed", sa.Boolean, nullable=False),
        sa.Column("stand_in", sa.Boolean, nullable=False),
        sa.Column("rematch_id", sa.Text),
        sa.Column("rematch_by", sa.Integer),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("updated_at", sa.Double, nullable=False),
        sa.Column("bot_lease", sa.Double),
    )
    for name, column, needed in (
        ("elements_invitations", "created_at", "waiting_for"),
        ("elements_bot_turns", "bot_lease", "bot_lease"),
    ):
        where = sa.text(f"{needed} IS NOT NULL")
        op.create_index(
            name, "elements_matches", [column], sqlite_where=where, postgresql_where=where
        )
