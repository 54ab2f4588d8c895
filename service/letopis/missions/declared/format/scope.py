"""Checking the strings of a definition against the names that it declares."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager

from letopis.engine.phrases import Phrase
from letopis.missions.declared.format import grammar
from letopis.missions.declared.format.basics import Amount, Reach, Tagged
from letopis.missions.declared.format.counts import OF_PLACES
from letopis.missions.declared.format.definition import BUILT_IN, Definition
from letopis.missions.declared.format.grammar import Term, Unreadable
from letopis.missions.declared.format.mistakes import Check, Path, quoted, unknown

_PRODUCT = re.compile(r"[^\W\d]\w*(?: [xх] | ?[×*] ?)\w")


class Scope(Check):
    """The names that may be used at some point of a definition, and the mistakes found so far."""

    def __init__(self, definition: Definition) -> None:
        super().__init__()
        self.definition = definition
        members = [f"{name}.{each}" for name, choice in definition.choices.items() for each in choice.options]
        members += [f"{name}.{each}" for name, deck in definition.decks.items() for each in deck.cards]
        declared = (definition.numbers, definition.options, definition.tallies, definition.roles, definition.decks)
        self.names = dict.fromkeys((*BUILT_IN, *(name for kind in declared for name in kind), *members))
        """Counts join these one by one, so that each can use only those above it, and none can use itself."""
        self.places = dict.fromkeys((*definition.places, *definition.spots, *definition.marks))

    def word(self, path: Path, kind: str, word: str, known: Collection[str]) -> bool:
        if word not in known:
            self.fault(path, unknown(kind, word, known))
        return word in known

    def words(self, path: Path, kind: str, words: Iterable[str], known: Collection[str]) -> None:
        for index, word in enumerate(words):
            self.word((*path, word if isinstance(words, dict) else index), kind, word, known)

    def amount(self, path: Path, amount: Amount | None, rolled: bool = False) -> None:
        with self.reading(path):
            self._terms(path, () if amount is None else grammar.terms(amount), rolled)

    def conditions(self, path: Path, conditions: Sequence[str], rolled: bool = False) -> None:
        for index, condition in enumerate(conditions):
            with self.reading((*path, index)):
                written = grammar.comparison(condition)
                self._terms((*path, index), (*written.left, *written.right), rolled)

    @contextmanager
    def reading(self, path: Path) -> Iterator[None]:
        """A string that does not follow the grammar is a mistake, and the rest of its check is left out."""
        try:
            yield
        except Unreadable as error:
            joined = error.what in ("term", "signs") and {"and", "or", "и", "или"}.intersection(error.piece.split())
            is_product = error.what == "term" and _PRODUCT.search(error.piece)
            what = "joined" if joined else "product" if is_product else error.what
            self.fault(path, Phrase(f"mistake.unreadable.{what}", piece=quoted(error.piece), most=grammar.MAX_TERMS))

    def selection(self, path: Path, selection: Sequence[str], of_effect: bool = False) -> None:
        counts = self.definition.counts
        counted = [name for name in counts if set(counts[name].sources).intersection(OF_PLACES)] if of_effect else []
        for index, written in enumerate(selection):
            at, (whose, name) = (*path, index), grammar.selected(written)
            if whose is not None and name in counted and name not in self.places:
                self.word(at, "whose", whose, ["rival"])
                continue
            if whose is not None:
                self.word(at, "whose", whose, grammar.WHOSE_PLACE)
            if written in counted and written in self.places:
                self.fault(at, Phrase("mistake.count_or_places", name=name))
            elif written not in counted:
                self.word(at, "place", name, [*self.places, grammar.THIS, *([] if whose else counted)])

    def reach(self, path: Path, reach: Reach | None) -> None:
        numbers = self.definition.numbers
        if isinstance(reach, str) and self.word(path, "number", reach, numbers) and numbers[reach].least < 0:
            self.fault(path, Phrase("mistake.number_range", name=reach, least=0, most=None))

    def tags(self, path: Path, part: Tagged) -> None:
        known = [*self.definition.roster.tags, *self.definition.roster.statuses]
        for key, tags in (("with", part.with_all), ("with_any", part.with_any), ("without", part.without)):
            self.words((*path, key), "tag", tags, known)

    def measure(self, path: Path, measure: str | None) -> None:
        if measure is not None:
            self.word(path, "stat", measure, ["models", "units", *self.definition.roster.numbers])

    def _terms(self, path: Path, terms: Iterable[Term], rolled: bool) -> None:
        for _, name, whose in terms:
            if whose is not None:
                self.word(path, "whose", whose, [*grammar.WHOSE_COUNT, *self.definition.roles])
            if name is None or name in self.names or (name == "roll" and rolled and whose is None):
                continue
            if name == "roll":
                self.fault(path, Phrase("mistake.not_rolled"))
            elif name in self.definition.counts:
                self.fault(path, Phrase("mistake.count_below", name=name))
            elif name in self.places:
                self.fault(path, Phrase("mistake.places_as_count", name=name))
            else:
                dotted = [each for each in self.names if each.endswith(f".{name}")]
                self.fault(path, unknown("name", name, dotted or self.names))
