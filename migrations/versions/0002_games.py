"""Tokens, and the projections of games."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "tokens",
        sa.Column("id", sa.Uuid, primary_key=True),
        sa.Column("digest", sa.LargeBinary, nullable=False, unique=True),
        sa.Column("role", sa.Text, nullable=False),
        sa.Column("organiser", sa.Uuid, nullable=False),
        sa.Column("name", sa.Text),
        sa.Column("game", sa.Uuid),
        sa.Column("tournament", sa.Uuid),
        sa.Column("seat", sa.Text),
        sa.Column("player", sa.Text),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True)),
        sa.Column("revoked_at", sa.DateTime(timezone=True)),
        sa.Index("tokens_by_organiser", "organiser", "id"),
        sa.Index("tokens_by_game", "game"),
    )
