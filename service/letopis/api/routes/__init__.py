"""The areas of the API, in the order of its reference. Each is a module of operations."""

from importlib import import_module
from types import ModuleType

from letopis.api.http.operation import Operation

_TAGS = (
    "missions",
    "games",
    "placements",
    "boards",
    "disputes",
    "proposals",
    "photos",
    "sharing",
    "records",
    "tournaments",
    "players",
    "day",
    "rounds",
    "packs",
    "standings",
    "saved",
    "seasons",
    "people",
    "rosters",
    "live",
    "webhooks",
    "tokens",
    "keys",
    "backups",
    "health",
)
AREAS = {tag: import_module(f"{__name__}.{tag}") for tag in _TAGS}


def operations_of(area: ModuleType) -> list[Operation]:
    return [member for member in vars(area).values() if isinstance(member, Operation)]


def operations() -> list[Operation]:
    return [operation for area in AREAS.values() for operation in operations_of(area)]
