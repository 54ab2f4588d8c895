"""Reading a tournament from its log and appending to it. Both first bring its results level with its games."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from uuid import UUID

import msgspec
from msgspec.structs import replace

from letopis.engine.phrases import Phrase
from letopis.engine.state import Outcome
from letopis.record.entries import Broken, Head, Stamp, Submitter
from letopis.record.texts import Erasable, Redactor, digests_in, pack, readable
from letopis.store import log
from letopis.store.database import Sql
from letopis.store.feed import parts_have_moved
from letopis.store.games import games_of
from letopis.store.texts import count_texts
from letopis.tournament import history, refusals
from letopis.tournament.citations import GameReport, news_of, outdates_slip
from letopis.tournament.events import GamesCited, PersonErased, ResultWithdrawn, TournamentEvent
from letopis.tournament.state import NotInTournament, Tournament
from letopis.usecases.access import Audience, Caller, may_read, missing, require_owner, require_reader
from letopis.usecases.errors import Conflict, Forbidden, LimitReached, NotFound
from letopis.usecases.exports import digests_of
from letopis.usecases.idempotency import once
from letopis.usecases.service import Service
from letopis.usecases.streams import Decided, decide_and_append
from letopis.usecases.tournaments.day.withholding import withhold
from letopis.usecases.tournaments.loaded import LoadedTournament

_SERVICE = Submitter("service", "letopis")
_QUICK_LINES = 20
_ERASURE = b'"body":{"type":"person_erased"'


class ResultsOutstanding(Conflict):
    """A result is missing or disputed."""


Decide = Callable[[Tournament, Redactor], TournamentEvent]
Carried = tuple[TournamentEvent, Sequence[log.Append]]
Carry = Callable[[LoadedTournament, TournamentEvent, Stamp], Awaitable[Carried]]
"""Takes a decided event into the game that it concerns. Gives it back citing that game, with the game's new entry."""
Accompany = Callable[[LoadedTournament, TournamentEvent], Awaitable[Sequence[log.Append]]]
"""Given the tournament after an event, the entries of games that commit with it."""
Also = Callable[[LoadedTournament, LoadedTournament], Sequence[Sql]]
"""Given the tournament before and after an entry, the statements that commit with it."""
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
    """The tournament with all that was committed before the call. Those who ask together share one look."""
    await _authorised(service, caller, id, authority)
    return await service.tournament_reads.get(id, lambda: follow(service, id))


async def glance(service: Service, caller: Caller, id: UUID, authority: Authority = require_reader) -> LoadedTournament:
    """Like `read`, for what does not depend on results: it does not ask the games for news."""
    await _authorised(service, caller, id, authority)
    return await load(service, id)


async def _authorised(service: Service, caller: Caller, id: UUID, authority: Authority) -> None:
    """An audience only ever widens, so the cached one will do for whoever it lets in."""
    cached = service.tournaments.get(id)
    is_known = cached and may_read(caller.token, cached.audience)
    authority(caller, cached.audience if cached and is_known else await service.audience(id, "tournament"))


async def follow(service: Service, id: UUID) -> LoadedTournament:
    """The tournament, once it has cited whatever its games have to say that is new."""
    position, since = service.store.feed.position, service.followed_to.get(id)
    if since is not None and since > position:
        # The feed has lost its tail, as in a failover.
        since = None

    async def cite(loaded: LoadedTournament) -> Decided[LoadedTournament]:
        tables = loaded.tables_by_game
        reports = await game_reports(service, id, since) if tables and not loaded.imported else {}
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

    loaded = _remember(service, await decide_and_append(service, Caller(None), lambda: load(service, id), cite))
    service.followed_to[id] = position
    return loaded


async def game_reports(service: Service, id: UUID, since: int | None = None) -> dict[UUID, GameReport]:
    """Of every game, or of those that have moved `since` a position in the feed."""
    if since is not None and not await service.store.run(parts_have_moved, id, since):
        return {}
    rows = await service.store.projected(games_of, id, since)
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
    if cached and await _is_current(service, cached, head):
        return cached
    async with service.lock(("loading", id)):
        newer = service.tournaments.get(id)
        if (
            newer
            and newer is not cached
            and (newer.state.head.seq > head.seq or await _is_current(service, newer, head))
        ):
            return newer
        return _remember(service, await _loaded(service, Audience.of(id, head.ownership), newer, head.seq))


async def _is_current(service: Service, cached: LoadedTournament, head: log.StreamHead) -> bool:
    if (cached.state.head.hash, cached.audience.public) != (head.digest, head.ownership.public):
        return False
    return not cached.imported or cached.texts_left == await service.store.run(count_texts, cached.id)


async def _loaded(service: Service, audience: Audience, cached: LoadedTournament | None, seq: int) -> LoadedTournament:
    id = audience.stream
    if cached and cached.state.head.seq < seq:
        with suppress(Broken):
            return LoadedTournament(await _replayed(service, id, cached.state, seq), audience)
    # Whatever was cached is out of date, or rests on entries that the log no longer has, as after a failover.
    service.tournaments.pop(id, None)
    texts_left = await service.store.run(count_texts, id)
    return LoadedTournament(await _replayed(service, id, None, seq), audience, texts_left)


async def change(
    service: Service,
    caller: Caller,
    id: UUID,
    decide: Decide,
    *,
    authority: Authority = require_owner,
    accompany: Accompany | None = None,
    carry: Carry | None = None,
    also: Also = lambda before, after: (),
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
        games, statements = await accompany(after, event) if accompany else (), also(loaded, after)
        if isinstance(event, PersonErased):
            append = replace(append, erase=[*await digests_of(service, id, event.person), *(event.texts or ())])
        if append.erase:
            after = await _without(service, loaded, append)
        append, withholding = withhold(loaded.state.day, after.state.day, append)
        return Decided(after, [append, *carried, *games], [*statements, *withholding])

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
    if len(lines) > _QUICK_LINES:
        return await asyncio.to_thread(history.replay, lines, texts, since)
    return history.replay(lines, texts, since)


async def _without(service: Service, before: LoadedTournament, append: log.Append) -> LoadedTournament:
    """The tournament after an entry that erases texts. They may stand anywhere in it, so it is folded anew."""
    lines = await service.store.log.read(before.id, 0, append.after)
    texts = readable({**await service.store.log.texts(before.id), **append.texts})
    kept = {digest: text for digest, text in texts.items() if digest not in append.erase}
    return LoadedTournament(history.replay([*lines, *append.lines], kept), before.audience)


def _remember(service: Service, loaded: LoadedTournament) -> LoadedTournament:
    cached = service.tournaments.get(loaded.id)
    if cached is None or cached.state.head.seq < loaded.state.head.seq:
        service.tournaments[loaded.id] = loaded
    return loaded
