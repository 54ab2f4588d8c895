"""What an author works with: the examples, a kept file and its versions, and a draft as players would see it."""

import asyncio
from contextlib import suppress
from datetime import datetime
from functools import cache

from msgspec import Struct

from letopis.engine.game import start
from letopis.engine.phrases import worded
from letopis.engine.referee import Context
from letopis.engine.values import Invalid, Language, Value
from letopis.formats import board
from letopis.formats.board.scene import Scene
from letopis.formats.mission_file import Mistaken, read_mission
from letopis.formats.text import decode_text
from letopis.missions.catalogue import Playable, playable
from letopis.missions.declared.format.basics import MAX_BYTES
from letopis.missions.declared.format.definition import Definition
from letopis.missions.declared.format.versions import MissionFile, Version
from letopis.usecases.access import Caller
from letopis.usecases.examples import example_path
from letopis.usecases.missions.library import KeptVersion, kept_as, read_version, version_of
from letopis.usecases.missions.views import MissionRules, rules_of
from letopis.usecases.paging import Page, Paging, page
from letopis.usecases.service import Service


class WhichVersion(Value, frozen=True):
    """Which version of a mission's file."""

    mission_version: Version | None = None
    """Left out, it is the newest."""


class MissionVersion(Struct, frozen=True):
    """A version of a mission's file."""

    version: int
    """Its number, from 1."""
    title: str
    """The mission's name in that version."""
    saved_at: datetime
    """When it was added."""


class ExampleMission(Struct, frozen=True):
    """A mission file to start from. It can be played once it has been added."""

    id: str
    """The file's `id`."""
    title: str
    """The mission's name, in the reader's language."""
    text: str
    """The file."""


class FileMistake(Struct, frozen=True):
    """One thing that is wrong with a mission's file."""

    line: int
    """Its line, from 1."""
    key: str
    """A path such as `rule[2].if[1]`, its lists numbered from 1. Empty if no key is concerned."""
    message: str
    """What is wrong, in the reader's language."""


class MissionPreview(Struct, frozen=True):
    """A file as the service would take it. With any mistake, it has no rules, layout or definition."""

    mistakes: list[FileMistake]
    """In the order of their lines."""
    text: str
    """The file as it was decoded. Empty if it is no text, or is too large."""
    rules: MissionRules | None = None
    layout: str | None = None
    """The table before play, in SVG."""
    definition: Definition | None = None
    """To play without adding it, post `{"mission": "declared", "definition": ...}` as a new game."""


def mistakes_of(error: Mistaken, language: Language) -> list[FileMistake]:
    return [FileMistake(line, key, worded(message, language)) for line, key, message in error.mistakes]


def preview(file: bytes, language: Language) -> MissionPreview:
    text = ""
    with suppress(Invalid):
        text = decode_text(file)[0] if len(file) <= MAX_BYTES else ""
    try:
        definition = read_mission(file)
    except Mistaken as error:
        return MissionPreview(mistakes_of(error, language), text)
    draft = playable(MissionFile(definition))
    rules = rules_of(draft, draft.words(language))
    return MissionPreview([], text, rules, draw_layout(draft, language).decode(), definition)


def draw_layout(mission: Playable, language: Language) -> bytes:
    state = start(mission.mission, mission.usual, Context(1)).state
    return board.draw_layout(Scene(mission.mission, state, 1, language))


def examples(language: Language) -> list[ExampleMission]:
    return [ExampleMission(each.id, each.title.worded(language), text) for each, text in _examples()]


@cache
def _examples() -> list[tuple[Definition, str]]:
    files = (path.read_bytes() for path in sorted(example_path("missions").glob("*.toml")))
    return [(read_mission(file), file.decode()) for file in files]


async def kept_version(service: Service, caller: Caller, id: str, which: WhichVersion) -> KeptVersion:
    return await version_of(service, await kept_as(service, caller.token, id), which.mission_version)


async def list_versions(service: Service, caller: Caller, id: str, paging: Paging) -> Page[MissionVersion]:
    """The newest first."""
    newest = (await kept_as(service, caller.token, id)).newest.source
    last = min(newest.version, (paging.before() or newest.version + 1) - 1)
    numbers = page(range(last, 0, -1), paging, str)
    lines = await service.store.log.read(newest.stream, last - len(numbers.items), last)

    def shown(line: bytes) -> MissionVersion:
        kept = read_version(line)
        return MissionVersion(kept.source.version, kept.playable.title(caller.language), kept.saved_at)

    return Page(await asyncio.to_thread(lambda: [shown(line) for line in reversed(lines)]), numbers.next)
