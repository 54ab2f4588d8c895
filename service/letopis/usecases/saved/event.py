"""An event as a zip of static pages for a club's site: standings, rounds and every replay."""

from collections.abc import AsyncIterator, Iterator, Mapping
from datetime import datetime
from functools import partial
from io import RawIOBase
from typing import Any
from uuid import UUID
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from letopis.engine.values import Language
from letopis.formats.saved.html import LANGUAGES, event_page, filled
from letopis.formats.saved.signature import signed
from letopis.record.signatures import Signer
from letopis.tournament.explanation import Explainer
from letopis.tournament.standings import rank_players
from letopis.usecases.access import Caller
from letopis.usecases.allowance import compute, heeded
from letopis.usecases.errors import LimitReached
from letopis.usecases.exports import export_stream
from letopis.usecases.games.log import read_game
from letopis.usecases.saved.game import EventLink, KeptByPhone, page_of
from letopis.usecases.service import Service
from letopis.usecases.tournaments import transfer
from letopis.usecases.tournaments.loaded import LoadedTournament
from letopis.usecases.tournaments.log import read
from letopis.usecases.tournaments.round_views import show_round
from letopis.usecases.tournaments.standings import Standings, rounds_of, standings_of
from letopis.usecases.tournaments.views import player_ref, show_tournament

ZIP_MEDIA_TYPE = "application/zip"


class _Pipe(RawIOBase):
    """Where a zip is written while its start is already on the way to the client."""

    def __init__(self) -> None:
        self._written = bytearray()

    def write(self, data: Any) -> int:
        self._written += data
        return len(data)

    def drain(self) -> bytes:
        written, self._written = self._written, bytearray()
        return bytes(written)


async def save_event(service: Service, caller: Caller, id: UUID) -> AsyncIterator[bytes]:
    """It holds what the caller may read through the API, and no army list. One game at a time is in memory."""
    loaded = await read(service, caller, id)
    return _zipped(_files(service, caller, loaded), service.now())


async def _zipped(files: AsyncIterator[tuple[str, bytes]], now: datetime) -> AsyncIterator[bytes]:
    pipe = _Pipe()
    with ZipFile(pipe, "w") as archive:
        async for name, content in files:
            member = ZipInfo(name, now.timetuple()[:6])
            member.external_attr = 0o100644 << 16
            await compute(archive.writestr, member, content, ZIP_DEFLATED)
            yield pipe.drain()
    yield pipe.drain()


async def _files(service: Service, caller: Caller, loaded: LoadedTournament) -> AsyncIterator[tuple[str, bytes]]:
    link = partial(_link, caller.language)
    event = EventLink(loaded.state.name, {each: f"../{link('index', each)}" for each in LANGUAGES})
    export = await transfer.export(service, caller, loaded.id, photos=False)
    yield "tournament.jsonl", b"".join([part async for part in export])
    games: dict[UUID, str] = {}
    for round, table in loaded.state.tables():
        if table.game:
            game = await read_game(service, caller, loaded.game_id(table.game))
            try:
                ending, content = "html", await page_of(service, game, caller.language, KeptByPhone(), event)
            except LimitReached:
                ending, content = "jsonl", b"".join([part async for part in export_stream(service, game.id)])
            games[game.id] = f"games/round-{round.number}-table-{table.number}.{ending}"
            yield games[game.id], content
    for language in LANGUAGES:
        standings = await standings_of(loaded, None, language)
        pages = _pages(loaded, standings, games, caller.language, language, service.now(), service.keys.signer())
        for page in await compute(list, heeded(pages)):
            yield page


def _link(first: Language, page: str, language: Language) -> str:
    return f"{page}.html" if language == first else f"{page}.{language}.html"


def _pages(
    loaded: LoadedTournament,
    standings: Standings,
    games: Mapping[UUID, str],
    first: Language,
    language: Language,
    now: datetime,
    signer: Signer,
) -> Iterator[tuple[str, bytes]]:
    event, explainer, placings = show_tournament(loaded), Explainer(loaded.state, language), rank_players(loaded.state)

    def link(page: str, wanted: Language = language) -> str:
        return _link(first, page, wanted)

    def page(name: str, template: str, **own: object) -> tuple[str, bytes]:
        given = {"event": event, "games": games, "link": link, "now": now, "key": signer.key.id}
        body = filled("event", language, page=name, template=template, **given, **own)
        return link(name), signed(event_page(language, event.name, body), signer)

    rows = standings.items
    sums = [
        (explainer.title(name), [row.tiebreaks[name] for row in rows]) for name in standings.tiebreaks if name != "lots"
    ]
    sums += [(extra.name, [row.extras[extra.id] for row in rows]) for extra in standings.extras]
    columns = [{"title": title, "cells": values} for title, values in sums]
    yield page("index", "standings", standings=standings, columns=columns)
    explain = partial(explainer.place, standings=placings, provisional=standings.provisional)
    places = [(player_ref(each.player), explain(each), rounds_of(loaded, each)) for each in placings]
    yield page("places", "places", places=places)
    for round in loaded.state.rounds:
        yield page(f"round-{round.number}", "round", round=show_round(loaded, round, language))
