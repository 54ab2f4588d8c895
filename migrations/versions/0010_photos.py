"""Photos, each of which goes when the text that names it is erased."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "photos",
        sa.Column("stream", sa.Uuid, primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("jpeg", sa.LargeBinary, nullable=False),
        sa.ForeignKeyConstraint(
            ["stream", "seq", "digest"],
            ["texts.stream", "texts.seq", "texts.digest"],
            name="erased_with_its_text",
            ondelete="CASCADE",
        ),
    )
    # A JPEG does not compress.
    op.execute("ALTER TABLE photos ALTER jpeg SET STORAGE EXTERNAL")
