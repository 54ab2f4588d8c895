"""Victory to the Strong: a close combat over a shard."""

from letopis.engine.referee import Step
from letopis.engine.rulings import Clause
from letopis.missions.shards.holding import CheckParting, let_go
from letopis.missions.shards.layout import SHARDS, Shard
from letopis.missions.shards.pick_up import TouchShards, hand_to, possible_bearers
from letopis.missions.shards.play import ShardsPlay, ShardsReferee, free_shards
from letopis.missions.shards.rolls import ranked
from letopis.missions.shards.subjugation import WillToAttack
from letopis.missions.shards.victory import ReachShards, win
from letopis.missions.wh40k import attacks, combat, morale
from letopis.missions.wh40k import clauses as base
from letopis.missions.wh40k.actions import ReportCombat
from letopis.missions.wh40k.battle import Blows, FieldedUnit
from letopis.missions.wh40k.events import DeedMarked

LOSER_LOSES_THE_SHARD = Clause("S84")
LATE_WOUNDS_FIT_THE_RESULT = Clause("S84", "late")
LOSER_FALLS_BACK = Clause("S85")
FEARLESS_IS_NO_HELP = Clause("S86")
WINNER_TAKES_THE_SHARD = Clause("S87")
WINNERS_ROLL_OFF = Clause("S87", "tie")
WINNER_CANNOT_CARRY = Clause("S87", "unfit")
NO_SWEEPING_ADVANCE = Clause("S88")
NO_CONSOLIDATION = Clause("S89")


def report_combat(referee: ShardsReferee, action: ReportCombat) -> None:
    play, (caused, winners, losers) = referee.play, combat.decide_combat(referee, action)
    beaten = tuple(name for name in losers if play.held(play.units[name]) or name in play.spoils.values())
    # Nobody in a combat may decline to strike, so causing no wounds does not spare a bearer its roll.
    for name in caused:
        if play.thralls.get(name) == "broken_will" and not play.marked(name, "attacked") and name not in beaten:
            referee.then(WillToAttack(name))
    if beaten:
        referee.then(VictoryToTheStrong(beaten, winners))
    combat.shake_losers(referee, {name: margin for name, margin in losers.items() if name not in beaten})


@attacks.note_blows.override(ShardsPlay)
def _check_late_wounds(referee: ShardsReferee, blows: Blows) -> None:
    """If a unit has kept a shard through the result of its combat, that result had counted its wounds."""
    attacks.note_blows.usual(referee, blows)
    play, victim = referee.play, referee.play.units[blows.unit]
    if play.held(victim) and play.marked(victim.id, "fought"):
        caused = next((each for each in play.results if victim.id in each), {})
        own = {name for name in caused if play.units[name].seat == victim.seat}
        lost = sum(each.wounds for each in play.blows if each.unit in own)
        counted = sum(caused[name] for name in caused.keys() - own)
        referee.expect(LATE_WOUNDS_FIT_THE_RESULT, lost <= counted, victim.id, lost=lost, counted=counted)


@combat.check_may_sweep.override(ShardsPlay)
def _sweep_no_carrier(referee: ShardsReferee, unit: FieldedUnit, target: FieldedUnit) -> None:
    combat.check_may_sweep.usual(referee, unit, target)
    referee.insist(base.ONLY_A_WINNER_FOLLOWS_UP, not referee.play.held(target), unit.id)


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
            if unit.models and morale.is_fearless(referee, unit):
                referee.rule(FEARLESS_IS_NO_HELP, unit.id, seat=unit.seat)
            if unit.models and not unit.is_vehicle:
                morale.fall_back(referee, unit, LOSER_FALLS_BACK, dice=3)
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
