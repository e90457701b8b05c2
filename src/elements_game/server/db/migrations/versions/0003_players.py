"""Add players, who hold seats and results, with their ratings, tallies and alerts."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "elements_players",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("token_hash", sa.Text, nullable=False),
        sa.Column("name", sa.Text),
        sa.Column("rating", sa.Double, nullable=False),
        sa.Column("deviation", sa.Double, nullable=False),
        sa.Column("volatility", sa.Double, nullable=False),
        sa.Column("rated", sa.Integer, nullable=False),
        sa.Column("rated_at", sa.Double, nullable=False),
        sa.Column("won", sa.Integer, nullable=False),
        sa.Column("lost", sa.Integer, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("seen_at", sa.Double, nullable=False),
    )
    op.create_index("elements_players_by_token", "elements_players", ["token_hash"], unique=True)
    op.create_table(
        "elements_ratings",
        sa.Column("player_id", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("match_id", sa.Text, nullable=False),
        sa.Column("rating", sa.Integer, nullable=False),
        sa.Column("change", sa.Integer, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "elements_ratings_by_match", "elements_ratings", ["match_id", "player_id"], unique=True
    )
    op.create_table(
        "elements_tallies",
        sa.Column("player_id", sa.Text, primary_key=True),
        sa.Column("opponent", sa.Text, primary_key=True),
        sa.Column("won", sa.Integer, nullable=False),
        sa.Column("lost", sa.Integer, nullable=False),
        sa.Column("singles_won", sa.Integer, nullable=False),
        sa.Column("singles_lost", sa.Integer, nullable=False),
        sa.Column("last_at", sa.Double, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("elements_tallies_by_age", "elements_tallies", ["player_id", "last_at"])
    op.create_table(
        "elements_subscriptions",
        sa.Column("endpoint", sa.Text, primary_key=True),
        sa.Column("player_id", sa.Text, nullable=False),
        sa.Column("token_hash", sa.Text, nullable=False),
        sa.Column("public_key", sa.Text, nullable=False),
        sa.Column("secret", sa.Text, nullable=False),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
    )
    op.create_index("elements_subscriptions_by_player", "elements_subscriptions", ["player_id"])

    op.add_column("elements_seats", sa.Column("player_id", sa.Text))
    op.add_column("elements_seats", sa.Column("shelf", sa.Integer))
    op.add_column("elements_seats", sa.Column("listed_at", sa.Double))
    op.add_column("elements_results", sa.Column("player_id", sa.Text))
    held = sa.text("player_id IS NOT NULL")
    for table, columns in (
        ("elements_seats", ["player_id", "shelf", "listed_at", "match_id"]),
        ("elements_results", ["player_id", "ended_at"]),
    ):
        op.create_index(
            f"{table}_by_player", table, columns, sqlite_where=held, postgresql_where=held
        )

    site = op.create_table(
        "elements_site",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
    op.bulk_insert(site, [{"name": "id", "value": secrets.token_hex(4)}])
