"""Setting up: the roll-off, the altars, the edges and deployment (F01-F13)."""

from letopis.engine.events import PhaseStarted
from letopis.engine.geometry import Shape
from letopis.engine.referee import Step
from letopis.engine.rulings import Clause
from letopis.engine.table import OPPOSITE, Edge
from letopis.missions.anima import bounds, deployment
from letopis.missions.anima.actions import Deploy, EndDeployment, Infiltrate, PlaceCounter
from letopis.missions.anima.counters import lay_counter
from letopis.missions.anima.ground import enter, place_marker
from letopis.missions.anima.infiltration import infiltrate as put_down_counters
from letopis.missions.anima.play import Character, opponent
from letopis.missions.football import clauses
from letopis.missions.football.actions import PlaceAltar
from letopis.missions.football.events import AltarRollWon
from letopis.missions.football.play import FootballReferee, altar_of
from letopis.missions.football.turns import OpenTurn

ALTARS = "altars"
EQUALLY_NEAR = "equally_near"


def begin(referee: FootballReferee) -> None:
    table = referee.setup.table
    longer, least = max(table.width, table.depth), 2 * referee.setup.options.altar_radius
    referee.insist(clauses.TABLE_HOLDS_THE_ALTARS, longer >= least, longer=longer, least=least)
    referee.rule(clauses.SPOT_IS_THE_CENTRE, at=table.centre)
    referee.plan(RollForAltars())


class RollForAltars(Step, frozen=True, tag="roll_for_altars"):
    def run(self, referee: FootballReferee) -> None:
        if winner := deployment.roll_off(referee, clauses.ROLL_OFF, clauses.ROLL_OFF_IS_TIED):
            referee.emit(AltarRollWon(winner), PhaseStarted(ALTARS, winner))
        else:
            referee.then(self)

    def skip(self, referee: FootballReferee) -> None:
        first = referee.state.seats[0]
        referee.emit(AltarRollWon(first), PhaseStarted(ALTARS, first))


def place_altar(referee: FootballReferee, action: PlaceAltar) -> None:
    seat, other = action.seat, opponent(referee.state, action.seat)
    altar, other_altar = altar_of(seat), altar_of(other)
    referee.insist(clauses.ALTAR_IS_YET_TO_PLACE, altar not in referee.state.board)
    high, second = seat == referee.play.high_roller, other_altar in referee.state.board
    if not second:
        referee.require(clauses.HIGH_ROLLER_PLACES_FIRST, high, due=other if not high else seat)
    place_marker(referee, altar, "altar", action.at, seat)
    clause = clauses.FIRST_ALTAR_DISTANCE if high else clauses.SECOND_ALTAR_DISTANCE
    relation, radius = referee.setup.options.altar_distance, referee.setup.options.altar_radius
    bounds.require_from_centre(referee, clause, altar, relation, radius, action.from_centre, rule=relation)
    if high:
        referee.then(TakeEdges(seat))
    if second:
        _keep_apart(referee, altar, other_altar, action.from_altar)
        referee.plan(ChooseWhoDeploys(seat if high else other))
    referee.emit(PhaseStarted(ALTARS, None if second else other))


def _keep_apart(referee: FootballReferee, altar: str, other: str, stated: float | None) -> None:
    state, least = referee.state, referee.setup.options.altar_gap
    possible = bounds.across(bounds.from_centre(state, altar), bounds.from_centre(state, other))
    apart = bounds.or_bounded(referee, referee.distance(altar, other), possible)
    bounds.require(referee, clauses.ALTARS_STAND_APART, apart, "at_least", least, altar, other, stated=stated)


class TakeEdges(Step, frozen=True, tag="take_edges"):
    high_roller: str

    def run(self, referee: FootballReferee) -> None:
        seat, edges = self.high_roller, referee.setup.edges
        nearer = referee.find_one(clauses.NEARER_LONG_EDGE, seat, self._nearer(referee), (*edges, EQUALLY_NEAR))
        edge: Edge = referee.choose(clauses.EDGE_IS_CHOSEN_ON_A_TIE, seat, [e for e in edges if e == nearer] or edges)
        referee.rule(clauses.HIGH_ROLLERS_EDGE, seat=seat, edge=edge)
        referee.rule(clauses.LOW_ROLLERS_EDGE, seat=opponent(referee.state, seat), edge=OPPOSITE[edge])
        deployment.take_edge(referee, seat, edge)

    def _nearer(self, referee: FootballReferee) -> str | None:
        if (at := referee.position(altar_of(self.high_roller))) is None:
            return None
        one, other = edges = referee.setup.edges
        to_one, to_other = (referee.setup.table.from_edge(edge, Shape(at)).length for edge in edges)
        if round(abs(to_one - to_other), 3) <= referee.tolerance:
            return EQUALLY_NEAR
        return one if to_one < to_other else other


class ChooseWhoDeploys(Step, frozen=True, tag="choose_who_deploys"):
    high_roller: str

    def run(self, referee: FootballReferee) -> None:
        first = referee.choose(clauses.WHO_DEPLOYS_FIRST, self.high_roller, referee.state.seats)
        referee.rule(clauses.WHO_DEPLOYS_FIRST, seat=self.high_roller, due=first)
        referee.emit(PhaseStarted(deployment.DEPLOYMENT, first))


def deploy(referee: FootballReferee, action: Deploy) -> None:
    model = next_to_deploy(referee, action)
    enter(referee, model, action.at)
    deployment.check_zone(referee, clauses.MODEL_IS_IN_ITS_ZONE, model, action)
    if not _keep_from_spot(referee, clauses.MODEL_KEEPS_FROM_THE_SPOT, model.id, action.from_centre):
        referee.expect(clauses.ABILITY_GIVES_NO_EXEMPTION, model.card.deployment == "normal", model.id)
    deployment.hand_over(referee, action.seat, OpenTurn())


def infiltrate(referee: FootballReferee, action: Infiltrate) -> None:
    model = next_to_deploy(referee, action)
    counters = put_down_counters(referee, model, action)
    outside = [_keep_from_spot(referee, clauses.COUNTER_KEEPS_FROM_THE_SPOT, counter) for counter in counters]
    referee.expect(clauses.ABILITY_GIVES_NO_EXEMPTION, all(outside), model.id)
    deployment.hand_over(referee, action.seat, OpenTurn())


def place_counter(referee: FootballReferee, action: PlaceCounter) -> None:
    counter = lay_counter(referee, action)
    if referee.state.turn == 0:
        _keep_from_spot(referee, clauses.COUNTER_KEEPS_FROM_THE_SPOT, counter, action.from_centre)


def end_deployment(referee: FootballReferee, action: EndDeployment) -> None:
    models = deployment.deploy_the_rest(referee, action)
    referee.require(clauses.MODEL_IS_IN_ITS_ZONE, None, *models)
    referee.require(clauses.MODEL_KEEPS_FROM_THE_SPOT, None, *models)
    deployment.hand_over(referee, action.seat, OpenTurn())


def next_to_deploy(referee: FootballReferee, action: Deploy | Infiltrate) -> Character:
    first = all(model.status == "waiting" for model in referee.play.models.values())
    return deployment.next_to_deploy(referee, action, clauses.WHO_DEPLOYS_FIRST if first else clauses.SEATS_ALTERNATE)


def _keep_from_spot(referee: FootballReferee, clause: Clause, piece: str, stated: float | None = None) -> bool:
    radius = referee.setup.options.exclusion_radius
    return bounds.require_from_centre(referee, clause, piece, "at_least", radius, stated, whole=True)
