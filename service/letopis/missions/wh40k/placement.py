"""What the search for a placement needs to know of units."""

from collections.abc import Collection
from typing import Any

from letopis.engine.board import Piece
from letopis.engine.state import State
from letopis.engine.values import Point
from letopis.missions.wh40k import ground
from letopis.missions.wh40k.events import with_unit


def formation(state: State[Any, Any], unit: str, at: Point) -> list[Piece]:
    found = state.play.units.get(unit)
    return ground.formation(state.play, found.models, at) if found and found.models else []


def with_only(state: State[Any, Any], unit: str, models: Collection[str]) -> State[Any, Any]:
    """A unit that is on the table stays whole, since its models may move a few at a time."""
    whole = state.play.units[unit]
    part = tuple(model for model in whole.models if model in models)
    return state if whole.station == "table" else with_unit(state, unit, models=part)
