"""The judges' queue, and the seals of imported streams."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "disputes",
        sa.Column("game", sa.Uuid, primary_key=True),
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("position", sa.BigInteger, nullable=False),
        sa.Column("opened_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("mission", sa.Text, nullable=False),
        sa.Column("seat", sa.Text, nullable=False),
        sa.Column("ruling", sa.Text, nullable=False),
        sa.Column("clause", sa.Text, nullable=False),
        sa.Column("claim", sa.Text, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("finding", sa.Text),
        sa.Column("reason", sa.Text),
        sa.Index("disputes_by_status", "status", "position"),
        sa.Index("disputes_by_clause", "clause", "position"),
    )
    op.create_table(
        "imports",
        sa.Column("stream", sa.Uuid, primary_key=True),
        sa.Column("seal", sa.Text, nullable=False),
    )
