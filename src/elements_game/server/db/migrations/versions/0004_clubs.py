"""Add clubs and their leagues, and let a match belong to them."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "elements_clubs",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("organiser_id", sa.Text, nullable=False),
        sa.Column("closed", sa.Boolean, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
    )
    op.create_table(
        "elements_members",
        sa.Column("club_id", sa.Text, primary_key=True),
        sa.Column("player_id", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("joined_at", sa.Double, nullable=False),
        sa.Column("seen_at", sa.Double, nullable=False),
        sa.Index("elements_members_by_player", "player_id"),
    )
    op.create_table(
        "elements_leagues",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("club_id", sa.Text, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("name", sa.Text),
        sa.Column("target", sa.Integer, nullable=False),
        sa.Column("move_seconds", sa.Double, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("ended_at", sa.Double),
        sa.Column("bots_to_meet", sa.Boolean, nullable=False),
        sa.Index("elements_leagues_by_club", "club_id", "number", unique=True),
        sa.Index("elements_leagues_for_bots", "bots_to_meet"),
    )
    op.create_table(
        "elements_entrants",
        sa.Column("league_id", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("player_id", sa.Text),
        sa.Column("bot", sa.Text),
        sa.Column("withdrawn", sa.Boolean, nullable=False),
        sa.Index("elements_entrants_by_player", "player_id"),
    )
    op.create_table(
        "elements_pairings",
        sa.Column("league_id", sa.Text, primary_key=True),
        sa.Column("first", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("second", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("match_id", sa.Text),
        sa.Column("winner", sa.Integer),
        sa.Column("ending", sa.Text),
        sa.Column("winner_points", sa.Integer),
        sa.Column("loser_points", sa.Integer),
        sa.Column("ended_at", sa.Double),
        sqlite_with_rowid=False,
    )

    op.add_column("elements_matches", sa.Column("club_id", sa.Text))
    op.add_column("elements_matches", sa.Column("league_id", sa.Text))
    op.add_column("elements_results", sa.Column("club_id", sa.Text))
    in_club = sa.text("club_id IS NOT NULL")
    for table, columns in (
        ("elements_matches", ["club_id"]),
        ("elements_results", ["club_id", "ended_at"]),
    ):
        op.create_index(
            f"{table}_by_club", table, columns, sqlite_where=in_club, postgresql_where=in_club
        )
