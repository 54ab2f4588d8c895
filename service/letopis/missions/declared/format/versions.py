"""A definition as an organiser keeps it on a server: one version among others."""

from typing import Annotated
from uuid import UUID

from msgspec import Meta

from letopis.engine.values import Value
from letopis.missions.declared.format.definition import Definition

MAX_VERSIONS = 1000

Version = Annotated[int, Meta(ge=1, le=MAX_VERSIONS, description="A version of a mission's file, from 1.")]


class MissionSource(Value, frozen=True):
    """Which kept mission a definition is of. Two organisers may give theirs the same id."""

    stream: UUID
    """The stream that holds its versions."""
    version: Version


class MissionFile(Value, frozen=True):
    """One version of a mission that is written as a file."""

    definition: Definition
    source: MissionSource | None = None
    """Null for one that is only being tried."""
