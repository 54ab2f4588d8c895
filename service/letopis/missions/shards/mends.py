"""What the later revisions of Shards changed."""

from letopis.engine.revisions import Mend

JOINING_KEEPS_DUTIES = Mend("joining_keeps_duties", 2, ("S34", "S72", "S73", "W08"))
BOARDING_KEEPS_DESIRE = Mend("boarding_keeps_desire", 2, ("S35", "S38", "S39"))
NO_SPEED_IS_NO_TRANSPORT = Mend("no_speed_is_no_transport", 2, ("S35", "S75", "S79"))
FRENZY_KEEPS_ITS_CHARGE = Mend("frenzy_keeps_its_charge", 2, ("S67",))
STATED_PARTS_ADD_UP = Mend("stated_parts_add_up", 2, ("S35", "S72", "S73"))
STATED_CHARGE_IS_CHECKED = Mend("stated_charge_is_checked", 2, ("S68",))
CHARGE_MODEL_BY_MODEL = Mend("charge_model_by_model", 2, ("S68",))
