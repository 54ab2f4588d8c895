"""Every mission that Letopis referees, and the unions of their wire types."""

import operator
from collections.abc import Iterable
from functools import reduce
from typing import TYPE_CHECKING, Any

from letopis.engine.actions import Action
from letopis.engine.events import Event
from letopis.engine.game import SHARED_ACTIONS
from letopis.engine.mission import AnyMission
from letopis.engine.state import Setup
from letopis.engine.values import Value
from letopis.missions.football.mission import FOOTBALL
from letopis.missions.leaders.mission import LEADERS
from letopis.missions.shards.mission import SHARDS

REVISIONS: tuple[AnyMission, ...] = (
    FOOTBALL,
    LEADERS,
    SHARDS,
)
"""Each revision of each mission, oldest first. A recorded game keeps the revision that it was opened under."""

MISSIONS: dict[str, AnyMission] = {mission.id: mission for mission in REVISIONS}
"""The revision that a new game of each mission gets."""


def pinned(mission: str, revision: int) -> AnyMission | None:
    """The rules that a recorded game was opened under, if this build has them."""
    return next((each for each in REVISIONS if (each.id, each.revision) == (mission, revision)), None)


def _union(kinds: Iterable[type], empty: type) -> Any:
    return reduce(operator.or_, dict.fromkeys(kinds) or [empty])


ACTIONS = tuple(dict.fromkeys((*SHARED_ACTIONS, *(kind for mission in REVISIONS for kind in mission.rules))))

if TYPE_CHECKING:
    AnyAction = Action
    AnyEvent = Event
    AnySetup = Setup
    AnyView = Value
else:
    AnyAction = _union(ACTIONS, Action)
    AnyEvent = _union((kind for mission in REVISIONS for kind in mission.events), Event)
    AnySetup = _union((mission.setup for mission in REVISIONS), Setup)
    AnyView = _union((mission.view.__annotations__["return"] for mission in REVISIONS), Value)
