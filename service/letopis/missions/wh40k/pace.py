"""Which moves a unit may make, and how far it may go: its own pace, or the dice."""

from collections.abc import Mapping

from letopis.missions.wh40k import charts, clauses
from letopis.missions.wh40k.actions import RollDistance
from letopis.missions.wh40k.battle import Battle, BattleReferee, BattleState, FieldedUnit, MoveKind
from letopis.missions.wh40k.events import DeedMarked, DistanceRolled, GroundCovered
from letopis.missions.wh40k.hooks import Hook, after_harm, check_deed, roll_for
from letopis.missions.wh40k.orders import check_moment, check_unhindered, own_unit
from letopis.missions.wh40k.profile import profile
from letopis.missions.wh40k.steps import UnitStep

PHASE_OF: dict[MoveKind, str] = {
    "scout": "scouting",
    "move": "movement",
    "run": "shooting",
    "charge": "assault",
    "consolidate": "assault",
    "pile_in": "assault",
}


def kind_now(state: BattleState, unit: FieldedUnit) -> MoveKind:
    """The move that a unit makes in this phase unless its owner says otherwise."""
    if state.phase != "assault":
        return next((kind for kind, phase in PHASE_OF.items() if phase == state.phase), "move")
    if state.play.hindrance(unit) == "locked":
        return "pile_in"
    return "consolidate" if state.play.marked(unit.id, "won") else "charge"


def due_to_move(play: Battle, unit: FieldedUnit, kind: MoveKind) -> list[str]:
    """The models that a move of the whole unit takes along: not a character that has made its own and then joined."""
    due = [model for model in unit.models if play.home(model).id == unit.id or not play.marked(model, kind)]
    return due or list(unit.models)


@Hook
def needs_dice(play: Battle, unit: FieldedUnit, kind: MoveKind) -> bool:
    """Whether the move's length is still to be rolled, whatever the terrain."""
    return kind in ("run", "consolidate") and kind not in play.distances.get(unit.id, {})


def allowance(play: Battle, unit: FieldedUnit, kind: MoveKind) -> float:
    if kind == "pile_in":
        return charts.PILE_IN_DISTANCE
    return play.distances.get(unit.id, {}).get(kind, 6.0 if kind in ("run", "consolidate") else play.pace(unit, kind))


@Hook
def is_slowed(play: Battle, unit: FieldedUnit, kind: MoveKind) -> bool:
    """Whether difficult terrain calls for a roll before this move."""
    return unit.type in charts.SLOWED_BY_TERRAIN and kind in ("scout", "move", "charge")


def check_may_move(referee: BattleReferee, unit: FieldedUnit, kind: MoveKind) -> None:
    """It is the moment for this kind of move, and nothing that the unit has done rules it out."""
    play = referee.play
    check_moment(referee, None if kind in ("consolidate", "pile_in") else unit.seat, PHASE_OF[kind])
    if kind == "pile_in":
        referee.expect(clauses.MOVE_SUITS_THE_UNIT, play.hindrance(unit) == "locked", unit.id, kind=kind)
        return
    if kind != "charge" or not is_charging(play, unit):
        check_unhindered(referee, unit)
    match kind:
        case "scout":
            referee.expect(clauses.MOVE_SUITS_THE_UNIT, scouts(play, unit), unit.id, kind=kind)
        case "run":
            runs = unit.type not in ("vehicle", "bike", "jetbike")
            referee.expect(clauses.MOVE_SUITS_THE_UNIT, runs, unit.id, kind=kind)
            if check_deed(referee, unit, "run"):
                referee.expect(clauses.SHOOT_OR_RUN, not play.marked(unit.id, "shot"), unit.id)
        case "charge":
            referee.expect(clauses.UNIT_MAY_CHARGE, may_charge(play, unit), unit.id)
        case "consolidate":
            check_deed(referee, unit, "consolidate")
            referee.expect(clauses.ONLY_A_WINNER_FOLLOWS_UP, play.marked(unit.id, "won"), unit.id)
            referee.expect(clauses.MOVE_SUITS_THE_UNIT, unit.type != "vehicle", unit.id, kind=kind)


def scouts(play: Battle, unit: FieldedUnit) -> bool:
    """A transport scouts with its passengers."""
    passengers = play.passengers(unit)
    crews = (unit.models, passengers.models) if passengers else (unit.models,)
    return any(all("scout" in profile(play, model).rules for model in models) for models in crews)


