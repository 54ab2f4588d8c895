"""What a selection's profiles and categories say that it is: a model, a weapon, or a setting of the list."""

import re

from letopis.formats.rosters.battlescribe import Profile, Selection
from letopis.formats.rosters.names import is_same, stem

PROFILES_COMPARED = 30
"""Far beyond any real entry. It keeps the work in proportion to the file."""

# A model's profile has all of one of these sets, and a weapon's or a damage table's has none in full.
_MODEL_MARKS = (
    {"t", "w"},
    {"toughness", "wounds"},
    {"wounds", "save"},
    {"w", "sv"},
    {"health", "save"},
    {"wounds", "courage"},
    {"front", "rear"},
    {"frontarmour", "reararmour"},
    {"frontarmor", "reararmor"},
    {"armourfront", "armourrear"},
    {"fa", "ra"},
    {"lp", "ap"},
)
_FIGURE = re.compile(r"\d")
_WEAPON = re.compile(r"weapon|wargear|equipment|melee|ranged|оружие|снаряжение")
_FIRING_MODE = re.compile(r"^\W+| [-–—] .*|:.*")
_SETTING = re.compile(r"configuration|(army|game|roster|list)(configuration|options|settings)|settings?|настройк[аи]")


def model_profiles(selection: Selection) -> list[Profile]:
    """Those with no figure in them are left out, for they only explain a game's symbols."""
    return [
        profile
        for profile in selection.profiles[:PROFILES_COMPARED]
        if any(
            marks <= profile.values.keys() and any(_FIGURE.search(profile.values[mark]) for mark in marks)
            for marks in _MODEL_MARKS
        )
    ]


def is_weapon(selection: Selection) -> bool:
    """Whether this has a weapon's profile of its own name and no model's, whatever it is typed."""
    weapons = (
        profile
        for profile in selection.profiles[:PROFILES_COMPARED]
        if _WEAPON.search(profile.kind) or not profile.values.keys().isdisjoint(("range", "дальность"))
    )
    name = selection.name
    return not model_profiles(selection) and any(
        is_same(_FIRING_MODE.sub("", each.name), name) and stem(name) == name.partition(" (")[0] for each in weapons
    )


def is_filed_as_a_setting(selection: Selection) -> bool:
    return any(map(_SETTING.fullmatch, selection.keywords))


def has_a_profile(selection: Selection) -> bool:
    """Whether it, or anything in it, has a model's profile."""
    return any(map(model_profiles, selection.walk()))


def has_cost(selection: Selection) -> bool:
    return any(value > 0 for each in selection.walk() for value in each.costs.values())
