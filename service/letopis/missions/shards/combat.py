"""The result of a close combat, and Victory to the Strong."""

from collections import Counter
from statistics import multimode

from letopis.engine.referee import Step
from letopis.engine.rulings import Clause
from letopis.missions.shards.actions import ReportCombat, SweepUnit
from letopis.missions.shards.allowance import NO_CONSOLIDATION
from letopis.missions.shards.attacks import check_attacker
from letopis.missions.shards.blows import count_wounds
from letopis.missions.shards.holding import CheckParting, let_go
from letopis.missions.shards.layout import SHARDS, Shard
from letopis.missions.shards.morale import LeadershipTest, fall_back, is_fearless
from letopis.missions.shards.pick_up import TouchShards, hand_to, possible_bearers
from letopis.missions.shards.play import ShardsReferee, free_shards
from letopis.missions.shards.profiles import profile
from letopis.missions.shards.rolls import ranked, roll_for
from letopis.missions.shards.subjugation import WillToAttack
from letopis.missions.shards.victory import ReachShards, win
from letopis.missions.shards.wounds import destroy
from letopis.missions.wh40k import clauses as base
from letopis.missions.wh40k.battle import FieldedUnit
from letopis.missions.wh40k.events import DeedMarked
from letopis.missions.wh40k.orders import check_moment, disengage, enemy_unit, engage, named_unit, own_unit

LOSER_LOSES_THE_SHARD = Clause("S84")
LOSER_FALLS_BACK = Clause("S85")
FEARLESS_IS_NO_HELP = Clause("S86")
WINNER_TAKES_THE_SHARD = Clause("S87")
WINNERS_ROLL_OFF = Clause("S87", "tie")
WINNER_CANNOT_CARRY = Clause("S87", "unfit")
NO_SWEEPING_ADVANCE = Clause("S88")
SWEEP_IS_UNBOOSTED = Clause("S100", "sweep")


def check_may_report(referee: ShardsReferee, seat: str, units: list[FieldedUnit], named: FieldedUnit) -> None:
    """A combat is reported once, by a side in it, in the Assault phase of any of them."""
    sides, fought = {unit.seat for unit in units}, any(referee.play.marked(unit.id, "fought") for unit in units)
    referee.insist(base.UNIT_IS_OWN, seat in sides, named.id, owner=named.seat)
    check_moment(referee, None, "assault")
    referee.expect(base.OWN_TURN, referee.state.active in sides, active=referee.state.active or ())
    referee.expect(base.COMBAT_IS_FOUGHT_ONCE, not fought, units[0].id)


def report_combat(referee: ShardsReferee, action: ReportCombat) -> None:
    play = referee.play
    named = [named_unit(referee, name, "table", "destroyed") for name in action.caused]
    combat = next((combat for unit in named if (combat := play.combat(unit))), ())
    units = [play.units[name] for name in dict.fromkeys((*combat, *action.caused))]
    totals = Counter({unit.seat: 0 for unit in units})
    referee.insist(base.UNITS_ARE_IN_ONE_COMBAT, len(totals) > 1, *action.caused)
    referee.expect(base.UNITS_ARE_IN_ONE_COMBAT, len(units) == len(combat), *action.caused)
    check_may_report(referee, action.seat, units, named[0])

    for unit in (unit for unit in named if action.caused[unit.id]):
        check_attacker(referee, unit, "melee")
    caused = count_wounds(referee, units, action.caused)
    for unit in units:
        totals[unit.seat] += caused[unit.id]
    # A side that is cut down to the last model has lost, however many wounds it caused.
    standing = {unit.seat for unit in units if not play.marked(unit.id, "slain")} or set(totals)
    best, names = max(totals[seat] for seat in standing), tuple(unit.id for unit in units)
    losers = [unit for unit in units if unit.seat not in standing or totals[unit.seat] < best]
    winners = [unit for unit in units if losers and unit not in losers and unit.models]
    engage(referee, *names)
    referee.emit(DeedMarked("fought", names), DeedMarked("won", tuple(unit.id for unit in winners)))
    referee.rule(base.COMBAT_RESULT, *names, losers=tuple(unit.id for unit in losers) or None)

    beaten = tuple(unit.id for unit in losers if play.held(unit) or unit.id in play.spoils.values())
    # Nobody in a combat may decline to strike, so causing no wounds does not spare a bearer its roll.
    for unit in units:
        unrolled = play.thralls.get(unit.id) == "broken_will" and not play.marked(unit.id, "attacked")
        if unrolled and unit.id not in beaten:
            referee.then(WillToAttack(unit.id))
    if beaten:
        referee.then(VictoryToTheStrong(beaten, {unit.id: caused[unit.id] for unit in winners}))
    for unit in losers:
        if unit.id not in beaten and unit.models and not unit.is_vehicle:
            referee.then(LeadershipTest(unit.id, "morale", totals[unit.seat] - best))


