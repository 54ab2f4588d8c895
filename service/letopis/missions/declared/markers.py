"""What becomes of a place: put out, removed, taken, marked, carried and dropped."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from letopis.engine.board import Piece
from letopis.engine.events import MarkerDropped, MarkerTaken, PiecesPlaced, PiecesRemoved
from letopis.engine.rulings import Clause
from letopis.engine.values import Point
from letopis.missions.declared import clauses
from letopis.missions.declared.clauses import cite
from letopis.missions.declared.events import PlacesChanged
from letopis.missions.declared.format.definition import Definition
from letopis.missions.declared.play import DeclaredReferee, DeclaredState, Force

POINT = 25.0
"""How wide a marker that has no base is drawn, in millimetres."""


def piece_of(definition: Definition, marker: str) -> Piece:
    group = definition.rule_of(marker)
    kind = "load" if group.carry else "objective_marker"
    return Piece(marker, kind, group.base or POINT, group.markers[marker].at, marker=True)


def change(referee: DeclaredReferee, place: str, **changes: Any) -> None:
    referee.emit(PlacesChanged({place: replace(referee.play.places[place], **changes)}))


def put(referee: DeclaredReferee, place: str) -> None:
    definition = referee.setup.definition
    change(referee, place, in_play=True)
    if place in definition.rule_of(place).markers:
        referee.emit(PiecesPlaced((piece_of(definition, place),)))


def remove(referee: DeclaredReferee, place: str) -> None:
    change(referee, place, in_play=False, holder=None, carried_by=None, carrier=None, off_table=False, run={})
    if place in referee.state.board:
        referee.emit(PiecesRemoved((place,)))


def pick_up(referee: DeclaredReferee, marker: str, seat: str, unit: Force | None) -> None:
    change(referee, marker, holder=None, carried_by=seat, carrier=unit and unit.id, run={})
    referee.emit(MarkerTaken(marker, unit.models[0]) if unit else MarkerDropped(marker))


def drop(referee: DeclaredReferee, marker: str, at: Point | None = None) -> None:
    """The marker comes to lie at a point, or else where its carrier stands."""
    clause = cite(referee.setup.definition.rule_of(marker), clauses.HANDLING, "dropped")
    now, at = referee.play.places[marker], at or referee.position(marker)
    referee.rule(clause, marker, seat=now.carried_by, carrier=now.carrier)
    change(referee, marker, carried_by=None, carrier=None)
    referee.emit(MarkerDropped(marker, at))


def carry_off(referee: DeclaredReferee, marker: str) -> None:
    clause = cite(referee.setup.definition.rule_of(marker), clauses.HANDLING, "carried_off")
    referee.rule(clause, marker, seat=referee.play.places[marker].carried_by)
    change(referee, marker, off_table=True)
    referee.emit(PiecesRemoved((marker,)))


def carried(state: DeclaredState, seat: str) -> list[str]:
    """The markers that a seat carries on the table."""
    return [at for at, now in state.play.places.items() if now.carried_by == seat and is_on_the_table(state, at)]


def load_of(state: DeclaredState, unit: str) -> list[str]:
    return [marker for marker, now in state.play.places.items() if now.carrier == unit]


def is_on_the_table(state: DeclaredState, place: str) -> bool:
    """False also for a marker that has left the table with its carrier."""
    now = state.play.places[place]
    return now.in_play and not now.off_table


def can_carry(state: DeclaredState, unit: Force, marker: str, limit: int | None) -> bool:
    definition = state.setup.definition
    carry, group = definition.rule_of(marker).carry, definition.group_of[marker]
    load = sum(definition.group_of[each] == group for each in load_of(state, unit.id))
    return carry is not None and carry.admits(unit.tags) and (limit is None or load < limit)


def give(referee: DeclaredReferee, clause: str, marker: str, seat: str, limit: Callable[[str], int | None]) -> None:
    """Hand a marker to a unit of the seat's choice. If none can carry it, it lies on the table."""
    if not referee.play.places[marker].in_play:
        put(referee, marker)
    units = [unit for unit in referee.play.units.values() if unit.seat == seat]
    able = [
        each.id for each in units if each.where == "table" and can_carry(referee.state, each, marker, limit(marker))
    ]
    if units and not able:
        referee.instruct(Clause(clause, "no_carrier"), marker, seat=seat)
        return
    unit = referee.choose(Clause(clause, "given"), seat, able, marker) if able else None
    referee.rule(Clause(clause, "given"), marker, seat=seat, carrier=unit)
    pick_up(referee, marker, seat, referee.play.units.get(unit or ""))


def set_mark(referee: DeclaredReferee, place: str, mark: str, on: bool) -> None:
    marks = referee.play.places[place].marks
    if on != (mark in marks):
        change(referee, place, marks=(*marks, mark) if on else tuple(each for each in marks if each != mark))
