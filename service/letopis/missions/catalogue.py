"""Every mission that Letopis referees, what a mission's id names, and the unions of their wire types."""

import operator
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import TYPE_CHECKING, Any
from uuid import UUID

import msgspec
from msgspec import UNSET, UnsetType

from letopis.engine.actions import Action
from letopis.engine.events import Event
from letopis.engine.game import SHARED_ACTIONS
from letopis.engine.mission import AnyMission
from letopis.engine.phrases import Phrase
from letopis.engine.state import Setup
from letopis.engine.values import Invalid, Language, Value
from letopis.engine.words import Words
from letopis.missions.any_game.mission import ANY_GAME
from letopis.missions.declared.format.versions import MissionFile
from letopis.missions.declared.mission import DECLARED
from letopis.missions.declared.setup import DeclaredEntrant as DeclaredEntrant
from letopis.missions.declared.setup import DeclaredRoster as DeclaredRoster
from letopis.missions.declared.setup import DeclaredSetup, set_up
from letopis.missions.declared.setup import DeclaredUnit as DeclaredUnit
from letopis.missions.declared.tryout import Tryout as Tryout
from letopis.missions.declared.tryout import try_out as try_out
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
    """The revision of a mission's rules that was asked for, or else the newest. Raises `Invalid`.

    An id that is not built in is a file's, and all files share one referee.
    """
    revisions = REVISIONS.get(mission, REVISIONS[DECLARED.id])
    if not isinstance(number, int):
        return revisions[max(revisions)]
    if number not in revisions:
        known = ", ".join(map(str, revisions))
        raise Invalid("rules_revision", Phrase("setup.no_revision", mission=mission, revision=number, known=known))
    return revisions[number]


@dataclass(frozen=True, eq=False)
class Playable:
    """What a mission's id names: a built-in mission, or one version of a file with the mission that referees files."""

    mission: AnyMission
    file: MissionFile | None = None

    @property
    def id(self) -> str:
        return self.file.definition.id if self.file else self.mission.id

    @property
    def stream(self) -> UUID | None:
        """What tells a kept file from another organiser's of the same id."""
        return self.file.source.stream if self.file and self.file.source else None

    @property
    def players(self) -> tuple[int, ...]:
        """How many may play, the usual number first."""
        built_in = range(self.mission.fewest_seats, len(self.mission.seats) + 1)
        return self.file.definition.players if self.file else tuple(built_in)

    @cached_property
    def usual(self) -> Setup:
        return self.set_up({})

    def under(self, revision: int | None) -> "Playable":
        is_same = revision in (None, self.mission.revision)
        return self if is_same else replace(self, mission=revision_of(self.mission.id, revision))

    def seats(self, players: int) -> tuple[str, ...]:
        """The seats of a game for so many players, or none if the mission is not for that many."""
        return self.mission.seats[:players] if players in self.players else ()

    def set_up(self, fields: Mapping[str, Any]) -> Setup:
        """The prepared set-up for a new game's fields, given as plain JSON values. Raises `Invalid`."""
        if self.file:
            return msgspec.structs.replace(set_up(self.file.definition, fields), source=self.file.source or UNSET)
        try:
            prepared: Setup = self.mission.prepare(msgspec.convert(fields, self.mission.setup))
        except msgspec.ValidationError as error:
            raise Invalid.of(error, "") from None
        return prepared

    def words(self, language: Language) -> Words:
        """With the usual numbers."""
        return self.mission.words(language, self.usual if self.file else None)

    def title(self, language: Language) -> str:
        return self.file.definition.title.worded(language) if self.file else self.words(language).mission["title"]


Catalogue = Mapping[str, Playable]
"""Missions by id."""

BUILT_IN: Catalogue = {id: Playable(mission) for id, mission in MISSIONS.items()}


def playable(file: MissionFile) -> Playable:
    return Playable(revision_of(DECLARED.id, None), file)


def playable_of(setup: Setup) -> Playable:
    """The mission that a game is of, under the newest revision."""
    if isinstance(setup, DeclaredSetup):
        return playable(MissionFile(setup.definition, setup.source or None))
    return BUILT_IN[setup.mission]


def _union(kinds: Iterable[type]) -> Any:
    return reduce(operator.or_, dict.fromkeys(kinds))


ACTIONS = tuple(dict.fromkeys((*SHARED_ACTIONS, *(kind for mission in _ALL for kind in mission.rules))))

if TYPE_CHECKING:
    AnyAction = Action
    AnyEvent = Event
    AnySetup = Setup
    AnyView = Value
else:
    AnyAction = _union(ACTIONS)
    AnyEvent = _union(kind for mission in _ALL for kind in mission.events)
    AnySetup = _union(mission.setup for mission in _ALL)
    AnyView = _union(mission.view.__annotations__["return"] for mission in _ALL)
