"""A carrier's tests: what failing one costs, Subjugation and its three results, and the strain of two shards."""

from typing import get_args

from letopis.engine.referee import Step
from letopis.engine.rulings import Clause
from letopis.missions.shards.bearer_death import BearerDeaths
from letopis.missions.shards.events import BearerBroken, UnitSubjugated
from letopis.missions.shards.play import ShardsPlay, ShardsReferee, Thrall
from letopis.missions.wh40k import charts, hooks, morale
from letopis.missions.wh40k import clauses as base
from letopis.missions.wh40k.actions import TestKind
from letopis.missions.wh40k.battle import FieldedUnit
from letopis.missions.wh40k.events import DeedMarked
from letopis.missions.wh40k.profile import profile
from letopis.missions.wh40k.steps import UnitStep
from letopis.missions.wh40k.wounds import Harm, TakeWounds, lose_wounds

STRENGTH_TEST = Clause("S23")
STRAIN_WOUNDS = Clause("S24")
CARRIER_STANDS = Clause("S43")
EACH_MODEL_SAVES = Clause("S44")
A_WOUND_FOR_EACH_MODEL = Clause("S61")
FAILURE_WOUNDS = Clause("S61", options=("subjugation_wounds",))
TEST_ON_3D6 = Clause("S62", options=("subjugation_wounds",))
TABLE = Clause("S63", options=("subjugation_die",))
SEVEN_FOR_ALL_TESTS = Clause("S64", "test")
SEVEN_IS_NOT_MODIFIED = Clause("S65")
WILL_TO_ATTACK = Clause("S69", "roll")
NOBODY_IS_WILLING = Clause("S69", "cowed")
BEARER_BREAKS = Clause("S70", "breaks")
BEARER_ATTACKS_ITSELF = Clause("S70")
TESTS_ARE_UNBOOSTED = Clause("S100")

RESULTS: dict[Thrall, Clause] = dict(zip(get_args(Thrall), map(Clause, ("S64", "S66", "S69")), strict=True))


@morale.modified_leadership.override(ShardsPlay)
def _seven_stays_seven(referee: ShardsReferee, unit: FieldedUnit, modifier: int) -> int:
    if subdued := referee.play.thralls.get(unit.id) == "leadership_7":
        referee.rule(SEVEN_IS_NOT_MODIFIED if modifier else SEVEN_FOR_ALL_TESTS, unit.id, seat=unit.seat)
    return morale.modified_leadership.usual(referee, unit, 0 if subdued else modifier)


@morale.fail_test.override(ShardsPlay)
def _stand_and_suffer(referee: ShardsReferee, unit: FieldedUnit, kind: TestKind) -> None:
    if referee.play.held(unit):
        referee.rule(CARRIER_STANDS, unit.id, seat=unit.seat)
        _wound_every_model(referee, unit, A_WOUND_FOR_EACH_MODEL)
        referee.then(BearerDeaths())
    else:
        morale.fail_test.usual(referee, unit, kind)


def _wound_every_model(referee: ShardsReferee, unit: FieldedUnit, clause: Clause) -> None:
    """What a failed test costs a unit with a shard."""
    referee.rule(clause, unit.id, seat=unit.seat, wounds=len(unit.models))
    referee.rule(EACH_MODEL_SAVES, unit.id, seat=unit.seat)
    referee.then(TakeWounds(unit.id, len(unit.models), Harm(clause.id, one_each=True)))


class Trials(Step, frozen=True, tag="trials"):
    """At the start of a turn: every carrier's Subjugation test in turn order, and then the Strength tests."""

    def run(self, referee: ShardsReferee) -> None:
        carriers = [unit.id for unit in referee.play.in_order() if referee.play.held(unit)]
        referee.plan(*map(Subjugation, carriers), *map(StrengthTest, carriers))


