"""Reading a tournament from its log and appending to it. Both first bring its results level with its games."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from uuid import UUID

import msgspec
from msgspec import Struct

from letopis.engine.phrases import Phrase
from letopis.engine.state import Outcome
from letopis.record.entries import Broken, Head, Stamp, Submitter
from letopis.record.texts import Erasable, Redactor, digests_in, pack, readable
from letopis.store import log
from letopis.store.database import Sql
from letopis.store.games import games_of
from letopis.tournament import history, refusals
from letopis.tournament.citations import GameReport, news_of, outdates_slip
from letopis.tournament.events import GamesCited, ResultWithdrawn, TournamentEvent
from letopis.tournament.state import NotInTournament, Tournament
from letopis.usecases.access import Audience, Caller, missing, require_owner, require_reader
from letopis.usecases.errors import Conflict, Forbidden, LimitReached, NotFound
from letopis.usecases.idempotency import once
from letopis.usecases.service import Service
from letopis.usecases.streams import Decided, decide_and_append
from letopis.usecases.tournaments.day.withholding import withhold
from letopis.usecases.tournaments.loaded import LoadedTournament

_SERVICE = Submitter("service", "letopis")
_ERASURE = b'"body":{"type":"person_erased"'


class ResultsOutstanding(Conflict):
    """A result is missing or disputed."""


class Alongside(Struct, frozen=True):
    """What commits together with an entry: other streams, statements, and the erasure of texts."""

    appends: Sequence[log.Append] = ()
    statements: Sequence[Sql] = ()
    erase: Sequence[str] = ()


Decide = Callable[[Tournament, Redactor], TournamentEvent]
Accompany = Callable[[LoadedTournament, TournamentEvent], Awaitable[Alongside]]
Carry = Callable[[LoadedTournament, TournamentEvent, Stamp], Awaitable[tuple[TournamentEvent, Sequence[log.Append]]]]
"""Takes a decided event into the game that it concerns. Gives it back citing that game, with the game's new entry."""
Authority = Callable[[Caller, Audience], None]


@contextmanager
def problems() -> Iterator[None]:
    """Turns the refusals of the pure core into the service's."""
    kinds = {
        NotInTournament: NotFound,
        refusals.WrongStage: Conflict,
        refusals.TablesUnsettled: ResultsOutstanding,
        refusals.Full: LimitReached,
        refusals.NotAllowed: Forbidden,
    }
    try:
        yield
    except (NotInTournament, refusals.WrongStage, refusals.Full, refusals.NotAllowed) as refusal:
        raise kinds[type(refusal)](refusal.args[0]) from None


async def read(service: Service, caller: Caller, id: UUID, authority: Authority = require_reader) -> LoadedTournament:
    authority(caller, await service.audience(id, "tournament"))
    return await follow(service, id)


async def glance(service: Service, caller: Caller, id: UUID, authority: Authority = require_reader) -> LoadedTournament:
    """Like `read`, for what does not depend on results: it does not ask the games for news."""
    authority(caller, await service.audience(id, "tournament"))
    return await load(service, id)


async def follow(service: Service, id: UUID, only: Collection[UUID] | None = None) -> LoadedTournament:
    """The tournament, once it has cited whatever its games (or `only` those) have to say that is new."""

    async def cite(loaded: LoadedTournament) -> Decided[LoadedTournament]:
        tables = {table.game: table for _, table in loaded.state.tables() if table.game}
        reports = await game_reports(service, id, only) if tables and not loaded.imported else {}
        news = (news_of(tables[game], report) for game, report in reports.items() if game in tables)
        if not (citations := tuple(filter(None, news))):
            return Decided(loaded)
        stamp = Stamp(service.now(), _SERVICE, secrets.token_bytes(16))
        outdated = {each.game for each in citations if outdates_slip(tables[each.game], each)}
        withdrawn = (
            ResultWithdrawn(round.number, table.number)
            for round, table in loaded.state.tables()
            if table.game in outdated
        )
        after, append = appended(loaded, [GamesCited(citations), *withdrawn], stamp, ())
        return Decided(after, [append])

    return _remember(service, await decide_and_append(service, Caller(None), lambda: load(service, id), cite))


async def game_reports(service: Service, id: UUID, only: Collection[UUID] | None = None) -> dict[UUID, GameReport]:
    rows = await service.store.projected(games_of, id, only)
    return {
        game: GameReport(
            Head(game, seq, digest), score, outcome and msgspec.convert(outcome, Outcome), disputes > 0, tallies or {}
        )
        for game, seq, digest, score, outcome, disputes, tallies in rows
    }


