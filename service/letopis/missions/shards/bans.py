"""What Shards forbids in ordinary play: the Fog of War, a broken will, and the saves and tests that a shard denies."""

from letopis.engine.rulings import Clause
from letopis.missions.shards.layout import CENTRAL
from letopis.missions.shards.mends import WINNER_TAKES_EVERY_SHARD
from letopis.missions.shards.play import ShardsPlay, ShardsReferee
from letopis.missions.shards.profiles import CURSED_ARMOUR, GREAT_GIFT_SAVE, GREAT_GIFT_SAVES
from letopis.missions.shards.spoils import NO_CONSOLIDATION, NO_SWEEPING_ADVANCE
from letopis.missions.shards.subjugation import WillToAttack
from letopis.missions.wh40k import attacks, hooks, morale, whereabouts
from letopis.missions.wh40k.actions import Attack, DeclareTarget, ReportWounds, TakeTest
from letopis.missions.wh40k.battle import Aim, FieldedUnit, Mark
from letopis.missions.wh40k.events import AimTaken, DeedMarked
from letopis.missions.wh40k.steps import UnitStep

FOG = Clause("S12")
FOG_IS_ROLLED_FIRST = Clause("S12", "unrolled")
LOST_IN_THE_FOG = Clause("S13")
NO_RUN_AFTER_FOG = Clause("S13", "run")
NO_INVULNERABLE_SAVES = Clause("S59", "claimed")
WILL_IS_ROLLED_FIRST = Clause("S69", "unrolled")
SOME_MODEL_IS_WILLING = Clause("S69", "cowed")
BROKEN_BEARER_ATTACKS_NOBODY_ELSE = Clause("S70", "alone")
ARMOUR_IS_TEN = Clause("S80", "claimed")
NO_SAVES_FOR_A_CURSED_VEHICLE = Clause("S81", "claimed")
NO_HARM_FROM_A_CURSED_WRECK = Clause("S82", "claimed")
NO_TEST_FOR_A_CURSED_WRECK = Clause("S83", "claimed")

_NOBODY_COULD_HAVE = (Clause("S12", "nobody"), Clause("S69", "nobody"))
_BANNED_BY: dict[hooks.Deed, tuple[Mark, Clause]] = {
    "shoot": ("fogged", LOST_IN_THE_FOG),
    "run": ("fogged", NO_RUN_AFTER_FOG),
    "sweep": ("took_spoils", NO_SWEEPING_ADVANCE),
    "consolidate": ("took_spoils", NO_CONSOLIDATION),
}


@hooks.check_deed.override(ShardsPlay)
def _check_not_banned(referee: ShardsReferee, unit: FieldedUnit, deed: hooks.Deed) -> bool:
    mark, clause = _BANNED_BY[deed]
    return referee.expect(clause, not referee.play.marked(unit.id, mark), unit.id)


def declare_target(referee: ShardsReferee, action: DeclareTarget) -> None:
    attacks.declare_target(referee, action)
    if referee.state.phase != "assault" and referee.state.turn == 1:
        referee.then(FogOfWar(action.unit, action.target))
    if referee.play.thralls.get(action.unit) == "broken_will":
        referee.then(WillToAttack(action.unit))


class FogOfWar(UnitStep, frozen=True, tag="fog_of_war"):
    """On turn 1 a unit sees a multiple of 2D6 inches, to the nearest model of its target."""

    target: str

    def befall(self, referee: ShardsReferee, unit: FieldedUnit) -> None:
        play, target = referee.play, referee.play.units[self.target]
        if not target.models:
            return
        sight = referee.setup.options.fog_multiplier * sum(hooks.roll_for(referee, FOG, unit, 2, target.id))
        shooters = play.outermost(unit).models
        gap = whereabouts.gap(referee, shooters, target.models)
        if not referee.find_length(FOG, unit.seat, gap, "at_most", sight, unit.id, target.id):
            referee.rule(LOST_IN_THE_FOG, unit.id, seat=unit.seat)
            referee.emit(DeedMarked("fogged", (unit.id,)))
        elif unit.id in play.aims and play.aims[unit.id].area is None:
            reach = sight + whereabouts.width(play, target)
            if area := whereabouts.grown(whereabouts.enclosing(referee, shooters), reach):
                referee.emit(AimTaken(unit.id, Aim(target.id, area)))


@attacks.attack_bans.override(ShardsPlay)
def _fog_and_will(referee: ShardsReferee, unit: FieldedUnit, kind: Attack) -> list[Clause]:
    play, declared = referee.play, referee.play.marked(unit.id, "attacked")
    fog = kind == "shooting" and referee.state.turn == 1
    bans = {
        FOG_IS_ROLLED_FIRST: fog and not declared,
        LOST_IN_THE_FOG: fog and play.marked(unit.id, "fogged"),
        WILL_IS_ROLLED_FIRST: play.thralls.get(unit.id) == "broken_will" and not declared,
        SOME_MODEL_IS_WILLING: play.marked(unit.id, "cowed"),
        BROKEN_BEARER_ATTACKS_NOBODY_ELSE: bool(unit.models) and set(unit.models) <= set(play.broken),
    }
    return attacks.attack_bans.usual(referee, unit, kind) + [clause for clause, banned in bans.items() if banned]


@attacks.why_nobody.override(ShardsPlay)
def _blame_fog_or_will(referee: ShardsReferee, bans: set[str]) -> Clause:
    return next((each for each in _NOBODY_COULD_HAVE if each.id in bans), attacks.why_nobody.usual(referee, bans))


@attacks.check_defence.override(ShardsPlay)
def _check_defence(referee: ShardsReferee, unit: FieldedUnit, report: attacks.Report, kind: Attack) -> None:
    play = referee.play
    if isinstance(report, ReportWounds):
        referee.expect(NO_HARM_FROM_A_CURSED_WRECK, kind != "explosion" or not play.marked(unit.id, "spared"), unit.id)
    else:
        if kind == "melee" and referee.has(WINNER_TAKES_EVERY_SHARD):
            referee.emit(DeedMarked("hurt", (unit.id,)))
        if play.aboard(unit):
            referee.require(ARMOUR_IS_TEN, report.armour in (None, CURSED_ARMOUR), unit.id)
            referee.forbid(NO_SAVES_FOR_A_CURSED_VEHICLE, bool(report.saves), unit.id)
            return
    for save in report.saves:
        gifted = CENTRAL in play.held(unit) and (save.needing or GREAT_GIFT_SAVE) >= GREAT_GIFT_SAVE
        if save.kind != "invulnerable" or not play.held(unit):
            attacks.check_save(referee, unit, save)
        elif referee.expect(NO_INVULNERABLE_SAVES, gifted, unit.id):
            referee.rule(GREAT_GIFT_SAVES, unit.id, seat=unit.seat)


def take_test(referee: ShardsReferee, action: TakeTest) -> None:
    """A unit that nothing else has hurt in this phase can only be testing its nerve for the wreck."""
    morale.take_test(referee, action)
    from_the_wreck = referee.play.marked(action.unit, "spared") and not referee.play.marked(action.unit, "hurt")
    referee.expect(NO_TEST_FOR_A_CURSED_WRECK, not from_the_wreck or action.kind == "leadership", action.unit)
