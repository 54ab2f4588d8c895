"""A model's profile as it is now, with the clause behind each difference from its roster."""

from typing import Literal, Self

from msgspec.structs import replace

from letopis.engine.values import Value
from letopis.missions.wh40k.battle import Battle
from letopis.missions.wh40k.hooks import Hook

Trait = Literal["ws", "bs", "s", "t", "w", "i", "a", "ld", "save", "invulnerable", "front", "side", "rear"]

BEST_CHARACTERISTIC = 10


class ProfileChange(Value, frozen=True, omit_defaults=True):
    """A clause changed the characteristic `of` from `before` to `after`, or gave the special rule `of`."""

    clause: str
    of: str
    """A characteristic or a special rule."""
    before: int | None = None
    """The characteristic without the change."""
    after: int | None = None
    """The characteristic with it."""


class Wh40kProfile(Value, frozen=True, kw_only=True):
    """A model's present characteristics and special rules. What it lacks, or the roster does not give, is null."""

    ws: int | None = None
    """Weapon Skill."""
    bs: int | None = None
    """Ballistic Skill."""
    s: int | None = None
    """Strength."""
    t: int | None = None
    """Toughness."""
    w: int | None = None
    """Wounds."""
    i: int | None = None
    """Initiative."""
    a: int | None = None
    """Attacks."""
    ld: int | None = None
    """Leadership."""
    save: int | None = None
    """The roll that its armour save needs."""
    invulnerable: int | None = None
    """The roll that its invulnerable save needs."""
    front: int | None = None
    """Front armour."""
    side: int | None = None
    """Side armour."""
    rear: int | None = None
    """Rear armour."""
    rules: tuple[str, ...] = ()
    """Its special rules."""
    changes: tuple[ProfileChange, ...] = ()
    """How it differs from the roster, and under which clauses."""

    def fixed(self, clause: str, trait: Trait, value: int | None) -> Self:
        before = getattr(self, trait)
        if before == value:
            return self
        return replace(self, changes=(*self.changes, ProfileChange(clause, trait, before, value)), **{trait: value})

    def raised(self, clause: str, trait: Trait) -> Self:
        before = getattr(self, trait)
        return self if before is None or before >= BEST_CHARACTERISTIC else self.fixed(clause, trait, before + 1)

    def gaining(self, clause: str, *rules: str) -> Self:
        new = [rule for rule in rules if rule not in self.rules]
        changes = (ProfileChange(clause, rule) for rule in new)
        return replace(self, rules=(*self.rules, *new), changes=(*self.changes, *changes))

    def best_save(self, ap: int | None, cover: int | None = None) -> int | None:
        """The one save that the model takes against a wound. An AP of 0 stands for no armour save at all."""
        armour = None if self.save is None or (ap is not None and ap <= self.save) else self.save
        return min(filter(None, (armour, self.invulnerable, cover)), default=None)


@Hook
def profile(play: Battle, model: str) -> Wh40kProfile:
    """What the roster says. A vehicle has armour in place of Toughness, Wounds, Leadership and an armour save."""
    card, home = play.models[model].card, play.home(model)
    printed = Wh40kProfile(bs=card.bs, invulnerable=card.invulnerable, rules=home.rules)
    if home.type != "vehicle":
        printed = replace(printed, ws=card.ws, s=card.s, i=card.i, a=card.a)
    if card.vehicle is None:
        return replace(printed, t=card.t, w=card.w, ld=card.ld, save=card.save)
    return replace(printed, front=card.vehicle.front, side=card.vehicle.side, rear=card.vehicle.rear)
