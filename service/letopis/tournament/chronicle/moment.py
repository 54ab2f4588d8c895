"""What every sentence of the history is made from."""

from collections.abc import Mapping, Sequence
from uuid import UUID

from letopis.engine.phrases import Language, Phrase
from letopis.engine.values import Value
from letopis.missions.catalogue import Playable
from letopis.record.entries import Submitter
from letopis.record.texts import Texts
from letopis.tournament.events import TournamentEntry
from letopis.tournament.state import Tournament

_NAMES_SHOWN = 40

Judges = Mapping[tuple[UUID, int], Submitter]
"""Who gave each verdict or correction that the tournament cites, by its game and `seq`."""


class _Title(Phrase):
    """What a mission is called, in its own words."""

    def __init__(self, mission: Playable) -> None:
        super().__init__(mission.id)
        self._mission = mission

    def worded(self, language: Language) -> str:
        return self._mission.title(language)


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

    def mission(self, id: str) -> Phrase | str:
        """A file that has not been played is known to the log by its id alone."""
        known = self.after.catalogue().get(id)
        return _Title(known) if known else id

    def text(self, digest: str | None) -> Phrase | str | None:
        return digest and self.texts.get(digest, Phrase("history.erased_text"))
