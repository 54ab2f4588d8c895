"""Missions that are written as files, and what the projections hold of their games."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "missions",
        sa.Column("stream", sa.Uuid, primary_key=True),
        sa.Column("id", sa.Text, nullable=False),
        sa.Index("missions_by_id", "id"),
    )
    op.add_column("games", sa.Column("source", sa.Uuid))
    op.add_column("games", sa.Column("mission_titles", sa.JSON))
    op.add_column("games", sa.Column("tallies", sa.JSON))
    op.add_column("disputes", sa.Column("source", sa.Uuid))
    op.add_column("disputes", sa.Column("titles", sa.JSON))
