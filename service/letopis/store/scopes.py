"""Sets of streams, to which a query can be confined. `|` joins two, and `&` gives what they share."""

from collections.abc import Collection
from uuid import UUID

from sqlalchemy import ColumnElement, true

from letopis.store.tables import streams

Scope = ColumnElement[bool]

EVERYTHING: Scope = true()
PUBLIC: Scope = streams.c.public


def owned_by(organiser: UUID) -> Scope:
    return streams.c.owner == organiser


def under(stream: UUID) -> Scope:
    """A game, or a tournament with its games."""
    return (streams.c.id == stream) | (streams.c.parent == stream)


def among(ids: Collection[UUID]) -> Scope:
    return streams.c.id.in_(ids)


def in_scope(game: UUID | None, tournament: UUID | None) -> Scope:
    """The streams that are this game, and are this tournament or one of its games. None stands for any."""
    return (streams.c.id == game if game else EVERYTHING) & (under(tournament) if tournament else EVERYTHING)
