"""Rulings, prompts and remarks in English and Russian, rendered on reading from each package's `texts/*.toml`.

A wording, written as `phrases` describes, may name the subjects (`{0}`), the facts, `{seat}`, `{dice}`, and the first
measurement's `{value}` and `{limit}`. Codes among them are looked up as terms. A wording, a clause or a reading may
also name an option, for its value in force.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from letopis.engine.dice import Roll
from letopis.engine.phrases import FIELD, Formatter, Verbatim, load, merge
from letopis.engine.prompts import DicePrompt, Prompt, YesNoPrompt
from letopis.engine.revisions import Mend
from letopis.engine.rulings import Measurement, Remark, Ruling, key_of
from letopis.engine.values import Language, Value


class ClauseText(Value, frozen=True):
    """A clause in words, with the ids of the readings that bear on it."""

    title: str
    text: str
    section: str = ""
    readings: tuple[str, ...] = ()


class ReadingText(Value, frozen=True):
    """How an unclear passage is read."""

    title: str
    text: str


T = TypeVar("T", ClauseText, ReadingText)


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
            fields["dice"] = Verbatim("; ".join(self._roll(roll) for roll in ruling.dice))
        for measurement in ruling.measurements[:1]:
            fields["limit"] = self._quantity(measurement.limit, measurement)
            if measurement.value is not None:
                fields["value"] = self._quantity(measurement.value, measurement)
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
        fields["known"] = getattr(prompt, "known", None) or None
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

    def _fields(self, said: Ruling | Prompt | Remark) -> dict[str, Any]:
        subjects = {str(index): subject for index, subject in enumerate(said.subjects)}
        known = {"seat": said.seat, "subjects": said.subjects or None, "title": Verbatim(self.title(said.clause))}
        return self.numbers | known | subjects | said.facts

    def _say(self, said: Ruling | Prompt | Remark, form: str, fields: Mapping[str, Any]) -> str | None:
        """By the clause's own wording, or by one that the code has under any clause."""
        forms = self.wordings.get(key_of(said.clause, said.code)) or self.wordings.get(said.code, {})
        return self._sentence(forms[form], fields) if form in forms else None

    def _sentence(self, wording: str, fields: Mapping[str, Any]) -> str:
        return self.fill(wording, fields, sentence=True)

    def _quantity(self, number: float, measurement: Measurement) -> str:
        return Verbatim(self.value(number, "in" if measurement.unit == "inches" else ""))

    def _roll(self, roll: Roll) -> str:
        if roll.hit is None:
            return self.value(roll.faces, "")
        wording = self.wordings["scatter"]["hit" if roll.hit else "arrow"]
        return self.fill(wording, {"arrow": roll.arrow})


@cache
def texts(packages: tuple[str, ...], language: Language) -> Words:
    """The texts of a mission's packages and of the engine. English supplies what is the same in both languages."""
    return msgspec.convert(load((*packages, "letopis.engine"), language) | {"language": language}, Words)
