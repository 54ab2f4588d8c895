"""Handing in army lists, and showing each to whoever may read it."""

import asyncio
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any
from uuid import UUID

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from letopis.engine.phrases import Phrase
from letopis.engine.values import Id, Invalid, Language, Value
from letopis.formats.army_lists import read_army_list, roster_text
from letopis.formats.rosters import base_game_of, reader_for, roster_in
from letopis.formats.rosters.listing import Roster
from letopis.formats.rosters.own_terms import terms_of
from letopis.formats.source import Source, UploadOptions
from letopis.missions.catalogue import BUILT_IN, Catalogue, Playable
from letopis.missions.declared.format.needs import knows_units
from letopis.record.texts import Redactor, Texts
from letopis.tournament.day import lists
from letopis.tournament.day.events import Cost
from letopis.tournament.day.lists import ArmyList, text_of
from letopis.tournament.day.state import HandedList
from letopis.tournament.events import PairedTable, TournamentEvent
from letopis.tournament.plans import missions_of
from letopis.tournament.state import Tournament
from letopis.usecases.access import Caller, may_judge, may_own
from letopis.usecases.allowance import compute
from letopis.usecases.games.log import texts_of
from letopis.usecases.missions.finding import offered_to
from letopis.usecases.paging import Page, Paging, page
from letopis.usecases.service import Service
from letopis.usecases.tournaments.day.withholding import withheld_texts
from letopis.usecases.tournaments.loaded import LoadedTournament
from letopis.usecases.tournaments.log import change, glance, problems
from letopis.usecases.tournaments.people import organiser_or
from letopis.usecases.tournaments.views import PlayerRef, TournamentView, player_ref, show_tournament


class ListOptions(UploadOptions, frozen=True):
    """Which game a list is for, what it costs, and how to read its file."""

    mission: Id | None = None
    """Needed only if the event plays several games, or has planned no round and the list is to be a game's roster."""
    points: Cost | None = None
    """What the list costs, if that cannot be read from it. Only the organiser's figure can lower one that was read."""


class EditedList(Value, frozen=True):
    """An army list, with the roster that its games are to get in place of the one that is read from it."""

    file: bytes
    """The list, as `hand_in_list` takes it."""
    roster: dict[str, Any]
    """What `POST /v1/rosters` read from the file, completed or changed."""


class ListSummary(Struct, frozen=True):
    """An army list, without its text. Of a sealed one, a stranger learns only that it is in."""

    player: PlayerRef
    missions: tuple[str, ...]
    """The missions whose games get it as their roster. None for a game that Letopis does not know."""
    seq: int | None
    """The entry that holds its digests. Null for a roster that the organiser entered with the player."""
    time: datetime | None
    """When it was handed in."""
    sealed: bool
    """Whether only its player and the officials who do not play can read it."""
    points: float | None
    """What it costs, if that is known and the reader may know it."""
    over_limit: bool
    """Whether `points` are above today's limit."""


class PlayerList(ListSummary, frozen=True):
    """An army list."""

    text: str | None
    """Null if it is sealed from this reader, or has been erased."""


class AcceptedList(PlayerList, frozen=True):
    """An army list that has just been handed in."""

    warnings: Sequence[str]
    """What the reading passed over, or had to assume."""


async def hand_in(
    service: Service,
    caller: Caller,
    id: UUID,
    player: str,
    file: bytes,
    how: ListOptions,
    edited: dict[str, Any] | None = None,
) -> AcceptedList:
    loaded = await glance(service, caller, id, organiser_or(player))
    with problems():
        loaded.state.player(player)
    is_organiser = may_own(caller.token, loaded.audience)
    offered = await offered_to(service, caller, id, [how.mission])
    meant = _missions_meant(loaded.state, loaded.state.catalogue(offered), how.mission)
    new, warnings = await compute(_read, meant, file, how, caller.language, is_organiser)
    if edited is not None:
        if new.roster is None:
            raise Invalid("roster", Phrase("lists.takes_no_roster"))
        new, warnings = replace(new, roster=edited | {"points": new.roster["points"], "warnings": []}), ()

    def decide(state: Tournament, redactor: Redactor) -> TournamentEvent:
        return lists.hand_in(state, player, new, redactor, offered, by_organiser=is_organiser)

    after = await change(service, caller, id, decide, authority=organiser_or(player), dry_run=bool(how.dry_run))
    summary = _summary(after.state, after.state.day.lists[player][-1], new.points)
    return AcceptedList(**asdict(summary), text=new.text, warnings=warnings)


async def withdraw(service: Service, caller: Caller, id: UUID, player: str) -> None:
    is_organiser = may_own(caller.token, await service.audience(id, "tournament"))

    def decide(state: Tournament, _: Redactor) -> TournamentEvent:
        return lists.withdraw(state, player, by_organiser=is_organiser)

    await change(service, caller, id, decide, authority=organiser_or(player))


async def seal(service: Service, caller: Caller, id: UUID) -> TournamentView:
    return show_tournament(await change(service, caller, id, lambda state, _: lists.seal(state)))


async def reveal(service: Service, caller: Caller, id: UUID) -> TournamentView:
    return show_tournament(await change(service, caller, id, lambda state, _: lists.reveal(state)))


async def list_lists(service: Service, caller: Caller, id: UUID, paging: Paging) -> Page[ListSummary]:
    loaded = await glance(service, caller, id)
    later = (each for each in loaded.state.day.every_list() if each.seq > paging.number())
    shown = page(sorted(later, key=lambda each: each.seq), paging, lambda each: each.seq)
    texts = await _readable(service, caller, loaded, [(each, [each.entry.points or ""]) for each in shown.items])
    return Page([_summary(loaded.state, each, _points(each, texts)) for each in shown.items], shown.next)


