"""What is declared once about a game of a mission from a file: the definition itself, the seats and their rosters."""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import Annotated, Any, Self

import msgspec
from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from letopis.engine.geometry import Shape
from letopis.engine.options import Options
from letopis.engine.phrases import Phrase
from letopis.engine.state import Entrant, Setup
from letopis.engine.values import Id, Invalid, Millimetres, Name, Text, Value
from letopis.missions.declared.format.basics import MAX_MODELS, MAX_NAMES, MAX_SEATS, Whole, Word, Words
from letopis.missions.declared.format.checks import mistakes_in
from letopis.missions.declared.format.definition import Definition
from letopis.missions.declared.format.mistakes import key_of, unknown
from letopis.missions.declared.format.numbering import numbered
from letopis.missions.declared.format.places import DeclaredMarker
from letopis.missions.declared.format.versions import MissionSource

SEATS = ("red", "blue", "green", "violet", "orange", "cyan")
MAX_UNIT_ID = 58
"""A unit's id begins those of its models, which have a limit of their own."""

UnitNumbers = Annotated[dict[Word, Annotated[int, Meta(ge=0, le=100_000)]], Meta(max_length=12)]


class DeclaredUnit(Value, frozen=True, kw_only=True):
    """A unit, in the mission's own terms. Its models are called `ID.1`, `ID.2` and so on, or `ID` if there is one."""

    id: Id | None = None
    """By default R1, R2 and so on for a seat called red."""
    name: Name | None = None
    """What its owner calls it."""
    models: Annotated[int, Meta(ge=1, le=100)] = 1
    """How many models it has."""
    base: Millimetres = 25.0
    """The diameter of each base in millimetres."""
    tags: Words = ()
    """Those of the mission's tags that it has, and the statuses that it starts with."""
    numbers: UnitNumbers = {}
    """Its value of each of the mission's numbers."""
    reserve: bool = False
    """Whether it starts off the table."""

    @property
    def pieces(self) -> tuple[str, ...]:
        return (str(self.id),) if self.models == 1 else tuple(f"{self.id}.{n + 1}" for n in range(self.models))


class DeclaredRoster(Value, frozen=True, kw_only=True):
    """A seat's force. `points` and `warnings` come from an import, and play ignores them."""

    points: Annotated[float, Meta(ge=0, le=1_000_000)] | None = None
    """The list's total."""
    units: Annotated[tuple[DeclaredUnit, ...], Meta(min_length=1, max_length=MAX_MODELS)]
    """Its units."""
    warnings: Annotated[tuple[Text, ...], Meta(max_length=1000)] = ()
    """What an import guessed or passed over."""


class DeclaredEntrant(Entrant, frozen=True):
    """A seat and its force."""

    roster: DeclaredRoster | None = None
    """Without one, the seat is asked what a roster would have told."""


class DeclaredSetup(Setup, frozen=True, kw_only=True, tag="declared"):
    """A game of a mission from a file. It carries the whole definition, so its record needs no other file."""

    definition: Definition
    seats: Annotated[tuple[DeclaredEntrant, ...], Meta(max_length=MAX_SEATS)] = ()
    """By default red, blue and so on, as many as usually play."""
    house_rules: Annotated[dict[Word, Whole | bool], Meta(max_length=2 * MAX_NAMES)] = {}
    """The value of each of the definition's adjustable numbers and optional rules."""
    source: MissionSource | UnsetType = UNSET

    @property
    def mission_id(self) -> str:
        return self.definition.id

    @property
    def own_options(self) -> Mapping[str, int | bool]:
        return self.house_rules

    def with_options(self, changes: Mapping[str, Any]) -> Self:
        shared = {name: value for name, value in changes.items() if name in Options.__struct_fields__}
        own = {name: value for name, value in changes.items() if name not in shared}
        return replace(super().with_options(shared), house_rules=self.house_rules | own)


def set_up(definition: Definition, request: Mapping[str, Any]) -> DeclaredSetup:
    """The set-up for a request that names a file's mission, given as plain JSON values. Raises `Invalid`.

    The request has the definition's numbers and optional rules among its `options`, as for any other mission.
    """
    body = dict(request) | {"mission": "declared", "definition": definition}
    if isinstance(options := body.get("options"), dict):
        own = {name: value for name, value in options.items() if name not in Options.__struct_fields__}
        body["options"] = {name: value for name, value in options.items() if name not in own}
        body.setdefault("house_rules", _house_rules(definition, own))
    if isinstance(table := body.get("table", {}), dict):
        body["table"] = dict(zip(("width", "depth"), definition.table, strict=True)) | table
    try:
        return prepare(msgspec.convert(body, DeclaredSetup))
    except msgspec.ValidationError as error:
        raise Invalid.of(error, "") from error


