"""How the actions of Shards are entered at the table."""

from msgspec.structs import replace

from letopis.engine.controls import ActionControl
from letopis.missions.wh40k.controls import BASE_ROLES, ORDERS, REPORTS

CONTROLS = (
    ActionControl("take_shard", "play", prominent=True, touch=("bearer", "shard")),
    *ORDERS,
    ActionControl("call_strike", "play", seldom=True),
    *REPORTS,
    ActionControl("choose_boons", takes=3),
)

ROLES = replace(BASE_ROLES, subjects=(*BASE_ROLES.subjects, "bearer"), heading=(*BASE_ROLES.heading, "shard"))
