"""Which places a name picks, and who stands at them if the board knows."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise, product
from math import dist
from typing import NamedTuple

import shapely
from msgspec.structs import replace

from letopis.engine.geometry import MM_PER_INCH, Shape, Span, between, bounds, farthest, nearest_on_segment, rounded
from letopis.engine.rulings import Measurement, compare
from letopis.engine.values import Point
from letopis.missions.declared.format import grammar
from letopis.missions.declared.format.basics import Reach
from letopis.missions.declared.format.places import DeclaredArea, DeclaredMarker
from letopis.missions.declared.play import DeclaredReferee, DeclaredState, Force, rivals

EVIDENCE = 8
"""How many measurements of models a finding keeps."""


def select(state: DeclaredState, selection: Iterable[str], seat: str, this: str | None = None) -> list[str]:
    """The places that a selection means to a seat, in play or not, in the order that it gives them."""
    definition, places = state.setup.definition, state.play.places
    found: list[str] = []
    for whose, name in map(grammar.selected, selection):
        if (mark := definition.marks.get(name)) and not mark.shared:
            marks = {f"{name}:{each}" for each in (rivals(state, seat) if whose == "enemy" else [seat])}
            found += [place for place in places if marks.intersection(places[place].marks)]
            continue
        if group := definition.places.get(name):
            named = group.names
        elif mark:
            named = [place for place in places if name in places[place].marks]
        else:
            named = ([this] if this else []) if name == grammar.THIS else [name]
        found += [place for place in named if whose in (None, _whose(state, place, seat))]
    return list(dict.fromkeys(found))


def owners(state: DeclaredState, place: str) -> list[str]:
    owner = state.setup.definition.spots[place].owner
    if isinstance(owner, int):
        return list(state.score)[owner - 1 : owner]
    return [seat for seat, role in state.play.roles.items() if role == owner]


def _whose(state: DeclaredState, place: str, seat: str) -> str:
    theirs = owners(state, place)
    return "my" if seat in theirs else "enemy" if theirs else "neutral"


def inches(state: DeclaredState, reach: Reach) -> float:
    return float(state.setup.house_rules[reach] if isinstance(reach, str) else reach)


def reach_of(state: DeclaredState, place: str, within: Reach | None = None) -> float:
    """How near a place is at it: `within`, or else as its group says for a marker, and touching for an area."""
    rule = state.setup.definition.rule_of(place)
    usual = rule.within if place in rule.markers else 0.0
    return inches(state, usual if within is None else within)


def shape_of(referee: DeclaredReferee, place: str) -> Shape | None:
    definition = referee.setup.definition
    if isinstance(spot := definition.spots[place], DeclaredArea):
        return _area(spot.polygon)
    at = referee.position(place)
    return at and Shape(at, (definition.rule_of(place).base or 0) / MM_PER_INCH / 2)


@lru_cache(maxsize=1024)
def _area(polygon: tuple[Point, ...]) -> Shape:
    outline = shapely.Polygon(polygon)
    return Shape((outline.centroid.x, outline.centroid.y), 0.0, outline)


def nearest(referee: DeclaredReferee, models: Iterable[str], places: Iterable[str]) -> Span | None:
    """The shortest line from any of these models to any of these places, if the board knows them all."""
    pairs = list(product(map(referee.shape, models), [shape_of(referee, place) for place in places]))
    spans = [between(base, shape) for base, shape in pairs if base and shape]
    return min(spans, key=lambda span: span.length) if spans and len(spans) == len(pairs) else None


class Presence(NamedTuple):
    """A model that is at a place, and the length that shows it."""

    unit: Force
    model: str
    place: str
    span: Span
    limit: float

    def evidence(self, tolerance: float) -> Measurement:
        line = (rounded(self.span.start), rounded(self.span.end))
        length = round(self.span.length, 3) + 0.0
        return Measurement("at_most", self.limit, True, "measured", length, "inches", tolerance, self.model, line)


def presences(
    referee: DeclaredReferee,
    units: Sequence[Force],
    places: Sequence[str],
    within: Reach | None = None,
    wholly: bool | None = None,
) -> list[Presence] | None:
    """Every model of these units at every one of these places, or None if a position that matters is unknown."""
    definition, board, found = referee.setup.definition, referee.state.board, []
    models = [(unit, model, at) for unit in units for model in unit.models if (at := board[model].at)]
    if places and len(models) < sum(len(unit.models) for unit in units):
        return None
    widest = max((unit.base for unit in units), default=0.0) / MM_PER_INCH / 2
    for place in places if models else ():
        rule, shape = definition.rule_of(place), shape_of(referee, place)
        if shape is None:
            return None
        limit = reach_of(referee.state, place, within)
        # Most models are nowhere near, and need not be measured.
        west, south, east, north = bounds(replace(shape, radius=shape.radius + limit + widest + referee.tolerance + 1))
        for unit, model, at in models:
            if west <= at[0] <= east and south <= at[1] <= north:
                base = Shape(at, board[model].radius)
                span = _reach(base, shape, definition.spots[place], rule.wholly if wholly is None else wholly)
                if compare(round(span.length, 3), "at_most", limit, referee.tolerance):
                    found.append(Presence(unit, model, place, span, limit))
    return found


def nearest_only(referee: DeclaredReferee, found: list[Presence]) -> list[Presence]:
    """Each model at one place: the one that its centre is nearest to, or else whose middle is."""

    def remoteness(each: Presence) -> tuple[float, float]:
        at, shape = referee.position(each.model), shapes[each.place]
        assert at is not None and shape is not None, "it has just been measured"
        span = _reach(Shape(at), shape, referee.setup.definition.spots[each.place], wholly=False)
        return round(span.length, 3), round(dist(at, shape.centre), 3)

    shapes = {place: shape_of(referee, place) for place in {each.place for each in found}}
    by_model: dict[str, list[Presence]] = {}
    for each in found:
        by_model.setdefault(each.model, []).append(each)
    return [at[0] if len(at) == 1 else min(at, key=remoteness) for at in by_model.values()]


def _reach(base: Shape, place: Shape, spot: DeclaredMarker | DeclaredArea, wholly: bool) -> Span:
    """How far a round base is from a place: its nearest part or, if it must be `wholly` there, its farthest."""
    if isinstance(spot, DeclaredMarker):
        span = farthest(base, place.centre) if wholly else between(base, place)
        return replace(span, length=max(0.0, span.length - place.radius)) if wholly else span
    at, corners = base.centre, spot.polygon
    edges = (nearest_on_segment(at, *side) for side in pairwise((*corners, corners[0])))
    edge = min(edges, key=lambda point: dist(at, point))
    is_inside = shapely.intersects_xy(place.core, *at)
    length = dist(at, edge) * (-1 if is_inside else 1) + base.radius * (1 if wholly else -1)
    return Span(max(0.0, length), at, at if is_inside else edge)


def weight(state: DeclaredState, measure: str, numbers: dict[str, int], models: int, whole: bool = True) -> int:
    """What so many models of a unit add up to. What belongs to the unit counts only if the `whole` of it does."""
    if measure == "models":
        return models
    if measure == "units":
        return int(whole)
    return numbers.get(measure, 0) * (models if state.setup.definition.roster.numbers[measure].each_model else whole)


def is_of_units(state: DeclaredState, measure: str) -> bool:
    """Whether a measure belongs to whole units, rather than to their models."""
    stat = state.setup.definition.roster.numbers.get(measure)
    return measure == "units" if stat is None else not stat.each_model


def weigh(state: DeclaredState, measure: str, found: Iterable[Presence], wholly: bool) -> int:
    """What the models that were found add up to. A unit is `wholly` there only with all its models."""
    there: dict[str, set[str]] = {}
    for each in found:
        there.setdefault(each.unit.id, set()).add(each.model)
    units = ((state.play.units[unit], len(models)) for unit, models in there.items())
    return sum(weight(state, measure, unit.numbers, n, not wholly or n == len(unit.models)) for unit, n in units)
