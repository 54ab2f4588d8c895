"""What the later revisions of Shards changed."""

from letopis.engine.revisions import Mend
from letopis.missions.wh40k import mends as base

JOINING_KEEPS_DUTIES = Mend("joining_keeps_duties", 2, ("S34", "S72", "S73", "W08"))
BOARDING_KEEPS_DESIRE = Mend("boarding_keeps_desire", 2, ("S35", "S38", "S39"))
NO_SPEED_IS_NO_TRANSPORT = Mend("no_speed_is_no_transport", 2, ("S35", "S75", "S79"))
FRENZY_KEEPS_ITS_CHARGE = Mend("frenzy_keeps_its_charge", 2, ("S67",))
STATED_PARTS_ADD_UP = Mend("stated_parts_add_up", 2, ("S35", "S72", "S73"))
STATED_CHARGE_IS_CHECKED = Mend("stated_charge_is_checked", 2, ("S68",))
CHARGE_MODEL_BY_MODEL = Mend("charge_model_by_model", 2, ("S68",))
WINNER_TAKES_EVERY_SHARD = Mend("winner_takes_every_shard", 2, ("S84", "S87"))
NO_PROWESS_AFTER_THE_END = Mend("no_prowess_after_the_end", 2, ("S58",))

# The base game's, with the clauses and readings of Shards that they reach.
_RESULT = base.RESULT_AGREES_WITH_THE_WOUNDS.reaching("S84", adds=("X15",))
_LOSSES = base.LOSSES_FOLLOW_THE_TARGET.reaching("S12", adds=("X16",))
_ATTACKER = base.NO_ATTACKER_IS_PRESUMED.reaching("S12", "S69")
_MOVES = base.THE_LOG_FOLLOWS_MOVES.reaching("S12", "S16", "S18", adds=("X17",))
_NEAR = base.THE_LOG_KNOWS_WHO_IS_NEAR.reaching("S16", "S18", "S46", "S102", "S110", adds=("X18",))
_HIT = base.A_HIT_NEEDS_NO_MOVE.reaching("S09")
