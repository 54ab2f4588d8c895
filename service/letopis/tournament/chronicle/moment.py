"""What every sentence of the history is made from."""

from collections.abc import Mapping, Sequence
from uuid import UUID

from letopis.engine.phrases import Phrase
from letopis.engine.values import Value
from letopis.record.entries import Submitter
from letopis.record.texts import Texts
from letopis.tournament.events import TournamentEntry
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
