"""What an import assumed, passed over or did not understand, in the reader's language."""

from letopis.engine.phrases import Language, Phrase, worded
from letopis.formats.text import shorten

_SUBJECTS_SHOWN = 40
_WARNINGS_SHOWN = 200


class Warnings:
    """Each fact is said once, with the names that it concerns. Those that may change play come first."""

    def __init__(self, language: Language = "en") -> None:
        self.language = language
        self._weighty: dict[str, dict[str, None]] = {}
        self._routine: dict[str, dict[str, None]] = {}

    def add(self, fact: Phrase, *subjects: Phrase | str) -> None:
        """Something that may change who plays, with what, or who won."""
        self._keep(self._weighty, fact, subjects)

    def note(self, fact: Phrase, *subjects: Phrase | str) -> None:
        """Something routine, such as a default that every file of this kind needs."""
        self._keep(self._routine, fact, subjects)

    def sentences(self) -> tuple[str, ...]:
        facts = [*self._weighty.items(), *self._routine.items()]
        said = [f"{fact}: {self._list(list(names))}" if names else fact for fact, names in facts[:_WARNINGS_SHOWN]]
        if len(facts) > _WARNINGS_SHOWN:
            said.append(Phrase("files.more_warnings", count=len(facts) - _WARNINGS_SHOWN).worded(self.language))
        return tuple(f"{sentence}." for sentence in said)

    def _keep(self, facts: dict[str, dict[str, None]], fact: Phrase, subjects: tuple[Phrase | str, ...]) -> None:
        named = facts.setdefault(fact.worded(self.language), {})
        named.update(dict.fromkeys(shorten(worded(subject, self.language), 60) for subject in subjects))

    def _list(self, subjects: list[str]) -> str:
        names, rest = "; ".join(subjects[:_SUBJECTS_SHOWN]), len(subjects) - _SUBJECTS_SHOWN
        return Phrase("files.and_more", names=names, count=rest).worded(self.language) if rest > 0 else names
