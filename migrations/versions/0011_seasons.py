"""Seasons, decisions about who is one person, events' results in brief, and each game's order of play."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "seasons",
        sa.Column("id", sa.Uuid, primary_key=True),
        sa.Column("organiser", sa.Uuid, nullable=False),
        sa.Column("public", sa.Boolean, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("tournaments", ARRAY(sa.Uuid), nullable=False),
        sa.Column("rules", JSONB, nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_table(
        "identities",
        sa.Column("id", sa.Uuid, primary_key=True),
        sa.Column("organiser", sa.Uuid, nullable=False),
        sa.Column("decision", JSONB, nullable=False),
        sa.Column("made_at", sa.DateTime(timezone=True), nullable=False),
        sa.Index("identities_by_organiser", "organiser"),
    )
    op.create_table(
        "event_results",
        sa.Column("tournament", sa.Uuid, primary_key=True),
        sa.Column("digest", sa.LargeBinary, nullable=False),
        sa.Column("moves", sa.BigInteger, nullable=False),
        sa.Column("results", sa.LargeBinary, nullable=False),
    )
    op.add_column("games", sa.Column("turn_order", sa.JSON))
    # The games' projector starts again, and fills the new column as it overwrites each row.
    op.execute("DELETE FROM checkpoints WHERE projector = 'games'")
