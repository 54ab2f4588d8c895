"""The order of play. Each step that leads on to another plans it last, so there is one thread through the game."""

from letopis.engine.events import PhaseStarted, TurnStarted
from letopis.engine.referee import Step
from letopis.engine.rulings import Clause
from letopis.missions.shards import whereabouts
from letopis.missions.shards.actions import EndPhase, EndPlayerTurn, Obstacle
from letopis.missions.shards.combat import clear_the_dead
from letopis.missions.shards.deployment import (
    ChooseSquare,
    RollForSeats,
    lay_out_table,
    open_deployment,
    scouting_units,
)
from letopis.missions.shards.duties import NameDesiringUnit, PullCarriers
from letopis.missions.shards.events import DutiesLapsed, GiftsExpired, SubjugationLifted
from letopis.missions.shards.flight import Drift, Materialise
from letopis.missions.shards.frenzy import check_assault
from letopis.missions.shards.gifts import RollGift
from letopis.missions.shards.holding import drop
from letopis.missions.shards.layout import SHARDS
from letopis.missions.shards.morale import Regroup, check_losses
from letopis.missions.shards.moves import check_stragglers
from letopis.missions.shards.play import ShardsReferee, free_shards
from letopis.missions.shards.progress import check_movement
from letopis.missions.shards.release import review_board
from letopis.missions.shards.reserves import ReserveRoll
from letopis.missions.shards.rolls import ranked
from letopis.missions.shards.strikes import Punishment, ready_strike
from letopis.missions.shards.subjugation import AttackOneself, Trials
from letopis.missions.shards.victory import end_without_a_join
from letopis.missions.shards.wounds import destroy
from letopis.missions.wh40k import clauses as base
from letopis.missions.wh40k.events import PhaseClosed, PlayerTurnClosed, SeatsOrdered
from letopis.missions.wh40k.orders import PLAYER_PHASES, disengage

ARMY_LEAVES_ITS_SHARDS = Clause("S26", "withdrawn")
ORDER_ROLL = Clause("S30")
LAST_TURNS_FIRST_SUBTRACTS_ONE = Clause("S31")
ONE_STAYS_ONE = Clause("S32")
TIES_ARE_SETTLED = Clause("S33")


def begin(referee: ShardsReferee) -> None:
    lay_out_table(referee)
    referee.plan(RollForSeats(), *map(ChooseSquare, range(len(referee.play.order))), CarryOn())


def end_phase(referee: ShardsReferee, action: EndPhase | EndPlayerTurn) -> None:
    state, phases = referee.state, ("scouting", *PLAYER_PHASES)
    referee.insist(base.RIGHT_PHASE, state.phase in phases, phase=state.phase, phases=phases)
    referee.insist(base.OWN_TURN, state.active == action.seat, active=state.active or ())
    ending: tuple[str, ...] = (state.phase,)
    if isinstance(action, EndPlayerTurn) and state.phase in PLAYER_PHASES:
        ending = PLAYER_PHASES[PLAYER_PHASES.index(state.phase) :]
    for phase in ending:
        check_duties(referee, action.seat, phase, action.obstacle)
        referee.plan(ClosePhase(), NextPhase())


def check_duties(referee: ShardsReferee, seat: str, phase: str, obstacle: Obstacle | None = None) -> None:
    if phase == "movement":
        check_movement(referee, obstacle)
    elif phase == "assault":
        check_assault(referee, seat, obstacle)
    check_stragglers(referee, seat, phase, obstacle)


def withdraw(referee: ShardsReferee, seat: str) -> None:
    """The army leaves the table, and its shards stay on it. Nobody died, so there is no blast."""
    army = referee.play.army(seat)
    drop(referee, ARMY_LEAVES_ITS_SHARDS, [shard for unit in army for shard in referee.play.held(unit)])
    disengage(referee, *(unit.id for unit in army))
    for unit in army:
        destroy(referee, unit)
    if not referee.state.agenda:
        referee.plan(CarryOn())


def review(referee: ShardsReferee) -> None:
    review_board(referee)
    if not referee.state.agenda:
        referee.plan(CarryOn())


class CarryOn(Step, frozen=True, tag="carry_on"):
    """Last on the agenda: moves play on if the seat that it would wait for has finished deploying, or has left."""

    def run(self, referee: ShardsReferee) -> None:
        state = referee.state
        if state.phase in ("setup", "deployment"):
            if not open_deployment(referee):
                referee.plan(Scouting(0), CarryOn())
        elif state.active in state.withdrawn:
            referee.plan(ClosePhase(), NextPhase(), CarryOn())


