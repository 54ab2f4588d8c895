"""What happens to units: casualties, damage, statuses, and coming onto or leaving the table."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from letopis.engine.board import Piece
from letopis.engine.events import MarkerTaken, PiecesPlaced, PiecesRemoved
from letopis.missions.declared import clauses, ground, markers
from letopis.missions.declared.events import SumsAdded, TableSeen, UnitChanged
from letopis.missions.declared.format.needs import by_opponent, troop_counts
from letopis.missions.declared.play import DeclaredReferee, Force, entry


class Troops(NamedTuple):
    """Whom a report is about: a unit of a roster, or what the report says of one."""

    owner: str
    tags: tuple[str, ...]
    numbers: dict[str, int]
    unit: Force | None = None


def pieces_of(unit: Force) -> tuple[Piece, ...]:
    return tuple(Piece(model, "model", unit.base, seat=unit.seat, unit=unit.id) for model in unit.models)


def change(referee: DeclaredReferee, unit: str, **changes: Any) -> None:
    now = replace(referee.play.units[unit], **changes)
    referee.emit(UnitChanged(unit, now.where, now.models, now.tags, now.damage))


def enter(
    referee: DeclaredReferee, seat: str, kind: str, troops: Troops, models: int, whole: bool, other: str | None = None
) -> None:
    """Add troops to a seat's sums, under each way in which the mission counts them. `other` is the opposing seat."""
    definition = referee.setup.definition
    sums = {
        key: models if kind == "damage" else ground.weight(referee.state, count.measure, troops.numbers, models, whole)
        for key, count in troop_counts(definition).items()
        if count.admits(troops.tags)
    }
    sums |= {f"{key}@{other}": value for key, value in sums.items() if other and key in by_opponent(definition)}
    if sums := {entry(seat, kind, key): value for key, value in sums.items() if value}:
        referee.emit(SumsAdded(sums))


def fall(referee: DeclaredReferee, troops: Troops, by: str | None, models: int, whole: bool) -> None:
    """Record casualties. Taking a roster's models away is `take_away`."""
    clause = clauses.DESTROYED if whole else clauses.CASUALTIES
    unit, tags = (troops.unit.id, None) if troops.unit else (None, troops.tags or None)
    referee.rule(clause, seat=troops.owner, by=by, models=models, unit=unit, tags=tags)
    enter(referee, troops.owner, "losses", troops, models, whole, by)
    if by is not None:
        enter(referee, by, "kills", troops, models, whole, troops.owner)


def take_away(referee: DeclaredReferee, unit: Force, dead: tuple[str, ...], damage: int = 0) -> list[str]:
    """Remove a unit's dead, leaving this much damage on the rest. Returns the markers that it drops."""
    left, load = tuple(model for model in unit.models if model not in dead), markers.load_of(referee.state, unit.id)
    for marker in load:
        if not left:
            markers.drop(referee, marker)
        elif referee.state.board[marker].bearer in dead:
            referee.emit(MarkerTaken(marker, left[0]))
    change(referee, unit.id, models=left, damage=damage if left else 0, where=unit.where if left else "destroyed")
    if unit.where == "table":
        referee.emit(PiecesRemoved(dead))
    return [] if left else load


def leave(referee: DeclaredReferee, unit: Force) -> None:
    for marker in markers.load_of(referee.state, unit.id):
        markers.carry_off(referee, marker)
    referee.emit(PiecesRemoved(unit.models))
    change(referee, unit.id, where="left")


def arrive(referee: DeclaredReferee, unit: Force) -> None:
    referee.rule(clauses.ARRIVAL, unit.id, seat=unit.seat)
    change(referee, unit.id, where="table")
    referee.emit(PiecesPlaced(pieces_of(unit)), TableSeen())


def withdraw(referee: DeclaredReferee, seat: str) -> None:
    """Clear a seat off a table at which the others play on. What it carried stays, and what it held is nobody's."""
    for place, now in referee.play.places.items():
        if now.carried_by == seat and markers.is_on_the_table(referee.state, place):
            markers.drop(referee, place)
        elif now.holder == seat:
            markers.change(referee, place, holder=None, run={})
    for unit in referee.play.on_table(seat):
        leave(referee, unit)
    referee.emit(TableSeen())
