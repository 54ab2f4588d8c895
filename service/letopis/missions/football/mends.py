"""Changes to the rules of Football."""

from letopis.engine.revisions import Mend

INTERCEPTOR_NEEDS_ROOM = Mend("interceptor_needs_room", 2, ("F50", "F51"))
