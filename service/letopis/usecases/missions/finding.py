"""Which missions a reader means: those that their ids name, or those that a game or a tournament has pinned."""

import asyncio
from collections.abc import Iterable
from itertools import dropwhile
from uuid import UUID

from msgspec.structs import replace

from letopis.engine.phrases import Phrase
from letopis.engine.state import RulesRevision
from letopis.engine.values import Value
from letopis.missions.catalogue import BUILT_IN, Catalogue, Playable, playable_of
from letopis.missions.declared.format.versions import Version
from letopis.tournament.plans import missions_of
from letopis.usecases.access import Caller
from letopis.usecases.errors import NotFound
from letopis.usecases.games.log import read_game
from letopis.usecases.missions.abridging import Omitted, abridged
from letopis.usecases.missions.library import KeptMission, catalogue_of, kept_for, known_ids, version_of
from letopis.usecases.missions.views import KeptAs, MissionRules, usual_rules
from letopis.usecases.paging import Page, Paging, page
from letopis.usecases.service import Service
from letopis.usecases.tournaments.log import glance

_IN_ORDER = sorted(BUILT_IN.values(), key=lambda each: (not each.mission.refereed, each.id))


class MissionFilter(Paging, frozen=True):
    """Which missions to list."""

    tournament: UUID | None = None
    """Include the files that this tournament has played, in its versions of them."""
    omit: Omitted = []


class WhichRevision(Value, frozen=True):
    """Which revision or version of a mission to read."""

    rules_revision: RulesRevision | None = None
    mission_version: Version | None = None
    """Of a mission from a file. Left out, it is the newest."""
    tournament: UUID | None = None
    """Read a file that this tournament has played in its version of it."""


class WhichRules(WhichRevision, frozen=True):
    """Which revision or version of a mission to read, and how much of it."""

    omit: Omitted = []


async def list_missions(service: Service, caller: Caller, wanted: MissionFilter) -> Page[MissionRules]:
    """The built-in ones, the unrefereed last among them, and then the files in the order of their ids."""
    after = "" if wanted.after in BUILT_IN else (wanted.after or "").replace("\0", "")
    built_in = list(dropwhile(lambda each: each.id != wanted.after, _IN_ORDER))[1:] if wanted.after else _IN_ORDER
    library = await kept_for(service, caller.token, after=after, limit=wanted.limit + 1)
    kept = {each.newest.playable.id: each for each in library}
    files = {id: each.newest.playable for id, each in kept.items()}
    files |= await _pinned(service, caller, wanted.tournament)
    shown = page([*built_in, *(files[id] for id in sorted(files) if id > after)], wanted, lambda each: each.id)
    listed = await asyncio.to_thread(lambda: [_rules(caller, each, kept.get(each.id)) for each in shown.items])
    return Page([abridged(rules, wanted.omit) for rules in listed], shown.next)


async def get_mission(service: Service, caller: Caller, id: str, which: WhichRules) -> MissionRules:
    found, kept = await _find(service, caller, id, which)
    return abridged(_rules(caller, found.under(which.rules_revision), kept), which.omit)


async def mission_named(service: Service, caller: Caller, id: str, which: WhichRevision | None = None) -> Playable:
    return (await _find(service, caller, id, which or WhichRevision()))[0]


async def offered_to(service: Service, caller: Caller, id: UUID, named: Iterable[str | None]) -> Catalogue:
    """For a tournament: the built-in ones, and the files that are planned or `named`, as its owner would find them."""
    loaded = await glance(service, caller, id)
    return await catalogue_of(service, loaded.audience.owner, [*missions_of(loaded.state.settings.rounds), *named])


async def _find(service: Service, caller: Caller, id: str, which: WhichRevision) -> tuple[Playable, KeptMission | None]:
    if id in BUILT_IN:
        return BUILT_IN[id], None
    kept = next(iter(await kept_for(service, caller.token, [id])), None)
    pinned = {} if which.mission_version else await _pinned(service, caller, which.tournament)
    if id in pinned:
        return pinned[id], kept
    if kept is None:
        raise NotFound(Phrase("setup.mission_not_found", missions=await known_ids(service, caller.token)))
    return (await version_of(service, kept, which.mission_version)).playable, kept


async def _pinned(service: Service, caller: Caller, tournament: UUID | None) -> Catalogue:
    """The files of a tournament. A token that is for one game or tournament means that one's without saying so."""
    token = caller.token
    if tournament := tournament or (token.tournament if token else None):
        return (await glance(service, caller, tournament)).state.files
    if token and token.game:
        played = playable_of((await read_game(service, caller, token.game)).game.opening.setup)
        return {played.id: played} if played.file else {}
    return {}


def _rules(caller: Caller, mission: Playable, kept: KeptMission | None) -> MissionRules:
    rules = usual_rules(mission, caller.language)
    if kept is None or mission.stream != kept.newest.source.stream:
        return rules
    is_own = caller.token is not None and caller.token.organiser == kept.owner
    return replace(rules, kept=KeptAs(is_own, kept.public, kept.newest.source.version, kept.newest.saved_at))
