"""A listing read as a Warhammer 40,000 army. The mission is of the 5th edition; the file may be of any."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar, get_args

from letopis.engine.phrases import Phrase
from letopis.formats.headers import Column
from letopis.formats.rosters.listing import BASE, COUNT, NAME, POINTS, RULES, UNIT, BaseGame, Line, Listing, Squad
from letopis.formats.rosters.wh40k_words import CATEGORIES, RESERVES, SIDES, SPECIAL_RULES, TYPES
from letopis.formats.text import DASHES, fold
from letopis.missions.wh40k.charts import VEHICLES, usual_charge, usual_move
from letopis.missions.wh40k.roster import (
    Hull,
    SpecialRule,
    UnitType,
    Vehicle,
    Wh40kModel,
    Wh40kRoster,
    Wh40kUnit,
)

COLUMNS = (
    NAME,
    UNIT,
    COUNT,
    POINTS,
    Column("type", ("unit type", "тип", "тип отряда")),
    BASE,
    Column("ws", ("weapon skill",)),
    Column("bs", ("ballistic skill",)),
    Column("s", ("strength", "str", "сила")),
    Column("t", ("toughness", "т", "стойкость")),
    Column("w", ("wounds", "раны")),
    Column("i", ("initiative", "инициатива")),
    Column("a", ("attacks", "а", "атаки")),
    Column("ld", ("leadership", "лидерство")),
    Column("save", ("sv", "sav", "armour save", "armor save", "спасбросок", "броня")),
    Column("invulnerable", ("inv", "insv", "invuln", "invulnerable save", "непробиваемый", "инвуль")),
    Column("move", ("m", "movement", "speed", "движение", "скорость")),
    Column("charge", ("чардж",)),
    Column("reserve", ("резерв",)),
    RULES,
    Column("front", ("front armour", "front armor", "armour front", "fa", "лоб")),
    Column("side", ("side armour", "side armor", "armour side", "sa", "борт")),
    Column("rear", ("rear armour", "rear armor", "armour rear", "ra", "корма")),
    Column("capacity", ("transport capacity", "вместимость")),
    Column("access_points", ("access", "люки", "выходы")),
)

Meaning = TypeVar("Meaning")

_LABELS = {"ws": "WS", "bs": "BS", "s": "S", "t": "T", "w": "W", "i": "I", "a": "A", "ld": "Ld", "save": "save"}
_NEEDED: dict[UnitType, tuple[str, ...]] = {"vehicle": ("bs",), "walker": ("ws", "bs", "s", "i", "a")}
_PROFILE = ("s", "t", "w", "i", "a", "ld")
# The rules print a characteristic of 0 as a dash: a gun has no Attacks.
_MAY_BE_ZERO = ("ws", "bs", "s", "i", "a", "ld")
_BASES: dict[UnitType, float] = {
    "bike": 40,
    "jetbike": 40,
    "artillery": 40,
    "monster": 60,
    "walker": 60,
    "vehicle": 100,
}
_SAVES = re.compile(r"(?:(?P<armour>[2-7])(?!\+\+)\+?|[-–—])?[ /(,]*(?:(?P<invulnerable>[2-6])\+{1,2}\)?)?\*?")
_MODIFIED = re.compile(r"(\d{1,3}) ?((\(\+?\d{1,3}\)|\[\d{1,3}\]|\+ ?\d)\*?|\*+|\+\"?)")


def build(listing: Listing) -> Wh40kRoster:
    points = listing.checked_points()
    units = tuple(unit for squad in listing.squads for unit in _units(squad))
    if not any(line.facts.number for squad in listing.squads for line in squad.lines):
        listing.warnings.note(Phrase("rosters.warning.wargear"))
    if any(None in _needed_for_play(model) for unit in units for model in unit.models):
        listing.warnings.add(Phrase("rosters.warning.not_playable"))
    return Wh40kRoster(points=points, units=units, warnings=listing.warnings.sentences())


def _needed_for_play(model: Wh40kModel) -> tuple[int | None, ...]:
    if model.vehicle is not None:
        return model.vehicle.front, model.vehicle.side, model.vehicle.rear
    return tuple(getattr(model, name) for name in _PROFILE)


def _conditions() -> dict[str, dict[str, Any]]:
    troops = [kind for kind in get_args(UnitType) if kind not in VEHICLES]
    return {
        **{name: {"x-needed": {"type": troops}} for name in _PROFILE},
        **{name: {"x-needed": {}} for name in ("front", "side", "rear")},
        "vehicle": {"x-when": {"type": sorted(VEHICLES)}},
    }


def _units(squad: Squad) -> Iterator[Wh40kUnit]:
    """A squad's transport or walker is listed inside it, but is a unit of its own."""
    headed = next((_type(line) for line in squad.lines if not line.count), None)
    typed = [(line, _type(line) or headed) for line in squad.lines]
    troops = [(line, kind) for line, kind in typed if kind not in VEHICLES]
    if len(troops) == len(typed) or not any(line.count for line, _ in troops):
        yield _unit(squad.name, typed)
        return
    yield _unit(squad.name, troops)
    yield from (_unit(line.name, [(line, kind)]) for line, kind in typed if kind in VEHICLES and line.count)