async def load(service: Service, id: UUID) -> LoadedTournament:
    cached = service.tournaments.get(id)
    head = await service.store.log.head(id)
    if head is None or head.kind != "tournament":
        raise missing(id)
    if cached and cached.audience.public != head.ownership.public:
        service.tournaments.pop(id, None)
    elif cached and cached.state.head.hash == head.digest:
        return cached
    state = None
    if cached and cached.state.head.seq < head.seq:
        with suppress(Broken):
            state = await _replayed(service, id, cached.state, head.seq)
    if state is None:
        # Whatever was cached rests on entries that the log no longer has, as after a failover.
        service.tournaments.pop(id, None)
        state = await _replayed(service, id, None, head.seq)
    return _remember(service, LoadedTournament(state, Audience.of(id, head.ownership)))


async def change(
    service: Service,
    caller: Caller,
    id: UUID,
    decide: Decide,
    *,
    authority: Authority = require_owner,
    accompany: Accompany | None = None,
    carry: Carry | None = None,
    dry_run: bool = False,
) -> LoadedTournament:
    """Logs what `decide` returns, deciding again if another process got in first. Gives the tournament just after."""
    audience = await service.audience(id, "tournament")
    authority(caller, audience)

    async def entry(loaded: LoadedTournament) -> Decided[LoadedTournament]:
        if loaded.imported:
            raise Conflict(Phrase("tournament.imported"))
        stamp = service.stamp(caller)
        redactor = Redactor(stamp.entropy)
        with problems():
            event = await asyncio.to_thread(decide, loaded.state, redactor)
        event, carried = await carry(loaded, event, stamp) if carry else (event, ())
        after, append = appended(loaded, [event], stamp, redactor.texts)
        alongside = await accompany(after, event) if accompany else Alongside()
        append = msgspec.structs.replace(append, erase=alongside.erase)
        if alongside.erase:
            after = await _without(service, loaded, append)
        append, withholding = withhold(loaded.state.day, after.state.day, append)
        return Decided(after, [append, *carried, *alongside.appends], [*alongside.statements, *withholding])

    async def write() -> LoadedTournament:
        async with service.lock(id):
            if dry_run:
                return (await entry(await follow(service, id))).result
            return _remember(service, await decide_and_append(service, caller, lambda: follow(service, id), entry))

    return await (write() if dry_run else once(service, caller, write, lambda _, seq: load_at(service, audience, seq)))


async def load_at(service: Service, audience: Audience, seq: int) -> LoadedTournament:
    """The tournament as it was after entry `seq`, which is what a retry is answered from."""
    return LoadedTournament(await _replayed(service, audience.stream, None, seq), audience)


def appended(
    before: LoadedTournament | Audience, happened: Sequence[TournamentEvent], stamp: Stamp, texts: Sequence[Erasable]
) -> tuple[LoadedTournament, log.Append]:
    """The tournament after `happened`, and the append that makes it so. A new tournament has only its audience."""
    audience, state = (before, None) if isinstance(before, Audience) else (before.audience, before.state)
    head = state.head if state else Head(audience.stream)
    after, lines = history.write(state or head, happened, stamp, texts)
    append = log.Append(
        audience.stream, "tournament", head.seq, head.hash, lines, pack(texts), ownership=audience.ownership
    )
    return LoadedTournament(after, audience), append


async def _replayed(service: Service, id: UUID, since: Tournament | None, until: int) -> Tournament:
    lines = await service.store.log.read(id, since.head.seq if since else 0, until)
    if since and any(_ERASURE in line for line in lines):
        return await _replayed(service, id, None, until)
    texts = readable(await service.store.log.texts(id)) if any(map(digests_in, lines)) else {}
    return history.replay(lines, texts, since)


async def _without(service: Service, before: LoadedTournament, append: log.Append) -> LoadedTournament:
    """The tournament after an entry that erases texts. They may stand anywhere in it, so it is folded anew."""
    lines = await service.store.log.read(before.id, 0, append.after)
    texts = readable({**await service.store.log.texts(before.id), **append.texts})
    kept = {digest: text for digest, text in texts.items() if digest not in append.erase}
    return LoadedTournament(history.replay([*lines, *append.lines], kept), before.audience)


def _remember(service: Service, loaded: LoadedTournament) -> LoadedTournament:
    """An imported tournament is never cached: an erasure from it moves no head, so a cache could not tell."""
    cached = service.tournaments.get(loaded.id)
    if not loaded.imported and (cached is None or cached.state.head.seq < loaded.state.head.seq):
        service.tournaments[loaded.id] = loaded
    return loaded
