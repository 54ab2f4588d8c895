"""How the actions of Anima Tactics are entered at the table."""

from letopis.engine.controls import ActionControl, FieldRoles

BASE_CONTROLS = (
    ActionControl("deploy", "setup", snap="deployment"),
    ActionControl("infiltrate", "setup", seldom=True, usual=("real",)),
    ActionControl("end_deployment", "setup", together=True),
    ActionControl("move", "play"),
    ActionControl("activate", "play", seldom=True),
    ActionControl("lose_lp", "play", usual=("by",)),
    ActionControl("slay", "play", usual=("source", "by")),
    ActionControl("end_turn", "play", together=True),
    ActionControl("reveal", usual=("counter",)),
)

BASE_ROLES = FieldRoles(
    heading=("model", "counter", "kind"),
    lengths=("distance", "bonus", "from_centre", "from_edge", "from_enemy"),
    sparse=("counters",),
    secret=("real",),
    derived=("commitment", "salt"),
)
