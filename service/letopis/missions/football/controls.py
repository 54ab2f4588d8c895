"""How Football's actions are entered at the table."""

from msgspec.structs import replace

from letopis.engine.controls import ActionControl, Shortcut
from letopis.missions.anima.controls import BASE_CONTROLS, BASE_ROLES
from letopis.missions.football.play import ARTIFACT

CONTROLS = (
    ActionControl("place_altar", "setup"),
    ActionControl("pick_up", "play", prominent=True, after="move"),
    ActionControl("pass", "play", prominent=True),
    ActionControl("goal", "play", prominent=True, shortcut=Shortcut("move", affirms="F18")),
    ActionControl("place_artifact", places=ARTIFACT),
    *BASE_CONTROLS,
)

ROLES = replace(BASE_ROLES, targets=("receiver",), lengths=(*BASE_ROLES.lengths, "from_altar"))
