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
    op.create_table(
        "games",
        sa.Column("id", sa.Uuid, primary_key=True),
        sa.Column("position", sa.BigInteger, nullable=False),
        sa.Column("mission", sa.Text, nullable=False),
        sa.Column("tournament", sa.Uuid),
        sa.Column("ranked", sa.Boolean, nullable=False),
        sa.Column("seats", sa.JSON, nullable=False),
        sa.Column("players", sa.ARRAY(sa.Text), nullable=False),
        sa.Column("opened_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("updated_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("score", sa.JSON, nullable=False),
        sa.Column("outcome", sa.JSON),
        sa.Column("open_disputes", sa.Integer, nullable=False),
        sa.Index("games_by_position", "position"),
        sa.Index("games_by_tournament", "tournament", "position"),
        sa.Index("games_by_mission", "mission", "position"),
        sa.Index("games_by_status", "status", "position"),
        sa.Index("games_by_player", "players", postgresql_using="gin", postgresql_with={"fastupdate": "off"}),
    )
    op.create_table(
        "rulings",
        sa.Column("game", sa.Uuid, primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("clause", sa.Text, nullable=False),
        sa.Column("verdict", sa.Text, nullable=False),
        sa.Column("seat", sa.Text),
    )