class Subjugation(UnitStep, frozen=True, tag="subjugation"):
    """Even a Fearless or an embarked unit tests."""

    def befall(self, referee: ShardsReferee, unit: FieldedUnit) -> None:
        if not referee.play.held(unit):
            return
        needing = morale.leadership(referee.play, unit)
        total = sum(hooks.roll_for(referee, TEST_ON_3D6, unit, 3, needing=needing))
        if referee.test(TEST_ON_3D6, total, "at_most", needing, unit.id):
            return
        referee.rule(CARRIER_STANDS, unit.id, seat=unit.seat)
        if referee.setup.options.subjugation_wounds:
            _wound_every_model(referee, unit, FAILURE_WOUNDS)
        referee.then(SubjugationTable(unit.id), BearerDeaths())


class SubjugationTable(UnitStep, frozen=True, tag="subjugation_table"):
    def befall(self, referee: ShardsReferee, unit: FieldedUnit) -> None:
        if not referee.play.held(unit):
            return
        [face] = hooks.roll_for(referee, TABLE, unit, 1)
        number = face if referee.setup.options.subjugation_die == "d6" else charts.d3(face)
        result = list(RESULTS)[charts.d3(number) - 1]
        referee.rule(TABLE, unit.id, number=number, result=result)
        referee.rule(RESULTS[result], unit.id, seat=unit.seat)
        referee.emit(UnitSubjugated(unit.id, result))


class StrengthTest(UnitStep, frozen=True, tag="strength_test"):
    """A model with two shards rolls its own unboosted Strength or less, and a 6 always fails."""

    def befall(self, referee: ShardsReferee, unit: FieldedUnit) -> None:
        play = referee.play
        for model in (model for model in unit.models if len(play.borne(model)) > 1):
            strength = play.models[model].card.s or 0
            if profile(play, model).s != strength:
                referee.rule(TESTS_ARE_UNBOOSTED, model, seat=unit.seat, strength=strength)
            [face] = hooks.roll_for(referee, STRENGTH_TEST, unit, 1, model, needing=min(5, strength))
            if not referee.test(STRENGTH_TEST, face, "at_most", min(5, strength), unit.id, model):
                referee.rule(STRAIN_WOUNDS, model, seat=unit.seat)
                lose_wounds(referee, unit, {model: 1})
                referee.then(BearerDeaths())


class WillToAttack(Step, frozen=True, tag="will_to_attack"):
    """Each model of a unit whose will is broken needs a 4+ to attack in this phase."""

    unit: str

    def run(self, referee: ShardsReferee) -> None:
        play = referee.play
        unit = play.units[self.unit]
        if play.marked(unit.id, "fogged") and referee.state.phase == "shooting":
            return
        models = [model for model in unit.models if model not in play.broken]
        faces = hooks.roll_for(referee, WILL_TO_ATTACK, unit, len(models), models=tuple(models))
        willing = tuple(model for model, face in zip(models, faces, strict=True) if face >= 4)
        if willing:
            referee.rule(WILL_TO_ATTACK, unit.id, seat=unit.seat, willing=willing)
        else:
            referee.rule(NOBODY_IS_WILLING, unit.id, seat=unit.seat)
            referee.emit(DeedMarked("cowed", (unit.id,)))
        for model in models:
            if play.borne(model) and model not in willing:
                referee.rule(BEARER_BREAKS, model, seat=unit.seat)
                referee.emit(BearerBroken(model))


class AttackOneself(Step, frozen=True, tag="attack_oneself"):
    """A broken bearer makes its melee attacks on itself, hitting on 4+, with its normal saves."""

    model: str

    def run(self, referee: ShardsReferee) -> None:
        play, model = referee.play, self.model
        unit = play.unit_of(model)
        if model not in play.broken or model not in unit.models:
            return
        now = profile(play, model)
        hits = sum(face >= 4 for face in hooks.roll_for(referee, BEARER_ATTACKS_ITSELF, unit, now.a or 0, model))
        referee.rule(BEARER_ATTACKS_ITSELF, unit.id, model, seat=unit.seat, hits=hits)
        if hits and (needing := charts.to_wound(now.s or 0, now.t or 0)):
            wounds = sum(
                face >= needing for face in hooks.roll_for(referee, base.TO_WOUND, unit, hits, needing=needing)
            )
            referee.rule(base.TO_WOUND, unit.id, hits=hits, needing=needing, wounds=wounds)
            referee.then(TakeWounds(unit.id, wounds, Harm(BEARER_ATTACKS_ITSELF.id, now.s), only=model), BearerDeaths())