class Scouting(Step, frozen=True, tag="scouting"):
    """From this `place` in the order, the next seat with a Scout move to make."""

    place: int

    def run(self, referee: ShardsReferee) -> None:
        seat = next((seat for seat in referee.play.order[self.place :] if scouting_units(referee.play, seat)), None)
        if seat is None:
            referee.plan(BeginGameTurn())
        else:
            referee.emit(PhaseStarted("scouting", seat))


class BeginGameTurn(Step, frozen=True, tag="begin_game_turn"):
    def run(self, referee: ShardsReferee) -> None:
        turn = referee.state.turn + 1
        referee.emit(TurnStarted(turn), PhaseStarted("start_of_turn"))
        if referee.play.thralls:
            referee.emit(SubjugationLifted())
        referee.plan(OrderRoll(), *[Materialise()] * (turn == 2), Trials(), PlayerTurn(0))


class OrderRoll(Step, frozen=True, tag="order_roll"):
    """A seat with no army left is skipped. If the roll is waived, the order stays as it was."""

    def run(self, referee: ShardsReferee) -> None:
        play = referee.play
        seats = [seat for seat in referee.state.seats if play.army(seat)]
        if len(seats) < 2:
            return
        scores = {seat: referee.roll(ORDER_ROLL, seat, 1)[0] for seat in seats}
        if referee.state.turn > 1 and (first := play.order[0]) in scores:
            face, scores[first] = scores[first], max(1, scores[first] - 1)
            referee.rule(LAST_TURNS_FIRST_SUBTRACTS_ONE, seat=first, face=face, counts=scores[first])
            if face == 1:
                referee.rule(ONE_STAYS_ONE, seat=first)
        order = ranked(referee, TIES_ARE_SETTLED, scores, {seat: seat for seat in seats})
        referee.rule(ORDER_ROLL, *order, seat=order[0])
        referee.emit(SeatsOrdered((*order, *(seat for seat in play.order if seat not in order))))


class PlayerTurn(Step, frozen=True, tag="player_turn"):
    """From this `place` in the order, the next seat with an army opens its Movement phase."""

    place: int

    def run(self, referee: ShardsReferee) -> None:
        play = referee.play
        seat = next((seat for seat in play.order[self.place :] if play.army(seat)), None)
        if seat is None:
            referee.plan(EndOfTurn())
            return
        if self.place == 0:
            # What the steps between two turns noted, such as who touched a shard that has drifted since, is stale.
            referee.emit(PhaseClosed(), DutiesLapsed())
        referee.emit(PhaseStarted("movement", seat))
        referee.plan(*(Regroup(unit.id) for unit in play.army(seat) if unit.falling_back))
        referee.plan(*(ReserveRoll(unit.id) for unit in play.army(seat) if unit.station == "reserve"))
        referee.plan(NameDesiringUnit(seat), PullCarriers(seat))


class ClosePhase(Step, frozen=True, tag="close_phase"):
    def run(self, referee: ShardsReferee) -> None:
        check_losses(referee)
        if referee.state.phase == "assault":
            play = referee.play
            referee.plan(
                *(AttackOneself(model) for model in play.broken if play.home(model).seat == referee.state.active)
            )


class NextPhase(Step, frozen=True, tag="next_phase"):
    def run(self, referee: ShardsReferee) -> None:
        phase, seat = referee.state.phase, referee.state.active or ""
        whereabouts.close_phase(referee)
        referee.emit(PhaseClosed(), DutiesLapsed())
        clear_the_dead(referee)
        if phase == "movement":
            referee.emit(PhaseStarted("shooting", seat))
            ready_strike(referee, seat)
        elif phase == "shooting":
            referee.emit(PhaseStarted("assault", seat))
        else:
            referee.emit(PlayerTurnClosed(seat))
            place = referee.play.order.index(seat) + 1
            referee.plan(Scouting(place) if phase == "scouting" else PlayerTurn(place))


class EndOfTurn(Step, frozen=True, tag="end_of_turn"):
    """Old gifts expire; the shards held now give gifts, and those free now drift; then comes the Punishment."""

    def run(self, referee: ShardsReferee) -> None:
        play, turn, options = referee.play, referee.state.turn, referee.setup.options
        referee.emit(PhaseStarted("end_of_turn"))
        if play.gifts:
            referee.emit(GiftsExpired())
        referee.plan(*(RollGift(shard, play.holdings[shard].unit) for shard in SHARDS if shard in play.holdings))
        if turn > 1:
            referee.plan(*map(Drift, free_shards(referee.state)))
        if options.first_punishment <= turn <= options.last_punishment:
            referee.plan(Punishment())
        referee.plan(BeginGameTurn() if turn < options.turns else EndGame())


class EndGame(Step, frozen=True, tag="end_game"):
    def run(self, referee: ShardsReferee) -> None:
        end_without_a_join(referee)
