"""A whole tournament as one file: its own stream and then each of its games, every one under its seal."""

from collections.abc import AsyncIterator
from hashlib import sha256
from uuid import UUID

from msgspec.structs import asdict

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid
from letopis.record.entries import Broken, Hash
from letopis.record.texts import digests_in
from letopis.store.runs import read_run
from letopis.tournament.audit import Audited, audit_tournament, opens_a_tournament
from letopis.tournament.citations import news_of
from letopis.tournament.events import TournamentEntry
from letopis.tournament.history import read_tournament_entry, replay
from letopis.usecases.access import Audience, Caller, require_organiser, require_reader
from letopis.usecases.allowance import compute
from letopis.usecases.exports import Sealing, export_stream, sealing
from letopis.usecases.games.log import texts_of
from letopis.usecases.idempotency import new_id
from letopis.usecases.importing import import_file, refusal_of, sections_of
from letopis.usecases.paging import Page, Paging, page_of_log
from letopis.usecases.service import Service
from letopis.usecases.streams import attempts
from letopis.usecases.tournaments.loaded import LoadedTournament
from letopis.usecases.tournaments.log import follow, game_reports, load, read
from letopis.usecases.uploads import Upload, scratch_file


class TournamentLogEntry(TournamentEntry, frozen=True):
    """An entry as it is stored, with its hash and its texts."""

    hash: Hash
    texts: dict[str, str]
    """The names and reasons behind the digests, unless erased."""


async def list_entries(service: Service, caller: Caller, id: UUID, paging: Paging) -> Page[TournamentLogEntry]:
    last, after = (await read(service, caller, id)).state.head.seq, paging.number()
    lines = await service.store.run(read_run, id, after, min(last, after + paging.limit))
    texts = await texts_of(service, [id], {digest for line in lines for digest in digests_in(line)})
    entries = [
        TournamentLogEntry(
            **asdict(read_tournament_entry(line, 0)),
            hash=sha256(line).hexdigest(),
            texts={digest: texts[digest] for digest in digests_in(line) if digest in texts},
        )
        for line in lines
    ]
    return page_of_log(entries, after, last)


async def export(service: Service, caller: Caller, id: UUID, *, photos: bool = True) -> AsyncIterator[bytes]:
    """Every stream ends at one moment, so that the file agrees with itself although play goes on."""
    require_reader(caller, await service.audience(id, "tournament"))
    for _ in attempts():
        loaded = await follow(service, id)
        reports = {} if loaded.imported else await game_reports(service, id)
        tables = {loaded.game_id(table.game): table for _, table in loaded.state.tables() if table.game}
        if not any(news_of(table, reports[game]) for game, table in tables.items() if game in reports):
            break
    ends = {id: loaded.state.head} | {game: reports[game].head if game in reports else None for game in tables}
    return (chunk for stream, end in ends.items() async for chunk in export_stream(service, stream, end, photos=photos))


async def import_export(
    service: Service, caller: Caller, file: Upload, public: bool, dry_run: bool
) -> tuple[LoadedTournament, Sealing | None]:
    """A dry run makes every check, and gives no sealing."""
    audience = Audience(new_id(service, caller), require_organiser(caller).organiser, public)
    if dry_run:
        own = await compute(_checked, file)
        texts = {text.digest: text.text for text in own.section.finish().texts}
        return LoadedTournament(await compute(replay, own.lines, texts), audience), None

    id, seal = await import_file(service, caller, file, _checked, "tournament", audience)
    return await load(service, id), sealing(service, seal)


def _checked(file: Upload) -> Audited:
    """The tournament's own stream. Raises `Invalid` at the first fault of it or of a game, whoever sealed it."""
    with sections_of(file) as sections, scratch_file() as scratch:
        first = next(sections)
        if not opens_a_tournament(first.first):
            raise Invalid("file", Phrase("tournament.not_its_export"))
        for audited in audit_tournament(first, sections, None, scratch=scratch):
            if not (report := audited.report).ok:
                refusal = refusal_of(Broken(report.faults[0].seq, report.faults[0].message))
                place = Phrase("audit.of_game", id=report.stream, place=refusal.place)
                raise refusal if audited.section is first else Invalid(place, refusal.message)
    return audited
