"""Rulings, prompts and remarks in English and Russian, rendered on reading from each package's `texts/*.toml`.

A wording, written as `phrases` describes, may name the subjects (`{0}`), the facts, `{seat}`, `{dice}`, and the first
measurement's `{value}` and `{limit}`. The value is also `{gain}`, or `{loss}` without its sign if it is negative.
Codes among them are looked up as terms. A wording, a clause or a reading may also name an option, for its value.

An id among them becomes the name that the table knows. A name is never declined: in Russian a noun goes before it and
takes the case, so `{0:gen}` is отряда «Rhino». `{0:bare}` leaves the noun out, as does a list that asks for no case.
A player has no noun in the nominative, so nothing in a wording may agree with a player's gender.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import groupby, pairwise
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from letopis.engine.dice import Roll
from letopis.engine.naming import Named
from letopis.engine.phrases import FIELD, Formatter, Verbatim, capital, load, merge
from letopis.engine.prompts import DicePrompt, Prompt, YesNoPrompt
from letopis.engine.revisions import Mend
from letopis.engine.rulings import Measurement, Remark, Ruling, key_of
from letopis.engine.values import Language, Value


class ClauseText(Value, frozen=True):
    """A clause in words, with the ids of the readings that bear on it."""

    title: str
    text: str
    section: str = ""
    """A file names it once: a clause that leaves it out is in the section of the one before."""
    readings: tuple[str, ...] = ()


class ReadingText(Value, frozen=True):
    """How an unclear passage is read."""

    title: str
    text: str


T = TypeVar("T", ClauseText, ReadingText)

_NEVER_IDS = frozenset({"action", "cause", "edge", "expected", "kind", "phase", "result", "side", "source", "where"})
"""Facts that hold terms. A seat may be called `north`, and a model `walk`."""


class OptionText(Value, frozen=True):
    """A house-rule option in words, with each of its values."""

    title: str
    text: str
    reading: str = ""
    values: dict[str, str] = {}


class MendText(Value, frozen=True):
    """What a mend changed, and the texts that it replaced: `before` is laid out like a whole file of texts."""

    text: str
    before: dict[str, Any] = {}


class Words(Formatter, frozen=True):
    """Everything that can be said about one mission in one language."""

    mission: dict[str, str] = {}
    clauses: dict[str, ClauseText] = {}
    readings: dict[str, ReadingText] = {}
    options: dict[str, OptionText] = {}
    wordings: dict[str, dict[str, str]] = {}
    """By clause key and then by verdict, or `ask` for a prompt and `note` for a remark."""
    mends: dict[str, MendText] = {}
    numbers: dict[str, Any] = {}
    """The options in force."""
    names: dict[str, Named] = {}
    """By id, those of a game's seats, units and models that have a name."""

    def without(self, mends: Sequence[Mend]) -> "Words":
        """The texts as they stood before these mends."""
        merged = msgspec.to_builtins(self)
        for mend in sorted(mends, key=lambda mend: -mend.revision):
            merge(merged, msgspec.to_builtins(self.mends[mend.name].before))
            for added in mend.adds:
                del merged["clauses" if added in self.clauses else "readings"][added]
        return msgspec.convert(merged, Words)

    def with_numbers(self, options: dict[str, Any]) -> "Words":
        """The texts with the value of each option that they name."""

        def value(field: re.Match[str]) -> str:
            return self.value(options[field[1]], field[2] or "name") if field[1] in options else field[0]

        def filled(texts: dict[str, T]) -> dict[str, T]:
            return {
                id: replace(each, title=FIELD.sub(value, each.title), text=FIELD.sub(value, each.text))
                for id, each in texts.items()
            }

        mission = {key: FIELD.sub(value, text) for key, text in self.mission.items()}
        return replace(
            self, mission=mission, clauses=filled(self.clauses), readings=filled(self.readings), numbers=options
        )

    def title(self, clause: str) -> str:
        found = self.clauses.get(clause) or self.readings.get(clause)
        return clause if found is None else found.title

    def ruling(self, ruling: Ruling) -> str:
        """One sentence, without the clause's id or the verdict's name."""
        fields = self._fields(ruling)
        if ruling.dice:
            fields["dice"] = self._rolls(ruling.dice)
        for measurement in ruling.measurements[:1]:
            fields["limit"] = self._quantity(measurement.limit, measurement)
            if measurement.value is not None:
                fields["value"] = self._quantity(measurement.value, measurement)
                fields["loss" if measurement.value < 0 else "gain"] = self._quantity(
                    abs(measurement.value), measurement
                )
        form = "violated" if ruling.verdict in ("foul", "waived") else ruling.verdict
        text = self._say(ruling, form, fields)
        if text is None:
            evidence = [*map(self.measurement, ruling.measurements[:1]), fields.get("dice")]
            fields["evidence"] = Verbatim("; ".join(filter(None, evidence))) or None
            text = self._sentence(self.wordings["plain"][form], fields)
        bounds = (self._sentence(wording, fields) for fact, wording in self.wordings["bound"].items() if fact in fields)
        return " ".join(filter(None, (text, *bounds, self.wordings["origin"].get(ruling.origin))))

    def prompt(self, prompt: Prompt) -> str:
        fields = self._fields(prompt) | {name: getattr(prompt, name, None) for name in ("least", "most")}
        fields["known"] = self._named(getattr(prompt, "known", None)) or None
        if isinstance(prompt, DicePrompt):
            fields["dice"] = Verbatim(f"{prompt.count if prompt.count > 1 else ''}D{prompt.sides}")
        limit = prompt.limit if isinstance(prompt, YesNoPrompt) else prompt.facts.get("limit")
        if isinstance(limit, int | float):
            fields["limit"] = Verbatim(self.value(limit, "in"))
        return self._say(prompt, "ask", fields) or self._sentence(self.wordings["plain"]["ask"], fields)

    def remark(self, remark: Remark) -> str:
        fields = self._fields(remark)
        return self._say(remark, "note", fields) or self._sentence(self.wordings["plain"]["applied"], fields)

    def measurement(self, measurement: Measurement) -> str:
        """A value against its limit, such as `10.839″, at most 8″`."""
        value = None if measurement.value is None else self._quantity(measurement.value, measurement)
        fields = {"value": value, "limit": self._quantity(measurement.limit, measurement)}
        return self.fill(self.wordings["relation"][measurement.relation], fields)

    def inches(self, length: float) -> str:
        return self.value(length, "in")

    def label(self, id: str) -> str:
        """What a seat, a piece or a code is called when it stands by itself."""
        if id in self.names:
            return self.names[id].label
        return capital(self.term(id)) if id in self.terms else id

    def value(self, value: object, form: str = "code") -> str:
        if form == "numbered" and isinstance(value, tuple):
            return ", ".join(
                f"({face})\N{NO-BREAK SPACE}{self.value(each, 'bare')}" for face, each in enumerate(value, 1)
            )
        if isinstance(value, Named):
            return value.id if form == "code" else self._called([value], form)
        if form == "code" or not isinstance(value, tuple) or not any(isinstance(each, Named) for each in value):
            return Formatter.value(self, value, form)
        said = []
        for name, run in groupby(value, lambda each: each.name if isinstance(each, Named) else None):
            if name is None:
                said += [self.value(each, form) for each in run]
            else:
                said.append(self._called([*run], "bare" if form == "name" else form))
        return ", ".join(said)

    def is_word(self, value: object, form: str) -> bool:
        return bool(self._noun(value, form)) if isinstance(value, Named) else super().is_word(value, form)

    def _called(self, namesakes: Sequence[Named], form: str) -> str:
        """Namesakes that stand together share the name, as in "Trooper (R1b, R1c)"."""
        first = namesakes[0]
        noun, tags = self._noun(first, form), ", ".join(each.tag or each.id for each in namesakes)
        wording = self.wordings["named"]["plain" if first.noun == "player" and not noun else "quoted"]
        fields = {"noun": noun or None, "name": first.name, "tags": tags if first.tag or namesakes[1:] else None}
        return self.fill(wording, fields, "code")

    def _noun(self, named: Named, form: str) -> str:
        return "" if form in ("bare", "code") else self.term(f"noun.{named.noun}", form)

    def _named(self, fact: object) -> object:
        if isinstance(fact, tuple):
            return tuple(map(self._named, fact))
        return self.names.get(fact, fact) if isinstance(fact, str) else fact

    def _fields(self, said: Ruling | Prompt | Remark) -> dict[str, Any]:
        subjects = {str(index): subject for index, subject in enumerate(said.subjects)}
        fields = {"seat": said.seat, "subjects": said.subjects or None} | subjects | said.facts
        named = {name: fact if name in _NEVER_IDS else self._named(fact) for name, fact in fields.items()}
        return self.numbers | {"title": Verbatim(self.title(said.clause))} | named

    def _say(self, said: Ruling | Prompt | Remark, form: str, fields: Mapping[str, Any]) -> str | None:
        """By the clause's own wording, or by one that the code has under any clause."""
        forms = self.wordings.get(key_of(said.clause, said.code)) or self.wordings.get(said.code, {})
        return self._sentence(forms[form], fields) if form in forms else None

    def _sentence(self, wording: str, fields: Mapping[str, Any]) -> str:
        return self.fill(wording, fields, sentence=True)

    def _quantity(self, number: float, measurement: Measurement) -> str:
        return Verbatim(self._number(number, "in" if measurement.unit == "inches" else ""))

    def _rolls(self, rolls: Sequence[Roll]) -> str:
        """Where several seats have rolled, each roll says whose it is."""
        is_shared = len({roll.seat for roll in rolls}) > 1
        said = (f"{self.label(roll.seat)}: {self._roll(roll)}" if is_shared else self._roll(roll) for roll in rolls)
        return Verbatim("; ".join(said))

    def _roll(self, roll: Roll) -> str:
        if roll.hit is None:
            return self.value(roll.faces, "")
        wording = self.wordings["scatter"]["hit" if roll.hit else "arrow"]
        return self.fill(wording, {"arrow": roll.arrow})


@cache
def texts(packages: tuple[str, ...], language: Language) -> Words:
    """The texts of a mission's packages and of the engine. Where they share a term, the mission's stands."""
    homes = (*packages, "letopis.engine")
    merged: dict[str, Any] = load(homes, language) | {"language": language}
    merged["terms"] |= load(reversed(homes), language, "wordings")["terms"]
    for previous, clause in pairwise(merged["clauses"].values()):
        clause.setdefault("section", previous.get("section", ""))
    return msgspec.convert(merged, Words)
