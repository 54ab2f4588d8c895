"""A tournament's history in words."""

from datetime import datetime
from uuid import UUID

from msgspec import Struct

from letopis.engine.values import Language
from letopis.record.bodies import Corrected, read_game_entry
from letopis.record.entries import Submitter
from letopis.record.texts import readable
from letopis.store.runs import lines_of
from letopis.tournament.chronicle import moments, tell
from letopis.tournament.chronicle.moment import Judges, Moment
from letopis.tournament.events import GamesCited
from letopis.tournament.history import read_tournament_entry, replay
from letopis.usecases.access import Caller
from letopis.usecases.allowance import compute, heeded
from letopis.usecases.paging import Page, Paging
from letopis.usecases.service import Service
from letopis.usecases.tournaments.loaded import LoadedTournament
from letopis.usecases.tournaments.log import read


class ToldEntry(Struct, frozen=True):
    """An entry of a tournament, in the reader's language."""

    seq: int
    time: datetime
    """When the entry was made."""
    type: str
    """The `type` of the entry's body."""
    submitter: Submitter
    who: str
    """The submitter in words."""
    text: str
    """What happened."""
    particulars: list[str]
    """What changed, and from what."""


async def list_history(service: Service, caller: Caller, id: UUID, paging: Paging) -> Page[ToldEntry]:
    """The newest first."""
    before = paging.before()
    loaded = await read(service, caller, id)
    last = loaded.state.head.seq
    last = last if before is None else max(0, min(last, before - 1))
    first = max(1, last - paging.limit + 1)
    lines, texts = await service.store.log.read(id, 0, last), readable(await service.store.log.texts(id))
    judges = await _judges(service, loaded, lines[first - 1 :])

    def told() -> list[ToldEntry]:
        earlier = replay(lines[: first - 1], texts) if first > 1 else None
        found = heeded(moments(earlier, lines[first - 1 :], texts, judges))
        return [_worded(each, caller.language) for each in found][::-1]

    return Page(await compute(told), str(first) if first > 1 else None)


async def _judges(service: Service, loaded: LoadedTournament, lines: list[bytes]) -> Judges:
    """A citation is the service's own entry. Who is behind it stands only in the game."""
    bodies = (read_tournament_entry(line, 0).body for line in lines)
    citations = [each for body in bodies if isinstance(body, GamesCited) for each in body.citations]
    places = {(loaded.game_id(each.game), each.seq): (each.game, each.seq) for each in citations}
    cited = await service.store.run(lines_of, [*places]) if places else {}
    entries = {places[place]: read_game_entry(line, place[1]) for place, line in cited.items()}
    return {place: entry.submitter for place, entry in entries.items() if isinstance(entry.body, Corrected)}


def _worded(moment: Moment, language: Language) -> ToldEntry:
    entry = moment.entry
    phrases = moment.who(entry.submitter), *tell(entry.body, moment)
    who, text, *particulars = (each.worded(language) for each in phrases)
    return ToldEntry(
        entry.seq, entry.time, str(entry.body.__struct_config__.tag), entry.submitter, who, text, particulars
    )
