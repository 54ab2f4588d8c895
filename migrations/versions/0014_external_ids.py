"""An app's own id on a game or a tournament. No earlier entry holds one, so no projector starts again."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("games", sa.Column("external_id", sa.Text))
    op.add_column("tournaments", sa.Column("external_id", sa.Text))
    op.create_index("tournaments_by_external_id", "tournaments", ["external_id"])
