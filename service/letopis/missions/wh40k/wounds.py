"""The one damage routine: roll to wound, take saves, and let the owner pick the casualties."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import multimode

from letopis.engine.events import PiecesRemoved
from letopis.engine.rulings import Clause, Fact
from letopis.engine.values import Value
from letopis.missions.wh40k import charts, clauses
from letopis.missions.wh40k.actions import Attack
from letopis.missions.wh40k.battle import BattleReferee, FieldedUnit
from letopis.missions.wh40k.events import UnitWounded
from letopis.missions.wh40k.hooks import Hook, cited, roll_for
from letopis.missions.wh40k.profile import profile
from letopis.missions.wh40k.steps import UnitStep

NO_ARMOUR_SAVE = 0
"""The AP of a wound that allows only invulnerable saves."""

COVER_SAVES = {"no_cover": None, "cover_3": 3, "cover_4": 4, "cover_5": 5, "cover_6": 6}


class Harm(Value, frozen=True, omit_defaults=True):
    """An attack that the referee rolls. Without a `strength` it wounds on 4+; without an `ap` armour saves."""

    clause: str
    strength: int | None = None
    ap: int | None = None
    roller: str | None = None
    """Who rolls to wound, if not the victim's owner."""
    killer: str | None = None
    cover: bool = False
    ordnance: bool = False
    lance: bool = False
    rerolls_ones: bool = False
    one_each: bool = False
    """No model takes a second wound, however many it has."""

    def roll(self, referee: BattleReferee, clause: Clause, unit: FieldedUnit, count: int, **facts: Fact) -> list[int]:
        if self.roller is None:
            return roll_for(referee, clause, unit, count, **facts)
        return referee.roll(clause, self.roller, count, unit.id, sides=6, **facts)


@Hook
def lose_wounds(
    referee: BattleReferee,
    unit: FieldedUnit,
    lost: Mapping[str, int],
    killer: str | None = None,
    attack: Attack | None = None,
) -> None:
    """Take wounds off models and the dead off the table. Whoever deals the damage calls `after_harm` for it.

    Only the losses to a reported `attack` count toward a Morale test, and not those in melee.
    """
    if not lost:
        return
    play, board = referee.play, referee.state.board
    left = {model: max(0, play.models[model].wounds - wounds) for model, wounds in lost.items()}
    dead = tuple(model for model, wounds in left.items() if not wounds)
    referee.rule(clauses.CASUALTIES, unit.id, seat=unit.seat, wounds=sum(lost.values()), dead=dead or None)
    referee.emit(UnitWounded(unit.id, left, 0 if attack in (None, "melee") else len(dead)))
    if standing := tuple(model for model in dead if model in board):
        referee.emit(PiecesRemoved(standing))
    if not referee.play.units[unit.id].models:
        referee.rule(clauses.UNIT_DESTROYED, unit.id, seat=unit.seat)


def destroy(referee: BattleReferee, unit: FieldedUnit) -> None:
    lose_wounds(referee, unit, {model: referee.play.models[model].wounds for model in unit.models})


def ask_cover(referee: BattleReferee, unit: FieldedUnit, saves: Sequence[int | None]) -> int | None:
    """The unit's cover save, which is asked only if it could be better than the saves that it has."""
    worst = max(save or 7 for save in saves)
    options = [name for name, save in COVER_SAVES.items() if save is None or save < worst]
    return COVER_SAVES[referee.choose(clauses.COVER, unit.seat, options, unit.id)]


@Hook
def failed_saves(referee: BattleReferee, unit: FieldedUnit, wounds: int, save: int | None, model: str) -> int:
    """How many wounds get through on models that save as `model` does."""
    if not wounds or save is None:
        return wounds
    failed = sum(face < save for face in roll_for(referee, clauses.SAVES, unit, wounds, needing=save))
    referee.rule(clauses.SAVES, unit.id, needing=save, failed=failed)
    return failed


