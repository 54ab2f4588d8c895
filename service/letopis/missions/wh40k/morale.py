"""Leadership tests, falling back and regrouping."""

from letopis.engine.events import PiecesMoved
from letopis.engine.geometry import Interval, Shape, shifted
from letopis.engine.rulings import Clause
from letopis.missions.wh40k import charts, clauses, whereabouts
from letopis.missions.wh40k.actions import ReportFallBack, TakeTest, TestKind
from letopis.missions.wh40k.battle import Battle, BattleReferee, FieldedUnit
from letopis.missions.wh40k.events import DeedMarked, UnitBroke, UnitPinned, UnitRegrouped
from letopis.missions.wh40k.hooks import Hook, home_edge, roll_for
from letopis.missions.wh40k.orders import PLAYER_PHASES, check_moment, check_party, disengage, named_unit
from letopis.missions.wh40k.profile import BEST_CHARACTERISTIC, profile
from letopis.missions.wh40k.steps import TableStep, UnitStep
from letopis.missions.wh40k.way import send_round
from letopis.missions.wh40k.wounds import destroy


def take_test(referee: BattleReferee, action: TakeTest) -> None:
    unit = _tested_unit(referee, action.seat, action.unit)
    referee.plan(LeadershipTest(unit.id, action.kind, action.modifier))


def report_fall_back(referee: BattleReferee, action: ReportFallBack) -> None:
    unit = _tested_unit(referee, action.seat, action.unit)
    named_unit(referee, unit.id, "table")
    fall_back(referee, unit)


def _tested_unit(referee: BattleReferee, seat: str, name: str) -> FieldedUnit:
    unit = named_unit(referee, name, "table", "embarked")
    referee.insist(clauses.VEHICLES_TAKE_NO_TESTS, not unit.is_vehicle, unit.id)
    check_moment(referee, None, *PLAYER_PHASES)
    check_party(referee, seat, unit)
    return unit


def is_fearless(referee: BattleReferee, unit: FieldedUnit) -> bool:
    """A character that joins a unit is as fearless as that unit."""
    return "fearless" in referee.play.home(unit.models[0]).rules


def leadership(play: Battle, unit: FieldedUnit) -> int:
    """A unit tests on the best Leadership in it."""
    values = (profile(play, model).ld for model in unit.models)
    return max(BEST_CHARACTERISTIC if value is None else value for value in values)


@Hook
def modified_leadership(referee: BattleReferee, unit: FieldedUnit, modifier: int) -> int:
    return leadership(referee.play, unit) + modifier


def passes(referee: BattleReferee, clause: Clause, unit: FieldedUnit, kind: TestKind, modifier: int = 0) -> bool:
    """A test on 2D6, which a double 1 always passes."""
    if kind != "leadership" and is_fearless(referee, unit):
        referee.rule(clauses.FEARLESS, unit.id, seat=unit.seat)
        return True
    needing = max(2, modified_leadership(referee, unit, modifier))
    total = sum(roll_for(referee, clause, unit, 2, test=kind, needing=needing))
    return referee.test(clause, total, "at_most", needing, unit.id, test=kind)


@Hook
def fail_test(referee: BattleReferee, unit: FieldedUnit, kind: TestKind) -> None:
    if kind == "morale" and unit.station == "table":
        fall_back(referee, unit)


@Hook
def fall_back(referee: BattleReferee, unit: FieldedUnit, clause: Clause = clauses.FALL_BACK, dice: int = 0) -> None:
    """The unit breaks, leaving its combat behind."""
    if referee.play.combat(unit):
        referee.emit(DeedMarked("routed", (unit.id,)))
    disengage(referee, unit.id)
    referee.emit(UnitBroke(unit.id))
    referee.then(FallBack(unit.id, clause, dice or charts.fall_back_dice(unit.type)))


def room_behind(referee: BattleReferee, unit: FieldedUnit) -> float | None:
    """From a unit's rearmost model to its own long edge."""
    edge, bases = home_edge(referee, unit.seat), [referee.shape(model) for model in unit.models]
    spans = [referee.setup.table.from_edge(edge, shape).length for shape in bases if shape is not None]
    return max(0.0, min(spans)) if len(spans) == len(bases) else None


