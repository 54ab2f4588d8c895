"""Who holds each place: measured where the board knows, and otherwise asked once for all of them."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from letopis.engine.prompts import Prompt
from letopis.engine.rulings import Fact, Measurement, Origin
from letopis.missions.declared import clauses, ground
from letopis.missions.declared.actions import NameHolders
from letopis.missions.declared.clauses import cite
from letopis.missions.declared.events import PlacesChanged, TableSeen
from letopis.missions.declared.format.places import DeclaredPlaces
from letopis.missions.declared.ground import Presence
from letopis.missions.declared.play import DeclaredReferee, Sighting, has_roster, players, spokesman


def survey(referee: DeclaredReferee, groups: Iterable[str]) -> None:
    """Bring the holders of these groups' places up to date, unless that has been done since play last moved on."""
    state, definition = referee.state, referee.setup.definition
    unknown: list[str] = []
    able: set[str] = set()
    for group in (definition.places[name] for name in groups):
        free = [name for name in group.names if referee.play.places[name].is_free]
        if group.held_by == "last claim" or all(sighting(name) in referee.play.seen for name in free):
            continue
        seats = [seat for seat in players(state) if _could_hold(referee, group, seat)]
        found = _presences(referee, group, free) if seats else []
        if found is None:
            unknown += [name for name in free if sighting(name) not in referee.play.seen]
            able.update(seats)
            continue
        there: dict[str, list[Presence]] = {name: [] for name in free}
        for each in found:
            there[each.place].append(each)
        for name in free:
            holder, evidence = _contest(referee, group, there[name])
            _settle(referee, name, holder, "measured" if seats else "computed", evidence if seats else ())
    if unknown:
        _ask(referee, unknown, [seat for seat in state.score if seat in able])


def sighting(place: str) -> str:
    return f"held:{place}"


def count_rounds(referee: DeclaredReferee, group: DeclaredPlaces) -> None:
    """As a round ends, lengthen the run of each place's holder, and break anyone else's."""
    changed = {}
    for name in group.names:
        now = referee.play.places[name]
        if (seat := now.holder) is not None:
            run, rounds = now.run.get(seat, 0) + 1, now.rounds.get(seat, 0) + 1
            referee.rule(cite(group, clauses.CONTROL, "run"), name, seat=seat, run=run, total=rounds)
            changed[name] = replace(now, run={seat: run}, rounds=now.rounds | {seat: rounds})
        elif now.run:
            changed[name] = replace(now, run={})
    if changed:
        referee.emit(PlacesChanged(changed))


def take_for_nobodys(referee: DeclaredReferee, prompt: Prompt) -> None:
    """Go on without the answer: nobody has taken any of the places that were asked about."""
    for name in prompt.subjects:
        _settle(referee, name, None, "judged")


def _could_hold(referee: DeclaredReferee, group: DeclaredPlaces, seat: str) -> bool:
    return not has_roster(referee.state, seat) or any(group.admits(unit.tags) for unit in referee.play.on_table(seat))


def _presences(referee: DeclaredReferee, group: DeclaredPlaces, places: list[str]) -> list[Presence] | None:
    state = referee.state
    if not all(has_roster(state, seat) for seat in players(state)):
        return None
    units = [
        unit
        for seat in players(state)
        for unit in referee.play.on_table(seat)
        if (not set(group.without).intersection(unit.tags) if group.held_by == "alone" else group.admits(unit.tags))
    ]
    found = ground.presences(referee, units, places)
    if found is None or not group.one_place_each:
        return found
    found = ground.nearest_only(referee, found)
    if not ground.is_of_units(state, group.adding_up):
        return found
    # A unit counts where most of its models do.
    homes: dict[str, str] = {}
    for (unit, place), _ in Counter((each.unit.id, each.place) for each in found).most_common():
        homes.setdefault(unit, place)
    return [each for each in found if homes[each.unit.id] == each.place]


def _contest(
    referee: DeclaredReferee, group: DeclaredPlaces, there: list[Presence]
) -> tuple[str | None, tuple[Measurement, ...]]:
    """The holder of one place, and the evidence: the strongest side against the next, then some of their models."""
    state = referee.state
    able = [each for each in there if group.admits(each.unit.tags)]
    weights = {
        seat: ground.weigh(state, group.adding_up, (each for each in able if each.unit.seat == seat), group.wholly)
        for seat in players(state)
    }
    first, second, *_ = sorted(weights, key=lambda seat: -weights[seat])
    against = 0 if group.held_by == "alone" else weights[second]
    counts = [
        Measurement("more_than", float(against), weights[first] > against, "measured", float(weights[first]), "count")
    ]
    if group.held_by == "alone" and weights[first]:
        enemies = sum(each.unit.seat != first for each in there)
        counts.append(Measurement("at_most", 0.0, not enemies, "measured", float(enemies), "count"))
    models = (each.evidence(referee.tolerance) for each in there[: ground.EVIDENCE])
    return first if all(each.holds for each in counts) else None, (*counts, *models)


def _ask(referee: DeclaredReferee, places: list[str], seats: list[str]) -> None:
    state, definition = referee.state, referee.setup.definition
    kept = tuple(place for place in places if definition.rule_of(place).kept and referee.play.places[place].holder)
    facts: dict[str, Fact] = {"kept": kept} if kept else {}
    clause = cite(definition.rule_of(places[0]), clauses.CONTROL, "who_holds")
    choices = {"holders": places, "holders.value": seats}
    holders = referee.wait_for(clause, spokesman(state), NameHolders, *places, choices=choices, **facts).holders
    fits = all(place in places and seat in (None, *seats) for place, seat in holders.items())
    referee.insist(clauses.HOLDERS_FIT, fits, places=tuple(places), seats=tuple(seats))
    for place in places:
        _settle(referee, place, holders.get(place), "attested")


def _settle(
    referee: DeclaredReferee, place: str, taker: str | None, origin: Origin, evidence: tuple[Measurement, ...] = ()
) -> None:
    group, before = referee.setup.definition.rule_of(place), referee.play.places[place]
    holder = taker or (before.holder if group.kept else None)
    code = "kept" if holder != taker else "held_alone" if group.held_by == "alone" else "held"
    clause = cite(group, clauses.CONTROL, code)
    referee.record(clause, "met" if holder else "not_met", (place,), {}, evidence, origin=origin, seat=holder)
    if holder != before.holder:
        referee.emit(PlacesChanged({place: replace(before, holder=holder)}))
    referee.emit(TableSeen({sighting(place): Sighting(1, origin)}))
