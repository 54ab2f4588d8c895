"""Every mission that Letopis referees, and the unions of their wire types."""

import operator
from collections.abc import Iterable
from functools import reduce
from typing import TYPE_CHECKING, Any

from msgspec import UnsetType

from letopis.engine.actions import Action
from letopis.engine.events import Event
from letopis.engine.game import SHARED_ACTIONS
from letopis.engine.mission import AnyMission
from letopis.engine.phrases import Phrase
from letopis.engine.state import Setup
from letopis.engine.values import Invalid, Value
from letopis.missions.any_game.mission import ANY_GAME
from letopis.missions.declared.mission import DECLARED
from letopis.missions.football.mission import FOOTBALL
from letopis.missions.leaders.mission import LEADERS
from letopis.missions.shards.mission import SHARDS

_ALL: tuple[AnyMission, ...] = (
    FOOTBALL,
    LEADERS,
    SHARDS,
    ANY_GAME,
    DECLARED,
)

REVISIONS = {mission.id: mission.revisions() for mission in _ALL}
"""Each revision of each mission, oldest first. A recorded game keeps the revision that it was opened under."""

MISSIONS: dict[str, AnyMission] = {id: each[max(each)] for id, each in REVISIONS.items() if id != DECLARED.id}
"""The newest revision of each mission that can be played by its id alone, as one that needs a file cannot."""


def revision_of(mission: str, number: int | UnsetType | None) -> AnyMission:
    """The revision of a mission's rules that was asked for, or else the newest. Raises `Invalid`."""
    revisions = REVISIONS[mission]
    if not isinstance(number, int):
        return revisions[max(revisions)]
    if number not in revisions:
        known = ", ".join(map(str, revisions))
        raise Invalid("rules_revision", Phrase("setup.no_revision", mission=mission, revision=number, known=known))
    return revisions[number]


def _union(kinds: Iterable[type], empty: type) -> Any:
    return reduce(operator.or_, dict.fromkeys(kinds) or [empty])


ACTIONS = tuple(dict.fromkeys((*SHARED_ACTIONS, *(kind for mission in _ALL for kind in mission.rules))))

if TYPE_CHECKING:
    AnyAction = Action
    AnyEvent = Event
    AnySetup = Setup
    AnyView = Value
else:
    AnyAction = _union(ACTIONS, Action)
    AnyEvent = _union((kind for mission in _ALL for kind in mission.events), Event)
    AnySetup = _union((mission.setup for mission in _ALL), Setup)
    AnyView = _union((mission.view.__annotations__["return"] for mission in _ALL), Value)
