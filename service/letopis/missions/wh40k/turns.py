"""The order of play. Each step that leads on to another plans it last, so there is one thread through the game."""

from letopis.engine.events import PhaseStarted, PiecesRemoved, TurnStarted
from letopis.engine.mission import places
from letopis.engine.officials import final_placing
from letopis.engine.referee import Step
from letopis.engine.rulings import Clause
from letopis.missions.wh40k import clauses, whereabouts
from letopis.missions.wh40k.actions import EndPhase, EndPlayerTurn, Obstacle
from letopis.missions.wh40k.battle import BattleReferee
from letopis.missions.wh40k.combat import clear_the_dead
from letopis.missions.wh40k.deployment import open_deployment
from letopis.missions.wh40k.events import PhaseClosed, PlayerTurnClosed, UnitWounded
from letopis.missions.wh40k.hooks import Hook
from letopis.missions.wh40k.mends import AN_ARMY_LEAVES_UNHURT
from letopis.missions.wh40k.morale import Regroup, check_losses
from letopis.missions.wh40k.moves import check_stragglers
from letopis.missions.wh40k.orders import PLAYER_PHASES, disengage
from letopis.missions.wh40k.pace import scouts
from letopis.missions.wh40k.reserves import ReserveRoll
from letopis.missions.wh40k.wounds import destroy

USUAL_TURNS = 5


@Hook
def start_of_turn(referee: BattleReferee) -> None:
    """A game turn has begun, and no seat has moved yet."""


@Hook
def start_of_phase(referee: BattleReferee, seat: str) -> None:
    """A seat's phase has begun. In Movement, regrouping and reserves come first."""


@Hook
def check_duties(referee: BattleReferee, seat: str, phase: str, obstacle: Obstacle | None = None) -> None:
    """A seat has done all that it must in a phase."""
    check_stragglers(referee, seat, phase, obstacle)


@Hook
def end_of_phase(referee: BattleReferee) -> None:
    """A phase is ending, with the Morale tests for its losses."""
    check_losses(referee)


@Hook
def forget_phase(referee: BattleReferee) -> None:
    referee.emit(PhaseClosed())


@Hook
def end_of_turn(referee: BattleReferee) -> None:
    """Every seat has played. The next turn begins, or the game is decided on points."""
    if referee.state.turn < USUAL_TURNS:
        referee.plan(BeginGameTurn())
    else:
        referee.finish(Clause("W01"), "points", final_placing(referee.state, places(referee.state.score)))


def end_phase(referee: BattleReferee, action: EndPhase | EndPlayerTurn) -> None:
    state, phases = referee.state, ("scouting", *PLAYER_PHASES)
    referee.insist(clauses.RIGHT_PHASE, state.phase in phases, phase=state.phase, phases=phases)
    referee.insist(clauses.OWN_TURN, state.active == action.seat, active=state.active or ())
    ending: tuple[str, ...] = (state.phase,)
    if isinstance(action, EndPlayerTurn) and state.phase in PLAYER_PHASES:
        ending = PLAYER_PHASES[PLAYER_PHASES.index(state.phase) :]
    for phase in ending:
        check_duties(referee, action.seat, phase, action.obstacle)
        referee.plan(ClosePhase(), NextPhase())


def withdraw(referee: BattleReferee, seat: str) -> None:
    """The army leaves the table."""
    army = referee.play.army(seat)
    disengage(referee, *(unit.id for unit in army))
    if referee.has(AN_ARMY_LEAVES_UNHURT):
        referee.instruct(clauses.ARMY_LEAVES, seat=seat)
        referee.emit(*(UnitWounded(unit.id, dict.fromkeys(unit.models, 0), 0) for unit in army))
        referee.emit(PiecesRemoved(tuple(id for unit in army for id in unit.models if id in referee.state.board)))
    else:
        for unit in army:
            destroy(referee, unit)
    carry_on(referee)


def carry_on(referee: BattleReferee) -> None:
    """Start the battle, or move it on after something that was no action of its own, unless steps are waiting."""
    if not referee.state.agenda:
        referee.plan(CarryOn())


class CarryOn(Step, frozen=True, tag="carry_on"):
    """Last on the agenda: moves play on if the seat that it would wait for has finished deploying, or has left."""

    def run(self, referee: BattleReferee) -> None:
        state = referee.state
        if state.phase in ("setup", "deployment"):
            if not open_deployment(referee):
                referee.plan(Scouting(0), CarryOn())
        elif state.active in state.withdrawn:
            referee.plan(ClosePhase(), NextPhase(), CarryOn())


class Scouting(Step, frozen=True, tag="scouting"):
    """From this `place` in the order, the next seat with a Scout move to make."""

    place: int

    def run(self, referee: BattleReferee) -> None:
        play = referee.play
        standing = (unit for seat in play.order[self.place :] for unit in play.stationed(seat, "table"))
        seat = next((unit.seat for unit in standing if scouts(play, unit)), None)
        if seat is None:
            referee.plan(BeginGameTurn())
        else:
            referee.emit(PhaseStarted("scouting", seat))


class BeginGameTurn(Step, frozen=True, tag="begin_game_turn"):
    def run(self, referee: BattleReferee) -> None:
        referee.emit(TurnStarted(referee.state.turn + 1), PhaseStarted("start_of_turn"))
        start_of_turn(referee)
        referee.plan(PlayerTurn(0))


class PlayerTurn(Step, frozen=True, tag="player_turn"):
    """From this `place` in the order, the next seat with an army opens its Movement phase."""

    place: int

    def run(self, referee: BattleReferee) -> None:
        play = referee.play
        seat = next((seat for seat in play.order[self.place :] if play.army(seat)), None)
        if seat is None:
            referee.plan(EndOfTurn())
            return
        if self.place == 0:
            # What the steps between two turns noted is stale.
            forget_phase(referee)
        referee.emit(PhaseStarted("movement", seat))
        referee.plan(*(Regroup(unit.id) for unit in play.army(seat) if unit.falling_back))
        referee.plan(*(ReserveRoll(unit.id) for unit in play.stationed(seat, "reserve")))
        start_of_phase(referee, seat)


class ClosePhase(Step, frozen=True, tag="close_phase"):
    def run(self, referee: BattleReferee) -> None:
        end_of_phase(referee)


class NextPhase(Step, frozen=True, tag="next_phase"):
    def run(self, referee: BattleReferee) -> None:
        phase, seat = referee.state.phase, referee.state.active or ""
        whereabouts.close_phase(referee)
        forget_phase(referee)
        clear_the_dead(referee)
        if phase in ("movement", "shooting"):
            referee.emit(PhaseStarted("shooting" if phase == "movement" else "assault", seat))
            start_of_phase(referee, seat)
        else:
            referee.emit(PlayerTurnClosed(seat))
            place = referee.play.order.index(seat) + 1
            referee.plan(Scouting(place) if phase == "scouting" else PlayerTurn(place))


class EndOfTurn(Step, frozen=True, tag="end_of_turn"):
    def run(self, referee: BattleReferee) -> None:
        referee.emit(PhaseStarted("end_of_turn"))
        end_of_turn(referee)
