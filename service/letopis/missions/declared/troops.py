"""Counts of models, units and carriers: from the log, from the board, or else from the player."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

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


class Census(NamedTuple):
    """One count of one seat's troops, taken under a clause."""

    referee: DeclaredReferee
    clause: str
    terms: DeclaredCount
    seat: str

    def anywhere(self) -> Sighting:
        """The models or units in some state, wherever they are."""
        state, count, seat = self.referee.state, self.terms, self.seat
        standing = str(count.models or count.units)
        if has_roster(state, seat):
            units = (unit for unit in state.play.units.values() if unit.seat == seat and count.admits(unit.tags))
            return Sighting(sum(_share(state, count.measure, standing, unit) for unit in units), "computed")
        lost, left = (state.play.ledger.game.get(entry(seat, kind, count.troops), 0) for kind in ("losses", "exits"))
        if standing in ("destroyed", "left the table"):
            return Sighting(lost if standing == "destroyed" else left, "computed")
        gone = {"at the start": 0, "alive": lost, "on the table": lost + left}.get(standing)
        if gone is None or set(count.tags).intersection(state.setup.definition.roster.statuses):
            return self._ask(standing)
        # With the force that it began with, the log knows the rest.
        began = self._ask("at the start", lasting=True)
        return Sighting(max(0, began.value - gone), began.origin)

    def at(self, places: list[str]) -> Sighting:
        """The models or units at any of these places."""
        referee, clause, count, seat = self
        state, standing = referee.state, str(count.models or count.units)
        if not places:
            return Sighting(0, "computed")
        if not has_roster(state, seat):
            return self._ask(standing, places)
        units = [unit for unit in self._on_table() if _stands(state, standing, unit)]
        most = sum(ground.weight(state, count.measure, unit.numbers, len(unit.models)) for unit in units)
        if not most:
            return Sighting(0, "computed")
        if known := state.play.seen.get(key := self._key(standing, places)):
            return known
        if (found := ground.presences(referee, units, places, count.within, count.wholly)) is None:
            return self._ask(standing, places, most=most)
        total = ground.weigh(state, count.measure, found, self._is_wholly(places))
        evidence = tuple(each.evidence(referee.tolerance) for each in found[: ground.EVIDENCE])
        facts = self._described(standing, places) | {"count": total}
        referee.record(
            Clause(clause, "troops"), "met" if total else "not_met", (), facts, evidence, origin="measured", seat=seat
        )
        referee.emit(TableSeen({key: Sighting(total, "measured")}))
        return Sighting(total, "measured")

    def reached(self, places: list[str]) -> tuple[list[str], Origin]:
        """Those of the places at which the seat has a model."""
        referee, count, units = self.referee, self.terms, self._on_table()

        def measure(place: str) -> bool | None:
            found = ground.presences(referee, units, [place], count.within, count.wholly)
            return None if found is None or not has_roster(referee.state, self.seat) else bool(found)

        return self._which("present", {place: self._key("present", [place]) for place in places}, measure, places)

    def carried_at(self, markers: list[str], places: list[str]) -> tuple[list[str], Origin]:
        """Those of the seat's markers whose carriers are at any of the places."""
        state, count = self.referee.state, self.terms

        def measure(marker: str) -> bool | None:
            carrier = state.play.units.get(state.play.places[marker].carrier or "")
            if not places or state.play.places[marker].off_table:
                return False
            found = ground.presences(self.referee, [carrier], places, count.within, count.wholly) if carrier else None
            return None if found is None else bool(ground.weigh(state, "units", found, self._is_wholly(places)))

        # A unit that carries several is asked about once.
        bearers = {marker: state.play.places[marker].carrier or marker for marker in markers}
        first = {bearer: marker for marker, bearer in reversed(bearers.items())}
        keys = {bearer: self._key(f"carrier {bearer}", places) for bearer in bearers.values()}
        there, origin = self._which("carriers", keys, lambda each: measure(first[each]), places)
        return [marker for marker, bearer in bearers.items() if bearer in there], origin

    def _on_table(self) -> list[Force]:
        return [unit for unit in self.referee.play.on_table(self.seat) if self.terms.admits(unit.tags)]

    def _which(
        self, code: str, keys: dict[str, str], measure: Callable[[str], bool | None], places: list[str]
    ) -> tuple[list[str], Origin]:
        referee = self.referee
        if known := {name: measure(name) for name, key in keys.items() if key not in referee.play.seen}:
            found = referee.find_which(Clause(self.clause, code), self.seat, known, **self._described("", places))
            origin: Origin = "attested" if None in known.values() else "measured"
            referee.emit(TableSeen({keys[name]: Sighting(int(name in found), origin) for name in known}))
        seen = {name: referee.play.seen[key] for name, key in keys.items()}
        return [name for name in seen if seen[name].value], weakest([each.origin for each in seen.values()])

    def _ask(self, standing: str, places: Sequence[str] = (), *, most: int = 0, lasting: bool = False) -> Sighting:
        referee, key = self.referee, self._key(standing, places)
        if known := (referee.play.told if lasting else referee.play.seen).get(key):
            return known
        usual = MAX_MODELS if self.terms.measure in ("models", "units") else GREATEST_ANSWER
        most, facts = min(most or usual, GREATEST_ANSWER), self._described(standing, places)
        total = referee.find_count(Clause(self.clause, "troops"), self.seat, None, most, **facts)
        referee.emit(TableSeen({key: Sighting(total, "attested")}, lasting))
        return Sighting(total, "attested")

    def _key(self, standing: str, places: Sequence[str]) -> str:
        """The same for any two counts that put the same question."""
        where = f"{'+'.join(places)}:{self.terms.within}:{self.terms.wholly}" if places else ""
        return entry(self.seat, standing, f"{self.terms.troops}:{where}")

    def _is_wholly(self, places: Sequence[str]) -> bool:
        usual = all(self.referee.setup.definition.rule_of(place).wholly for place in places)
        return usual if self.terms.wholly is None else self.terms.wholly

    def _described(self, standing: str, places: Sequence[str]) -> dict[str, Any]:
        """What is counted, for the wording."""
        facts: dict[str, Fact] = {
            "what": f"measure.{self.terms.measure}",
            "standing": "" if places and standing in ("", "alive", "on the table") else f"standing.{standing}",
            "with": self.terms.with_all,
            "with_any": self.terms.with_any,
            "without": self.terms.without,
        }
        if places:
            reach = ground.reach_of(self.referee.state, places[0], self.terms.within)
            facts |= {
                "wholly": "where.wholly" * self._is_wholly(places),
                "reach": reach,
                "near" if reach else "inside": tuple(places),
            }
        return {name: fact for name, fact in facts.items() if fact}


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


def weakest(origins: Sequence[Origin]) -> Origin:
    """A result is only as sure as the least sure thing that it rests on."""
    ranked: tuple[Origin, ...] = ("judged", "attested", "measured", "rolled")
    return next((origin for origin in ranked if origin in origins), "computed")