def _unit(name: str, typed: Sequence[tuple[Line, UnitType | None]]) -> Wh40kUnit:
    lines = [line for line, _ in typed]
    first, members = lines[0], [(line, kind) for line, kind in typed if line.count]
    kind = next((kind for _, kind in members if kind), None)
    if kind is None:
        first.warnings.add(Phrase("rosters.warning.default_type"), name)
        kind = "infantry"
    moves = [move for line in lines if (move := line.decimal("move", 0, 1000, _plain(line, "move"))) is not None]
    move = min(moves, default=usual_move(kind))
    if not moves:
        first.warnings.note(Phrase("rosters.warning.default_move", inches=move), name)
    charges = [charge for line in lines if (charge := line.decimal("charge", 0, 1000)) is not None]
    reserves = [mode for line in lines if (mode := _choice(line, "reserve", RESERVES)) not in (None, "none")]
    return Wh40kUnit(
        name=name,
        type=kind,
        rules=_rules(lines, kind),
        move=move,
        charge=min(charges, default=usual_charge(kind)),
        reserve=next(filter(None, reserves), "none"),
        models=tuple(model for line, own in members for model in [_model(line, own or kind, move)] * line.count),
    )


def _type(line: Line) -> UnitType | None:
    if line.given("front"):
        return "walker" if line.given("ws") or "walker" in fold(line.text("type")) else "vehicle"
    has_toughness = line.text("t").isdigit()
    if line.given("type"):
        kind = _choice(line, "type", TYPES)
        if kind == "walker" and has_toughness:
            line.warn(Phrase("rosters.warning.walker_with_wounds"))
            return "monster"
        if kind == "vehicle" and has_toughness:
            # A "Monstrous Creature (Transport)" is no vehicle.
            return (*_meanings(fold(line.text("type")), TYPES)[1:], kind)[0]
        return kind
    kinds = (kind for kind, pattern in CATEGORIES.items() if _has(set(line.keywords), pattern))
    return next((kind for kind in kinds if not (kind == "walker" and has_toughness)), None)


def _rules(lines: list[Line], kind: UnitType) -> tuple[SpecialRule, ...]:
    keywords = {keyword for line in lines for keyword in line.keywords}
    for line in lines:
        line.warn_of_unused_rules("|".join([*SPECIAL_RULES.values(), "opentopped|skimmer|открыт.*|скиммер"]))
    rules = [rule for rule, pattern in SPECIAL_RULES.items() if _has(keywords, pattern)]
    if "independent_character" in rules and (kind in VEHICLES or sum(line.count for line in lines) > 1):
        rules.remove("independent_character")
        lines[0].warn(Phrase("rosters.warning.character_in_squad"))
    return tuple(rules)


def _model(line: Line, kind: UnitType, move: float) -> Wh40kModel:
    values = {column: _characteristic(line, column) for column in _LABELS if column != "save"}
    if kind not in VEHICLES:
        values |= {column: 0 for column in _MAY_BE_ZERO if line.text(column) in DASHES}
    needed = _NEEDED.get(kind, _LABELS) if line.given("front") else _LABELS
    if missing := [_LABELS[column] for column in needed if not line.text(column)]:
        line.warn(Phrase("rosters.warning.missing", columns=", ".join(missing)))
    save, invulnerable = _saves(line, "save")
    if line.text("invulnerable"):
        invulnerable = next(filter(None, _saves(line, "invulnerable")), None)
    base, hull = _footprint(line, kind)
    vehicle = _vehicle(line, hull, move) if kind in VEHICLES else None
    return Wh40kModel(
        id=None, name=line.name, base=base, save=save, invulnerable=invulnerable, vehicle=vehicle, **values
    )


def _characteristic(line: Line, column: str) -> int | None:
    written = line.text(column)
    if re.fullmatch(r"\d\+", written) and column in ("ws", "bs", "ld"):
        line.warn(Phrase("rosters.warning.other_scale", column=_LABELS[column]))
        return None
    return line.integer(column, 0, 100, _plain(line, column))


