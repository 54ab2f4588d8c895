"""Making rosters fit for play: every unit and model gets an id, and nothing that the rules need is missing."""

from collections.abc import Collection, Iterator, Mapping
from itertools import count, product
from string import ascii_lowercase

from msgspec.structs import replace

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid
from letopis.missions.wh40k.charts import VEHICLES, usual_charge, usual_move
from letopis.missions.wh40k.roster import Vehicle, Wh40kModel, Wh40kRoster, Wh40kUnit

MAX_MODELS = 1000
ROUND_HULL = 100.0
"""Millimetres across a vehicle whose roster gives it neither a hull nor a base of its own."""

_NEEDED = ("s", "t", "w", "i", "a", "ld")
_ARMOUR = ("front", "side", "rear")


def muster(rosters: Mapping[str, Wh40kRoster], reserved: Collection[str]) -> dict[str, Wh40kRoster]:
    """The seats' rosters, completed. Red's first unit becomes R1, with models R1a, R1b and so on."""
    total = sum(len(unit.models) for roster in rosters.values() for unit in roster.units)
    if total > MAX_MODELS:
        raise Invalid("seats", Phrase("setup.rosters_too_large", limit=MAX_MODELS, count=total))
    taken = _given_ids(rosters, reserved)
    initials = [seat[0].upper() for seat in rosters]
    mustered = {}
    for index, (seat, roster) in enumerate(rosters.items()):
        prefix = initials[index] if initials.count(initials[index]) == 1 else f"P{index + 1}-"
        ids = _unused((f"{prefix}{number}" for number in count(1)), taken)
        units = (
            _unit(unit, unit.id or next(ids), taken, f"seats[{index}].roster.units[{place}]")
            for place, unit in enumerate(roster.units)
        )
        mustered[seat] = replace(roster, units=tuple(units))
    return mustered


def _given_ids(rosters: Mapping[str, Wh40kRoster], reserved: Collection[str]) -> set[str]:
    """The ids in use. Only a unit of one model may share its id, with that model."""
    taken = set(reserved)
    for index, roster in enumerate(rosters.values()):
        for place, unit in enumerate(roster.units):
            ids = [model.id for model in unit.models]
            for given in filter(None, ids if ids == [unit.id] else [unit.id, *ids]):
                if given in taken:
                    raise Invalid(f"seats[{index}].roster.units[{place}]", Phrase("setup.id_taken", id=given))
                taken.add(given)
    return taken


def _unused(ids: Iterator[str], taken: set[str]) -> Iterator[str]:
    for each in ids:
        if each not in taken:
            taken.add(each)
            yield each


def _unit(unit: Wh40kUnit, unit_id: str, taken: set[str], field: str) -> Wh40kUnit:
    if "independent_character" in unit.rules and len(unit.models) > 1:
        raise Invalid(f"{field}.rules", Phrase("setup.character_alone"))
    if "independent_character" in unit.rules and unit.type in VEHICLES:
        raise Invalid(f"{field}.rules", Phrase("setup.vehicle_character"))
    letters = ("".join(word) for size in count(1) for word in product(ascii_lowercase, repeat=size))
    ids = _unused((unit_id[:60] + suffix for suffix in letters), taken) if len(unit.models) > 1 else iter([unit_id])
    models = (
        _model(unit, replace(model, id=model.id or next(ids)), f"{field}.models[{place}]")
        for place, model in enumerate(unit.models)
    )
    move = usual_move(unit.type) if unit.move is None else unit.move
    charge = usual_charge(unit.type) if unit.charge is None else unit.charge
    return replace(unit, id=unit_id, move=move, charge=charge, models=tuple(models))


def _model(unit: Wh40kUnit, model: Wh40kModel, field: str) -> Wh40kModel:
    name = model.name or unit.name or model.id
    if unit.type in VEHICLES:
        vehicle = model.vehicle or Vehicle()
        for side in _ARMOUR:
            if getattr(vehicle, side) is None:
                raise Invalid(f"{field}.vehicle.{side}", Phrase("setup.no_armour", name=name, side=side))
        unsized = vehicle.hull is None and model.base == Wh40kModel().base
        return replace(model, vehicle=vehicle, base=ROUND_HULL if unsized else model.base)
    if model.vehicle is not None:
        raise Invalid(f"{field}.vehicle", Phrase("setup.not_a_vehicle", name=name, type=unit.type))
    if missing := [code for code in _NEEDED if getattr(model, code) is None]:
        listed = [Phrase(f"setup.characteristic.{code}") for code in missing]
        raise Invalid(f"{field}.{missing[0]}", Phrase("setup.no_characteristics", name=name, missing=listed))
    if model.w == 0:
        raise Invalid(f"{field}.w", Phrase("setup.no_wounds", name=name))
    return model
