"""Add the cases of a player's habits to each review."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("elements_performances", sa.Column("cases", sa.Text))
