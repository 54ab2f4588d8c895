"""How far a unit may go: its own pace, the dice, and the Weight of Ages."""

from collections.abc import Mapping

from letopis.engine.referee import Step
from letopis.engine.rulings import Clause
from letopis.missions.shards.actions import RollDistance
from letopis.missions.shards.bearer_death import BearerDeaths
from letopis.missions.shards.citations import cite_reading
from letopis.missions.shards.play import ShardsPlay, ShardsReferee, ShardsState
from letopis.missions.shards.profiles import profile
from letopis.missions.shards.rolls import roll_for
from letopis.missions.shards.wounds import RemoveModel
from letopis.missions.wh40k import charts
from letopis.missions.wh40k import clauses as base
from letopis.missions.wh40k.battle import FieldedUnit, MoveKind
from letopis.missions.wh40k.events import DeedMarked, DistanceRolled, GroundCovered
from letopis.missions.wh40k.orders import PLAYER_PHASES, check_moment, check_unhindered, own_unit

NO_RUN_AFTER_FOG = Clause("S13", "run")
DESIRE_IS_NOT_SLOWED = Clause("S36")
WEIGHT_OF_AGES = Clause("S40", options=("movement_cap",))
WHAT_THE_CAP_COUNTS = Clause("SA22", options=("movement_cap",))
CARRIER_IS_EXEMPT = Clause("S41")
ITS_TRANSPORT_IS_EXEMPT = Clause("S42")
HASTE = Clause("S47")
HASTE_TAKES_A_MODEL = Clause("S48")
NO_CONSOLIDATION = Clause("S89")
MOVES_3D6 = Clause("S108")
DOUBLE_TAKES_A_MODEL = Clause("S109")

PHASE_OF: dict[MoveKind, str] = {
    "scout": "scouting",
    "move": "movement",
    "run": "shooting",
    "charge": "assault",
    "consolidate": "assault",
    "pile_in": "assault",
}


def kind_now(state: ShardsState, unit: FieldedUnit) -> MoveKind:
    """The move that a unit makes in this phase unless its owner says otherwise."""
    if state.phase != "assault":
        return next((kind for kind, phase in PHASE_OF.items() if phase == state.phase), "move")
    if state.play.hindrance(unit) == "locked":
        return "pile_in"
    return "consolidate" if state.play.marked(unit.id, "won") else "charge"


def due_to_move(play: ShardsPlay, unit: FieldedUnit, kind: MoveKind) -> list[str]:
    """The models that a move of the whole unit takes along: not a character that has made its own and then joined."""
    due = [model for model in unit.models if play.home(model).id == unit.id or not play.marked(model, kind)]
    return due or list(unit.models)


def needs_dice(play: ShardsPlay, unit: FieldedUnit, kind: MoveKind) -> bool:
    """Whether the move's length is still to be rolled, whatever the terrain."""
    if kind in play.distances.get(unit.id, {}):
        return False
    hasted = kind in ("move", "charge") and play.has_gift(unit, "haste")
    return kind in ("run", "consolidate") or hasted or (kind == "move" and len(play.held(unit)) > 1)


def allowance(play: ShardsPlay, unit: FieldedUnit, kind: MoveKind) -> float:
    if kind == "pile_in":
        return charts.PILE_IN_DISTANCE
    return play.distances.get(unit.id, {}).get(kind, 6.0 if kind in ("run", "consolidate") else play.pace(unit, kind))


def is_desired(play: ShardsPlay, unit: FieldedUnit) -> bool:
    return play.marked(unit.id, "desired")


def is_slowed(play: ShardsPlay, unit: FieldedUnit, kind: MoveKind) -> bool:
    """Whether difficult terrain calls for a roll before this move."""
    rolls_anyway = kind == "move" and len(play.held(unit)) > 1
    slow = unit.type in charts.SLOWED_BY_TERRAIN and kind in ("scout", "move", "charge")
    return slow and not rolls_anyway and not is_desired(play, unit)