class TakeHits(UnitStep, frozen=True, tag="take_hits"):
    """Hits on a unit that is not a vehicle are rolled to wound, against the Toughness of most of its models."""

    hits: int
    harm: Harm

    def befall(self, referee: BattleReferee, unit: FieldedUnit) -> None:
        play, harm = referee.play, self.harm
        if unit.is_vehicle or not self.hits:
            return
        toughness = max(multimode(play.models[model].card.t or 0 for model in unit.models))
        needing = 4 if harm.strength is None else charts.to_wound(harm.strength, toughness)
        if needing is None:
            referee.rule(clauses.TO_WOUND, unit.id, hits=self.hits, wounds=0)
            return
        faces = harm.roll(referee, clauses.TO_WOUND, unit, self.hits, needing=needing)
        if harm.rerolls_ones and (ones := faces.count(1)):
            clause = cited(referee, clauses.ONES_ARE_REROLLED)
            faces += referee.roll(clause, harm.roller or unit.seat, ones, unit.id, needing=needing)
            referee.rule(clause, unit.id, ones=ones)
        wounds = sum(face >= needing for face in faces)
        referee.rule(clauses.TO_WOUND, unit.id, hits=self.hits, needing=needing, wounds=wounds)
        if wounds:
            referee.then(TakeWounds(unit.id, wounds, harm))


class TakeWounds(UnitStep, frozen=True, tag="take_wounds"):
    """Wounds on a unit, or on one model `only`. They are shared out first only if its models save differently."""

    wounds: int
    harm: Harm
    only: str | None = None

    def befall(self, referee: BattleReferee, unit: FieldedUnit) -> None:
        play, harm = referee.play, self.harm
        profiles = {model: profile(play, model) for model in unit.models if self.only in (None, model)}
        if not profiles or unit.is_vehicle:
            return
        cover = ask_cover(referee, unit, [now.best_save(harm.ap) for now in profiles.values()]) if harm.cover else None
        groups: dict[int | None, list[str]] = {}
        for model, now in profiles.items():
            groups.setdefault(now.best_save(harm.ap, cover), []).append(model)
        each, odd = divmod(self.wounds, len(profiles))
        extra = list(profiles)[:odd]
        if odd and len(groups) > 1:
            extra = referee.choose_some(clauses.ALLOCATION, unit.seat, list(profiles), odd, odd, unit.id)

        lost: Counter[str] = Counter()
        for save, models in groups.items():
            wounds = each * len(models) + sum(model in extra for model in models)
            if unsaved := failed_saves(referee, unit, wounds, save, models[0]):
                lost += self._casualties(referee, unit, models, unsaved)
        lose_wounds(referee, unit, lost, harm.killer)

    def _casualties(self, referee: BattleReferee, unit: FieldedUnit, models: list[str], unsaved: int) -> Counter[str]:
        """The owner's pick. A wound of twice a model's Toughness kills it outright."""
        fielded = [referee.play.models[model] for model in models]
        outright = {each.id: each.wounds for each in fielded if (self.harm.strength or 0) >= 2 * (each.card.t or 1)}
        room = {each.id: 1 if self.harm.one_each or each.id in outright else each.wounds for each in fielded}
        options = list(Counter(room).elements())
        picked = Counter(referee.choose_some(clauses.CASUALTIES, unit.seat, options, unsaved, unsaved, unit.id))
        return Counter({model: outright.get(model, wounds) for model, wounds in picked.items()})


class RemoveModel(UnitStep, frozen=True, tag="remove_model"):
    """The owner removes one model of the unit, with no save."""

    clause: Clause

    def befall(self, referee: BattleReferee, unit: FieldedUnit) -> None:
        model = referee.choose(self.clause, unit.seat, unit.models, unit.id)
        referee.rule(self.clause, unit.id, model, seat=unit.seat)
        lose_wounds(referee, unit, {model: referee.play.models[model].wounds})
