"""Counts of models, units and carriers: from the log, from the board, or else from the player."""

from collections.abc import Callable, Sequence
from typing import Any

from letopis.engine.actions import GREATEST_ANSWER
from letopis.engine.rulings import Clause, Fact, Origin
from letopis.missions.declared import ground
from letopis.missions.declared.events import TableSeen
from letopis.missions.declared.format.basics import MAX_MODELS
from letopis.missions.declared.format.counts import DeclaredCount
from letopis.missions.declared.play import DeclaredReferee, DeclaredState, Force, Sighting, entry, has_roster

_STANDINGS: dict[str, Callable[[Force], bool]] = {
    "alive": lambda unit: unit.where != "destroyed",
    "on the table": lambda unit: unit.where == "table",
    "in reserve": lambda unit: unit.where == "reserve",
    "left the table": lambda unit: unit.where == "left",
    "damaged": lambda unit: unit.where != "destroyed" and (unit.damage > 0 or len(unit.models) < unit.size),
}


def count_troops(referee: DeclaredReferee, clause: str, count: DeclaredCount, seat: str) -> Sighting:
    """A seat's models or units in some state, wherever they are."""
    state, standing = referee.state, str(count.models or count.units)
    if has_roster(state, seat):
        units = (unit for unit in state.play.units.values() if unit.seat == seat and count.admits(unit.tags))
        return Sighting(sum(_share(state, count.measure, standing, unit) for unit in units), "computed")
    lost, left = (state.play.ledger.game.get(entry(seat, kind, count.troops), 0) for kind in ("losses", "exits"))
    if standing in ("destroyed", "left the table"):
        return Sighting(lost if standing == "destroyed" else left, "computed")
    gone = {"at the start": 0, "alive": lost, "on the table": lost + left}.get(standing)
    if gone is None or set(count.tags).intersection(state.setup.definition.roster.statuses):
        return _ask(referee, clause, count, seat, standing)
    # With the force that it began with, the log knows the rest.
    began = _ask(referee, clause, count, seat, "at the start", lasting=True)
    return Sighting(max(0, began.value - gone), began.origin)


def _share(state: DeclaredState, measure: str, standing: str, unit: Force) -> int:
    if standing == "at the start":
        return ground.weight(state, measure, unit.numbers, unit.size)
    if standing == "destroyed":
        return ground.weight(state, measure, unit.numbers, unit.size - len(unit.models), not unit.models)
    return ground.weight(state, measure, unit.numbers, len(unit.models)) if _stands(state, standing, unit) else 0


def _stands(state: DeclaredState, standing: str, unit: Force) -> bool:
    if standing != "at half strength":
        return _STANDINGS[standing](unit)
    health = state.setup.definition.roster.health or "models"
    left, full = (ground.weight(state, health, unit.numbers, models) for models in (len(unit.models), unit.size))
    return unit.where != "destroyed" and 2 * (left - (0 if health == "models" else unit.damage)) <= full


def count_at(referee: DeclaredReferee, clause: str, count: DeclaredCount, seat: str, places: list[str]) -> Sighting:
    """A seat's models or units at any of these places."""
    state, standing = referee.state, str(count.models or count.units)
    if not places:
        return Sighting(0, "computed")
    if not has_roster(state, seat):
        return _ask(referee, clause, count, seat, standing, places)
    units = [each for each in state.play.on_table(seat) if count.admits(each.tags) and _stands(state, standing, each)]
    most = sum(ground.weight(state, count.measure, unit.numbers, len(unit.models)) for unit in units)
    if not most:
        return Sighting(0, "computed")
    if known := state.play.seen.get(key := _key(count, seat, standing, places)):
        return known
    if (found := ground.presences(referee, units, places, count.within, count.wholly)) is None:
        return _ask(referee, clause, count, seat, standing, places, most=most)
    total = ground.weigh(state, count.measure, found, _is_wholly(state, count, places))
    evidence = tuple(each.evidence(referee.tolerance) for each in found[: ground.EVIDENCE])
    facts = _described(state, count, standing, places) | {"count": total}
    referee.record(
        Clause(clause, "troops"), "met" if total else "not_met", (), facts, evidence, origin="measured", seat=seat
    )
    referee.emit(TableSeen({key: Sighting(total, "measured")}))
    return Sighting(total, "measured")


