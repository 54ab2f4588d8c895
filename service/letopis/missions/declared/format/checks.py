"""Whether a definition of the right shape makes sense. One that passes can always be played.

An audit checks a pinned definition again, so a check may never grow stricter within a format.
"""

import re
from collections.abc import Iterable
from contextlib import suppress

import shapely
from msgspec.structs import fields

from letopis.engine.options import Options
from letopis.engine.phrases import Phrase
from letopis.missions.declared.format import grammar
from letopis.missions.declared.format.basics import MAX_PLACES, MAX_ROUNDS, MAX_WORK, Amount
from letopis.missions.declared.format.counts import SOURCES, DeclaredCount
from letopis.missions.declared.format.definition import BUILT_IN, OF_REPORTS, Definition
from letopis.missions.declared.format.mistakes import Enough, Found, Path
from letopis.missions.declared.format.needs import askable, derived, names_in
from letopis.missions.declared.format.places import DeclaredArea, DeclaredMarker, DeclaredPlaces, Handling
from letopis.missions.declared.format.rule_checks import check_rules
from letopis.missions.declared.format.scope import Scope
from letopis.missions.declared.format.work import work_of

_SERVICES_CLAUSE = re.compile(r"G[A-Z]?\d+")
_KEPT = {*BUILT_IN, *grammar.WHOSE_COUNT, "roll", "not", "x", "player", "rivals", "everyone", "table"}
_KEPT_PHASES = {"game", "round", "turn", "activation", "setup", "over", "round_start", "round_end", "final_scoring"}
_COUNT_FIELDS = {field.name: field for field in fields(DeclaredCount)}
_NARROWING = {name for names in SOURCES.values() for name in names}


@derived
def mistakes_in(definition: Definition) -> list[Found]:
    """Each mistake with its path, for a definition whose clauses are numbered."""
    scope = Scope(definition)
    with suppress(Enough):
        _check_names(scope)
        _check_frame(scope)
        for name, count in definition.counts.items():
            _check_count(scope, ("counts", name), count)
            scope.names[name] = None
        for name, group in definition.places.items():
            _check_places(scope, ("places", name), group)
        for name, report in definition.reports.items():
            scope.selection(("reports", name, "at"), report.at)
            scope.conditions(("reports", name, "if"), report.conditions)
        if definition.exit is not None:
            scope.selection(("exit", "at"), definition.exit.at)
            _check_terms(scope, ("exit",), definition.exit)
        check_rules(scope)
        if not scope.found:
            _check_the_whole(scope)
    return scope.found


def _check_names(scope: Scope) -> None:
    definition, roster = scope.definition, scope.definition.roster

    def apart(kept: Iterable[str], *kinds: tuple[Path, Iterable[str]]) -> None:
        reserved, seen = set(kept), dict[str, Path]()
        for path, names in kinds:
            for name in names:
                if name in reserved:
                    scope.fault((*path, name), Phrase("mistake.reserved", name=name))
                elif seen.setdefault(name, path) != path:
                    scope.fault((*path, name), Phrase("mistake.twice", name=name, where=".".join(map(str, seen[name]))))

    kinds = ("roles", "numbers", "options", "tallies", "choices", "decks", "counts")
    apart(_KEPT, *(((kind,), getattr(definition, kind)) for kind in kinds))
    apart(Options.__struct_fields__, (("numbers",), definition.numbers), (("options",), definition.options))
    apart(_KEPT_PHASES, (("phases",), definition.phases))
    apart(OF_REPORTS, (("reports",), definition.reports))
    apart((), (("roster", "tags"), roster.tags), (("roster", "statuses"), roster.statuses))
    apart(("models", "units"), (("roster", "numbers"), roster.numbers))
    # A group of one place may share its name.
    groups = [name for name, group in definition.places.items() if group.names != [name]]
    spots = [
        (("places", name, kind), getattr(group, kind))
        for name, group in definition.places.items()
        for kind in ("markers", "areas")
    ]
    apart((grammar.THIS, *grammar.WHOSE_PLACE), (("places",), groups), *spots, (("marks",), definition.marks))
    for path, part in definition.citing():
        if _SERVICES_CLAUSE.fullmatch(part.clause or ""):
            scope.fault((*path, "clause"), Phrase("mistake.reserved", name=part.clause))


