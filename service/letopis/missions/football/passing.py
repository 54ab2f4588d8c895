"""The pass and its interception (F40-F54)."""

from letopis.engine.events import MarkerTaken, PiecesMoved
from letopis.engine.geometry import Span, nearest_on_segment, rounded, trail
from letopis.engine.referee import Step
from letopis.engine.table import STOPS_SIGHT
from letopis.engine.values import Point
from letopis.missions.anima.activation import act_with
from letopis.missions.anima.clauses import PATH_IS_CLEAR_OF_TERRAIN
from letopis.missions.anima.command import commanded, in_play, obeying
from letopis.missions.anima.contact import foes_in_contact, forbid_melee
from letopis.missions.anima.ground import barriers
from letopis.missions.anima.hiding import unhide
from letopis.missions.anima.ledger import pay
from letopis.missions.anima.play import Character, opponent
from letopis.missions.football import clauses
from letopis.missions.football.actions import Intercept, Pass
from letopis.missions.football.artifact import settle_pass
from letopis.missions.football.carrier import forbid_dislodging
from letopis.missions.football.events import ArtifactPassed
from letopis.missions.football.goals import LookForGoal
from letopis.missions.football.play import ARTIFACT, FootballReferee, PassFlight, can_carry, carrier_of


def pass_artifact(referee: FootballReferee, action: Pass) -> None:
    passer, receiver = in_play(referee, action.model), in_play(referee, action.receiver)
    referee.insist(clauses.ONLY_THE_CARRIER_PASSES, passer.id == carrier_of(referee.state), passer.id)
    forbid_dislodging(referee, action.seat, passer.id)
    obeying(referee, action.seat, passer)
    referee.insist(clauses.RECEIVER_IS_ANOTHER_MODEL, receiver.id != passer.id, passer.id)
    act_with(referee, passer)
    span = referee.distance(passer.id, receiver.id)
    flight = PassFlight(passer.id, receiver.id, span and (rounded(span.start), rounded(span.end)))

    referee.require(clauses.ONLY_THE_CARRIER_PASSES, True, passer.id)
    referee.require(clauses.RECEIVER_IS_FRIENDLY, receiver.seat == passer.seat, passer.id, receiver.id)
    referee.require(clauses.RECEIVER_CAN_CARRY, can_carry(receiver), receiver.id)
    _check_sight(referee, flight, action.line_of_sight)
    zone = passer.card.control_zone
    referee.require_within(clauses.RECEIVER_IN_CONTROL_ZONE, passer.id, receiver.id, zone, stated=action.distance)
    forbid_melee(referee, clauses.NO_PASS_FROM_MELEE, passer)
    forbid_melee(referee, clauses.NO_PASS_INTO_MELEE, receiver)
    pay(referee, clauses.PASSER_PAYS, passer.id, 1)
    pay(referee, clauses.RECEIVER_PAYS, receiver.id, 1)

    unhide(referee, clauses.PASS_REVEALS, receiver.id)
    if flight.line is None:
        referee.instruct(clauses.PASS_FLIES_STRAIGHT, passer.id, receiver.id)
    else:
        referee.rule(clauses.PASS_FLIES_STRAIGHT, passer.id, receiver.id, start=flight.line[0], end=flight.line[1])
    referee.emit(ArtifactPassed(flight))
    referee.then(FlyToReceiver(flight))


class FlyToReceiver(Step, frozen=True, tag="fly_to_receiver"):
    """The enemy may intercept, unless the board shows that none of its models can."""

    flight: PassFlight

    def run(self, referee: FootballReferee) -> None:
        passer, receiver = self.flight.passer, self.flight.receiver
        defender = opponent(referee.state, referee.play.models[passer].seat)
        if able := self._interceptors(referee, defender):
            action = referee.window(
                clauses.INTERCEPTION, defender, Intercept, passer, receiver, choices={"model": able}
            )
            if action is not None:
                _catch(referee, self.flight, _check_interception(referee, self.flight, action)[0])
                return
        referee.rule(clauses.RECEIVER_BECOMES_CARRIER, receiver)
        referee.emit(MarkerTaken(ARTIFACT, receiver))
        referee.then(LookForGoal(by_pass=True))

    def _interceptors(self, referee: FootballReferee, defender: str) -> list[str]:
        ready = [
            model
            for model in referee.play.on_table(defender)
            if model.controller is None and model.ap >= 1 and can_carry(model)
            if model.id != self.flight.receiver and not foes_in_contact(referee.state, model)
            if not _in_the_way(referee, self.flight, model)
        ]
        spans = {model.id: _to_line(referee, self.flight, model) for model in ready}
        able = {model for model, span in spans.items() if span is None}
        measured = [model for model in ready if model.id not in able]
        for reach in sorted({model.card.interception_reach for model in measured}):
            lengths = {model.id: spans[model.id] for model in measured if model.card.interception_reach == reach}
            able.update(referee.find_within(clauses.WHO_CAN_INTERCEPT, defender, lengths, reach))
        return [model.id for model in ready if model.id in able]


