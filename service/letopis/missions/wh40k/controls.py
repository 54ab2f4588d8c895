"""How the actions of Warhammer 40,000 are entered at the table."""

from letopis.engine.controls import ActionControl, FieldRoles

ORDERS = (
    ActionControl("deploy_unit", "setup", usual=("reserve",)),
    ActionControl("deploy_army", "setup", usual=("aboard",)),
    ActionControl("move_unit", "play", usual=("touching",), duties="meets"),
    ActionControl("roll_distance", "play", usual=("terrain",), duties="meets"),
    ActionControl("declare_target", "play"),
    ActionControl("report_combat", "play"),
    ActionControl("sweep_unit", "play", seldom=True),
    ActionControl("disembark_unit", duties="meets"),
)

REPORTS = (
    ActionControl("report_wounds", "play", usual=("models",)),
    ActionControl("report_damage", usual=("result",)),
    ActionControl("take_test", usual=("kind", "modifier")),
    ActionControl("end_phase", "play", duties="checks"),
    ActionControl("end_player_turn", "play", duties="checks"),
)

BASE_ROLES = FieldRoles(
    subjects=("character", "unit", "model"),
    heading=("model", "unit", "kind"),
    targets=("target", "transport"),
    members=("model", "models", "to", "via", "saves"),
    tallies=("models",),
    contacts=("touching",),
    excuses=("obstacle",),
    own=("aboard",),
)