def _check_frame(scope: Scope) -> None:
    definition = scope.definition
    if not definition.title.worded("en").strip():
        scope.fault(("title",), Phrase("mistake.empty"))
    for name, number in definition.numbers.items():
        if not number.least <= number.default <= number.most:
            scope.fault(("numbers", name), Phrase("mistake.default", least=number.least, most=number.most))
    rounds = definition.rounds
    if isinstance(rounds, str) and scope.word(("rounds",), "number", rounds, definition.numbers):
        last = definition.numbers[rounds]
        if last.least < 1 or last.most > MAX_ROUNDS:
            scope.fault(("rounds",), Phrase("mistake.number_range", name=rounds, least=1, most=MAX_ROUNDS))
    if len(definition.roles) > min(definition.players):
        scope.fault(("roles",), Phrase("mistake.roles", players=min(definition.players)))
    if definition.roster.health is not None:
        scope.word(("roster", "health"), "stat", definition.roster.health, definition.roster.numbers)
    for name, choice in definition.choices.items():
        if choice.take >= len(choice.options):
            scope.fault(("choices", name, "take"), Phrase("mistake.take", options=len(choice.options)))
    for kind, members in (("choices", "options"), ("decks", "cards")):
        for name, part in getattr(definition, kind).items():
            if any(len(f"{name}.{each}") > 64 for each in getattr(part, members)):
                scope.fault((kind, name), Phrase("mistake.too_long", most=31))
    if len(definition.spots) > MAX_PLACES:
        scope.fault(("places",), Phrase("mistake.too_many", most=MAX_PLACES, given=len(definition.spots)))
        raise Enough


def _check_places(scope: Scope, path: Path, group: DeclaredPlaces) -> None:
    if not group.names:
        scope.fault(path, Phrase("mistake.needs_one_of", keys=("markers", "areas")))
    for kind, spots in (("markers", group.markers), ("areas", group.areas)):
        for name, spot in spots.items():
            _check_spot(scope, (*path, kind, name), spot)
    scope.tags(path, group)
    scope.reach((*path, "within"), group.within)
    scope.measure((*path, "adding_up"), group.adding_up)
    scope.words((*path, "checked"), "moment", group.checked, scope.definition.moments)
    for key, terms in (("claim", group.claim), ("carry", group.carry)):
        if terms is not None:
            _check_terms(scope, (*path, key), terms)
            scope.amount((*path, key, "at_most"), terms.at_most)
    if (claim := group.claim) is not None:
        scope.amount((*path, "claim", "at_least"), claim.at_least)
        if group.held_by != "last claim":
            scope.fault((*path, "claim"), Phrase("mistake.needs", other='held_by = "last claim"'))
        if (claim.roll is None) != (claim.at_least is None and claim.at_most is None):
            scope.fault((*path, "claim"), Phrase("mistake.claim_roll"))
    if group.carry is not None and not group.markers:
        scope.fault((*path, "carry"), Phrase("mistake.needs", other="markers"))


def _check_terms(scope: Scope, path: Path, terms: Handling) -> None:
    scope.tags(path, terms)
    scope.reach((*path, "within"), terms.within)
    scope.conditions((*path, "if"), terms.conditions)


def _check_spot(scope: Scope, path: Path, spot: DeclaredMarker | DeclaredArea) -> None:
    definition = scope.definition
    if isinstance(spot, DeclaredArea):
        points = spot.polygon
        if bool(spot.box) == bool(spot.corners):
            scope.fault(path, Phrase("mistake.needs_one_of", keys=("box", "corners")))
        elif len(points) < 3 or not (outline := shapely.Polygon(points)).is_valid or outline.area < 0.01:
            scope.fault(path, Phrase("mistake.outline"))
    else:
        points = (spot.at,) if spot.at else ()
    if not all(0 <= x <= definition.table[0] and 0 <= y <= definition.table[1] for x, y in points):
        scope.fault(path, Phrase("mistake.off_table", name=path[-1], table=definition.table))
    if isinstance(spot.owner, str):
        scope.word((*path, "owner"), "role", spot.owner, definition.roles)
    elif (spot.owner or 0) > max(definition.players):
        scope.fault((*path, "owner"), Phrase("mistake.range", least=1, most=max(definition.players)))


