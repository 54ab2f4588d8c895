"""The missions that organisers keep: adding a version, and finding what an id names.

An id names a built-in mission, or else the caller's own, or else a public one. One id has one public mission at most.
"""

import asyncio
from collections.abc import Collection, Iterable
from datetime import datetime
from functools import lru_cache
from uuid import UUID, uuid5

import msgspec
from msgspec import Struct

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid, Value
from letopis.formats.mission_file import read_mission
from letopis.formats.text import decode_text
from letopis.missions.catalogue import BUILT_IN, Catalogue, Playable, playable
from letopis.missions.declared.format.definition import Definition
from letopis.missions.declared.format.versions import MAX_VERSIONS, MissionFile, MissionSource
from letopis.record.entries import Entry, Head, write_entry
from letopis.store import missions as stored
from letopis.store.log import Append, Ownership, StreamHead
from letopis.store.scopes import PUBLIC, Scope, owned_by
from letopis.usecases.access import Caller, Token, require_organiser, run_by, visible_to
from letopis.usecases.errors import Conflict, LimitReached, NotFound, Unauthorized
from letopis.usecases.idempotency import once
from letopis.usecases.service import Service
from letopis.usecases.streams import Decided, decide_and_append

MAX_MISSIONS = 500
"""For one organiser."""
_SUGGESTED = 20


class MissionSaved(Value, frozen=True, tag="mission_saved"):
    """A version: the file as its author wrote it, and the definition that was read from it."""

    text: str
    definition: Definition


class KeptVersion(Struct, frozen=True):
    """One version of a kept mission, read from its entry."""

    playable: Playable
    source: MissionSource
    text: str
    saved_at: datetime


class KeptMission(Struct, frozen=True):
    """A kept mission and its newest version."""

    owner: UUID
    public: bool
    newest: KeptVersion


class AddedMission(Struct, frozen=True):
    """A mission whose file has been taken."""

    id: str
    """The file's own `id`."""
    version: int
    """The version that the file became, from 1."""
    title: str
    """The mission's name, in the reader's language."""
    public: bool
    """Whether anyone may read it and play it."""


class HowToKeep(Value, frozen=True):
    """How to keep a mission."""

    public: bool | None = None
    """Whether anyone may read and play it, in every version. Left out, it stays as it is, and a new one is private."""
    dry_run: bool = False
    """Answer as the real request would, and write nothing."""


_ENTRY = msgspec.json.Decoder(Entry[MissionSaved])


async def add(service: Service, caller: Caller, file: bytes, how: HowToKeep) -> AddedMission:
    owner = require_organiser(caller).organiser
    definition = await asyncio.to_thread(read_mission, file)
    stream, title = uuid5(owner, definition.id), definition.title.worded(caller.language)
    saved = MissionSaved(decode_text(file)[0], definition)

    async def decide(last: StreamHead | None) -> Decided[AddedMission]:
        head = Head(stream, last.seq, last.digest) if last else Head(stream)
        was_public = bool(last and last.ownership.public)
        public = was_public if how.public is None else how.public
        if head.seq >= MAX_VERSIONS:
            raise LimitReached(Phrase("missions.too_many_versions", limit=MAX_VERSIONS))
        if not last and await service.store.run(stored.count_missions, owned_by(owner)) >= MAX_MISSIONS:
            raise LimitReached(Phrase("missions.too_many", limit=MAX_MISSIONS))
        if public and not was_public and await service.store.run(stored.count_missions, PUBLIC, definition.id) > 0:
            raise Conflict(Phrase("missions.public_id_taken", id=definition.id))
        line = write_entry(head, service.stamp(caller), None, saved)
        append = Append(stream, "mission", head.seq, head.hash, [line], ownership=Ownership(owner, public))
        statement = stored.sharing(stream, public) if last else stored.naming(stream, definition.id)
        added = AddedMission(definition.id, head.seq + 1, title, public)
        return Decided(added) if how.dry_run else Decided(added, [append], [statement])

    async def write() -> AddedMission:
        return await decide_and_append(service, caller, lambda: service.store.log.head(stream), decide)

    async def again(_: UUID, version: int) -> AddedMission:
        return AddedMission(definition.id, version, title, (await service.audience(stream, "mission")).public)

    return await once(service, caller, write, again)


async def kept_for(
    service: Service, token: Token | None, ids: Collection[str] | None = None, after: str = "", limit: int = 1000
) -> list[KeptMission]:
    """What these ids name for a token, or else all that it may read, in the order of their ids."""
    return await _kept(service, visible_to(token), token.organiser if token else None, ids, after, limit)


async def kept_as(service: Service, token: Token | None, id: str) -> KeptMission:
    for kept in await kept_for(service, token, [id]):
        return kept
    if token is None:
        raise Unauthorized(Phrase("access.private"))
    raise NotFound(Phrase("missions.no_file", id=id))


async def version_of(service: Service, kept: KeptMission, version: int | None) -> KeptVersion:
    """The newest, unless another is asked for."""
    stream, newest = kept.newest.source.stream, kept.newest.source.version
    if version in (None, newest):
        return kept.newest
    assert version is not None
    if version > newest:
        raise Invalid("mission_version", Phrase("missions.no_version", id=kept.newest.playable.id, newest=newest))
    [line] = await service.store.log.read(stream, version - 1, version)
    return read_version(line)


async def catalogue_of(service: Service, organiser: UUID, ids: Iterable[str | None]) -> Catalogue:
    """The built-in missions, and the newest version of those that these ids name for an organiser."""
    wanted = {id for id in ids if id and id not in BUILT_IN}
    found = await _kept(service, PUBLIC | run_by(organiser), organiser, wanted, "", len(wanted)) if wanted else []
    return {**BUILT_IN, **{each.newest.playable.id: each.newest.playable for each in found}}


async def known_ids(service: Service, token: Token | None) -> list[str]:
    """Some ids to suggest in place of one that names nothing."""
    return [*BUILT_IN, *(each.newest.playable.id for each in await kept_for(service, token, limit=_SUGGESTED))]


@lru_cache(maxsize=256)
def read_version(line: bytes) -> KeptVersion:
    entry = _ENTRY.decode(line)
    source = MissionSource(entry.stream, entry.seq)
    return KeptVersion(playable(MissionFile(entry.body.definition, source)), source, entry.body.text, entry.time)


async def _kept(
    service: Service, scope: Scope, first: UUID | None, ids: Collection[str] | None, after: str, limit: int
) -> list[KeptMission]:
    rows = await service.store.run(stored.find_missions, scope, first, ids, after, limit)
    return [KeptMission(row.owner, row.public, read_version(row.line.encode())) for row in rows]
