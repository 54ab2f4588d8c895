"""Changes to the rules that hold in every mission."""

from letopis.engine.revisions import Mend

RECORD_MODE_NEVER_BLOCKS = Mend("record_mode_never_blocks", 2, ("G03",))
CONTACT_IS_NOT_LEEWAY = Mend("contact_is_not_leeway", 2, ("X1",))