def places_reached(
    referee: DeclaredReferee, clause: str, count: DeclaredCount, seat: str, places: list[str]
) -> tuple[list[str], Origin]:
    """Those of the places at which a seat has a model."""
    units = [unit for unit in referee.play.on_table(seat) if count.admits(unit.tags)]

    def measure(place: str) -> bool | None:
        found = ground.presences(referee, units, [place], count.within, count.wholly)
        return None if found is None or not has_roster(referee.state, seat) else bool(found)

    keys = {place: _key(count, seat, "present", [place]) for place in places}
    return _which(referee, Clause(clause, "present"), seat, keys, measure, _described(referee.state, count, "", places))


def carried_at(
    referee: DeclaredReferee, clause: str, count: DeclaredCount, seat: str, markers: list[str], places: list[str]
) -> tuple[list[str], Origin]:
    """Those of a seat's markers whose carriers are at any of the places."""
    state = referee.state

    def measure(marker: str) -> bool | None:
        carrier = state.play.units.get(state.play.places[marker].carrier or "")
        if not places or state.play.places[marker].off_table:
            return False
        found = ground.presences(referee, [carrier], places, count.within, count.wholly) if carrier else None
        return None if found is None else bool(ground.weigh(state, "units", found, _is_wholly(state, count, places)))

    # A unit that carries several is asked about once.
    bearers = {marker: state.play.places[marker].carrier or marker for marker in markers}
    first = {bearer: marker for marker, bearer in reversed(bearers.items())}
    keys = {bearer: _key(count, seat, f"carrier {bearer}", places) for bearer in bearers.values()}
    facts = _described(state, count, "", places)
    there, origin = _which(referee, Clause(clause, "carriers"), seat, keys, lambda each: measure(first[each]), facts)
    return [marker for marker, bearer in bearers.items() if bearer in there], origin


def _which(
    referee: DeclaredReferee,
    clause: Clause,
    seat: str,
    keys: dict[str, str],
    measure: Callable[[str], bool | None],
    facts: dict[str, Any],
) -> tuple[list[str], Origin]:
    if known := {name: measure(name) for name, key in keys.items() if key not in referee.play.seen}:
        found = referee.find_which(clause, seat, known, **facts)
        origin: Origin = "attested" if None in known.values() else "measured"
        referee.emit(TableSeen({keys[name]: Sighting(int(name in found), origin) for name in known}))
    seen = {name: referee.play.seen[key] for name, key in keys.items()}
    return [name for name in seen if seen[name].value], weakest([each.origin for each in seen.values()])


def _ask(
    referee: DeclaredReferee,
    clause: str,
    count: DeclaredCount,
    seat: str,
    standing: str,
    places: Sequence[str] = (),
    *,
    most: int | None = None,
    lasting: bool = False,
) -> Sighting:
    key = _key(count, seat, standing, places)
    if known := (referee.play.told if lasting else referee.play.seen).get(key):
        return known
    usual = MAX_MODELS if count.measure in ("models", "units") else GREATEST_ANSWER
    facts = _described(referee.state, count, standing, places)
    total = referee.find_count(Clause(clause, "troops"), seat, None, min(most or usual, GREATEST_ANSWER), **facts)
    referee.emit(TableSeen({key: Sighting(total, "attested")}, lasting))
    return Sighting(total, "attested")


def _key(count: DeclaredCount, seat: str, standing: str, places: Sequence[str]) -> str:
    """The same for any two counts that put the same question."""
    where = f"{'+'.join(places)}:{count.within}:{count.wholly}" if places else ""
    return entry(seat, standing, f"{count.troops}:{where}")


def _is_wholly(state: DeclaredState, count: DeclaredCount, places: Sequence[str]) -> bool:
    usual = all(state.setup.definition.rule_of(place).wholly for place in places)
    return usual if count.wholly is None else count.wholly


def _described(state: DeclaredState, count: DeclaredCount, standing: str, places: Sequence[str]) -> dict[str, Any]:
    """What is counted, for the wording."""
    facts: dict[str, Fact] = {
        "what": f"measure.{count.measure}",
        "standing": "" if places and standing in ("", "alive", "on the table") else f"standing.{standing}",
        "with": count.with_all,
        "with_any": count.with_any,
        "without": count.without,
    }
    if places:
        rule = state.setup.definition.rule_of(places[0])
        usual = rule.within if places[0] in rule.markers else 0.0
        reach = ground.inches(state, usual if count.within is None else count.within)
        facts |= {
            "wholly": "where.wholly" * _is_wholly(state, count, places),
            "reach": reach,
            "near" if reach else "inside": tuple(places),
        }
    return {name: fact for name, fact in facts.items() if fact}


def weakest(origins: Sequence[Origin]) -> Origin:
    """A result is only as sure as the least sure thing that it rests on."""
    ranked: tuple[Origin, ...] = ("judged", "attested", "measured", "rolled")
    return next((origin for origin in ranked if origin in origins), "computed")
