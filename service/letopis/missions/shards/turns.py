"""What Shards does at the moments of the turn."""

from letopis.engine.referee import Step
from letopis.engine.rulings import Clause
from letopis.missions.shards.duties import NameDesiringUnit, PullCarriers
from letopis.missions.shards.events import DutiesLapsed, GiftsExpired, SubjugationLifted
from letopis.missions.shards.flight import Drift, Materialise
from letopis.missions.shards.frenzy import check_assault
from letopis.missions.shards.gifts import RollGift
from letopis.missions.shards.holding import drop
from letopis.missions.shards.layout import SHARDS
from letopis.missions.shards.opening import ChooseSquare, RollForSeats, lay_out_table
from letopis.missions.shards.play import ShardsPlay, ShardsReferee, free_shards
from letopis.missions.shards.progress import check_movement
from letopis.missions.shards.release import review_board
from letopis.missions.shards.rolls import ranked
from letopis.missions.shards.strikes import Punishment, ready_strike
from letopis.missions.shards.subjugation import AttackOneself, Trials
from letopis.missions.shards.victory import EndGame
from letopis.missions.wh40k import turns
from letopis.missions.wh40k.actions import Obstacle
from letopis.missions.wh40k.events import SeatsOrdered

ARMY_LEAVES_ITS_SHARDS = Clause("S26", "withdrawn")
ORDER_ROLL = Clause("S30")
LAST_TURNS_FIRST_SUBTRACTS_ONE = Clause("S31")
ONE_STAYS_ONE = Clause("S32")
TIES_ARE_SETTLED = Clause("S33")


def begin(referee: ShardsReferee) -> None:
    lay_out_table(referee)
    referee.plan(RollForSeats(), *map(ChooseSquare, range(len(referee.play.order))), turns.CarryOn())


@turns.start_of_turn.override(ShardsPlay)
def _start_of_turn(referee: ShardsReferee) -> None:
    if referee.play.thralls:
        referee.emit(SubjugationLifted())
    referee.plan(OrderRoll(), *[Materialise()] * (referee.state.turn == 2), Trials())


@turns.start_of_phase.override(ShardsPlay)
def _start_of_phase(referee: ShardsReferee, seat: str) -> None:
    if referee.state.phase == "movement":
        referee.plan(NameDesiringUnit(seat), PullCarriers(seat))
    elif referee.state.phase == "shooting":
        ready_strike(referee, seat)


@turns.check_duties.override(ShardsPlay)
def _check_duties(referee: ShardsReferee, seat: str, phase: str, obstacle: Obstacle | None = None) -> None:
    if phase == "movement":
        check_movement(referee, obstacle)
    elif phase == "assault":
        check_assault(referee, seat, obstacle)
    turns.check_duties.usual(referee, seat, phase, obstacle)


@turns.end_of_phase.override(ShardsPlay)
def _end_of_phase(referee: ShardsReferee) -> None:
    turns.end_of_phase.usual(referee)
    play, state = referee.play, referee.state
    if state.phase == "assault":
        referee.plan(*(AttackOneself(model) for model in play.broken if play.home(model).seat == state.active))


@turns.forget_phase.override(ShardsPlay)
def _forget_phase(referee: ShardsReferee) -> None:
    turns.forget_phase.usual(referee)
    referee.emit(DutiesLapsed())


@turns.end_of_turn.override(ShardsPlay)
def _end_of_turn(referee: ShardsReferee) -> None:
    """Old gifts expire; the shards held now give gifts, and those free now drift; then comes the Punishment."""
    play, turn, options = referee.play, referee.state.turn, referee.setup.options
    if play.gifts:
        referee.emit(GiftsExpired())
    referee.plan(*(RollGift(shard, play.holdings[shard].unit) for shard in SHARDS if shard in play.holdings))
    if turn > 1:
        referee.plan(*map(Drift, free_shards(referee.state)))
    if options.first_punishment <= turn <= options.last_punishment:
        referee.plan(Punishment())
    referee.plan(turns.BeginGameTurn() if turn < options.turns else EndGame())


def withdraw(referee: ShardsReferee, seat: str) -> None:
    """The army's shards stay on the table. Nobody died, so there is no blast."""
    play = referee.play
    drop(referee, ARMY_LEAVES_ITS_SHARDS, [shard for unit in play.army(seat) for shard in play.held(unit)])
    turns.withdraw(referee, seat)


def review(referee: ShardsReferee) -> None:
    review_board(referee)
    turns.carry_on(referee)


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
