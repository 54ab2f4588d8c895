"""The base game's charts and fixed distances."""

from typing import Literal

from letopis.missions.wh40k.roster import UnitType

Damage = Literal["shaken", "stunned", "weapon_destroyed", "immobilised", "wrecked", "explodes"]
Mishap = Literal["destroyed", "misplaced", "delayed"]

ENEMY_DISTANCE = 1.0
ACCESS_DISTANCE = 2.0
JOINING_DISTANCE = 2.0
COHERENCY = 2.0
SQUADRON_COHERENCY = 4.0
PILE_IN_DISTANCE = 6.0
REGROUPING_DISTANCE = 6.0
SCOUTING_DISTANCE = 12.0
LONGEST_RUN = 6.0
FARTHEST_STRAY = 14.5
"""From a target to the far edge of a large blast that has scattered all of 2D6 inches."""

VEHICLES: tuple[UnitType, ...] = ("vehicle", "walker")
SLOWED_BY_TERRAIN: tuple[UnitType, ...] = ("infantry", "beast", "monster", "artillery", "walker")
"""The others treat difficult terrain as dangerous instead."""

_DAMAGE: tuple[Damage, ...] = ("shaken", "stunned", "weapon_destroyed", "immobilised", "wrecked", "explodes")
_MISHAPS: tuple[Mishap, ...] = ("destroyed", "misplaced", "delayed")


def d3(face: int) -> int:
    return (face + 1) // 2


def to_wound(strength: int, toughness: int) -> int | None:
    """The lowest roll that wounds, or None if none does."""
    return None if toughness - strength > 3 else min(6, max(2, 4 + toughness - strength))


def damage(face: int, *, glancing: bool, ap: int | None, open_topped: bool) -> Damage:
    modified = face - 2 * glancing + (ap == 1) - (ap is None) + open_topped
    return _DAMAGE[min(6, max(1, modified)) - 1]


def mishap(face: int) -> Mishap:
    return _MISHAPS[d3(face) - 1]


def reserve_roll(turn: int) -> int | None:
    """The lowest roll that brings a reserve on; 1 is no roll at all, and None that it cannot come yet."""
    return None if turn < 2 else max(1, 6 - turn)


def usual_move(kind: UnitType) -> float:
    return 12.0 if kind in ("jump_infantry", "bike", "jetbike", "vehicle") else 6.0


def usual_charge(kind: UnitType) -> float:
    return 12.0 if kind == "beast" else 6.0


def fall_back_dice(kind: UnitType) -> int:
    return 3 if kind in ("jump_infantry", "bike", "jetbike", "beast") else 2