def _check_count(scope: Scope, path: Path, count: DeclaredCount) -> None:
    if len(count.sources) != 1:
        scope.fault(path, Phrase("mistake.needs_one_of", keys=count.sources or list(SOURCES)))
        return
    definition, source = scope.definition, count.source
    for name in sorted(_NARROWING.difference(SOURCES[source])):
        if getattr(count, name) != (field := _COUNT_FIELDS[name]).default:
            scope.fault((*path, field.encode_name), Phrase("mistake.not_with", other=source))
    for key in ("held", "present", "carried", "places", "at", "excepted"):
        scope.selection((*path, _COUNT_FIELDS[key].encode_name), getattr(count, key))
    for key in ("value", "for_rounds", "times", "divided_by", "at_least", "at_most"):
        scope.amount((*path, key), getattr(count, key))
    for index, step in enumerate(count.steps):
        scope.amount((*path, "steps", index), step)
    scope.conditions((*path, "if"), count.conditions)
    scope.conditions((*path, "against"), count.against)
    scope.tags(path, count)
    scope.reach((*path, "within"), count.within)
    scope.measure((*path, "adding_up"), count.adding_up)
    if source == "scored":
        scope.words((*path, "of"), "clause", count.of, [str(rule.clause) for rule in definition.rules])
    if source == "reported":
        scope.words((*path, "of"), "report", count.of, definition.reports)
    if count.ask is not None and not count.ask.worded("en").strip():
        scope.fault((*path, "ask"), Phrase("mistake.empty"))
    if count.at and (count.models or count.units) in ("at the start", "in reserve", "left the table", "destroyed"):
        scope.fault((*path, "at"), Phrase("mistake.not_with", other=count.models or count.units))
    if count.at and count.off_table:
        scope.fault((*path, "at"), Phrase("mistake.not_with", other="off_table = true"))
    placed = bool(count.at or count.present)
    for key, other, lacking in (
        ("divided_by", 'rounded = "down" / "up" / "nearest"', count.divided_by is not None and count.rounded is None),
        ("rounded", "divided_by", count.rounded is not None and count.divided_by is None),
        ("in_a_row", "for_rounds", source == "held" and not count.in_a_row and count.for_rounds is None),
        ("within", "at", count.within is not None and "within" in SOURCES[source] and not placed),
        ("wholly", "at", count.wholly is not None and "wholly" in SOURCES[source] and not placed),
        ("except", "at", bool(count.excepted) and source in ("models", "units") and not placed),
    ):
        if lacking:
            scope.fault((*path, key), Phrase("mistake.needs", other=other))


def _check_the_whole(scope: Scope) -> None:
    """What can be told only once every name is known to be right."""
    definition = scope.definition

    def known(path: Path, conditions: Iterable[str] = (), amounts: Iterable[Amount] = ()) -> None:
        for name in sorted(askable(definition).intersection(names_in(amounts, conditions))):
            scope.fault(path, Phrase("mistake.must_be_known", name=name))

    for name, group in definition.places.items():
        for key, terms in (("claim", group.claim), ("carry", group.carry)):
            known(("places", name, key, "if"), terms.conditions if terms else ())
    known(("exit", "if"), definition.exit.conditions if definition.exit else ())
    for name, report in definition.reports.items():
        known(("reports", name, "if"), report.conditions)
    for name, group in definition.places.items():
        if group.carry and group.carry.at_most is not None:
            known(("places", name, "carry", "if"), amounts=[group.carry.at_most])
    for name, count in definition.counts.items():
        known(("counts", name, "against"), count.against)
    outcomes = (each for rule in definition.rules for each in rule.outcomes)
    if definition.rounds is None and not any(each.end or each.win or each.lose for each in outcomes):
        scope.fault(("rounds",), Phrase("mistake.endless"))
    if (work := work_of(definition)) > MAX_WORK:
        scope.fault(("rule",), Phrase("mistake.work", work=work, most=MAX_WORK))
