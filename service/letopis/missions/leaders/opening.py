"""Setting up: the altar, the roll-off, the two leaders and then their companions (L01-L06)."""

from letopis.engine.board import Piece
from letopis.engine.events import PhaseStarted, PiecesPlaced
from letopis.engine.geometry import Span
from letopis.engine.referee import Step
from letopis.engine.table import OPPOSITE, Edge
from letopis.missions.anima import bounds, deployment
from letopis.missions.anima.actions import Deploy, EndDeployment, Infiltrate
from letopis.missions.anima.ground import enter
from letopis.missions.anima.infiltration import infiltrate as put_down_counters
from letopis.missions.anima.play import Character, opponent
from letopis.missions.leaders import clauses
from letopis.missions.leaders.leadership import NameLeader
from letopis.missions.leaders.play import ALTAR, LeadersReferee, LeadersState
from letopis.missions.leaders.room import farthest_start
from letopis.missions.leaders.setup import LeadersSetup
from letopis.missions.leaders.turns import BeginTurn


def begin(referee: LeadersReferee) -> None:
    table, least = referee.setup.table, 2 * referee.setup.options.leader_radius
    referee.insist(clauses.TABLE_HOLDS_BOTH_LEADERS, max(table.width, table.depth) >= least, least=least)
    referee.insist(
        clauses.TABLE_IS_NOT_TOO_DEEP, bool(_usable_edges(referee.setup)), most=_deepest_table(referee.setup)
    )
    referee.rule(clauses.ALTAR_IS_AT_THE_CENTRE, ALTAR, at=table.centre)
    referee.emit(PiecesPlaced((Piece(ALTAR, ALTAR, referee.setup.base_game.marker_base, table.centre, marker=True),)))
    referee.plan(*map(NameLeader, referee.state.seats), RollForEdges())


class RollForEdges(Step, frozen=True, tag="roll_for_edges"):
    def run(self, referee: LeadersReferee) -> None:
        winner = deployment.roll_off(referee, clauses.ROLL_OFF, clauses.ROLL_OFF_IS_TIED)
        referee.then(self if winner is None else ChooseEdge(winner))

    def skip(self, referee: LeadersReferee) -> None:
        referee.then(ChooseEdge(referee.state.seats[0]))


class ChooseEdge(Step, frozen=True, tag="choose_edge"):
    seat: str

    def run(self, referee: LeadersReferee) -> None:
        edge = referee.choose(clauses.WINNER_TAKES_AN_EDGE, self.seat, _usable_edges(referee.setup))
        referee.rule(clauses.WINNER_TAKES_AN_EDGE, seat=self.seat, edge=edge)
        deployment.take_edge(referee, self.seat, edge)
        referee.emit(PhaseStarted(deployment.DEPLOYMENT, self.seat))


def _waiting_leaders(state: LeadersState) -> list[Character]:
    return [leader for seat in state.score if (leader := state.play.leader(seat)) and leader.status == "waiting"]


def deploy(referee: LeadersReferee, action: Deploy) -> None:
    model = next_to_deploy(referee, action)
    enter(referee, model, action.at)
    if referee.play.leads(model.id):
        _check_leader(referee, model, action)
    else:
        deployment.check_zone(referee, clauses.MODEL_IS_IN_ITS_ZONE, model, action)
        if model.card.deployment == "advanced" and deployment.is_past_zone(referee, model, action.from_edge):
            _keep_from_altar(referee, model.id, action.from_centre)
    deployment.hand_over(referee, action.seat, BeginTurn())


def infiltrate(referee: LeadersReferee, action: Infiltrate) -> None:
    model = next_to_deploy(referee, action)
    referee.insist(clauses.LEADER_DEPLOYS_OPENLY, not referee.play.leads(model.id), model.id)
    for counter in put_down_counters(referee, model, action):
        _keep_from_altar(referee, counter)
    deployment.hand_over(referee, action.seat, BeginTurn())


def end_deployment(referee: LeadersReferee, action: EndDeployment) -> None:
    rest = deployment.deploy_the_rest(referee, action, unzoned=referee.play.lines[action.seat])
    models = [referee.play.models[model] for model in rest]
    for model in models:
        if referee.play.leads(model.id):
            _check_leader(referee, model, Deploy(model.id, seat=action.seat))
    if companions := [model for model in models if not referee.play.leads(model.id)]:
        referee.require(clauses.MODEL_IS_IN_ITS_ZONE, None, *(model.id for model in companions))
    if advanced := [model.id for model in companions if model.card.deployment == "advanced"]:
        referee.require(clauses.COMPANION_KEEPS_FROM_THE_ALTAR, None, *advanced)
    deployment.hand_over(referee, action.seat, BeginTurn())