class VictoryToTheStrong(Step, frozen=True, tag="victory_to_the_strong"):
    """The `beaten` lose their shards, those that their bearers died with included, to the deadliest winner."""

    beaten: tuple[str, ...]
    winners: dict[str, int]

    def run(self, referee: ShardsReferee) -> None:
        play = referee.play
        rollers = {name: play.units[name].seat for name in self.winners if play.units[name].models}
        most = max((self.winners[name] for name in rollers), default=0)
        tied = {name: most for name in rollers if self.winners[name] == most}
        self._settle(referee, next(iter(ranked(referee, WINNERS_ROLL_OFF, tied, rollers)), None))

    def skip(self, referee: ShardsReferee) -> None:
        self._settle(referee, max(self.winners, key=self.winners.__getitem__))

    def _settle(self, referee: ShardsReferee, name: str | None) -> None:
        play = referee.play
        lost = [shard for shard in free_shards(referee.state) if play.spoils.get(shard) in self.beaten]
        for shard in (shard for unit in self.beaten for shard in play.held(play.units[unit])):
            let_go(referee, LOSER_LOSES_THE_SHARD, shard)
            lost.append(shard)
        if name is not None:
            winner = play.units[name]
            if possible_bearers(play, winner) and len(lost) + len(play.held(winner)) == len(SHARDS):
                referee.rule(WINNER_TAKES_THE_SHARD, winner.id, *lost, seat=winner.seat)
                win(referee, winner)
                return
            referee.rule(NO_SWEEPING_ADVANCE, *self.winners, seat=winner.seat)
            referee.rule(NO_CONSOLIDATION, *self.winners, seat=winner.seat)
            referee.emit(DeedMarked("took_spoils", tuple(self.winners)))
        for unit in (play.units[unit] for unit in self.beaten):
            if unit.models and is_fearless(referee, unit):
                referee.rule(FEARLESS_IS_NO_HELP, unit.id, seat=unit.seat)
            if unit.models and not unit.is_vehicle:
                fall_back(referee, unit, LOSER_FALLS_BACK, dice=3)
        referee.then(TakeSpoils(name, tuple(lost)))


class TakeSpoils(Step, frozen=True, tag="take_spoils"):
    """The winner's owner names a bearer for each shard. A monster or a walker leaves them lying."""

    unit: str | None
    shards: tuple[Shard, ...]

    def run(self, referee: ShardsReferee) -> None:
        play = referee.play
        unit = None if self.unit is None else play.units[self.unit]
        if unit is None or not (bearers := possible_bearers(play, unit)):
            referee.rule(WINNER_CANNOT_CARRY, *self.shards)
            referee.then(*(CheckParting(shards) for shards in play.together if set(shards) & set(self.shards)))
            return
        chosen = {
            shard: referee.choose(WINNER_TAKES_THE_SHARD, unit.seat, bearers, unit.id, shard) for shard in self.shards
        }
        hand_to(referee, WINNER_TAKES_THE_SHARD, unit, chosen)
        referee.then(ReachShards(unit.id, voluntary=False), TouchShards(unit.id))


def check_may_sweep(referee: ShardsReferee, unit: FieldedUnit, target: FieldedUnit) -> None:
    play = referee.play
    check_moment(referee, None, "assault")
    referee.expect(NO_SWEEPING_ADVANCE, not play.marked(unit.id, "took_spoils"), unit.id)
    pursues = play.marked(unit.id, "won") and unit.type != "vehicle" and play.hindrance(unit) is None
    fresh = not play.has_made(unit, "consolidate") and not play.marked(unit.id, "swept")
    referee.expect(base.ONLY_A_WINNER_FOLLOWS_UP, pursues and fresh and play.marked(target.id, "routed"), unit.id)
    referee.insist(base.ONLY_A_WINNER_FOLLOWS_UP, target.falling_back and not play.held(target), unit.id)


def sweep_unit(referee: ShardsReferee, action: SweepUnit) -> None:
    unit = own_unit(referee, action.seat, action.unit, "table")
    target = enemy_unit(referee, action.seat, action.target)
    check_may_sweep(referee, unit, target)
    referee.emit(DeedMarked("swept", (unit.id,)))
    referee.then(SweepingAdvance(unit.id, target.id))


class SweepingAdvance(Step, frozen=True, tag="sweeping_advance"):
    """A D6 and Initiative each. The winner catches and destroys the loser on an equal or higher total."""

    unit: str
    target: str

    def run(self, referee: ShardsReferee) -> None:
        unit, target = referee.play.units[self.unit], referee.play.units[self.target]
        if unit.models and target.models:
            pursuit, flight = self._total(referee, unit), self._total(referee, target)
            if referee.test(base.SWEEPING_ADVANCE, pursuit, "at_least", flight, unit.id, target.id):
                destroy(referee, target)

    @staticmethod
    def _total(referee: ShardsReferee, unit: FieldedUnit) -> int:
        play = referee.play
        initiative = max(multimode(play.models[model].card.i or 0 for model in unit.models))
        if any(profile(play, model).i != play.models[model].card.i for model in unit.models):
            referee.rule(SWEEP_IS_UNBOOSTED, unit.id, seat=unit.seat, initiative=initiative)
        return initiative + roll_for(referee, base.SWEEPING_ADVANCE, unit, 1)[0]


def clear_the_dead(referee: ShardsReferee) -> None:
    """When the Assault phase ends, so does any combat that has lost a side, or that locks nobody."""
    play = referee.play
    fighting = (play.units[name] for combat in play.combats for name in combat)
    disengage(referee, *(unit.id for unit in fighting if not unit.models or unit.type == "vehicle"))
