"""The course of a game: roles, the order of play, rounds, turns and phases."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from letopis.engine.events import PhaseStarted, PiecesPlaced, TurnStarted
from letopis.engine.order import LoggedMove
from letopis.engine.referee import Step
from letopis.missions.declared import clauses, forces, markers
from letopis.missions.declared.actions import FinishActivation, FinishPhase, FinishRound, FinishTurn
from letopis.missions.declared.clauses import cite
from letopis.missions.declared.events import PeriodBegan, SeatsArranged, TableSeen
from letopis.missions.declared.format.basics import MAX_ROUNDS
from letopis.missions.declared.moments import close, happen
from letopis.missions.declared.play import DeclaredReferee, DeclaredState, Ending, cast_roles, players, spokesman

PLAY = "battle"
"""The one phase of a mission that names none."""


def phases(state: DeclaredState) -> list[str]:
    return list(state.setup.definition.phases) or [PLAY]


def last_round(state: DeclaredState) -> int:
    rounds = state.setup.definition.rounds or MAX_ROUNDS
    return state.setup.house_rules[rounds] if isinstance(rounds, str) else rounds


def may_finish(state: DeclaredState, seat: str) -> bool:
    """A turn is ended by its seat, or by anyone once that seat has left."""
    return state.active in (None, seat, *state.withdrawn)


def going(seats: Sequence[str], moves: Iterable[LoggedMove]) -> Sequence[str]:
    """The order in force as the first turn began. It holds for a round of activations too, which is no one seat's."""
    for event in (event for move in moves for event in move.events):
        if isinstance(event, SeatsArranged):
            seats = event.order or seats
        elif isinstance(event, PeriodBegan) and event.period == "turn":
            return seats
    return ()


def begin(referee: DeclaredReferee) -> None:
    definition = referee.setup.definition
    groups = [group for group in definition.places.values() if group.in_play]
    pieces = [markers.piece_of(definition, marker) for group in groups for marker in group.markers]
    pieces += [each for unit in referee.play.units.values() if unit.where == "table" for each in forces.pieces_of(unit)]
    if pieces:
        referee.emit(PiecesPlaced(tuple(pieces)))
    if definition.roles and definition.roles_given == "at the table":
        referee.plan(CastRoles())
    if definition.turn_order.endswith("once"):
        referee.plan(SettleOrder())
    referee.plan(Reach("start of game"), BeginRound())


class Reach(Step, frozen=True, tag="reach"):
    """A moment of the clock, which is the active seat's if there is one."""

    moment: str

    def run(self, referee: DeclaredReferee) -> None:
        happen(referee, {self.moment: referee.state.active})


class CastRoles(Step, frozen=True, tag="cast_roles"):
    def run(self, referee: DeclaredReferee) -> None:
        definition, left = referee.setup.definition, list(referee.state.score)
        cast: list[str] = []
        for role in list(definition.roles)[:-1]:
            if len(left) > 1:
                cast.append(referee.find_one(clauses.ROLE, referee.state.seats[0], None, left, f"name.{role}"))
                left.remove(cast[-1])
        referee.emit(SeatsArranged(roles=cast_roles(definition, (*cast, *left))))


class SettleOrder(Step, frozen=True, tag="settle_order"):
    """`ranks` are the seats from first to last, those still tied being together."""

    ranks: tuple[tuple[str, ...], ...] = ()

    def run(self, referee: DeclaredReferee) -> None:
        ranks = self.ranks or (tuple(players(referee.state)),)
        if tied := next((rank for rank in ranks if len(rank) > 1), None):
            at = ranks.index(tied)
            referee.plan(SettleOrder((*ranks[:at], *self._part(referee, tied), *ranks[at + 1 :])))
            return
        order = tuple(seat for [seat] in ranks)
        referee.rule(clauses.ORDER, *order)
        referee.emit(SeatsArranged((*order, *(seat for seat in referee.play.order if seat not in order))))

    @staticmethod
    def _part(referee: DeclaredReferee, tied: tuple[str, ...]) -> list[tuple[str, ...]]:
        if referee.setup.definition.turn_order.startswith("ask"):
            first = referee.find_one(clauses.WHO_GOES_NEXT, spokesman(referee.state), None, tied, *tied)
            return [(first,), tuple(seat for seat in tied if seat != first)]
        faces = {seat: referee.roll(clauses.ROLL_FOR_ORDER, seat, 1, seat)[0] for seat in tied}
        referee.rule(clauses.ROLL_FOR_ORDER, *tied)
        ranked = sorted(tied, key=lambda seat: -faces[seat])
        return [tuple(rank) for _, rank in groupby(ranked, faces.__getitem__)]


