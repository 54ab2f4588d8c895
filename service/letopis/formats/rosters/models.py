"""Which of a list builder's selections are models.

A selection's `type` is only a hint. Catalogues are written by volunteers, who type models as `upgrade`, type whole
squads as `model`, and hang a model's characteristics on the model, on its unit or on its armour.
"""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct, structs

from letopis.engine.phrases import Phrase
from letopis.formats.headers import Column
from letopis.formats.rosters.battlescribe import Army, Profile, Selection
from letopis.formats.rosters.kinds import (
    PROFILES_COMPARED,
    has_a_profile,
    has_cost,
    is_filed_as_a_setting,
    is_weapon,
    model_profiles,
)
from letopis.formats.rosters.listing import Line, Listing, Squad, check_model_count
from letopis.formats.rosters.names import BATCH, closest, is_armed, is_same, stem, words
from letopis.formats.rows import Row
from letopis.formats.text import fold
from letopis.formats.warnings import Warnings

_WARGEAR_READ = 100
_SQUAD = re.compile(r"^\D+ (squad|squadron|mob|brood)$", re.IGNORECASE)
_ROLL = re.compile(r"[2-6]\+")


class _Found(Struct, frozen=True):
    """A selection that stands for models, with the selections above it, nearest first."""

    selection: Selection
    profile: Profile | None
    above: tuple[Selection, ...]


def list_models(army: Army, columns: Sequence[Column], warnings: Warnings) -> Listing:
    """Every model of the army, squad by squad, with its characteristics under these columns' names."""
    currency = army.currency(warnings)
    names = {fold(alias): column.name for column in columns for alias in (column.name, *column.aliases)}
    squads: list[Squad] = []
    has_profiles = any(map(has_a_profile, army.selections))
    for top in army.selections:
        if not has_a_profile(top) and not top.cost(currency):
            if is_filed_as_a_setting(top):
                continue
            if has_profiles and top.kind != "upgrade" and not any(each.kind == "model" for each in top.children):
                warnings.note(Phrase("rosters.warning.no_model"), top.title)
                continue
        found = _find(top, (), warnings)
        if not found and top.cost(currency):
            warnings.add(Phrase("rosters.warning.cost_without_model"), top.title)
        _warn_of_crew(found, warnings)
        squads += _squads(top, found, currency, names, warnings)
        check_model_count(len(squads))
    points_spent = sum(top.cost(currency) for top in army.selections) if currency else None
    return Listing(tuple(squads), points_spent, army.costs.get(currency), warnings)


def _squads(
    top: Selection, found: list[_Found], currency: str, names: dict[str, str], warnings: Warnings
) -> Iterator[Squad]:
    """The models of one top selection, each in the nearest unit above it."""
    models = {id(each.selection) for each in found}
    units: dict[int, tuple[Selection, list[_Found]]] = {}
    for each in found:
        unit = next((parent for parent in each.above if _is_unit(parent)), top)
        units.setdefault(id(unit), (unit, []))[1].append(each)
    for unit, members in units.values():
        has_troops = not all(map(_is_vehicle, members))
        shared = [] if id(unit) in models else _with_wargear(unit, models)
        lines = []
        for each in members:
            # What a unit has, its models have; but a transport has not what its passengers have.
            equipment = _with_wargear(each.selection, models) + ([] if has_troops and _is_vehicle(each) else shared)
            points = (top if len(found) == 1 else each.selection).cost(currency)
            lines.append(_line(each, equipment, points, names, warnings))
        # A transport that is bought with its squad is a unit of its own, and the rest of the cost is the squad's.
        others = sum(other.cost(currency) for other, _ in units.values() if other is not top)
        cost = top.cost(currency) - others if unit is top else (top if len(units) == 1 else unit).cost(currency)
        yield Squad(unit.title, tuple(lines), cost if currency else None)


def _is_unit(selection: Selection) -> bool:
    return selection.kind == "unit" or (selection.kind == "upgrade" and _SQUAD.search(selection.name) is not None)


def _warn_of_crew(found: list[_Found], warnings: Warnings) -> None:
    """A gun typed `model` may hold the profile of its gunner too, who has no selection."""
    known = frozenset().union(*(words(each.profile.name) for each in found if each.profile))
    for selection in (each.selection for each in found if each.selection.kind == "model"):
        for profile in model_profiles(selection):
            if known.isdisjoint(words(stem(profile.name))):
                warnings.add(Phrase("rosters.warning.profile_without_model"), f"{profile.name} ({selection.title})")