def next_to_deploy(referee: LeadersReferee, action: Deploy | Infiltrate) -> Character:
    leads = referee.play.leads(action.model)
    order = clauses.ROLL_OFF_WINNER_GOES_FIRST if leads else clauses.SEATS_ALTERNATE
    model = deployment.next_to_deploy(referee, action, order)
    referee.expect(clauses.LEADERS_GO_FIRST, leads or not _waiting_leaders(referee.state), model.id)
    return model


def _check_leader(referee: LeadersReferee, leader: Character, action: Deploy) -> None:
    table, options, base = referee.setup.table, referee.setup.options, referee.shape(leader.id)
    radius, deepest = referee.state.board[leader.id].radius, options.leader_depth
    depth = bounds.told(referee, True, "at_most", deepest, action.from_edge)
    deployment.note_depth(referee, leader, bounds.plus(depth, radius))
    clause = clauses.LEADER_IS_NEAR_THE_ALTAR
    bounds.require_from_centre(referee, clause, leader.id, "at_most", options.leader_radius, action.from_centre)
    to_altar = referee.distance(leader.id, table.centre)
    to_edge = base and table.from_edge(referee.play.edges[leader.seat], base)
    referee.require_length(
        clauses.LEADER_IS_NEAR_ITS_EDGE, to_edge, "at_most", deepest, leader.id, stated=action.from_edge
    )
    rival = referee.play.leader(opponent(referee.state, leader.seat))
    assert rival is not None, "both leaders are named before deployment"
    apart = referee.distance(leader.id, rival.id)
    from_altar = action.from_centre if to_altar is None else round(to_altar.length, 3)
    second = rival.status == "on_table"
    if second:
        clause, gap = clauses.LEADERS_STAND_APART, bounds.gap(referee, leader.id, rival.id)
        bounds.require(
            referee, clause, gap, "at_least", options.leader_gap, leader.id, rival.id, stated=action.from_enemy
        )
    # A spot that leaves the rival no room is too near it, wherever it may be standing.
    if not second or (apart is None and from_altar is not None):
        _leave_room(referee, leader, rival, from_altar)


def _leave_room(referee: LeadersReferee, leader: Character, rival: Character, from_altar: float | None) -> None:
    """The rival's best spot has the tolerance, and so has the distance to it (X5)."""
    best, eased = _room(referee, leader, rival, 0.0), _room(referee, leader, rival, referee.tolerance)
    referee.require_length(
        clauses.ROOM_FOR_THE_SECOND_LEADER,
        best,
        "at_least",
        referee.setup.options.leader_gap,
        leader.id,
        rival.id,
        stated=None if from_altar is None else from_altar + referee.setup.options.leader_radius,
        leeway=round(eased.length - best.length, 3) if best and eased else referee.tolerance,
        **({} if from_altar is None else {"from_altar": from_altar}),
    )


def _room(referee: LeadersReferee, leader: Character, rival: Character, slack: float) -> Span | None:
    at, piece = referee.position(leader.id), rival.piece(None)
    spot = at and farthest_start(referee.setup, referee.play.edges[rival.seat], piece.radius, at, slack)
    return referee.distance(leader.id, spot and piece.shape_at(spot))


def _keep_from_altar(referee: LeadersReferee, piece: str, stated: float | None = None) -> None:
    clause, radius = clauses.COMPANION_KEEPS_FROM_THE_ALTAR, referee.setup.options.exclusion_radius
    bounds.require_from_centre(referee, clause, piece, "at_least", radius, stated, whole=True)


def _deepest_table(setup: LeadersSetup) -> float:
    """On a deeper table no point is near enough to both the altar and a player's edge."""
    return 2 * (setup.options.leader_depth + setup.options.leader_radius)


def _usable_edges(setup: LeadersSetup) -> list[Edge]:
    table, most = setup.table, _deepest_table(setup)
    return [edge for edge in OPPOSITE if (table.depth if edge in ("south", "north") else table.width) <= most]