async def lists_of(service: Service, caller: Caller, id: UUID, player: str) -> Page[PlayerList]:
    loaded = await glance(service, caller, id)
    with problems():
        whose = loaded.state.player(player)
    handed = loaded.state.day.lists.get(player, ())
    wanted = [(each, [*each.entry.text, each.entry.points or ""]) for each in handed]
    texts = await _readable(service, caller, loaded, wanted)
    shown = [
        PlayerList(**asdict(_summary(loaded.state, each, _points(each, texts))), text=text_of(each.entry.text, texts))
        for each in handed
    ]
    covered = {mission for each in handed for mission in each.entry.missions}
    entered = (
        PlayerList(player_ref(whose), (mission,), None, None, False, roster.get("points"), False, roster_text(roster))
        for mission, roster in whose.rosters.items()
        if mission not in covered
    )
    return Page([*shown, *entered], None)


async def with_rosters(service: Service, loaded: LoadedTournament, tables: Iterable[PairedTable]) -> LoadedTournament:
    """The tournament with the rosters that these tables' players have handed in, for setting up their games."""
    with problems():
        played = list(lists.lists_played(loaded.state, tables))
    texts = await texts_of(service, [loaded.id], [part for each in played for part in each.entry.roster])
    return LoadedTournament(await asyncio.to_thread(lists.with_rosters, loaded.state, played, texts), loaded.audience)


def _read(
    meant: Sequence[Playable], file: bytes, how: ListOptions, language: Language, is_organiser: bool
) -> tuple[ArmyList, Sequence[str]]:
    source = Source(file, how, language)
    text, points = read_army_list(source)
    if len(text) > lists.MAX_TEXT:
        raise Invalid("file", Phrase("lists.too_long", limit=lists.MAX_TEXT))
    is_built_in = any(base_game_of(each.mission.roster) for each in meant)
    roster, missions = (_of_a_base_game if is_built_in else _in_own_terms)(meant, source)
    known = [each for each in (points, roster.points if roster else None, how.points) if each is not None]
    points = how.points if is_organiser and how.points is not None else max(known, default=None)
    if roster is None:
        return ArmyList(text, points), source.warnings.sentences()
    fields = msgspec.json.decode(msgspec.json.encode(roster))
    return ArmyList(text, points, tuple(missions), fields | {"warnings": []}), roster.warnings


def _missions_meant(state: Tournament, catalogue: Catalogue, asked: str | None) -> list[Playable]:
    """The missions that the list may be meant for. If none takes a roster, it is only a text."""
    if asked is not None and asked not in catalogue:
        raise Invalid("mission", Phrase("setup.no_such_mission", missions=list(catalogue)))
    plans = [*state.settings.rounds, *(round.plan for round in state.rounds if round.plan)]
    return [catalogue[id] for id in ([asked] if asked else missions_of(plans)) if id in catalogue]


def _of_a_base_game(meant: Sequence[Playable], source: Source) -> tuple[Roster | None, list[str]]:
    """A roster, and every mission of its base game."""
    types = [*dict.fromkeys(reader_for(each) for each in meant if base_game_of(each.mission.roster))]
    roster = roster_in(Source(source.data, source.how, source.language), types[0] if len(types) == 1 else None)
    game = base_game_of(type(roster))
    return roster, [id for id, each in BUILT_IN.items() if base_game_of(each.mission.roster) is game]


def _in_own_terms(meant: Sequence[Playable], source: Source) -> tuple[Roster | None, list[str]]:
    """A roster for the first file that has a use for one, and for those that declare the same tags and numbers.

    Such a mission can do without, so a list that cannot be read as its roster is still taken.
    """
    files = [each.file.definition for each in meant if each.file and knows_units(each.file.definition)]
    try:
        roster = roster_in(Source(source.data, source.how, source.language), terms_of(files[0])) if files else None
    except Invalid as fault:
        source.warnings.add(Phrase("missions.roster.unread", fault=fault.message))
        return None, []
    return roster, [each.id for each in files if each.roster == files[0].roster]


async def _readable(
    service: Service, caller: Caller, loaded: LoadedTournament, wanted: Sequence[tuple[HandedList, list[str]]]
) -> Texts:
    """Those of each list's digests whose texts the caller may read. A judge who also plays is no exception."""
    token = caller.token
    is_neutral = token is not None and may_judge(token, loaded.audience) and token.player is None
    own = token.player if token and token.tournament == loaded.id else None
    opened = [digest for each, digests in wanted if not each.sealed for digest in digests]
    sealed = [
        digest
        for each, digests in wanted
        if each.sealed and (is_neutral or each.entry.player == own)
        for digest in digests
    ]
    return {**await texts_of(service, [loaded.id], opened), **await withheld_texts(service, loaded.id, sealed)}


def _summary(state: Tournament, handed: HandedList, points: float | None) -> ListSummary:
    limit, player = state.day.details.points_limit, player_ref(state.player(handed.entry.player))
    is_over = points is not None and limit is not None and points > limit
    return ListSummary(player, handed.entry.missions, handed.seq, handed.time, handed.sealed, points, is_over)


def _points(handed: HandedList, texts: Texts) -> float | None:
    """An imported tournament's text may be anything."""
    try:
        return msgspec.json.decode(texts.get(handed.entry.points or "", "null"), type=float | None)
    except msgspec.DecodeError:
        return None
