"""The projections of tournaments."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", sa.Uuid, primary_key=True),
        sa.Column("position", sa.BigInteger, nullable=False, unique=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("imported", sa.Boolean, nullable=False),
        sa.Column("opened_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("player_count", sa.Integer, nullable=False),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("finished", sa.Boolean, nullable=False),
    )
    op.create_table(
        "tournament_players",
        sa.Column("tournament", sa.Uuid, primary_key=True),
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("name_key", sa.Text),
        sa.Index("tournament_players_by_name", "name_key"),
    )
    op.create_table(
        "tournament_tables",
        sa.Column("tournament", sa.Uuid, primary_key=True),
        sa.Column("round", sa.Integer, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("mission", sa.Text, nullable=False),
        sa.Column("game", sa.Uuid, nullable=False),
        sa.Column("seats", JSONB, nullable=False),
        sa.Column("entered", JSONB),
        sa.Index("tournament_tables_by_game", "game"),
    )
