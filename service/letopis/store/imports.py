"""The seals of imported streams."""

from sqlalchemy import Column, Table, Text, Uuid

from letopis.store.tables import metadata

# A seal is kept without its texts, which go to the table of texts so that they can be erased.
imports = Table(
    "imports",
    metadata,
    Column("stream", Uuid, primary_key=True),
    Column("seal", Text, nullable=False),
)
