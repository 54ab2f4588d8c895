"""How the actions of Warhammer 40,000 are entered at the table."""

from letopis.engine.controls import ActionControl, FieldRoles

ORDERS = (
    ActionControl("deploy_unit", "setup", usual=("reserve",)),
    ActionControl("deploy_army", "setup", usual=("aboard",), ends="turn", together=True),
    ActionControl("move_unit", "play", usual=("touching",)),
    ActionControl("roll_distance", "play", usual=("terrain",)),
    ActionControl("declare_target", "play"),
    ActionControl("report_combat", "play"),
    ActionControl("sweep_unit", "play", seldom=True),
)

REPORTS = (
    ActionControl("report_wounds", "play", usual=("models",), needs=("models", "saves")),
    ActionControl("report_damage", usual=("result",), needs=("result", "armour", "saves")),
    ActionControl("take_test", usual=("kind", "modifier")),
    ActionControl("end_phase", "play", ends="phase"),
    ActionControl("end_player_turn", "play", ends="turn"),
)

BASE_ROLES = FieldRoles(
    subjects=("character", "unit", "model"),
    heading=("model", "unit", "kind"),
    targets=("target", "transport"),
    members=("model", "models", "to", "via", "saves"),
    tallies=("models",),
    contacts=("touching",),
    excuses=("obstacle",),
    own=("aboard", "transport"),
    rivals=("by", "target"),
)
