"""When the database last saw an erasure or a restore. Each commits with what it marks, so a kill cannot part them."""

from datetime import datetime
from typing import Literal

from sqlalchemy import Column, Table, Text, func, select
from sqlalchemy.dialects.postgresql import insert

from letopis.store.database import Connection
from letopis.store.tables import UtcTime, metadata

Milestone = Literal["erasure", "restore"]

# The trigger function `note_erasure` moves the erasure on. Give it to any new table from which a person is erased.
milestones = Table(
    "milestones",
    metadata,
    Column("name", Text, primary_key=True),
    Column("at", UtcTime, nullable=False),
)


async def last(connection: Connection, name: Milestone) -> datetime | None:
    if not await connection.scalar(select(func.to_regclass(milestones.name))):
        return None
    return (await connection.scalars(select(milestones.c.at).where(milestones.c.name == name))).first()


async def note(connection: Connection, name: Milestone, at: datetime) -> None:
    new = insert(milestones).values(name=name, at=at)
    await connection.execute(new.on_conflict_do_update(index_elements=["name"], set_={"at": at}))