def check_may_move(referee: ShardsReferee, unit: FieldedUnit, kind: MoveKind) -> None:
    """It is the moment for this kind of move, and nothing that the unit has done rules it out."""
    play = referee.play
    check_moment(referee, None if kind in ("consolidate", "pile_in") else unit.seat, PHASE_OF[kind])
    if kind == "pile_in":
        referee.expect(base.MOVE_SUITS_THE_UNIT, play.hindrance(unit) == "locked", unit.id, kind=kind)
        return
    if kind != "charge" or not is_charging(play, unit):
        check_unhindered(referee, unit)
    match kind:
        case "scout":
            referee.expect(base.MOVE_SUITS_THE_UNIT, scouts(play, unit), unit.id, kind=kind)
        case "run":
            referee.expect(base.MOVE_SUITS_THE_UNIT, runs(unit), unit.id, kind=kind)
            if referee.expect(NO_RUN_AFTER_FOG, not play.marked(unit.id, "fogged"), unit.id):
                referee.expect(base.SHOOT_OR_RUN, not play.marked(unit.id, "shot"), unit.id)
        case "charge":
            referee.expect(base.UNIT_MAY_CHARGE, may_charge(play, unit), unit.id)
        case "consolidate":
            referee.expect(NO_CONSOLIDATION, not play.marked(unit.id, "took_spoils"), unit.id)
            referee.expect(base.ONLY_A_WINNER_FOLLOWS_UP, play.marked(unit.id, "won"), unit.id)
            referee.expect(base.MOVE_SUITS_THE_UNIT, unit.type != "vehicle", unit.id, kind=kind)


def scouts(play: ShardsPlay, unit: FieldedUnit) -> bool:
    """A transport scouts with its passengers."""
    passengers = play.passengers(unit)
    crews = (unit.models, passengers.models) if passengers else (unit.models,)
    return any(all("scout" in profile(play, model).rules for model in models) for models in crews)


def runs(unit: FieldedUnit) -> bool:
    return unit.type not in ("vehicle", "bike", "jetbike")


def may_charge(play: ShardsPlay, unit: FieldedUnit) -> bool:
    if unit.type == "vehicle" or play.has_made(unit, "deep_strike", "jolted") or play.marked(unit.id, "fought"):
        return False
    return not play.has_made(unit, "run") or all("fleet" in profile(play, model).rules for model in unit.models)


def is_charging(play: ShardsPlay, unit: FieldedUnit) -> bool:
    """Its first models have charged home and no blow has been struck, so the others may still follow them."""
    blows = any(play.marked(name, "hurt") or play.marked(name, "fought") for name in play.combat(unit))
    return play.has_made(unit, "charge") and play.hindrance(unit) == "locked" and not blows


def cap_left(referee: ShardsReferee, unit: FieldedUnit) -> float:
    """How much farther every model of a unit with no shard may go in this turn."""
    covered = max(referee.play.covered.get(model, 0.0) for model in unit.models)
    return max(0.0, referee.setup.options.movement_limit - covered)


def cover_ground(
    referee: ShardsReferee, unit: FieldedUnit, lengths: Mapping[str, float | None], stated: float | None
) -> None:
    """Add a move to each model's total for the turn, and hold the greatest against the Weight of Ages."""
    play, state, cap = referee.play, referee.state, referee.setup.options.movement_limit
    counted = ("movement",) if referee.setup.options.movement_cap == "movement_phase" else PLAYER_PHASES
    if state.phase not in counted or state.active != unit.seat or not lengths:
        return
    added = {model: (stated or 0.0) if length is None else length for model, length in lengths.items()}
    totals = {model: round(play.covered.get(model, 0.0) + inches, 3) for model, inches in added.items()}
    if unknown := tuple(model for model, length in lengths.items() if length is None):
        referee.emit(DeedMarked("unmeasured", unknown))
    referee.emit(GroundCovered(totals))
    if play.held(unit) or play.aboard(unit):
        referee.rule(CARRIER_IS_EXEMPT if play.held(unit) else ITS_TRANSPORT_IS_EXEMPT, unit.id, seat=unit.seat)
        return
    most, measured = max(totals.values()), not referee.play.has_made(unit, "unmeasured")
    said = most if stated is not None or not unknown or most > cap else None
    if not referee.require_length(WEIGHT_OF_AGES, most if measured else None, "at_most", cap, unit.id, stated=said):
        cite_reading(referee, WHAT_THE_CAP_COUNTS, unit.id)


