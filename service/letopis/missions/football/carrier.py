"""What the base game's actions do to a carrier (F29, F33-F39), and which drop its death brings."""

from letopis.engine.geometry import Interval
from letopis.missions.anima import bounds, hiding, hypnosis, life, movement
from letopis.missions.anima.actions import FRIENDLY_CAUSES, Displace, Hide, Hypnotise, LoseLp, Move, Slay
from letopis.missions.football import clauses
from letopis.missions.football.artifact import drop, note_arrivals, settle_pass
from letopis.missions.football.drops import DropBeside, DropInMelee, FallAfterDrop, OfferToKiller
from letopis.missions.football.goals import LookForGoal
from letopis.missions.football.play import ARTIFACT, FootballReferee, can_carry, carrier_of

_DROPPED_BY = {
    "own_special": clauses.SPECIAL_MOVE_DROPS,
    "arbiter_order": clauses.ARBITERS_ORDER_DROPS,
    "friendly_effect": clauses.FRIENDLY_MOVEMENT_DROPS,
}
_KEPT_BY = {"enemy_effect": clauses.ENEMY_EFFECT_DOES_NOT_DROP, "neutral": clauses.NEUTRAL_MOVEMENT_DOES_NOT_DROP}


def move(referee: FootballReferee, action: Move) -> None:
    if action.model == carrier_of(referee.state):
        movement.move(referee, action, clauses.ARTIFACT_TRAVELS_BY_BASIC_MOVES)
        referee.then(LookForGoal())
    else:
        movement.move(referee, action)
    _note_movement(referee, action.model, own=True)


def displace(referee: FootballReferee, action: Displace) -> None:
    carrying, friendly = action.model == carrier_of(referee.state), action.cause in FRIENDLY_CAUSES
    if carrying and friendly:
        forbid_dislodging(referee, action.seat, action.model)
    spot = referee.position(action.model)
    before = bounds.last_known(referee.state, ARTIFACT) if carrying else Interval()
    movement.displace(referee, action)
    if carrying and friendly:
        referee.rule(_DROPPED_BY[action.cause], action.model)
        if spot is None:
            referee.instruct(clauses.ARTIFACT_STAYS_BEHIND, ARTIFACT, action.model)
        else:
            referee.rule(clauses.ARTIFACT_STAYS_BEHIND, ARTIFACT, action.model, at=spot)
        drop(referee, spot)
        if spot is None:
            bounds.note(referee, ARTIFACT, before)
    elif carrying:
        referee.rule(_KEPT_BY[action.cause], action.model)
        referee.then(LookForGoal())
    _note_movement(referee, action.model, own=action.cause == "own_special")


def hide(referee: FootballReferee, action: Hide) -> None:
    carrying = action.model == carrier_of(referee.state)
    if carrying:
        forbid_dislodging(referee, action.seat, action.model)
    hiding.hide(referee, action)
    if carrying:
        referee.rule(clauses.HIDING_DROPS, action.model)
        referee.then(DropBeside(action.model, hiding=True))


def hypnotise(referee: FootballReferee, action: Hypnotise) -> None:
    hypnosis.hypnotise(referee, action)
    if action.model == carrier_of(referee.state):
        referee.rule(clauses.ENEMY_EFFECT_DOES_NOT_DROP, action.model)


def strike(referee: FootballReferee, action: LoseLp | Slay) -> None:
    killed, model = life.strike(referee, action), action.model
    if model != carrier_of(referee.state):
        if killed:
            referee.then(life.Perish(model))
    elif killed and action.source == "melee" and action.by is not None:
        referee.then(DropInMelee(model, action.by), life.Perish(model), OfferToKiller(action.by))
    elif killed:
        referee.rule(clauses.OTHER_DEATH_DROP, model)
        referee.then(DropBeside(model), FallAfterDrop(model))
    elif not can_carry(referee.play.models[model]):
        referee.rule(clauses.CARRIER_HAS_LP, model)
        referee.then(DropBeside(model))


def forbid_dislodging(referee: FootballReferee, seat: str, carrier: str) -> None:
    """Not even a hypnotist can make the carrier let go."""
    referee.expect(clauses.ONLY_A_KILL_DISLODGES, seat == referee.play.models[carrier].seat, carrier)


def _note_movement(referee: FootballReferee, model: str, *, own: bool) -> None:
    settle_pass(referee)
    others = tuple(each for each in referee.play.arrivals if each != model)
    note_arrivals(referee, (*others, model) if own else others)