def _find(selection: Selection, above: tuple[Selection, ...], warnings: Warnings) -> list[_Found]:
    if selection.number == 0:
        return []
    inner = [each for child in selection.children for each in _find(child, (selection, *above), warnings)]
    inner = _with_fellows(selection, inner, above)
    check_model_count(len(inner))
    own = model_profiles(selection)
    profile = closest(selection.name, own) or next(iter(own), None) or _inherited(selection, above)
    itself = _Found(selection, profile, above)
    if selection.kind == "model" and not (above and _is_weapon(selection, above)):
        return _in_model(itself, inner)
    members = [each for each in inner if not _in_nested_unit(each, selection)]
    unused = [each for each in own if not any(_has_profile(model, each) for model in inner)]
    if not members:
        is_model = bool(unused) or (not inner and _is_bare_model(selection, above, warnings))
        return [itself, *inner] if is_model else inner
    # A character typed as a unit is still a model when he brings drones, a transport or a bodyguard.
    himself = closest(selection.name, unused)
    if himself and (is_same(himself.name, selection.name) or all(is_same(himself.name, each.name) for each in own)):
        worn = any(_is_worn(each, selection, himself) for each in members)
        return inner if worn else [_Found(selection, himself, above), *inner]
    for each in unused:
        inner += _unclaimed(selection, each, inner, above, warnings)
        check_model_count(len(inner))
    return inner


def _with_fellows(unit: Selection, found: list[_Found], above: tuple[Selection, ...]) -> list[_Found]:
    """Gives "Boy w/ Big Shoota" the profile that only the "Boy" beside him carries, whatever he is typed."""
    beside = [each.profile for each in found if each.profile and each.above[0] is unit][:PROFILES_COMPARED]
    if not beside:
        return found

    def borrowed(selection: Selection) -> Profile | None:
        return next((each for each in beside if is_same(selection.name, each.name)), None)

    taken = {id(each) for model in found for each in (model.selection, *model.above)}
    others = (child for child in unit.children if id(child) not in taken and child.number and is_armed(child.name))
    return [
        *(each if each.profile else structs.replace(each, profile=borrowed(each.selection)) for each in found),
        *(_Found(child, profile, (unit, *above)) for child in others if (profile := borrowed(child))),
    ]


def _in_model(model: _Found, inner: list[_Found]) -> list[_Found]:
    """A selection typed `model` with its companions; or only the models in it, if it is really their squad."""
    selection, profile = model.selection, model.profile
    # Armour or a mount that carries its wearer's changed profile is not a second model.
    if worn := [each for each in inner if _is_worn(each, selection, profile)]:
        companions = [each for each in inner if not any(each is other for other in worn)]
        return [structs.replace(model, profile=worn[0].profile), *companions]
    members = [each for each in inner if not _in_nested_unit(each, selection)]
    is_squad = any(_has_profile(each, profile) if profile else not _is_companion(each, selection) for each in members)
    return inner if is_squad else [model, *inner]


def _unclaimed(
    unit: Selection, profile: Profile, found: list[_Found], above: tuple[Selection, ...], warnings: Warnings
) -> list[_Found]:
    """The upgrades that end in the name of a profile which nobody has, as "Tactical Marine" does in "Space Marine"."""
    taken = {id(each) for model in found for each in (model.selection, *model.above)}
    heirs = [
        _Found(child, profile, (unit, *above))
        for child in unit.children
        if id(child) not in taken and _noun(child.name) == _noun(profile.name)
        if child.number > 1 or (child.number == 1 and words(stem(child.name)) <= words(profile.name))
    ]
    if not heirs:
        warnings.add(Phrase("rosters.warning.profile_without_model"), f"{profile.name} ({unit.title})")
    return heirs


def _noun(name: str) -> frozenset[str]:
    return words(stem(name).strip().rpartition(" ")[2])


def _has_profile(found: _Found, profile: Profile) -> bool:
    return found.profile is not None and is_same(found.profile.name, profile.name)