def travel(
    referee: ShardsReferee, unit: FieldedUnit, lengths: Mapping[str, float | None], stated: float | None
) -> None:
    """Like `cover_ground`, and passengers cover the ground that their transport does."""
    cover_ground(referee, unit, lengths, stated)
    if passengers := referee.play.passengers(unit):
        referee.emit(DeedMarked("ride", passengers.models))
        if not referee.play.held(passengers):
            cover_ground(referee, passengers, dict.fromkeys(passengers.models, lengths[unit.models[0]]), stated)


def roll_distance(referee: ShardsReferee, action: RollDistance) -> None:
    unit = own_unit(referee, action.seat, action.unit, "table")
    kind = action.kind or kind_now(referee.state, unit)
    check_may_roll(referee, unit, kind)
    referee.then(DistanceRoll(unit.id, kind, action.terrain == "difficult"))


def check_may_roll(referee: ShardsReferee, unit: FieldedUnit, kind: MoveKind) -> None:
    play = referee.play
    check_may_move(referee, unit, kind)
    moved = any(play.marked(model, kind) for model in due_to_move(play, unit, kind))
    referee.expect(base.ONE_MOVE_OF_A_KIND, not moved, unit.id, kind=kind)
    referee.expect(base.DISTANCE_IS_ROLLED_ONCE, kind not in play.distances.get(unit.id, {}), unit.id, kind=kind)


def roll_for_terrain(referee: ShardsReferee, unit: FieldedUnit, kind: MoveKind) -> float:
    """How far a unit goes through difficult terrain."""
    inches = max(roll_for(referee, base.DIFFICULT_TERRAIN, unit, 2)) * max(1.0, referee.play.pace(unit, kind) // 6)
    referee.rule(base.DIFFICULT_TERRAIN, unit.id, inches=inches)
    return inches


class DistanceRoll(Step, frozen=True, tag="distance_roll"):
    """Gratitude's 3D6, a run's D6 or the terrain's 2D6, and then gift 2's die."""

    unit: str
    kind: MoveKind
    difficult: bool = False

    def run(self, referee: ShardsReferee) -> None:
        unit, kind = referee.play.units[self.unit], self.kind
        if not unit.models:
            return
        inches = self._base(referee, unit)
        if kind in ("move", "run", "charge") and referee.play.has_gift(unit, "haste"):
            [extra] = roll_for(referee, HASTE, unit, 1)
            inches += extra
            referee.rule(HASTE, unit.id, extra=extra, inches=inches)
            if extra == 1:
                referee.then(RemoveModel(unit.id, HASTE_TAKES_A_MODEL))
        self._allow(referee, inches)
        referee.then(BearerDeaths())

    def skip(self, referee: ShardsReferee) -> None:
        if (unit := referee.play.units[self.unit]).models:
            self._allow(referee, allowance(referee.play, unit, self.kind))

    def _base(self, referee: ShardsReferee, unit: FieldedUnit) -> float:
        play, kind = referee.play, self.kind
        if kind == "move" and len(play.held(unit)) > 1:
            faces = roll_for(referee, MOVES_3D6, unit, 3)
            referee.rule(MOVES_3D6, unit.id, inches=sum(faces))
            if len(set(faces)) < len(faces):
                referee.then(RemoveModel(unit.id, DOUBLE_TAKES_A_MODEL))
            return sum(faces)
        if self.difficult and is_slowed(play, unit, kind):
            return roll_for_terrain(referee, unit, kind)
        if self.difficult and is_desired(play, unit):
            referee.rule(DESIRE_IS_NOT_SLOWED, unit.id, seat=unit.seat)
        rolled = kind in ("run", "consolidate")
        inches = roll_for(referee, base.DISTANCE_ROLL, unit, 1, kind=kind)[0] if rolled else allowance(play, unit, kind)
        referee.rule(base.DISTANCE_ROLL, unit.id, seat=unit.seat, kind=kind, inches=inches)
        return inches

    def _allow(self, referee: ShardsReferee, inches: float) -> None:
        referee.emit(DistanceRolled(self.unit, self.kind, float(inches)))
        if self.difficult:
            referee.emit(DeedMarked("slowed", (self.unit,)))