def _plain(line: Line, column: str) -> str:
    """The unmodified value in "4(5)", "4*" or "20+"."""
    if modified := _MODIFIED.fullmatch(line.text(column)):
        label = _LABELS.get(column, column.capitalize())
        line.warn(Phrase("rosters.warning.modified", column=label, written=modified[0], value=modified[1]))
        return modified[1]
    return line.text(column)


def _saves(line: Line, column: str) -> tuple[int | None, int | None]:
    """The armour and invulnerable saves in "3+", "2+/5+" or "4++". A 7+ is no save at all."""
    saves = _SAVES.fullmatch(line.text(column))
    if saves is None:
        line.object_to(column, Phrase("rosters.bad_save", cell=line.facts.quote(column)))
        return None, None
    armour, invulnerable = (None if roll in (None, "7") else int(roll) for roll in saves.groups())
    return armour, invulnerable


def _footprint(line: Line, kind: UnitType) -> tuple[float, Hull | None]:
    """A round base from "25", or a hull from "115x75"."""
    sizes = [line.decimal("base", 1, 1000, size) for size in re.split(r"[xXхХ×]", line.text("base"), maxsplit=1)]
    length, width = sizes[0], sizes[-1]
    if length is None or width is None:
        base = float(_BASES.get(kind, 25))
        line.note(Phrase("rosters.warning.default_base", size=base))
        return base, None
    if len(sizes) == 1:
        return length, None
    if kind not in VEHICLES:
        line.warn(Phrase("rosters.warning.hull_without_vehicle"))
    return (length + width) / 2, Hull(length, width)


def _vehicle(line: Line, hull: Hull | None, move: float) -> Vehicle:
    if not all(line.given(facing) for facing in ("front", "side", "rear")):
        line.warn(Phrase("rosters.warning.missing_armour"))
    # Codices write a capacity as a sentence, in which the first number counts.
    capacity = re.search(r"\d+", line.text("capacity"))
    if line.given("capacity") and capacity is None:
        line.object_to("capacity", Phrase("files.not_a_number", cell=line.facts.quote("capacity")))
    access_points = _meanings(line.text("access_points").casefold(), SIDES)
    if capacity and not access_points:
        line.warn(Phrase("rosters.warning.no_access_points"))
    traits = {fold(line.text("type")), *line.keywords}
    return Vehicle(
        hull=hull,
        front=_characteristic(line, "front"),
        side=_characteristic(line, "side"),
        rear=_characteristic(line, "rear"),
        speed=move,
        capacity=(line.integer("capacity", 0, 1000, capacity[0]) or 0) if capacity else 0,
        access_points=access_points,
        open_topped=_has(traits, ".*(opentopped|открыт).*"),
        skimmer=_has(traits, ".*(skimmer|скиммер).*"),
    )


def _choice(line: Line, column: str, patterns: dict[Meaning, str]) -> Meaning | None:
    meanings = _meanings(fold(line.text(column)), patterns)
    if not meanings:
        line.object_to(column, Phrase("rosters.one_of", cell=line.facts.quote(column), choices=list(patterns)))
    return next(iter(meanings), None)


def _meanings(text: str, patterns: dict[Meaning, str]) -> tuple[Meaning, ...]:
    return tuple(meaning for meaning, pattern in patterns.items() if re.search(pattern, text))


def _has(keywords: set[str], pattern: str) -> bool:
    return re.search(f"^({pattern})$", "\n".join(keywords), re.MULTILINE) is not None


def _figures(model: Wh40kModel) -> dict[Phrase | str, object]:
    saves = "/".join(f"{save}+" if save else "-" for save in (model.save, model.invulnerable)).removesuffix("/-")
    vehicle = model.vehicle
    if vehicle is not None and vehicle.front is not None:
        saves = "/".join(str(armour or "-") for armour in (vehicle.front, vehicle.side, vehicle.rear))
    return {
        Phrase("rosters.heading.base"): f"{model.base:g}",
        **{name: getattr(model, name.lower()) for name in ("WS", "BS", "S", "T", "W", "I", "A", "Ld")},
        Phrase("rosters.heading.armour"): saves,
    }


BASE_GAME = BaseGame(
    title="Warhammer 40,000",
    roster_type=Wh40kRoster,
    columns=COLUMNS,
    telltales=frozenset({"ws", "bs", "t", "w", "ld", "save", "front"}),
    build=build,
    profile=_figures,
    conditions=_conditions,
)
