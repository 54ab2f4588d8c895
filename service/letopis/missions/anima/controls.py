"""How the actions of Anima Tactics are entered at the table."""

from letopis.engine.controls import ActionControl, FieldRoles

_IN_MELEE = {"by": {"source": "melee"}}

BASE_CONTROLS = (
    ActionControl("deploy", "setup"),
    ActionControl("infiltrate", "setup", seldom=True, usual=("real",)),
    ActionControl("end_deployment", "setup", ends="turn", together=True),
    ActionControl("move", "play"),
    ActionControl("activate", "play", seldom=True),
    ActionControl("lose_lp", "play", usual=("by",), implies=_IN_MELEE),
    ActionControl("slay", "play", usual=("source", "by"), implies=_IN_MELEE),
    ActionControl("end_turn", "play", ends="turn", together=True),
    ActionControl("reveal", usual=("counter",)),
)

BASE_ROLES = FieldRoles(
    heading=("model", "counter", "kind"),
    lengths=("distance", "bonus", "from_centre", "from_edge", "from_enemy"),
    sparse=("counters",),
    rivals=("by",),
    secret=("real",),
    derived=("commitment", "salt"),
)
