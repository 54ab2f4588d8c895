"""The fingerprints of the database's keys, and the times of its last erasure and restore."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

# The time moves forward even if the clock does not: a backup is out of date when its own is earlier.
NOTE_ERASURE = """
CREATE OR REPLACE FUNCTION note_erasure() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO milestones VALUES ('erasure', clock_timestamp())
    ON CONFLICT (name) DO UPDATE SET at = greatest(excluded.at, milestones.at + interval '1 microsecond');
    RETURN NULL;
END $$
"""


def upgrade() -> None:
    op.create_table(
        "known_keys",
        sa.Column("fingerprint", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
    )
    op.create_table(
        "milestones",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
    )
    op.execute(NOTE_ERASURE)
    op.execute("CREATE TRIGGER erased AFTER DELETE ON texts FOR EACH ROW EXECUTE FUNCTION note_erasure()")
    op.execute(
        "CREATE TRIGGER erased AFTER UPDATE OF name ON tokens FOR EACH ROW "
        "WHEN (old.name IS NOT NULL AND new.name IS NULL) EXECUTE FUNCTION note_erasure()"
    )
