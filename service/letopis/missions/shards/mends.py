"""What the later revisions of Shards changed."""

from letopis.engine.revisions import Mend

JOINING_KEEPS_DUTIES = Mend("joining_keeps_duties", 2, ("S34", "S72", "S73", "W08"))
BOARDING_KEEPS_DESIRE = Mend("boarding_keeps_desire", 2, ("S35", "S38", "S39"))
NO_SPEED_IS_NO_TRANSPORT = Mend("no_speed_is_no_transport", 2, ("S35", "S75", "S79"))
FRENZY_KEEPS_ITS_CHARGE = Mend("frenzy_keeps_its_charge", 2, ("S67",))
STATED_PARTS_ADD_UP = Mend("stated_parts_add_up", 2, ("S35", "S72", "S73"))
STATED_CHARGE_IS_CHECKED = Mend("stated_charge_is_checked", 2, ("S68",))
CHARGE_MODEL_BY_MODEL = Mend("charge_model_by_model", 2, ("S68",))
WINNER_TAKES_EVERY_SHARD = Mend("winner_takes_every_shard", 2, ("S84", "S87"))
RESULT_AGREES_WITH_THE_WOUNDS = Mend("result_agrees_with_the_wounds", 2, ("S84", "W12"), adds=("X15",))
LOSSES_FOLLOW_THE_TARGET = Mend("losses_follow_the_target", 2, ("S12", "W11"), adds=("X16",))
NO_ATTACKER_IS_PRESUMED = Mend("no_attacker_is_presumed", 2, ("S12", "S69", "W11"))
THE_LOG_FOLLOWS_MOVES = Mend("the_log_follows_moves", 2, ("S12", "S16", "S18", "W03"), adds=("X17",))
THE_LOG_KNOWS_WHO_IS_NEAR = Mend(
    "the_log_knows_who_is_near", 2, ("S16", "S18", "S46", "S102", "S110", "W16", "W17"), adds=("X18",)
)
RESERVES_ARE_SLOWED = Mend("reserves_are_slowed", 2, ("W05", "W09"))
