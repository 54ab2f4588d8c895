"""Making messages from stored entries. None is kept anywhere, so an erased name is gone from them all."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import NamedTuple
from uuid import UUID

from msgspec.structs import replace

from letopis.engine.values import Language
from letopis.record.bodies import read_game_entry, rulings_of
from letopis.record.entries import Broken
from letopis.record.texts import Texts, digests_in
from letopis.store.runs import read_run
from letopis.store.tournaments import table_of
from letopis.tournament.history import read_tournament_entry
from letopis.usecases.games.log import texts_of
from letopis.usecases.live.headlines import Headline
from letopis.usecases.live.sentences import DIGEST, game_sentence, tournament_lines, with_names
from letopis.usecases.live.snapshots import ParsedLine, Snapshot
from letopis.usecases.live.vocabulary import GameMessage, Message, TournamentMessage, tournament_topic
from letopis.usecases.service import Service
from letopis.usecases.wording import worded_rulings

logger = logging.getLogger(__name__)


class Stored(NamedTuple):
    """An entry of a stream of any kind."""

    stream: UUID
    kind: str
    seq: int
    line: bytes


class Draft(NamedTuple):
    """A message that waits for its texts."""

    message: Message
    snapshot: Snapshot | None = None


async def messages_of(service: Service, entries: Sequence[Stored], language: Language) -> list[Message | None]:
    """A message for each entry, or None for one whose log is damaged: one such log must not silence the others."""
    runs: dict[UUID, list[Stored]] = defaultdict(list)
    for entry in entries:
        runs[entry.stream].append(entry)
    drafts: dict[tuple[UUID, int], Draft] = {}
    for stream, run in runs.items():
        try:
            drafts |= {(stream, draft.message.seq): draft for draft in await _drafts(service, run, language)}
        except Broken as broken:
            logger.error("A log cannot be read: %s", broken, extra={"stream": str(stream)})

    digests = {digest for draft in drafts.values() for digest in _digests(draft.message)}
    texts = await texts_of(service, list(runs), digests)
    found = (drafts.get((entry.stream, entry.seq)) for entry in entries)
    return [draft and _with_texts(draft, texts, language) for draft in found]


async def read_messages(
    service: Service, stream: UUID, kind: str, after: int, until: int, language: Language
) -> list[Message]:
    """The messages of one run of a stream's entries `after` < seq <= `until`; none if its log is damaged."""
    lines = await service.store.run(read_run, stream, after, until)
    entries = [Stored(stream, kind, seq, line) for seq, line in enumerate(lines, after + 1)]
    return [message for message in await messages_of(service, entries, language) if message]


async def _drafts(service: Service, run: Sequence[Stored], language: Language) -> list[Draft]:
    """The messages of one stream, with digests still standing for names, and so with no rulings yet."""
    stream = run[0].stream
    if run[0].kind == "tournament":
        headlines = await service.headlines.of_each(service.store.log, stream, run[0].seq, [each.line for each in run])
        return [Draft(_of_tournament(*each, language)) for each in zip(run, headlines, strict=True)]
    lines = [ParsedLine(each.line, read_game_entry(each.line, each.seq), sha256(each.line).hexdigest()) for each in run]
    snapshots = await service.store.run(service.snapshots.after_each, stream, lines)
    table = await _table(service, stream) if snapshots[0].tournament else None
    return [Draft(_of_game(stream, line, after, table), after) for line, after in zip(lines, snapshots, strict=True)]


async def _table(service: Service, game: UUID) -> tuple[int, int] | None:
    table = service.tables.get(game) or await service.store.projected(table_of, game)
    if table:
        service.tables[game] = table
    return table


def _of_game(game: UUID, line: ParsedLine, snapshot: Snapshot, table: tuple[int, int] | None) -> GameMessage:
    round, number = table or (None, None)
    return GameMessage(
        round=round,
        table=number,
        text="",
        type=snapshot.topics[0],
        topics=snapshot.topics,
        game=game,
        tournament=snapshot.tournament,
        mission=snapshot.setup.mission_id,
        ranked=snapshot.ranked,
        seats=snapshot.seats,
        seq=line.entry.seq,
        time=line.entry.time,
        hash=line.hash,
        revision=snapshot.revision,
        status=snapshot.status,
        turn=snapshot.turn,
        score=snapshot.score,
        outcome=snapshot.outcome,
        provisional=snapshot.provisional,
        rulings=[],
        entry=line.entry,
        texts=dict.fromkeys(digests_in(line.stored), ""),
    )


def _of_tournament(stored: Stored, headline: Headline, language: Language) -> TournamentMessage:
    entry = read_tournament_entry(stored.line, stored.seq)
    topic = tournament_topic(entry.body)
    text, *particulars = tournament_lines(headline, language)
    return TournamentMessage(
        round=headline.round,
        table=headline.table,
        text=text,
        particulars=particulars,
        type=topic,
        topics=(topic,),
        tournament=stored.stream,
        seq=entry.seq,
        time=entry.time,
        hash=sha256(stored.line).hexdigest(),
        entry=entry,
        texts=dict.fromkeys(digests_in(stored.line), ""),
    )


def _digests(draft: Message) -> Iterable[str]:
    yield from draft.texts
    if isinstance(draft, GameMessage):
        yield from (seat.player for seat in draft.seats if seat.player)
    else:
        yield from (digest for line in (draft.text, *draft.particulars) for digest in DIGEST.findall(line))


def _with_texts(draft: Draft, texts: Texts, language: Language) -> Message:
    message, snapshot = draft
    own = {digest: texts[digest] for digest in message.texts if digest in texts}
    if isinstance(message, TournamentMessage):
        text, particulars = with_names(message, texts, language)
        return replace(message, texts=own, text=text, particulars=particulars)
    assert snapshot is not None
    seats = [replace(seat, player=texts.get(seat.player or "")) for seat in message.seats]
    players = {each.seat: each.player for each in seats if each.player}
    words = snapshot.mission.table_words(language, snapshot.setup, players)
    message = replace(message, texts=own, seats=seats, rulings=worded_rulings(words, rulings_of(message.entry.body)))
    return replace(message, text=game_sentence(message, words))
