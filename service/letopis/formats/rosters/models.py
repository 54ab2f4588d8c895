"""Which of a list builder's selections are models.

A selection's `type` is only a hint. Catalogues are written by volunteers, who type models as `upgrade`, type whole
squads as `model`, and hang a model's characteristics on the model, on its unit or on its armour.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct, structs

from letopis.formats.rosters.battlescribe import Army, Profile, Selection
from letopis.formats.rosters.listing import MAX_MODELS, Line, Listing, Squad, Warnings
from letopis.formats.sheets import Column, Row
from letopis.formats.text import fold
from letopis.formats.uploads import TooLarge

_POINTS = ("pts", "points", "point", "pt", "levels", "level", "puntos", "punkte", "очки")
# A model's profile has all of one of these sets, and a weapon's or a damage table's has none in full.
_MODEL_MARKS = (
    {"t", "w"},
    {"toughness", "wounds"},
    {"wounds", "save"},
    {"front", "rear"},
    {"frontarmour", "reararmour"},
    {"frontarmor", "reararmor"},
    {"armourfront", "armourrear"},
    {"fa", "ra"},
    {"lp", "ap"},
)
# Far beyond any real entry. They keep the work in proportion to the file.
_PROFILES_COMPARED = 30
_WARGEAR_READ = 100
_WARGEAR = re.compile(r" (w/|with |on )|\(")
_BATCH = re.compile(r"(\d{1,2})x? (\D.*)")
_ROLL = re.compile(r"[2-6]\+")


class _Found(Struct, frozen=True):
    """A selection that stands for models, with the selections above it, nearest first."""

    selection: Selection
    profile: Profile | None
    above: tuple[Selection, ...]


def list_models(army: Army, columns: Sequence[Column]) -> Listing:
    """Every model of the army, squad by squad, with its characteristics under these columns' names."""
    warnings = Warnings()
    currency = _currency(army, warnings)
    names = {fold(alias): column.name for column in columns for alias in (column.name, *column.aliases)}
    squads: list[Squad] = []
    for top in army.selections:
        found = _find(top, (), warnings)
        if not found and _cost(top, currency):
            warnings.add("These entries cost points but hold no model", top.name)
        squads += _squads(top, found, currency, names, warnings)
        _check_count(len(squads))
    points_spent = sum(_cost(top, currency) for top in army.selections) if currency else None
    return Listing(tuple(squads), points_spent, army.costs.get(currency), warnings)


def _squads(
    top: Selection, found: list[_Found], currency: str, names: dict[str, str], warnings: Warnings
) -> Iterator[Squad]:
    """The models of one top selection, each in the nearest unit above it."""
    models = {id(each.selection) for each in found}
    units: dict[int, tuple[Selection, list[_Found]]] = {}
    for each in found:
        unit = next((parent for parent in each.above if parent.kind == "unit"), top)
        units.setdefault(id(unit), (unit, []))[1].append(each)
    for unit, members in units.values():
        has_troops = not all(map(_is_vehicle, members))
        shared = [] if id(unit) in models else _with_wargear(unit, models)
        lines = []
        for each in members:
            # What a unit has, its models have; but a transport has not what its passengers have.
            equipment = _with_wargear(each.selection, models) + ([] if has_troops and _is_vehicle(each) else shared)
            points = _cost(top if len(found) == 1 else each.selection, currency)
            lines.append(_line(each, equipment, points, names, warnings))
        yield Squad(unit.name, tuple(lines))


def _find(selection: Selection, above: tuple[Selection, ...], warnings: Warnings) -> list[_Found]:
    if selection.number == 0:
        return []
    inner = [each for child in selection.children for each in _find(child, (selection, *above), warnings)]
    _check_count(len(inner))
    own = _model_profiles(selection)
    profile = _closest(selection.name, own) or next(iter(own), None) or _inherited(selection, above)
    if selection.kind == "model":
        # Armour or a mount that carries its wearer's changed profile is not a second model.
        worn = [each for each in inner if _is_worn(each, selection, profile)]
        inner = [each for each in inner if not any(each is other for other in worn)]
        profile = worn[0].profile if worn else profile
        if not inner or worn or (own and not any(each.profile is profile for each in inner)):
            return [_Found(selection, profile, above), *inner]
        return inner
    members = [each for each in inner if not _in_nested_unit(each, selection)]
    unused = [each for each in own if not any(model.profile and model.profile.name == each.name for model in inner)]
    if not members:
        is_model = bool(unused) or (
            not inner and (selection.kind == "unit" or _is_named_for_a_profile(selection, above))
        )
        return [_Found(selection, profile, above), *inner] if is_model else inner
    # A character typed as a unit is still a model when he brings drones, a transport or a bodyguard.
    if (himself := _closest(selection.name, unused)) and (
        len(own) == 1 or _words(himself.name) == _words(selection.name)
    ):
        worn = [each for each in members if _is_worn(each, selection, himself)]
        return inner if worn else [_Found(selection, himself, above), *inner]
    if unused:
        subjects = (f"{each.name} in {selection.name}" for each in unused)
        warnings.add("No model was selected for these profiles; add any that is in the army", *subjects)
    return inner


