"""What later revisions changed in the base game."""

from letopis.engine.revisions import Mend

RESULT_AGREES_WITH_THE_WOUNDS = Mend("result_agrees_with_the_wounds", 2, ("W12",))
LOSSES_FOLLOW_THE_TARGET = Mend("losses_follow_the_target", 2, ("W11",))
NO_ATTACKER_IS_PRESUMED = Mend("no_attacker_is_presumed", 2, ("W11",))
THE_LOG_FOLLOWS_MOVES = Mend("the_log_follows_moves", 2, ("W03",))
THE_LOG_KNOWS_WHO_IS_NEAR = Mend("the_log_knows_who_is_near", 2, ("W16", "W17"))
RESERVES_ARE_SLOWED = Mend("reserves_are_slowed", 2, ("W05", "W09"))
UNITS_KEEP_COHERENCY = Mend("units_keep_coherency", 2, ("W04",))
MODELS_BLOCK_THE_WAY = Mend("models_block_the_way", 2, ("W04",))
A_HIT_NEEDS_NO_MOVE = Mend("a_hit_needs_no_move", 2, ("W10",))
AN_ARMY_LEAVES_UNHURT = Mend("an_army_leaves_unhurt", 2, ("W01",))
