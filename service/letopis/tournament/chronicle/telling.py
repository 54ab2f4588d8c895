"""What every sentence of the history is made from."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import singledispatch
from uuid import UUID

from letopis.engine.phrases import Phrase
from letopis.engine.values import Value
from letopis.record.entries import Submitter
from letopis.record.texts import Texts
from letopis.tournament.events import TournamentEntry
from letopis.tournament.history import read_tournament_entry, replay
from letopis.tournament.state import Tournament

_NAMES_SHOWN = 40

Judges = Mapping[tuple[UUID, int], Submitter]
"""Who gave each verdict or correction that the tournament cites, by its game and `seq`."""


class Moment(Value, frozen=True):
    """The tournament just before and just after an entry. For the first entry, both are the tournament after it."""

    before: Tournament
    after: Tournament
    entry: TournamentEntry
    texts: Texts
    judges: Judges

    def who(self, submitter: Submitter) -> Phrase:
        judge = next((each for each in self.after.judges.values() if str(each.token_id) == submitter.id), None)
        return Phrase(f"history.by.{submitter.role}", name=judge and (judge.name or judge.id))

    def name(self, player: str) -> Phrase | str:
        return self.after.player(player).name or Phrase("history.unnamed", id=player)

    def names(self, players: Sequence[str]) -> Phrase:
        shown = [self.name(player) for player in players[:_NAMES_SHOWN]]
        return Phrase("history.names", names=shown, more=len(players) - len(shown) or None)

    def text(self, digest: str | None) -> Phrase | str | None:
        return digest and self.texts.get(digest, Phrase("history.erased_text"))


class Passage(Value, frozen=True):
    """One entry in words."""

    entry: TournamentEntry
    who: Phrase
    headline: Phrase
    particulars: Sequence[Phrase]


@singledispatch
def tell(event: object, moment: Moment) -> Iterator[Phrase]:
    raise NotImplementedError(f"{type(event).__name__} has no sentence in tournament/chronicle")


def passages(lines: Sequence[bytes], texts: Texts, judges: Judges, first: int = 1) -> Iterator[Passage]:
    """The entries from number `first` on. `lines` are the log from its start, and an erased text stays erased."""
    before = replay(lines[: first - 1], texts) if first > 1 else None
    for seq, line in enumerate(lines[first - 1 :], first):
        entry, after = read_tournament_entry(line, seq), replay([line], texts, before)
        moment = Moment(before or after, after, entry, texts, judges)
        headline, *particulars = tell(entry.body, moment)
        yield Passage(entry, moment.who(entry.submitter), headline, particulars)
        before = after


def changes(fields: Iterable[tuple[Phrase | str, object, object]]) -> Iterator[Phrase]:
    """A line for each field whose old and new values differ."""
    return (Phrase("history.change", what=what, old=old, new=new) for what, old, new in fields if old != new)
