"""The flight of a pass, and its interception (F48-F51)."""

from typing import NamedTuple

from letopis.engine.events import MarkerTaken, PiecesMoved
from letopis.engine.geometry import Interval, Span, nearest_on_segment, rounded
from letopis.engine.referee import Length, Step, judge
from letopis.engine.values import Point
from letopis.missions.anima import bounds
from letopis.missions.anima.clauses import PATH_IS_CLEAR_OF_MODELS, PATH_IS_CLEAR_OF_TERRAIN
from letopis.missions.anima.command import commanded
from letopis.missions.anima.contact import forbid_melee, is_engaged, lose_track
from letopis.missions.anima.ground import barriers, models_crossed, overlaps
from letopis.missions.anima.hiding import unhide
from letopis.missions.anima.ledger import pay
from letopis.missions.anima.play import Character, opponent
from letopis.missions.football import clauses
from letopis.missions.football.actions import Intercept
from letopis.missions.football.artifact import settle_pass
from letopis.missions.football.goals import LookForGoal, after_taking
from letopis.missions.football.landing import nearest_room
from letopis.missions.football.mends import INTERCEPTOR_NEEDS_ROOM
from letopis.missions.football.play import ARTIFACT, FootballReferee, PassFlight, can_carry, carrier_of


class StepToLine(NamedTuple):
    """The step that a model would take to intercept, and what stops it."""

    length: Length
    spot: Point | None = None
    walls: tuple[str, ...] = ()
    models: tuple[str, ...] = ()
    has_room: bool = True

    @property
    def is_clear(self) -> bool:
        return self.has_room and not self.walls and not self.models


class FlyToReceiver(Step, frozen=True, tag="fly_to_receiver"):
    """The enemy may intercept, unless the board or the log shows that none of its models can."""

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
        steps = {
            model.id: _step_to_line(referee, self.flight, model)
            for model in referee.play.on_table(defender)
            if model.controller is None and model.ap >= referee.setup.options.intercept_cost and can_carry(model)
            if model.id != self.flight.receiver and not is_engaged(referee.state, model)
        }
        lengths = {model: step.length for model, step in steps.items() if step.is_clear}
        reaches = {model: referee.play.models[model].card.interception_reach for model in lengths}
        measured = [model for model, length in lengths.items() if isinstance(length, Span)]
        for reach in sorted({reaches[model] for model in measured}):
            alike = {model: lengths[model] for model in measured if reaches[model] == reach}
            referee.find_within(clauses.WHO_CAN_INTERCEPT, defender, alike, reach)
        return [m for m in lengths if judge(lengths[m], "at_most", reaches[m], referee.tolerance) is not False]


def intercept(referee: FootballReferee, action: Intercept) -> None:
    """An interception of a pass that is already complete. It is never legal, but may have stood on the table."""
    if (flight := referee.play.last_pass) is None:
        raise referee.impossible(clauses.PASS_IS_IN_FLIGHT)
    model, able = _check_interception(referee, flight, action)
    referee.insist(clauses.PASS_IS_IN_FLIGHT, carrier_of(referee.state) == flight.receiver)
    referee.expect(clauses.PASS_IS_IN_FLIGHT, not able)
    _catch(referee, flight, model)


def _check_interception(referee: FootballReferee, flight: PassFlight, action: Intercept) -> tuple[Character, bool]:
    """The interceptor, having paid, and whether it was able to intercept."""
    model = commanded(referee, action.seat, action.model)
    referee.insist(clauses.INTERCEPTOR_IS_AN_ENEMY, model.seat != referee.play.models[flight.passer].seat, model.id)
    fit = referee.require(clauses.CARRIER_HAS_LP, can_carry(model), model.id)
    free = forbid_melee(referee, clauses.INTERCEPTOR_IS_UNENGAGED, model)
    step, reach = _step_to_line(referee, flight, model), model.card.interception_reach
    near = bounds.require(
        referee, clauses.INTERCEPTOR_REACHES_THE_LINE, step.length, "at_most", reach, model.id, stated=action.distance
    )
    if not (free and near):
        # The reading only explains F50, so it shares that clause's fate, a judge's waiver included.
        verdict = referee.verdict(clauses.INTERCEPTOR_REACHES_THE_LINE, False)
        referee.record(clauses.INTERCEPTION_AS_READ, verdict, (model.id,), {"reach": reach})
    if step.walls:
        referee.breach(PATH_IS_CLEAR_OF_TERRAIN, model.id, terrain=step.walls)
    if step.models:
        referee.breach(PATH_IS_CLEAR_OF_MODELS, model.id, models=step.models)
    if not step.has_room:
        referee.breach(clauses.INTERCEPTOR_HAS_ROOM, model.id)
    paid = pay(referee, clauses.INTERCEPTION, model.id, referee.setup.options.intercept_cost)
    return model, fit and free and near and paid and step.is_clear


def _catch(referee: FootballReferee, flight: PassFlight, model: Character) -> None:
    unhide(referee, clauses.PASS_REVEALS, model.id)
    spot = _step_to_line(referee, flight, model).spot
    at = spot and rounded(spot)
    lose_track(referee, model.id)
    if at is None:
        referee.instruct(clauses.INTERCEPTOR_BECOMES_CARRIER, model.id, seat=model.seat)
        bounds.note(referee, model.id, _line_from_centre(referee, flight))
    else:
        referee.rule(clauses.INTERCEPTOR_BECOMES_CARRIER, model.id, seat=model.seat, at=at)
    referee.emit(PiecesMoved({model.id: at}), MarkerTaken(ARTIFACT, model.id))
    settle_pass(referee)
    referee.then(after_taking(referee))


def _step_to_line(referee: FootballReferee, flight: PassFlight, model: Character) -> StepToLine:
    state, piece = referee.state, referee.state.board[model.id]
    if piece.at is None or flight.line is None:
        apart = bounds.across(bounds.from_centre(state, model.id), _line_from_centre(referee, flight))
        return StepToLine(bounds.or_bounded(referee, None, bounds.plus(apart, -piece.radius)))
    spot, has_room = nearest_on_segment(piece.at, *flight.line), True
    in_reach = judge(referee.distance(model.id, spot), "at_most", model.card.interception_reach, referee.tolerance)
    may_be_crowded = in_reach and referee.has(INTERCEPTOR_NEEDS_ROOM)
    if may_be_crowded and overlaps(state, piece, spot):
        bases = [
            base
            for other in state.board.values()
            if not other.marker and other.id != model.id
            if (base := referee.shape(other.id))
        ]
        room = nearest_room(flight.line, spot, piece.radius, bases)
        spot, has_room = room or spot, room is not None
    # Only its centre must get there: its base may brush a wall or a model, as it has no say in the spot.
    path = (piece.at, spot)
    crossed = models_crossed(referee, model, path, 0.0) if may_be_crowded and has_room else ()
    return StepToLine(referee.distance(model.id, spot), spot, barriers(referee, model, path, 0.0), crossed, has_room)


def _line_from_centre(referee: FootballReferee, flight: PassFlight) -> Interval:
    """No point of the line is farther from the table's centre than both of its ends."""
    ends = (flight.passer, flight.receiver)
    if not all(model in referee.state.board for model in ends):
        return Interval()
    return Interval(0.0, max(bounds.last_known(referee.state, model).most for model in ends))
