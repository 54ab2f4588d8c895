"""Texts that are withheld from a tournament's readers, and the date of an event."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "withheld_texts",
        sa.Column("stream", sa.Uuid, primary_key=True),
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.add_column("tournaments", sa.Column("date", sa.Date))
