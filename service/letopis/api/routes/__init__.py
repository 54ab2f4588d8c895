"""The areas of the API, in the order of its reference. Each is a module of operations."""

from types import ModuleType

from letopis.api.http.operation import Operation
from letopis.api.routes import (
    backups,
    boards,
    day,
    disputes,
    games,
    health,
    keys,
    live,
    missions,
    packs,
    people,
    photos,
    placements,
    players,
    proposals,
    records,
    rosters,
    rounds,
    saved,
    seasons,
    sharing,
    standings,
    tokens,
    tournaments,
    webhooks,
)

AREAS: tuple[ModuleType, ...] = (
    missions,
    games,
    placements,
    boards,
    disputes,
    proposals,
    photos,
    sharing,
    records,
    tournaments,
    players,
    day,
    rounds,
    packs,
    standings,
    saved,
    seasons,
    people,
    rosters,
    live,
    webhooks,
    tokens,
    keys,
    backups,
    health,
)


def operations_of(area: ModuleType) -> list[Operation]:
    return [member for member in vars(area).values() if isinstance(member, Operation)]


def operations() -> list[Operation]:
    return [operation for area in AREAS for operation in operations_of(area)]