def _least_room(referee: BattleReferee, unit: FieldedUnit) -> Interval | None:
    area, edge = whereabouts.enclosing(referee, unit.models), home_edge(referee, unit.seat)
    if area is None:
        return None
    return Interval(max(0.0, referee.setup.table.from_edge(edge, Shape(area.centre, area.radius)).length))


def step_back(referee: BattleReferee, unit: FieldedUnit, inches: float | None) -> None:
    """Shift a unit straight toward its own long edge, in formation."""
    sign = -1 if home_edge(referee, unit.seat) == "south" else 1
    spots = {model: referee.position(model) for model in unit.models}
    to = {
        model: None if at is None or inches is None else shifted(at, (0, sign * inches)) for model, at in spots.items()
    }
    send_round(referee, unit, {model: at and (end := to[model]) and (at, end) for model, at in spots.items()})
    referee.emit(PiecesMoved(to))


class LeadershipTest(UnitStep, frozen=True, tag="leadership_test"):
    """A test of ordinary play."""

    kind: TestKind
    modifier: int = 0

    def befall(self, referee: BattleReferee, unit: FieldedUnit) -> None:
        if passes(referee, clauses.LEADERSHIP_TEST, unit, self.kind, self.modifier):
            return
        if self.kind == "pinning":
            referee.rule(clauses.PINNED, unit.id, seat=unit.seat)
            referee.emit(UnitPinned(unit.id))
        fail_test(referee, unit, self.kind)


class FallBack(TableStep, frozen=True, tag="fall_back"):
    """One move toward the unit's own long edge. A unit that touches the edge is destroyed."""

    clause: Clause
    dice: int

    def befall(self, referee: BattleReferee, unit: FieldedUnit) -> None:
        inches, room = sum(roll_for(referee, self.clause, unit, self.dice)), room_behind(referee, unit)
        (referee.instruct if room is None else referee.rule)(self.clause, unit.id, inches=inches)
        behind = _least_room(referee, unit) if room is None else room
        if referee.find_length(clauses.FLEES_THE_TABLE, unit.seat, behind, "at_most", inches, unit.id):
            destroy(referee, unit)
        else:
            step_back(referee, unit, inches)


class Regroup(TableStep, frozen=True, tag="regroup"):
    """At the start of its Movement phase a broken unit tries to regroup, and otherwise falls back again."""

    def befall(self, referee: BattleReferee, unit: FieldedUnit) -> None:
        if self._regroups(referee, unit):
            referee.rule(clauses.REGROUPED, unit.id, seat=unit.seat)
            referee.emit(UnitRegrouped(unit.id))
        else:
            fall_back(referee, unit)

    @staticmethod
    def _regroups(referee: BattleReferee, unit: FieldedUnit) -> bool:
        always = "always_regroups" in unit.rules
        if not always and 2 * len(unit.models) < unit.full_strength:
            return False
        if enemies := [model for enemy in referee.play.enemies(unit) for model in enemy.models]:
            gap, limit = whereabouts.gap(referee, unit.models, enemies), charts.REGROUPING_DISTANCE
            if referee.find_length(clauses.ENEMY_STOPS_REGROUPING, unit.seat, gap, "at_most", limit, unit.id):
                return False
        return always or passes(referee, clauses.REGROUPING, unit, "morale")


def check_losses(referee: BattleReferee) -> None:
    """As a phase ends, each unit that lost a quarter of its models in it to ordinary attacks tests Morale."""
    play = referee.play
    for unit in play.on_table() if play.losses else ():
        lost = play.losses.get(unit.id, 0)
        began = len(unit.models) + play.dead.get(unit.id, 0)
        if 4 * lost >= began and play.hindrance(unit) not in ("locked", "falling_back"):
            referee.rule(clauses.HEAVY_LOSSES, unit.id, seat=unit.seat, lost=lost)
            referee.then(LeadershipTest(unit.id, "morale"))
