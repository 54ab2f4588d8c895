"""A webhook may speak to a chat."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("webhooks", sa.Column("format", sa.Text, nullable=False, server_default="cloudevents"))
