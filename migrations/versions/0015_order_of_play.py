"""The order of play of games in which the seats take turns by activations."""

from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    # The games' projector starts again, and overwrites each row.
    op.execute("DELETE FROM checkpoints WHERE projector = 'games'")
