"""Rolling for a unit, which gift 4 lets pause between the dice and their effect; and rolling off."""

from collections.abc import Mapping

from letopis.engine.rulings import Clause, Fact
from letopis.missions.shards.actions import SpendReroll
from letopis.missions.shards.events import RerollSpent
from letopis.missions.shards.play import ShardsPlay, ShardsReferee
from letopis.missions.wh40k import hooks, orders
from letopis.missions.wh40k.battle import FieldedUnit

REROLL = Clause("S55", "reroll")
REROLLED_DIE = Clause("S55", "die")
REROLL_IS_THERE_TO_SPEND = Clause("S55", "spend")


@hooks.roll_for.override(ShardsPlay)
def _roll_with_rerolls(
    referee: ShardsReferee, clause: Clause, unit: FieldedUnit, count: int, /, *subjects: str, **facts: Fact
) -> list[int]:
    """No die is re-rolled twice."""
    faces = hooks.roll_for.usual(referee, clause, unit, count, *subjects, **facts)
    fresh = list(range(len(faces)))
    while fresh and referee.play.has_gift(unit, "reroll"):
        dice = {f"{index + 1}:{faces[index]}": index for index in fresh}
        chosen = referee.choose_some(REROLL, unit.seat, list(dice), 0, 1, unit.id, faces=tuple(faces), rolled=clause.id)
        if not chosen:
            break
        index = dice[chosen[0]]
        before, [faces[index]] = faces[index], referee.roll(REROLLED_DIE, unit.seat, 1, unit.id)
        referee.rule(REROLL, unit.id, before=before, after=faces[index])
        _spend(referee, unit)
        fresh.remove(index)
    return faces


def _spend(referee: ShardsReferee, unit: FieldedUnit) -> None:
    referee.emit(RerollSpent(next(owner for owner, gift in referee.play.gifted(unit) if gift == "reroll")))


def spend_reroll(referee: ShardsReferee, action: SpendReroll) -> None:
    unit = orders.own_unit(referee, action.seat, action.unit, "table", "embarked")
    if referee.require(REROLL_IS_THERE_TO_SPEND, referee.play.has_gift(unit, "reroll"), unit.id):
        _spend(referee, unit)


def ranked(referee: ShardsReferee, tie: Clause, scores: Mapping[str, int], rollers: Mapping[str, str]) -> list[str]:
    """Names from the highest score down. Those that tie roll again, each by its seat, for their own places only."""
    order = []
    for score in sorted(set(scores.values()), reverse=True):
        tied = [name for name in scores if scores[name] == score]
        if len(tied) > 1:
            again = {name: referee.roll(tie, rollers[name], 1, name)[0] for name in tied}
            referee.rule(tie, *tied)
            tied = ranked(referee, tie, again, rollers)
        order += tied
    return order
