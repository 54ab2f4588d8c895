"""Unit coherency: the models of a unit form one chain, with no link longer than 2 inches."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from letopis.engine.geometry import Shape, clearance
from letopis.engine.rulings import compare
from letopis.missions.wh40k import clauses
from letopis.missions.wh40k.battle import BattleReferee, FieldedUnit
from letopis.missions.wh40k.charts import COHERENCY, SQUADRON_COHERENCY
from letopis.missions.wh40k.mends import UNITS_KEEP_COHERENCY


class Link(NamedTuple):
    """The gap between two models that are neighbours in a unit's chain."""

    length: float
    models: tuple[str, ...]


def longest_link(standing: Mapping[str, Shape], following: Collection[str] = (), pace: float = 0.0) -> Link:
    """The longest link of the tightest chain, once the `following` models have closed up by their `pace`."""

    def link(a: str, b: str) -> Link:
        return Link(clearance(standing[a], standing[b]) - pace * ((a in following) + (b in following)), (a, b))

    longest, first = Link(0.0, ()), next(iter(standing), "")
    outside = {model: link(model, first) for model in standing if model != first}
    while outside:
        nearest = min(outside, key=outside.__getitem__)
        longest = max(longest, outside.pop(nearest))
        outside = {model: min(best, link(model, nearest)) for model, best in outside.items()}
    return longest


def spread(referee: BattleReferee, unit: FieldedUnit, following: Iterable[str] = (), pace: float = 0.0) -> Link:
    """A unit's longest link, if the board shows it whole. A squadron leaves behind the vehicles that cannot move."""
    models = referee.play.models
    able = [model for model in unit.models if not (models[model].immobilised or models[model].stunned)]
    standing = {model: shape for model in able if (shape := referee.shape(model))}
    known = referee.has(UNITS_KEEP_COHERENCY) and len(standing) == len(able)
    return longest_link(standing if known else {}, set(following), pace)


def is_coherent(referee: BattleReferee, unit: FieldedUnit, link: Link, leave: float = 0.0) -> bool:
    return compare(round(link.length, 3), "at_most", _limit(unit, leave), referee.tolerance)


def check_coherency(referee: BattleReferee, unit: FieldedUnit, link: Link, leave: float = 0.0) -> None:
    """A link may be as long as coherency allows, or as the `leave` of a unit that was split already."""
    if referee.has(UNITS_KEEP_COHERENCY) and not is_coherent(referee, unit, link, leave):
        limit = _limit(unit, leave)
        referee.require_length(clauses.UNIT_IS_COHERENT, link.length, "at_most", limit, unit.id, *link.models)


def _limit(unit: FieldedUnit, leave: float) -> float:
    return max(leave, SQUADRON_COHERENCY if unit.is_vehicle else COHERENCY)
