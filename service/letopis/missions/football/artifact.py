"""Picking the artifact up, and letting it go (F15-F17, F28, F31)."""

from letopis.engine.events import MarkerDropped, MarkerTaken
from letopis.engine.geometry import Interval
from letopis.engine.rulings import Clause
from letopis.engine.values import Point
from letopis.missions.anima import bounds
from letopis.missions.anima.activation import act_with
from letopis.missions.anima.command import commanded
from letopis.missions.anima.hiding import unhide
from letopis.missions.anima.ledger import pay
from letopis.missions.anima.play import Character
from letopis.missions.football import clauses
from letopis.missions.football.actions import PickUp
from letopis.missions.football.events import ArrivalsChanged, PassLapsed
from letopis.missions.football.goals import after_taking
from letopis.missions.football.play import ARTIFACT, FootballReferee, can_carry, carrier_of


def pick_up(referee: FootballReferee, action: PickUp) -> None:
    referee.insist(clauses.ARTIFACT_HAS_APPEARED, referee.state.turn > 0)
    model = commanded(referee, action.seat, action.model)
    referee.insist(clauses.ARTIFACT_LEAVES_PLAY, ARTIFACT in referee.state.board)
    act_with(referee, model)
    if (carrier := carrier_of(referee.state)) is not None:
        friendly = referee.play.models[carrier].seat == model.seat
        clause = clauses.NO_HANDING_OVER if friendly else clauses.ONLY_A_KILL_DISLODGES
        # A table can let this stand. Where it cannot, the rest of a pick-up is not worth checking.
        referee.insist(clause, carrier != model.id and referee.verdict(clause, False) != "violated", carrier)
        referee.require(clause, False, carrier)
        settle_pass(referee)
    if referee.setup.options.pick_up == "after_move":
        referee.require(clauses.PICK_UP_FOLLOWS_A_MOVE, model.id in referee.play.arrivals, model.id)
    lift(referee, model, clauses.PICK_UP_COSTS_AP)


def lift(referee: FootballReferee, model: Character, cost: Clause) -> None:
    """What every pick-up has in common, the killer's included."""
    from_the_spot = referee.position(ARTIFACT) == referee.setup.table.centre
    gap = bounds.gap(referee, model.id, ARTIFACT)
    touches = referee.require_contact(clauses.PICK_UP_NEEDS_CONTACT, gap, model.id, ARTIFACT)
    bounds.stand_by(referee, model.id, ARTIFACT, bounds.told(referee, touches, "at_most", 0.0, None))
    referee.require(clauses.CARRIER_HAS_LP, can_carry(model), model.id)
    pay(referee, cost, model.id, referee.setup.options.pick_up_cost)
    unhide(referee, clauses.PICK_UP_REVEALS, model.id)
    referee.rule(clauses.PICKER_BECOMES_CARRIER, model.id, seat=model.seat)
    referee.emit(MarkerTaken(ARTIFACT, model.id))
    referee.then(after_taking(referee, from_the_spot=from_the_spot))


def drop(referee: FootballReferee, at: Point | None) -> None:
    settle_pass(referee)
    note_arrivals(referee, ())
    if at is None:
        board = referee.state.board
        beside = Interval(
            0.0, board[board[ARTIFACT].bearer or ARTIFACT].radius + board[ARTIFACT].radius + referee.tolerance
        )
        bounds.note(referee, ARTIFACT, bounds.across(bounds.last_known(referee.state, ARTIFACT), beside))
    referee.emit(MarkerDropped(ARTIFACT, at))


def note_arrivals(referee: FootballReferee, models: tuple[str, ...]) -> None:
    if referee.setup.options.pick_up == "after_move" and models != referee.play.arrivals:
        referee.emit(ArrivalsChanged(models))


def settle_pass(referee: FootballReferee) -> None:
    if referee.play.last_pass is not None:
        referee.emit(PassLapsed())
