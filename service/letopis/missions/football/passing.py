"""Throwing a pass (F40-F47, F52, F53)."""

from letopis.engine.geometry import rounded, trail
from letopis.engine.table import STOPS_SIGHT
from letopis.missions.anima import bounds
from letopis.missions.anima.activation import act_with
from letopis.missions.anima.command import in_play, obeying
from letopis.missions.anima.contact import forbid_melee
from letopis.missions.anima.hiding import unhide
from letopis.missions.anima.ledger import pay
from letopis.missions.anima.play import Character
from letopis.missions.football import clauses
from letopis.missions.football.actions import Pass
from letopis.missions.football.carrier import forbid_dislodging
from letopis.missions.football.events import ArtifactPassed
from letopis.missions.football.interception import FlyToReceiver
from letopis.missions.football.play import FootballReferee, PassFlight, can_carry, carrier_of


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
    _check_range(referee, passer, receiver, action.distance)
    forbid_melee(referee, clauses.NO_PASS_FROM_MELEE, passer)
    forbid_melee(referee, clauses.NO_PASS_INTO_MELEE, receiver)
    pay(referee, clauses.PASSER_PAYS, passer.id, referee.setup.options.pass_cost)
    pay(referee, clauses.RECEIVER_PAYS, receiver.id, referee.setup.options.receive_cost)

    unhide(referee, clauses.PASS_REVEALS, receiver.id)
    if flight.line is None:
        referee.instruct(clauses.PASS_FLIES_STRAIGHT, passer.id, receiver.id)
    else:
        referee.rule(clauses.PASS_FLIES_STRAIGHT, passer.id, receiver.id, start=flight.line[0], end=flight.line[1])
    referee.emit(ArtifactPassed(flight))
    referee.then(FlyToReceiver(flight))


def _check_range(referee: FootballReferee, passer: Character, receiver: Character, stated: float | None) -> None:
    clause, zone = clauses.RECEIVER_IN_CONTROL_ZONE, passer.card.control_zone
    gap = bounds.gap(referee, passer.id, receiver.id)
    holds = bounds.require(referee, clause, gap, "at_most", zone, passer.id, receiver.id, stated=stated)
    bounds.stand_by(referee, receiver.id, passer.id, bounds.told(referee, holds, "at_most", zone, stated))


def _check_sight(referee: FootballReferee, flight: PassFlight, attested: bool) -> None:
    """Terrain can show that there is no line of sight. That there is one, only the player can say."""
    clause, subjects = clauses.RECEIVER_IS_IN_SIGHT, (flight.passer, flight.receiver)
    table = referee.setup.table
    if flight.line and table.terrain and (walls := table.crossed(trail(flight.line), STOPS_SIGHT, referee.tolerance)):
        referee.breach(clause, *subjects, terrain=walls)
    else:
        referee.record(clause, referee.verdict(clause, attested), subjects, {}, origin="attested")
