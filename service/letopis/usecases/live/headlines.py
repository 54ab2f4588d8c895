"""What each entry of a tournament says, in the words of its history. Names stand as digests, so none is kept."""

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from itertools import islice
from uuid import UUID

from cachetools import LRUCache
from msgspec import Struct

from letopis.engine.phrases import Phrase
from letopis.record.moves import MISFITS
from letopis.store.log import Log
from letopis.tournament import events
from letopis.tournament.chronicle import moments, tell
from letopis.tournament.chronicle.moment import Moment
from letopis.tournament.corrections import changed_tables
from letopis.tournament.history import read_tournament_entry, replay
from letopis.tournament.state import NotInTournament, Tournament

MOST_PARTICULARS = 50


class Headline(Struct, frozen=True):
    """What a message needs of a tournament, and cannot read from its entry."""

    name: str
    round: int | None
    table: int | None
    text: Phrase
    particulars: list[Phrase]


class _Unread(Mapping[str, str]):
    """Texts in which every digest stands for itself."""

    def __getitem__(self, digest: str) -> str:
        if not digest:
            raise KeyError(digest)
        return digest

    def __iter__(self) -> Iterator[str]:
        return iter(())

    def __len__(self) -> int:
        return 0


_UNREAD = _Unread()


class Headlines:
    """The foremost reader of a tournament folds its entries, and those behind find the headlines ready."""

    def __init__(self) -> None:
        self._folded: LRUCache[UUID, Tournament] = LRUCache(maxsize=32)
        self._known: LRUCache[bytes, Headline] = LRUCache(40_000, lambda known: 1 + len(known.particulars))

    async def of_each(self, log: Log, tournament: UUID, first: int, lines: Sequence[bytes]) -> list[Headline]:
        """`lines` are the log's entries from number `first` on. Raises `Broken`."""
        hashes = [sha256(line).digest() for line in lines]
        known = [headline for hash in hashes if (headline := self._known.get(hash))]
        if len(known) == len(lines):
            return known
        before = self._folded.get(tournament)
        if first == 1:
            before = None
        elif before is None or before.head.hash != read_tournament_entry(lines[0], first).prev:
            before = await self._as_far_as(log, tournament, first - 1, before)
        self._folded[tournament], headlines = await asyncio.to_thread(_told, before, lines)
        self._known.update(zip(hashes, headlines, strict=True))
        return headlines

    @staticmethod
    async def _as_far_as(log: Log, tournament: UUID, seq: int, known: Tournament | None) -> Tournament:
        if known and known.head.seq < seq:
            last, *lines = await log.read(tournament, known.head.seq - 1, seq)
            if sha256(last).hexdigest() == known.head.hash:
                return await asyncio.to_thread(replay, lines, _UNREAD, known)
        return await asyncio.to_thread(replay, await log.read(tournament, 0, seq), _UNREAD)


def _told(before: Tournament | None, lines: Sequence[bytes]) -> tuple[Tournament, list[Headline]]:
    headlines = []
    for moment in moments(before, lines, _UNREAD, {}):
        try:
            text, *particulars = islice(tell(moment.entry.body, moment), 1 + MOST_PARTICULARS)
        except (NotInTournament, *MISFITS):
            # An imported log may hold what no request could have made, and must not stop the feed.
            text, particulars = Phrase("message.noted"), []
        headlines.append(Headline(moment.after.name, *_place(moment), text, particulars))
    return moment.after, headlines


def _place(moment: Moment) -> tuple[int | None, int | None]:
    """The one round and the one table that an entry concerns."""
    match moment.entry.body:
        case events.ResultsEntered() | events.GamesCited():
            places = [(round, new.number) for round, _, new in changed_tables(moment.before, moment.after)]
            rounds = {round for round, _ in places}
            return rounds.pop() if len(rounds) == 1 else None, places[0][1] if len(places) == 1 else None
        case events.TableAdded(round, table):
            return round, table.number
        case body:
            number: int | None = getattr(body, "table", None)
            # A table's clock is that of the running round.
            return getattr(body, "round", number and len(moment.after.rounds)), number