def may_charge(play: Battle, unit: FieldedUnit) -> bool:
    if unit.type == "vehicle" or play.has_made(unit, "deep_strike", "jolted") or play.marked(unit.id, "fought"):
        return False
    return not play.has_made(unit, "run") or all("fleet" in profile(play, model).rules for model in unit.models)


def is_charging(play: Battle, unit: FieldedUnit) -> bool:
    """Its first models have charged home and no blow has been struck, so the others may still follow them."""
    blows = any(play.marked(name, "hurt") or play.marked(name, "fought") for name in play.combat(unit))
    return play.has_made(unit, "charge") and play.hindrance(unit) == "locked" and not blows


Lengths = Mapping[str, float | None]
"""How far each moving model goes, where that is known."""


@Hook
def cover_ground(
    referee: BattleReferee, unit: FieldedUnit, lengths: Lengths, stated: float | None, riding: bool = False
) -> None:
    """Add a move to each model's total for the turn."""
    added = {model: (stated or 0.0) if length is None else length for model, length in lengths.items()}
    if unknown := tuple(model for model, length in lengths.items() if length is None):
        referee.emit(DeedMarked("unmeasured", unknown))
    covered = referee.play.covered
    referee.emit(GroundCovered({model: round(covered.get(model, 0.0) + inches, 3) for model, inches in added.items()}))


def travel(referee: BattleReferee, unit: FieldedUnit, lengths: Lengths, stated: float | None) -> None:
    """Like `cover_ground`, and passengers cover the ground that their transport does."""
    cover_ground(referee, unit, lengths, stated)
    if passengers := referee.play.passengers(unit):
        referee.emit(DeedMarked("ride", passengers.models))
        ride = dict.fromkeys(passengers.models, lengths[unit.models[0]])
        cover_ground(referee, passengers, ride, stated, riding=True)


def roll_distance(referee: BattleReferee, action: RollDistance) -> None:
    unit = own_unit(referee, action.seat, action.unit, "table")
    kind = action.kind or kind_now(referee.state, unit)
    check_may_roll(referee, unit, kind)
    referee.then(DistanceRoll(unit.id, kind, action.terrain == "difficult"))


def check_may_roll(referee: BattleReferee, unit: FieldedUnit, kind: MoveKind) -> None:
    play = referee.play
    check_may_move(referee, unit, kind)
    moved = any(play.marked(model, kind) for model in due_to_move(play, unit, kind))
    referee.expect(clauses.ONE_MOVE_OF_A_KIND, not moved, unit.id, kind=kind)
    referee.expect(clauses.DISTANCE_IS_ROLLED_ONCE, kind not in play.distances.get(unit.id, {}), unit.id, kind=kind)


def roll_for_terrain(referee: BattleReferee, unit: FieldedUnit, kind: MoveKind) -> float:
    """How far a unit goes through difficult terrain."""
    inches = max(roll_for(referee, clauses.DIFFICULT_TERRAIN, unit, 2)) * max(1.0, referee.play.pace(unit, kind) // 6)
    referee.rule(clauses.DIFFICULT_TERRAIN, unit.id, inches=inches)
    return inches


@Hook
def roll_move(referee: BattleReferee, unit: FieldedUnit, kind: MoveKind, difficult: bool) -> float:
    """The terrain's 2D6, a run's or a consolidation's D6, or else the unit's own pace."""
    if difficult and is_slowed(referee.play, unit, kind):
        return roll_for_terrain(referee, unit, kind)
    inches = allowance(referee.play, unit, kind)
    if kind in ("run", "consolidate"):
        [inches] = roll_for(referee, clauses.DISTANCE_ROLL, unit, 1, kind=kind)
    referee.rule(clauses.DISTANCE_ROLL, unit.id, seat=unit.seat, kind=kind, inches=inches)
    return inches


class DistanceRoll(UnitStep, frozen=True, tag="distance_roll"):
    kind: MoveKind
    difficult: bool = False

    def befall(self, referee: BattleReferee, unit: FieldedUnit) -> None:
        self._allow(referee, roll_move(referee, unit, self.kind, self.difficult))
        after_harm(referee)

    def skip(self, referee: BattleReferee) -> None:
        if (unit := referee.play.units[self.unit]).models:
            self._allow(referee, allowance(referee.play, unit, self.kind))

    def _allow(self, referee: BattleReferee, inches: float) -> None:
        referee.emit(DistanceRolled(self.unit, self.kind, float(inches)))
        if self.difficult:
            referee.emit(DeedMarked("slowed", (self.unit,)))
