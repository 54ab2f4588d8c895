"""The clauses that Shards cites in place of the base game's, and readings cited beside a clause."""

from letopis.engine.rulings import Clause
from letopis.missions.shards.play import ShardsPlay, ShardsReferee
from letopis.missions.wh40k import clauses as base
from letopis.missions.wh40k import hooks

RESTATED = {
    base.UNIT_IS_HELD_BACK: Clause("S07"),
    base.RESERVE_COMES_ON: Clause("S08", "edge"),
    base.DEEP_STRIKE: Clause("S09"),
    base.DEEP_STRIKE_NEEDS_THE_RULE: Clause("S09", "rule"),
    base.DEEP_STRIKE_IS_AIMED: Clause("S09", "aim"),
    base.DEEP_STRIKE_IS_IN_RINGS: Clause("S09", "formation"),
    base.OUTFLANK: Clause("S10"),
    base.OUTFLANK_NEEDS_THE_RULE: Clause("S10", "rule"),
    base.OUTFLANKING_EDGE: Clause("S10", "edge"),
    base.OUTFLANKERS_COME_ON: Clause("S10", "enter"),
    base.SCOUTS_KEEP_THEIR_DISTANCE: Clause("S11"),
    base.SWEEP_IS_UNBOOSTED: Clause("S100", "sweep"),
    base.ONES_ARE_REROLLED: Clause("S122"),
}
FOG_ROLL_COVERS_ONE_TARGET = Clause("S12", "stray")


@hooks.cited.override(ShardsPlay)
def _restated(referee: ShardsReferee, clause: Clause) -> Clause:
    in_the_fog = clause == base.SHOTS_FALL_NEAR_THE_TARGET and referee.state.turn == 1
    return FOG_ROLL_COVERS_ONE_TARGET if in_the_fog else RESTATED.get(clause, clause)


def cite_reading(referee: ShardsReferee, reading: Clause, /, *subjects: str) -> None:
    """Add a reading to the refusal just made. A foul or a waiver is one ruling, under the clause alone."""
    if referee.rulings and referee.rulings[-1].verdict == "violated":
        referee.record(reading, "violated", subjects, {})
