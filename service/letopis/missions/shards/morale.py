"""Leadership tests, falling back and regrouping, and how a shard changes them."""

from letopis.engine.events import PiecesMoved
from letopis.engine.geometry import Interval, Shape, shifted
from letopis.engine.referee import Step
from letopis.engine.rulings import Clause
from letopis.missions.shards import whereabouts
from letopis.missions.shards.actions import ReportFallBack, TakeTest, TestKind
from letopis.missions.shards.bearer_death import BearerDeaths
from letopis.missions.shards.holding import drop
from letopis.missions.shards.layout import long_edge
from letopis.missions.shards.play import ShardsReferee
from letopis.missions.shards.profiles import leadership
from letopis.missions.shards.rolls import roll_for
from letopis.missions.shards.wounds import Harm, TakeWounds, destroy
from letopis.missions.wh40k import charts
from letopis.missions.wh40k import clauses as base
from letopis.missions.wh40k.battle import FieldedUnit
from letopis.missions.wh40k.events import DeedMarked, UnitBroke, UnitPinned, UnitRegrouped
from letopis.missions.wh40k.orders import PLAYER_PHASES, check_moment, check_party, disengage, named_unit

SHARD_IS_LEFT_BEHIND = Clause("S27")
CARRIER_STANDS = Clause("S43")
EACH_MODEL_SAVES = Clause("S44")
A_WOUND_FOR_EACH_MODEL = Clause("S61")
SEVEN_FOR_ALL_TESTS = Clause("S64", "test")
SEVEN_IS_NOT_MODIFIED = Clause("S65")
NO_TEST_FOR_A_CURSED_WRECK = Clause("S83", "claimed")


def take_test(referee: ShardsReferee, action: TakeTest) -> None:
    unit = _tested_unit(referee, action.seat, action.unit)
    # A unit that nothing else has hurt in this phase can only be testing its nerve for the wreck.
    from_the_wreck = referee.play.marked(unit.id, "spared") and not referee.play.marked(unit.id, "hurt")
    referee.expect(NO_TEST_FOR_A_CURSED_WRECK, not from_the_wreck or action.kind == "leadership", unit.id)
    referee.plan(LeadershipTest(unit.id, action.kind, action.modifier))


def report_fall_back(referee: ShardsReferee, action: ReportFallBack) -> None:
    unit = _tested_unit(referee, action.seat, action.unit)
    named_unit(referee, unit.id, "table")
    fall_back(referee, unit)


def _tested_unit(referee: ShardsReferee, seat: str, name: str) -> FieldedUnit:
    unit = named_unit(referee, name, "table", "embarked")
    referee.insist(base.VEHICLES_TAKE_NO_TESTS, not unit.is_vehicle, unit.id)
    check_moment(referee, None, *PLAYER_PHASES)
    check_party(referee, seat, unit)
    return unit


def is_fearless(referee: ShardsReferee, unit: FieldedUnit) -> bool:
    """A character that joins a unit is as fearless as that unit."""
    return "fearless" in referee.play.home(unit.models[0]).rules


def passes(referee: ShardsReferee, clause: Clause, unit: FieldedUnit, kind: TestKind, modifier: int = 0) -> bool:
    """A test on 2D6, which a double 1 always passes."""
    if kind != "leadership" and is_fearless(referee, unit):
        referee.rule(base.FEARLESS, unit.id, seat=unit.seat)
        return True
    if referee.play.thralls.get(unit.id) == "leadership_7":
        referee.rule(SEVEN_IS_NOT_MODIFIED if modifier else SEVEN_FOR_ALL_TESTS, unit.id, seat=unit.seat)
        modifier = 0
    needing = max(2, leadership(referee.play, unit) + modifier)
    total = sum(roll_for(referee, clause, unit, 2, test=kind, needing=needing))
    return referee.test(clause, total, "at_most", needing, unit.id, test=kind)


def wound_every_model(referee: ShardsReferee, unit: FieldedUnit, clause: Clause = A_WOUND_FOR_EACH_MODEL) -> None:
    """What a failed test costs a unit with a shard."""
    referee.rule(clause, unit.id, seat=unit.seat, wounds=len(unit.models))
    referee.rule(EACH_MODEL_SAVES, unit.id, seat=unit.seat)
    referee.then(TakeWounds(unit.id, len(unit.models), Harm(clause.id, one_each=True)))


def fall_back(referee: ShardsReferee, unit: FieldedUnit, clause: Clause = base.FALL_BACK, dice: int = 0) -> None:
    """The unit breaks, leaving its shards and its combat behind."""
    drop(referee, SHARD_IS_LEFT_BEHIND, referee.play.held(unit))
    if referee.play.combat(unit):
        referee.emit(DeedMarked("routed", (unit.id,)))
    disengage(referee, unit.id)
    referee.emit(UnitBroke(unit.id))
    referee.then(FallBack(unit.id, clause, dice or charts.fall_back_dice(unit.type)))


