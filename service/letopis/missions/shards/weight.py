"""How far a unit may go in Shards: the Weight of Ages, Gratitude's 3D6, gift 2's die, and Desire in terrain."""

from letopis.engine.rulings import Clause
from letopis.missions.shards.citations import cite_reading
from letopis.missions.shards.play import ShardsPlay, ShardsReferee
from letopis.missions.wh40k import hooks, orders, pace, wounds
from letopis.missions.wh40k.battle import FieldedUnit, MoveKind

DESIRE_IS_NOT_SLOWED = Clause("S36")
WEIGHT_OF_AGES = Clause("S40", options=("movement_cap",))
WHAT_THE_CAP_COUNTS = Clause("SA22", options=("movement_cap",))
CARRIER_IS_EXEMPT = Clause("S41")
ITS_TRANSPORT_IS_EXEMPT = Clause("S42")
HASTE = Clause("S47")
HASTE_TAKES_A_MODEL = Clause("S48")
MOVES_3D6 = Clause("S108")
DOUBLE_TAKES_A_MODEL = Clause("S109")


def _moves_3d6(play: ShardsPlay, unit: FieldedUnit, kind: MoveKind) -> bool:
    return kind == "move" and len(play.held(unit)) > 1


def _is_hasted(play: ShardsPlay, unit: FieldedUnit, kind: MoveKind) -> bool:
    return kind in ("move", "run", "charge") and play.has_gift(unit, "haste")


@pace.needs_dice.override(ShardsPlay)
def _needs_dice(play: ShardsPlay, unit: FieldedUnit, kind: MoveKind) -> bool:
    rolls = _moves_3d6(play, unit, kind) or _is_hasted(play, unit, kind)
    return kind not in play.distances.get(unit.id, {}) if rolls else pace.needs_dice.usual(play, unit, kind)


@pace.is_slowed.override(ShardsPlay)
def _is_slowed(play: ShardsPlay, unit: FieldedUnit, kind: MoveKind) -> bool:
    heedless = _moves_3d6(play, unit, kind) or play.marked(unit.id, "desired")
    return not heedless and pace.is_slowed.usual(play, unit, kind)


@pace.roll_move.override(ShardsPlay)
def _roll_move(referee: ShardsReferee, unit: FieldedUnit, kind: MoveKind, difficult: bool) -> float:
    """Gratitude's 3D6 or the usual distance, and then gift 2's die."""
    if _moves_3d6(referee.play, unit, kind):
        faces = hooks.roll_for(referee, MOVES_3D6, unit, 3)
        inches: float = sum(faces)
        referee.rule(MOVES_3D6, unit.id, inches=inches)
        if len(set(faces)) < len(faces):
            referee.then(wounds.RemoveModel(unit.id, DOUBLE_TAKES_A_MODEL))
    else:
        if difficult and referee.play.marked(unit.id, "desired"):
            referee.rule(DESIRE_IS_NOT_SLOWED, unit.id, seat=unit.seat)
        inches = pace.roll_move.usual(referee, unit, kind, difficult)
    if _is_hasted(referee.play, unit, kind):
        [extra] = hooks.roll_for(referee, HASTE, unit, 1)
        inches += extra
        referee.rule(HASTE, unit.id, extra=extra, inches=inches)
        if extra == 1:
            referee.then(wounds.RemoveModel(unit.id, HASTE_TAKES_A_MODEL))
    return inches


def cap_left(referee: ShardsReferee, unit: FieldedUnit) -> float:
    """How much farther every model of a unit with no shard may go in this turn."""
    covered = max(referee.play.covered.get(model, 0.0) for model in unit.models)
    return max(0.0, referee.setup.options.movement_limit - covered)


@pace.cover_ground.override(ShardsPlay)
def _bear_the_weight(
    referee: ShardsReferee, unit: FieldedUnit, lengths: pace.Lengths, stated: float | None, riding: bool = False
) -> None:
    """Count a move, unless it is a carrier's ride, and hold the greatest total against the Weight of Ages."""
    play, state, cap = referee.play, referee.state, referee.setup.options.movement_limit
    counted = ("movement",) if referee.setup.options.movement_cap == "movement_phase" else orders.PLAYER_PHASES
    if state.phase not in counted or state.active != unit.seat or not lengths or (riding and play.held(unit)):
        return
    pace.cover_ground.usual(referee, unit, lengths, stated)
    if play.held(unit) or play.aboard(unit):
        referee.rule(CARRIER_IS_EXEMPT if play.held(unit) else ITS_TRANSPORT_IS_EXEMPT, unit.id, seat=unit.seat)
        return
    most, measured = max(referee.play.covered[m] for m in lengths), not referee.play.has_made(unit, "unmeasured")
    said = most if stated is not None or None not in lengths.values() or most > cap else None
    if not referee.require_length(WEIGHT_OF_AGES, most if measured else None, "at_most", cap, unit.id, stated=said):
        cite_reading(referee, WHAT_THE_CAP_COUNTS, unit.id)
