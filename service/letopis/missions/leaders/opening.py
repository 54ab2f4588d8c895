"""Setting up: the altar, the roll-off, the two leaders and then their companions (L01-L06)."""

from letopis.engine.board import Piece
from letopis.engine.events import PhaseStarted, PiecesPlaced
from letopis.engine.geometry import Span
from letopis.engine.referee import Step
from letopis.engine.table import OPPOSITE, Edge, Table
from letopis.missions.anima import deployment
from letopis.missions.anima.actions import Deploy, EndDeployment, Infiltrate
from letopis.missions.anima.ground import enter
from letopis.missions.anima.infiltration import infiltrate as put_down_counters
from letopis.missions.anima.play import Character, opponent
from letopis.missions.leaders import clauses
from letopis.missions.leaders.leadership import NameLeader
from letopis.missions.leaders.play import ALTAR, NEAR_THE_ALTAR, LeadersReferee, LeadersState
from letopis.missions.leaders.room import FROM_OWN_EDGE, farthest_start
from letopis.missions.leaders.turns import BeginTurn

BETWEEN_LEADERS = 18.0
LEAST_SIDE = 2 * NEAR_THE_ALTAR
DEEPEST = 2 * (FROM_OWN_EDGE + NEAR_THE_ALTAR)
"""On a deeper table no point is near enough to both the altar and a player's edge."""


def begin(referee: LeadersReferee) -> None:
    table = referee.setup.table
    referee.insist(clauses.TABLE_HOLDS_BOTH_LEADERS, max(table.width, table.depth) >= LEAST_SIDE, least=LEAST_SIDE)
    referee.insist(clauses.TABLE_IS_NOT_TOO_DEEP, bool(_usable_edges(table)), most=DEEPEST)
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
        edge = referee.choose(clauses.WINNER_TAKES_AN_EDGE, self.seat, _usable_edges(referee.setup.table))
        referee.rule(clauses.WINNER_TAKES_AN_EDGE, seat=self.seat, edge=edge)
        deployment.take_edge(referee, self.seat, edge)
        referee.emit(PhaseStarted(deployment.DEPLOYMENT, self.seat))


def waiting_leaders(state: LeadersState) -> list[Character]:
    return [leader for seat in state.score if (leader := state.play.leader(seat)) and leader.status == "waiting"]


def deploy(referee: LeadersReferee, action: Deploy) -> None:
    model = _next_to_deploy(referee, action)
    enter(referee, model, action.at)
    if referee.play.leads(model.id):
        _check_leader(referee, model, action)
    else:
        deployment.check_zone(referee, clauses.MODEL_IS_IN_ITS_ZONE, model, action)
        if model.card.deployment == "advanced" and deployment.is_past_zone(referee, model, action.from_edge):
            _keep_from_altar(referee, model.id, action.from_centre)
    _hand_over(referee, action.seat)


def infiltrate(referee: LeadersReferee, action: Infiltrate) -> None:
    model = _next_to_deploy(referee, action)
    referee.insist(clauses.LEADER_DEPLOYS_OPENLY, not referee.play.leads(model.id), model.id)
    for counter in put_down_counters(referee, model, action):
        _keep_from_altar(referee, counter)
    _hand_over(referee, action.seat)


def end_deployment(referee: LeadersReferee, action: EndDeployment) -> None:
    models = [referee.play.models[model] for model in deployment.deploy_the_rest(referee, action)]
    for model in models:
        if referee.play.leads(model.id):
            _check_leader(referee, model, Deploy(model.id, seat=action.seat))
    if companions := [model for model in models if not referee.play.leads(model.id)]:
        referee.require(clauses.MODEL_IS_IN_ITS_ZONE, None, *(model.id for model in companions))
    if advanced := [model.id for model in companions if model.card.deployment == "advanced"]:
        referee.require(clauses.COMPANION_KEEPS_FROM_THE_ALTAR, None, *advanced)
    _hand_over(referee, action.seat)


def _next_to_deploy(referee: LeadersReferee, action: Deploy | Infiltrate) -> Character:
    leads = referee.play.leads(action.model)
    order = clauses.ROLL_OFF_WINNER_GOES_FIRST if leads else clauses.SEATS_ALTERNATE
    model = deployment.next_to_deploy(referee, action, order)
    referee.expect(clauses.LEADERS_GO_FIRST, leads or not waiting_leaders(referee.state), model.id)
    return model


def _check_leader(referee: LeadersReferee, leader: Character, action: Deploy) -> None:
    table, base = referee.setup.table, referee.shape(leader.id)
    to_altar = referee.distance(leader.id, table.centre)
    to_edge = base and table.from_edge(referee.play.edges[leader.seat], base)
    referee.require_length(
        clauses.LEADER_IS_NEAR_THE_ALTAR, to_altar, "at_most", NEAR_THE_ALTAR, leader.id, stated=action.from_centre
    )
    referee.require_length(
        clauses.LEADER_IS_NEAR_ITS_EDGE, to_edge, "at_most", FROM_OWN_EDGE, leader.id, stated=action.from_edge
    )
    rival = referee.play.leader(opponent(referee.state, leader.seat))
    assert rival is not None, "both leaders are named before deployment"
    apart = referee.distance(leader.id, rival.id)
    from_altar = action.from_centre if to_altar is None else round(to_altar.length, 3)
    second = rival.status == "on_table"
    if second:
        clause, stated = clauses.LEADERS_STAND_APART, action.from_enemy
        referee.require_length(clause, apart, "at_least", BETWEEN_LEADERS, leader.id, rival.id, stated=stated)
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
        BETWEEN_LEADERS,
        leader.id,
        rival.id,
        stated=None if from_altar is None else from_altar + NEAR_THE_ALTAR,
        leeway=round(eased.length - best.length, 3) if best and eased else referee.tolerance,
        **({} if from_altar is None else {"from_altar": from_altar}),
    )


def _room(referee: LeadersReferee, leader: Character, rival: Character, slack: float) -> Span | None:
    at, piece = referee.position(leader.id), rival.piece(None)
    spot = at and farthest_start(referee.setup.table, referee.play.edges[rival.seat], piece.radius, at, slack)
    return referee.distance(leader.id, spot and piece.shape_at(spot))


def _keep_from_altar(referee: LeadersReferee, piece: str, stated: float | None = None) -> None:
    gap = referee.gap(piece, referee.setup.table.centre)
    referee.require_length(
        clauses.COMPANION_KEEPS_FROM_THE_ALTAR, gap, "at_least", NEAR_THE_ALTAR, piece, stated=stated
    )


def _usable_edges(table: Table) -> list[Edge]:
    return [edge for edge in OPPOSITE if (table.depth if edge in ("south", "north") else table.width) <= DEEPEST]


def _hand_over(referee: LeadersReferee, seat: str) -> None:
    if not deployment.hand_over(referee, seat):
        referee.plan(BeginTurn())