def intercept(referee: FootballReferee, action: Intercept) -> None:
    """An interception of a pass that is already complete. It is never legal, but may have stood on the table."""
    if (flight := referee.play.last_pass) is None:
        raise referee.impossible(clauses.PASS_IS_IN_FLIGHT)
    model, able = _check_interception(referee, flight, action)
    referee.insist(clauses.PASS_IS_IN_FLIGHT, carrier_of(referee.state) == flight.receiver)
    referee.expect(clauses.PASS_IS_IN_FLIGHT, not able)
    _catch(referee, flight, model)


def _check_sight(referee: FootballReferee, flight: PassFlight, attested: bool) -> None:
    """Terrain can show that there is no line of sight. That there is one, only the player can say."""
    clause, subjects = clauses.RECEIVER_IS_IN_SIGHT, (flight.passer, flight.receiver)
    table = referee.setup.table
    if flight.line and table.terrain and (walls := table.crossed(trail(flight.line), STOPS_SIGHT, referee.tolerance)):
        referee.breach(clause, *subjects, terrain=walls)
    else:
        referee.record(clause, referee.verdict(clause, attested), subjects, {}, origin="attested")


def _check_interception(referee: FootballReferee, flight: PassFlight, action: Intercept) -> tuple[Character, bool]:
    """The interceptor, having paid, and whether it was able to intercept."""
    model = commanded(referee, action.seat, action.model)
    referee.insist(clauses.INTERCEPTOR_IS_AN_ENEMY, model.seat != referee.play.models[flight.passer].seat, model.id)
    fit = referee.require(clauses.CARRIER_HAS_LP, can_carry(model), model.id)
    free = forbid_melee(referee, clauses.INTERCEPTOR_IS_UNENGAGED, model)
    span, reach = _to_line(referee, flight, model), model.card.interception_reach
    near = referee.require_length(
        clauses.INTERCEPTOR_REACHES_THE_LINE, span, "at_most", reach, model.id, stated=action.distance
    )
    if not (free and near):
        # The reading only explains F50, so it shares that clause's fate, a judge's waiver included.
        verdict = referee.verdict(clauses.INTERCEPTOR_REACHES_THE_LINE, False)
        referee.record(clauses.INTERCEPTION_AS_READ, verdict, (model.id,), {"reach": reach})
    if walls := _in_the_way(referee, flight, model):
        referee.breach(PATH_IS_CLEAR_OF_TERRAIN, model.id, terrain=walls)
    paid = pay(referee, clauses.INTERCEPTION, model.id, 1)
    return model, fit and free and near and paid and not walls


def _catch(referee: FootballReferee, flight: PassFlight, model: Character) -> None:
    unhide(referee, clauses.PASS_REVEALS, model.id)
    spot = _spot_on_line(referee, flight, model)
    at = spot and rounded(spot)
    if at is None:
        referee.instruct(clauses.INTERCEPTOR_BECOMES_CARRIER, model.id, seat=model.seat)
    else:
        referee.rule(clauses.INTERCEPTOR_BECOMES_CARRIER, model.id, seat=model.seat, at=at)
    referee.emit(PiecesMoved({model.id: at}), MarkerTaken(ARTIFACT, model.id))
    settle_pass(referee)
    referee.then(LookForGoal())


def _spot_on_line(referee: FootballReferee, flight: PassFlight, model: Character) -> Point | None:
    at = referee.position(model.id)
    return at and flight.line and nearest_on_segment(at, *flight.line)


def _to_line(referee: FootballReferee, flight: PassFlight, model: Character) -> Span | None:
    return referee.distance(model.id, _spot_on_line(referee, flight, model))


def _in_the_way(referee: FootballReferee, flight: PassFlight, model: Character) -> tuple[str, ...]:
    """The terrain between a model's centre and the line. Its base may brush a wall, as it has no say in the spot."""
    if not referee.setup.table.terrain:
        return ()
    at, spot = referee.position(model.id), _spot_on_line(referee, flight, model)
    return barriers(referee, model, (at, spot), 0.0) if at and spot else ()
