"""The roll-off and deployment. The seats take turns, and each mission cites its own clause for that and the zone."""

from letopis.engine.board import Zone
from letopis.engine.events import PhaseStarted, PiecesPlaced
from letopis.engine.geometry import Interval, Shape, Span
from letopis.engine.referee import Step
from letopis.engine.rulings import Clause, compare
from letopis.engine.table import OPPOSITE, Edge
from letopis.missions.anima import bounds, clauses
from letopis.missions.anima.actions import Deploy, EndDeployment, Infiltrate
from letopis.missions.anima.command import listed, obeying
from letopis.missions.anima.contact import enemies, within
from letopis.missions.anima.events import EdgesTaken, ModelsEntered
from letopis.missions.anima.play import AnimaReferee, AnimaState, Character, opponent

DEPLOYMENT = "deployment"
ADVANCE_CLEARANCE = 4.0
"""How far Advanced Deployment keeps from the enemy when both sides have it."""


def roll_off(referee: AnimaReferee, clause: Clause, tie: Clause) -> str | None:
    """The seat that rolls higher on a D10, or None on a tie."""
    faces = {seat: referee.roll(clause, seat, 1, sides=10)[0] for seat in referee.state.score}
    if len(set(faces.values())) == 1:
        referee.rule(tie)
        return None
    winner = max(faces, key=faces.__getitem__)
    referee.rule(clause, seat=winner)
    return winner


def take_edge(referee: AnimaReferee, seat: str, edge: Edge) -> None:
    referee.emit(EdgesTaken({seat: edge, opponent(referee.state, seat): OPPOSITE[edge]}))


def insist_on_deployment(referee: AnimaReferee) -> None:
    referee.insist(clauses.DEPLOYMENT_IS_UNDER_WAY, referee.state.phase == DEPLOYMENT)


def next_to_deploy(referee: AnimaReferee, action: Deploy | Infiltrate, order: Clause) -> Character:
    """The model that the action deploys, which must be waiting, and in its owner's turn."""
    insist_on_deployment(referee)
    model = obeying(referee, action.seat, listed(referee, action.model))
    referee.insist(clauses.MODEL_AWAITS_DEPLOYMENT, model.status == "waiting" and not model.card.summon, model.id)
    referee.expect(order, action.seat == referee.state.active, model.id, due=referee.state.active or "")
    return model


def check_zone(referee: AnimaReferee, clause: Clause, model: Character, action: Deploy) -> None:
    """The whole base is in the zone, or as far past it as Advanced Deployment allows."""
    limit, advanced = _zone_limit(referee, model), model.card.deployment == "advanced"
    holds = referee.require_length(clause, _depth(referee, model), "at_most", limit, model.id, stated=action.from_edge)
    _note_zone(referee, model, holds, action.from_edge)
    foes, tolerance = enemies(referee.state, model), referee.tolerance
    if advanced and foes and is_past_zone(referee, model, action.from_edge) and _enemy_advances(referee.state, model):
        # One enemy that is known to be too near settles it, wherever the others may be.
        crowded = [foe for foe in foes if within(referee.state, model.id, foe, ADVANCE_CLEARANCE - tolerance)]
        gap, clause = bounds.gap(referee, model.id, crowded or foes), clauses.ADVANCE_KEEPS_FROM_ENEMIES
        bounds.require(referee, clause, gap, "at_least", ADVANCE_CLEARANCE, model.id, stated=action.from_enemy)


def note_depth(referee: AnimaReferee, model: Character, depth: Interval) -> None:
    """A model's centre is this far from its own edge, which keeps it some way from the centre of the table."""
    table = referee.setup.table
    middle = table.from_edge(referee.play.edges[model.seat], Shape(table.centre)).length
    bounds.narrow(referee, model.id, Interval(bounds.across(depth, bounds.exactly(middle)).least))


def is_past_zone(referee: AnimaReferee, model: Character, stated: float | None) -> bool:
    """Whether the model may be standing outside the ordinary zone."""
    span = _depth(referee, model)
    depth = stated if span is None else round(span.length, 3)
    return depth is None or not compare(depth, "at_most", referee.setup.base_game.zone_depth, referee.tolerance)


def deploy_the_rest(referee: AnimaReferee, action: EndDeployment, unzoned: tuple[str, ...] = ()) -> tuple[str, ...]:
    """Put the seat's remaining models on the table, positions unknown, and return their ids.

    `unzoned` are those that the mission deploys outside the zones.
    """
    insist_on_deployment(referee)
    rest = referee.play.undeployed(action.seat)
    referee.insist(clauses.SEAT_HAS_MODELS_TO_DEPLOY, bool(rest))
    ids = tuple(model.id for model in rest)
    referee.rule(clauses.REST_DEPLOYED, *ids, seat=action.seat)
    referee.emit(PiecesPlaced(tuple(model.piece(None) for model in rest)), ModelsEntered(ids))
    for model in rest:
        if model.id not in unzoned:
            _note_zone(referee, model, True, None)
    return ids


def hand_over(referee: AnimaReferee, seat: str, first_turn: Step) -> None:
    """Give the next placement to whoever is due after this seat. When everything is deployed, play begins."""
    for due in (opponent(referee.state, seat), seat):
        if referee.play.undeployed(due):
            referee.emit(PhaseStarted(DEPLOYMENT, due))
            return
    referee.plan(first_turn)


def deployment_zones(state: AnimaState) -> list[Zone]:
    width, depth, deep = state.setup.table.width, state.setup.table.depth, state.setup.base_game.zone_depth
    boxes = {
        "south": (0.0, 0.0, width, deep),
        "north": (0.0, depth - deep, width, depth),
        "west": (0.0, 0.0, deep, depth),
        "east": (width - deep, 0.0, width, depth),
    }
    return [
        Zone("deployment", seat, ((west, south), (east, south), (east, north), (west, north)))
        for seat, edge in state.play.edges.items()
        for west, south, east, north in [boxes[edge]]
    ]


def _zone_limit(referee: AnimaReferee, model: Character) -> float:
    numbers = referee.setup.base_game
    return numbers.zone_depth + (numbers.advanced_deployment if model.card.deployment == "advanced" else 0)


def _note_zone(referee: AnimaReferee, model: Character, holds: bool, stated: float | None) -> None:
    to_far_side = bounds.told(referee, holds, "at_most", _zone_limit(referee, model), stated)
    note_depth(referee, model, bounds.plus(to_far_side, -referee.state.board[model.id].radius))


def _depth(referee: AnimaReferee, model: Character) -> Span | None:
    shape = referee.shape(model.id)
    return shape and referee.setup.table.from_edge(referee.play.edges[model.seat], shape, whole=True)


def _enemy_advances(state: AnimaState, model: Character) -> bool:
    return any(each.seat != model.seat and each.card.deployment == "advanced" for each in state.play.models.values())