def prepare(setup: DeclaredSetup) -> DeclaredSetup:
    definition = numbered(setup.definition)
    for path, message in mistakes_in(definition)[:1]:
        raise Invalid(key_of(("definition", *path)), message)
    seats = setup.seats or tuple(map(DeclaredEntrant, SEATS[: definition.players[0]]))
    if len(seats) not in definition.players:
        raise Invalid("seats", Phrase("declared.seats", players=sorted(definition.players), given=len(seats)))
    for name, spot in definition.spots.items():
        points = ([spot.at] if spot.at else []) if isinstance(spot, DeclaredMarker) else spot.polygon
        if any(setup.table.overhang(Shape(point)) for point in points):
            raise Invalid("table", Phrase("mistake.off_table", name=name, table=definition.table))
    house_rules = _house_rules(definition, setup.house_rules)
    return replace(setup, definition=definition, seats=_with_ids(definition, seats), house_rules=house_rules)


def _house_rules(definition: Definition, given: Mapping[str, Any]) -> dict[str, int | bool]:
    usual = {name: number.default for name, number in definition.numbers.items()}
    usual |= {name: option.default for name, option in definition.options.items()}
    for name, value in given.items():
        if name not in usual:
            raise Invalid(f"options.{name}", unknown("option", name, [*usual, *Options.__struct_fields__]))
        if (number := definition.numbers.get(name)) is None:
            if not isinstance(value, bool):
                raise Invalid(f"options.{name}", Phrase("declared.switch"))
        elif type(value) is not int or not number.least <= value <= number.most:
            raise Invalid(f"options.{name}", Phrase("declared.number", least=number.least, most=number.most))
    return usual | dict(given)


def _with_ids(definition: Definition, seats: tuple[DeclaredEntrant, ...]) -> tuple[DeclaredEntrant, ...]:
    """The seats with an id and every number for each unit."""
    units = [
        (f"seats[{seat}].roster.units[{index}]", unit)
        for seat, entrant in enumerate(seats)
        for index, unit in enumerate(entrant.roster.units if entrant.roster else ())
    ]
    if sum(unit.models for _, unit in units) > MAX_MODELS:
        raise Invalid("seats", Phrase("declared.models", most=MAX_MODELS))
    taken = set(definition.spots)
    for path, unit in units:
        _check(definition, path, unit)
        if unit.id is not None:
            if len(unit.id) > MAX_UNIT_ID:
                raise Invalid(f"{path}.id", Phrase("declared.long_id", most=MAX_UNIT_ID))
            if clash := taken.intersection((unit.id, *unit.pieces)):
                raise Invalid(f"{path}.id", Phrase("declared.id_taken", id=min(clash)))
            taken.update((unit.id, *unit.pieces))
    usual = {name: stat.default for name, stat in definition.roster.numbers.items() if stat.default is not None}

    def filled(entrant: DeclaredEntrant, roster: DeclaredRoster) -> DeclaredRoster:
        ids = _free_ids(entrant.seat[0].upper(), taken)
        units = (replace(unit, id=unit.id or next(ids), numbers=usual | unit.numbers) for unit in roster.units)
        return replace(roster, units=tuple(units))

    return tuple(replace(each, roster=each.roster and filled(each, each.roster)) for each in seats)


def _check(definition: Definition, path: str, unit: DeclaredUnit) -> None:
    known = definition.roster
    for tag in unit.tags:
        if tag not in known.tags and tag not in known.statuses:
            raise Invalid(f"{path}.tags", unknown("tag", tag, [*known.tags, *known.statuses]))
    for name in unit.numbers:
        if name not in known.numbers:
            raise Invalid(f"{path}.numbers", unknown("stat", name, known.numbers))
    for name, stat in known.numbers.items():
        if stat.default is None and name not in unit.numbers:
            raise Invalid(f"{path}.numbers", Phrase("declared.stat_missing", name=name))


def _free_ids(letter: str, taken: set[str]) -> Iterator[str]:
    stems = {name.partition(".")[0] for name in taken}
    for number in count(1):
        if (name := f"{letter}{number}") not in stems:
            taken.add(name)
            yield name