def _is_worn(found: _Found, wearer: Selection, profile: Profile | None) -> bool:
    if found.selection.kind != "upgrade" or found.profile is None or found.selection.number > wearer.number:
        return False
    return profile is None or _words(profile.name) <= _words(found.profile.name)


def _in_nested_unit(found: _Found, selection: Selection) -> bool:
    return next(parent for parent in found.above if parent is selection or parent.kind == "unit") is not selection


def _is_named_for_a_profile(selection: Selection, above: tuple[Selection, ...]) -> bool:
    """Whether this is "Boy w/ Shoota" in a unit that holds the profile "Boy", as "Terminator Armour" is not."""
    if not above or above[0].kind == "model":
        return False
    name = _words(_WARGEAR.split(selection.name)[0])
    return any(name == _words(profile.name) for profile in _model_profiles(above[0]))


def _inherited(selection: Selection, above: tuple[Selection, ...]) -> Profile | None:
    for parent in above:
        if offered := _model_profiles(parent):
            name = _WARGEAR.split(selection.name)[0]
            return _closest(name, offered) or (offered[0] if len(offered) == 1 else None)
    return None


def _model_profiles(selection: Selection) -> list[Profile]:
    profiles = selection.profiles[:_PROFILES_COMPARED]
    return [profile for profile in profiles if any(marks <= profile.values.keys() for marks in _MODEL_MARKS)]


def _closest(name: str, profiles: Sequence[Profile]) -> Profile | None:
    """The profile whose name shares the most words with this one, if any shares a word."""
    words = _words(name)
    related = [profile for profile in profiles if words & _words(profile.name)]
    return max(related, key=lambda each: len(words & _words(each.name)) / len(words | _words(each.name)), default=None)


@lru_cache(maxsize=1024)
def _words(name: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s").removesuffix("z") for word in re.findall(r"[^\W\d]+", name.casefold()))


def _line(found: _Found, equipment: list[Selection], points: float, names: dict[str, str], warnings: Warnings) -> Line:
    selection = found.selection
    profiles = [profile for each in equipment for profile in each.profiles[:_PROFILES_COMPARED]]
    values = {} if found.profile is None else dict(found.profile.values)
    for profile in profiles:
        if "capacity" in profile.values:
            values = {**profile.values, **values}
        elif roll := _invulnerable_save(profile):
            values.setdefault("invulnerable", roll)
    facts = Row(0, {names[key]: value for key, value in values.items() if key in names})
    options = (fold(each.name) for each in equipment[1:] if each.kind == "upgrade")
    keywords = frozenset(options).union(*(each.keywords for each in equipment))
    line = Line(selection.name, selection.number, facts, warnings, keywords, points)
    if found.above and (batch := _BATCH.fullmatch(selection.name)):
        size = int(batch[1])
        line.warn("The number of models was taken from the name")
        return structs.replace(line, name=batch[2], count=size if size == line.count else max(size, 1) * line.count)
    if selection.kind == "unit" and (found.profile is None or len(_model_profiles(selection)) > 1):
        line.warn("The file does not list the models of these units, so each is taken as one model")
    return line


def _invulnerable_save(ability: Profile) -> str:
    """The roll of an ability called "Invulnerable Save", which is how the 10th edition gives it."""
    if not ability.name.casefold().startswith("invulnerable save"):
        return ""
    roll = _ROLL.search(" ".join((ability.name, *ability.values.values())))
    return roll[0] if roll else ""


def _is_vehicle(found: _Found) -> bool:
    return found.profile is not None and any("front" in key for key in found.profile.values)


def _with_wargear(selection: Selection, models: set[int]) -> list[Selection]:
    wargear = (child for child in selection.children if child.kind == "upgrade" and id(child) not in models)
    return [selection, *(each for child in wargear for each in _with_wargear(child, models))][:_WARGEAR_READ]


def _currency(army: Army, warnings: Warnings) -> str:
    """The name of the cost that means points, among Power Levels, Command Points and the like."""
    costs = [army.costs, *(each.costs for top in army.selections for each in top.walk())]
    spent = list(dict.fromkeys(name for each in costs for name, value in each.items() if value))
    for name in spent:
        if fold(name) in _POINTS:
            return name
    if len(spent) != 1:
        return ""
    warnings.add("The file has no cost called points, so this one is used", spent[0])
    return spent[0]


def _cost(selection: Selection, currency: str) -> float:
    return sum(each.costs.get(currency, 0) for each in selection.walk())


def _check_count(count: int) -> None:
    if count > MAX_MODELS:
        raise TooLarge("file", f"the roster holds more than the limit of {MAX_MODELS:,} models")