def _is_worn(found: _Found, wearer: Selection, profile: Profile | None) -> bool:
    if found.selection.kind != "upgrade" or found.profile is None or found.selection.number > wearer.number:
        return False
    if profile is None:
        return not _is_companion(found, wearer)
    plain, changed = profile.name, found.profile.name
    if found.above[0] is wearer and wearer.kind == "model" and _is_promotion(found.selection.name, plain):
        return True
    # "Captain on Bike" is the "Space Marine Captain", but a "Squig" is not the "Squig Herder".
    return words(stem(plain)) <= words(changed) or (stem(changed) != changed and words(stem(changed)) < words(plain))


def _is_companion(found: _Found, master: Selection) -> bool:
    """Whether this is the "Gun Drone" of a model whose own profile is somewhere among his unit's."""
    name = found.selection.name
    if found.profile is None or not is_same(name, found.profile.name) or words(name) & words(master.name):
        return False
    has_own = any(found.profile is each for each in found.selection.profiles)
    return has_own and any(model_profiles(each) for each in found.above if each is not master)


def _is_promotion(rank: str, name: str) -> bool:
    """Whether this is the "Veteran Sergeant" that a "Space Marine Sergeant" becomes."""
    return _noun(rank) == _noun(name) and "veteran" in words(rank)


def _is_weapon(selection: Selection, above: tuple[Selection, ...]) -> bool:
    return is_weapon(selection) and not _is_named_for_a_model(selection, above)


def _is_bare_model(selection: Selection, above: tuple[Selection, ...], warnings: Warnings) -> bool:
    """Whether this is a model, although it has no profile of one and holds none."""
    if _is_named_for_a_model(selection, above):
        return True
    if selection.kind != "unit" or is_weapon(selection):
        return False
    if above and (above[0].kind == "model" or not has_cost(selection)):
        warnings.note(Phrase("rosters.warning.no_model"), selection.title)
        return False
    return True


def _in_nested_unit(found: _Found, selection: Selection) -> bool:
    return next(parent for parent in found.above if parent is selection or parent.kind == "unit") is not selection


def _is_named_for_a_model(selection: Selection, above: tuple[Selection, ...]) -> bool:
    """Whether this is "Boy w/ Shoota" in "Boyz", or beside the profile "Boy", as "Terminator Armour" is not."""
    for parent in above:
        profiles = model_profiles(parent)
        if parent.kind == "model":
            # Several under one "model" are its squad. One alone is a part of it, or its bracket of damage.
            return selection.number > parent.number and any(is_same(selection.name, each.name) for each in profiles)
        if profiles:
            return any(is_same(selection.name, each.name) for each in profiles)
        if parent.kind == "unit":
            return selection.number > 1 and not selection.profiles and is_same(selection.name, parent.name)
    return False


def _inherited(selection: Selection, above: tuple[Selection, ...]) -> Profile | None:
    for parent in above:
        if offered := model_profiles(parent):
            return closest(selection.name, offered) or (offered[0] if len(offered) == 1 else None)
    return None


def _line(found: _Found, equipment: list[Selection], points: float, names: dict[str, str], warnings: Warnings) -> Line:
    selection = found.selection
    profiles = [profile for each in equipment for profile in each.profiles[:PROFILES_COMPARED]]
    values = {} if found.profile is None else dict(found.profile.values)
    for profile in profiles:
        if "capacity" in profile.values:
            values = {**profile.values, **values}
        elif roll := _invulnerable_save(profile):
            values.setdefault("invulnerable", roll)
    facts = Row(0, {names[key]: value for key, value in values.items() if key in names})
    options = (fold(each.name) for each in equipment[1:] if each.kind == "upgrade")
    keywords = frozenset(options).union(*(each.keywords for each in equipment))
    line = Line(selection.title, selection.number, facts, warnings, keywords, points)
    if found.above and (batch := BATCH.fullmatch(selection.name)):
        size = int(batch[1])
        line.note(Phrase("rosters.warning.count_from_name"))
        return structs.replace(
            line, name=selection.nickname or batch[2], count=size if size == line.count else max(size, 1) * line.count
        )
    kinds = {words(stem(profile.name)) for profile in model_profiles(selection)}
    if selection.kind == "unit" and (found.profile is None or len(kinds) > 1):
        line.warn(Phrase("rosters.warning.unit_without_models"))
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
