"""What a definition needs of the table: the questions that it may put, and the reports that it listens for."""

from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from typing import TypeVar, cast

from letopis.missions.declared.format import grammar
from letopis.missions.declared.format.basics import Amount
from letopis.missions.declared.format.counts import OF_CASUALTIES, DeclaredCount
from letopis.missions.declared.format.definition import Definition
from letopis.missions.declared.format.places import DeclaredPlaces

T = TypeVar("T")


def derived(work_out: Callable[[Definition], T]) -> Callable[[Definition], T]:
    """Works something out once for each definition."""

    @wraps(work_out)
    def kept(definition: Definition) -> T:
        if work_out not in definition.derived:
            definition.derived[work_out] = work_out(definition)
        return cast(T, definition.derived[work_out])

    return kept


def names_in(amounts: Iterable[Amount] = (), conditions: Iterable[str] = ()) -> Iterator[str]:
    sums = [grammar.terms(amount) for amount in amounts]
    sums += [side for each in map(grammar.comparison, conditions) for side in (each.left, each.right)]
    return (term.name for terms in sums for term in terms if term.name)


@derived
def askable(definition: Definition) -> frozenset[str]:
    """The names whose value the log may not know."""
    secrets = {name: choice for name, choice in definition.choices.items() if choice.secret}
    found = {f"{name}.{option}" for name, choice in secrets.items() for option in choice.options}
    for name, count in definition.counts.items():
        if _asks(definition, count) or found.intersection(names_in(count.amounts, count.conditions)):
            found.add(name)
    return frozenset(found)


def _asks(definition: Definition, count: DeclaredCount) -> bool:
    contested = any(group.held_by != "last claim" for group in groups_in(definition, count.held).values())
    return contested or bool(count.ask or count.at or count.present or count.models or count.units)


def groups_in(definition: Definition, selection: Iterable[str]) -> dict[str, DeclaredPlaces]:
    """The groups whose places a selection may pick. A mark, or `this`, may fall on any."""
    found: dict[str, DeclaredPlaces] = {}
    for _, name in map(grammar.selected, selection):
        group = name if name in definition.places else definition.group_of.get(name)
        found |= {group: definition.places[group]} if group else definition.places
    return found


@derived
def surveys(definition: Definition) -> dict[str, list[str]]:
    """By moment, the groups whose holders must be known then, whether or not a rule counts them."""
    usual = ("end of turn" if definition.play == "turns" else "end of round",)
    found: dict[str, list[str]] = {}
    for name, group in definition.places.items():
        moments = {*(group.checked or (usual if group.kept else ()))}
        for moment in moments | ({"end of round"} if name in with_runs(definition) else set()):
            found.setdefault(moment, []).append(name)
    return found


@derived
def with_runs(definition: Definition) -> frozenset[str]:
    """The groups of which it matters for how many rounds a place has been held."""
    counts = (count for count in definition.counts.values() if count.for_rounds is not None)
    return frozenset(group for count in counts for group in groups_in(definition, count.held))


@derived
def troop_counts(definition: Definition) -> dict[str, DeclaredCount]:
    """One count for each way in which troops are added up. A casualty is entered in the ledger under each."""
    sources = (*OF_CASUALTIES, "models", "units")
    return {count.troops: count for count in definition.counts.values() if count.source in sources}


@derived
def by_opponent(definition: Definition) -> frozenset[str]:
    """Those of the ways of adding troops up for which the ledger also notes the other player."""
    return frozenset(count.troops for count in definition.counts.values() if count.against)


@derived
def listens_for(definition: Definition) -> frozenset[str]:
    """The reports on units that bear on the rules: `kill`, `damage` and `exit`."""
    counts = definition.counts.values()
    said = {moment for rule in definition.rules for moment in rule.when}
    said |= {word for count in counts for word in (count.source, count.models, count.units) if word}
    if definition.exit or any(count.off_table is not None for count in counts):
        said.add("exit")
    wanted = {
        "kill": {"kill", "loss", "kills", "losses", "alive", "destroyed", "on the table", "at half strength"},
        "damage": {"damage", "damaged", *(["at half strength"] if definition.roster.health else [])},
        "exit": {"exit", "exits", "left the table"},
    }
    # Models that are only ever counted at a place are seen there, or asked about.
    if not any((count.models or count.units) == "on the table" and not count.at for count in counts):
        said.discard("on the table")
    return frozenset(report for report, words in wanted.items() if said & words)


@derived
def numbers_needed(definition: Definition) -> list[str]:
    """The roster's numbers that are added up over casualties or survivors."""
    counts = (count for count in definition.counts.values() if not count.at)
    return sorted({count.measure for count in counts}.intersection(definition.roster.numbers))


def knows_units(definition: Definition) -> bool:
    """Whether a roster would tell it anything that it must otherwise ask about each unit."""
    roster = definition.roster
    return bool(roster.tags or roster.statuses or roster.numbers or troop_counts(definition))
