"""From a request that names a mission to the set-up of its game."""

import asyncio
from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, UnsetType

from letopis.engine.phrases import Phrase
from letopis.engine.state import DiceRule, Mode, RulesRevision, Setup
from letopis.engine.table import Table
from letopis.engine.values import ExternalId, Id, Invalid, Name, Value
from letopis.missions.catalogue import REVISIONS, DeclaredEntrant, playable_of
from letopis.missions.declared.format.basics import MAX_NAMES, MAX_SEATS
from letopis.missions.declared.format.versions import Version
from letopis.usecases.access import Caller
from letopis.usecases.missions.library import kept_for, known_ids, version_of
from letopis.usecases.service import Service


class FileMissionSetup(Value, frozen=True):
    """A new game of a mission that was added as a file."""

    mission: Annotated[Id, Meta(extra_json_schema={"not": {"enum": sorted(REVISIONS)}})]
    """The file's `id`. It is looked up among the caller's own missions, and then among the public ones."""
    mission_version: Version | UnsetType = UNSET
    """Left out, it is the newest."""
    seats: Annotated[tuple[DeclaredEntrant, ...], Meta(max_length=MAX_SEATS)] = ()
    """By default red, blue and so on, as many as usually play."""
    options: Annotated[dict[Id, bool | float], Meta(max_length=2 * MAX_NAMES + 2)] = {}
    """The file's adjustable numbers and optional rules, and `tolerance`."""
    table: Table | UnsetType = UNSET
    """Its width and depth are the file's unless they are given."""
    mode: Mode = "enforce"
    dice: DiceRule = "either"
    public: bool = False
    """Whether anyone may read the game without a token."""
    rules_revision: RulesRevision | UnsetType = UNSET
    title: Name | UnsetType = UNSET
    """What the game is called, in place of its mission's name."""
    external_id: ExternalId | UnsetType = UNSET


async def setup_of(service: Service, caller: Caller, asked: Setup | Mapping[str, Any]) -> Setup:
    """A mapping is a `FileMissionSetup` that has not been checked: a misspelt mission is the first thing to tell."""
    if isinstance(asked, Setup):
        _require_honest(asked)
        return asked
    id = asked["mission"]
    found = await kept_for(service, caller.token, [id]) if id.isprintable() else []
    if not found:
        choices = await known_ids(service, caller.token)
        raise Invalid("mission", Phrase("input.no_choice", value=repr(id[:100]), choices=choices))
    try:
        version = msgspec.convert(asked, FileMissionSetup).mission_version
    except msgspec.ValidationError as error:
        raise Invalid.of(error, "") from None
    mission = (await version_of(service, found[0], version or None)).playable
    return await asyncio.to_thread(mission.set_up, {key: asked[key] for key in asked.keys() - {"mission_version"}})


def _require_honest(setup: Setup) -> None:
    """A definition that comes with its game may not pass for a built-in mission, nor for a kept one."""
    if file := playable_of(setup).file:
        if file.definition.id in REVISIONS:
            raise Invalid("definition.id", Phrase("mistake.reserved", name=file.definition.id))
        if file.source:
            raise Invalid("source", Phrase("missions.source_is_ours"))