def room_behind(referee: ShardsReferee, unit: FieldedUnit) -> float | None:
    """From a unit's rearmost model to its own long edge."""
    edge, bases = long_edge(referee.play.squares[unit.seat]), [referee.shape(model) for model in unit.models]
    spans = [referee.setup.table.from_edge(edge, shape).length for shape in bases if shape is not None]
    return max(0.0, min(spans)) if len(spans) == len(bases) else None


def _least_room(referee: ShardsReferee, unit: FieldedUnit) -> Interval | None:
    area, edge = whereabouts.enclosing(referee, unit.models), long_edge(referee.play.squares[unit.seat])
    if area is None:
        return None
    return Interval(max(0.0, referee.setup.table.from_edge(edge, Shape(area.centre, area.radius)).length))


def step_back(referee: ShardsReferee, unit: FieldedUnit, inches: float | None) -> None:
    """Shift a unit straight toward its own long edge, in formation."""
    sign = -1 if long_edge(referee.play.squares[unit.seat]) == "south" else 1
    spots = {model: referee.position(model) for model in unit.models}
    to = {
        model: None if at is None or inches is None else shifted(at, (0, sign * inches)) for model, at in spots.items()
    }
    referee.emit(PiecesMoved(to))


class LeadershipTest(Step, frozen=True, tag="leadership_test"):
    """A test of ordinary play. A unit with a shard that fails it takes wounds and stands its ground."""

    unit: str
    kind: TestKind
    modifier: int = 0

    def run(self, referee: ShardsReferee) -> None:
        unit = referee.play.units[self.unit]
        if not unit.models or passes(referee, base.LEADERSHIP_TEST, unit, self.kind, self.modifier):
            return
        if self.kind == "pinning":
            referee.rule(base.PINNED, unit.id, seat=unit.seat)
            referee.emit(UnitPinned(unit.id))
        if referee.play.held(unit):
            referee.rule(CARRIER_STANDS, unit.id, seat=unit.seat)
            wound_every_model(referee, unit)
            referee.then(BearerDeaths())
        elif self.kind == "morale" and unit.station == "table":
            fall_back(referee, unit)


class FallBack(Step, frozen=True, tag="fall_back"):
    """One move toward the unit's own long edge. A unit that touches the edge is destroyed."""

    unit: str
    clause: Clause
    dice: int

    def run(self, referee: ShardsReferee) -> None:
        unit = referee.play.units[self.unit]
        if unit.station != "table":
            return
        inches, room = sum(roll_for(referee, self.clause, unit, self.dice)), room_behind(referee, unit)
        (referee.instruct if room is None else referee.rule)(self.clause, unit.id, inches=inches)
        behind = _least_room(referee, unit) if room is None else room
        if referee.find_length(base.FLEES_THE_TABLE, unit.seat, behind, "at_most", inches, unit.id):
            destroy(referee, unit)
        else:
            step_back(referee, unit, inches)


class Regroup(Step, frozen=True, tag="regroup"):
    """At the start of its Movement phase a broken unit tries to regroup, and otherwise falls back again."""

    unit: str

    def run(self, referee: ShardsReferee) -> None:
        unit = referee.play.units[self.unit]
        if unit.station != "table":
            return
        if self._regroups(referee, unit):
            referee.rule(base.REGROUPED, unit.id, seat=unit.seat)
            referee.emit(UnitRegrouped(unit.id))
        else:
            fall_back(referee, unit)

    @staticmethod
    def _regroups(referee: ShardsReferee, unit: FieldedUnit) -> bool:
        always = "always_regroups" in unit.rules
        if not always and 2 * len(unit.models) < unit.full_strength:
            return False
        if enemies := [model for enemy in referee.play.enemies(unit) for model in enemy.models]:
            gap, limit = whereabouts.gap(referee, unit.models, enemies), charts.REGROUPING_DISTANCE
            if referee.find_length(base.ENEMY_STOPS_REGROUPING, unit.seat, gap, "at_most", limit, unit.id):
                return False
        return always or passes(referee, base.REGROUPING, unit, "morale")


def check_losses(referee: ShardsReferee) -> None:
    """As a phase ends, each unit that lost a quarter of its models in it to ordinary attacks tests Morale."""
    play = referee.play
    for unit in play.on_table() if play.losses else ():
        lost = play.losses.get(unit.id, 0)
        began = len(unit.models) + play.dead.get(unit.id, 0)
        if 4 * lost >= began and play.hindrance(unit) not in ("locked", "falling_back"):
            referee.rule(base.HEAVY_LOSSES, unit.id, seat=unit.seat, lost=lost)
            referee.then(LeadershipTest(unit.id, "morale"))