class BeginRound(Step, frozen=True, tag="begin_round"):
    def run(self, referee: DeclaredReferee) -> None:
        definition, number = referee.setup.definition, referee.state.turn + 1
        if number > last_round(referee.state):
            close(referee, Ending(cite(definition.victory, clauses.RESULT).id, "points"))
            return
        referee.emit(TurnStarted(number), PhaseStarted("round_start"), PeriodBegan("round"))
        referee.rule(clauses.ROUND_BEGINS, number=number)
        if definition.turn_order.endswith("every round"):
            referee.plan(SettleOrder())
        referee.plan(Reach("start of round"), BeginTurn())


class BeginTurn(Step, frozen=True, tag="begin_turn"):
    """The turn of the seat that comes `after` another, or the round's first. A round of activations has one for all."""

    after: str | None = None

    def run(self, referee: DeclaredReferee) -> None:
        state, order = referee.state, referee.play.order
        later = order[order.index(self.after) + 1 :] if self.after else order
        seat = next((each for each in later if each not in state.withdrawn), None)
        if seat is None:
            referee.plan(EndRound())
            return
        seat = seat if referee.setup.definition.play == "turns" else None
        referee.emit(PeriodBegan("turn", seat), PhaseStarted(phases(state)[0], seat))
        referee.plan(*([Reach("start of turn")] if seat else []), Reach(f"start of {phases(state)[0]}"))


class BeginPhase(Step, frozen=True, tag="begin_phase"):
    phase: str

    def run(self, referee: DeclaredReferee) -> None:
        referee.emit(PhaseStarted(self.phase, referee.state.active))
        happen(referee, {f"start of {self.phase}": referee.state.active})


class PassPhase(Step, frozen=True, tag="pass_phase"):
    """The end of a phase that nobody stopped in. The table has changed since its start."""

    def run(self, referee: DeclaredReferee) -> None:
        if referee.play.seen:
            referee.emit(TableSeen())
        happen(referee, {f"end of {referee.state.phase}": referee.state.active})


class EndRound(Step, frozen=True, tag="end_round"):
    def run(self, referee: DeclaredReferee) -> None:
        referee.emit(PhaseStarted("round_end"))
        happen(referee, {"end of round": None})
        referee.plan(BeginRound())


class NextActivation(Step, frozen=True, tag="next_activation"):
    def run(self, referee: DeclaredReferee) -> None:
        referee.emit(PeriodBegan("turn"))


def finish(referee: DeclaredReferee, action: FinishPhase | FinishTurn | FinishRound) -> None:
    state, in_turns = referee.state, referee.setup.definition.play == "turns"
    referee.insist(clauses.CLOCK_HAS_IT, not isinstance(action, FinishRound if in_turns else FinishTurn))
    referee.expect(clauses.TURN_IS_THE_SEATS, may_finish(state, action.seat), active=str(state.active))
    happen(referee, {f"end of {state.phase}": state.active})
    later = phases(state)[phases(state).index(state.phase) + 1 :]
    if later and isinstance(action, FinishPhase):
        referee.plan(BeginPhase(later[0]))
        return
    for phase in later:
        referee.plan(BeginPhase(phase), PassPhase())
    referee.plan(*([Reach("end of turn"), BeginTurn(state.active)] if in_turns else [EndRound()]))


def finish_activation(referee: DeclaredReferee, action: FinishActivation) -> None:
    happen(referee, {"end of activation": action.seat})
    if referee.setup.definition.play == "activations":
        referee.plan(NextActivation())
