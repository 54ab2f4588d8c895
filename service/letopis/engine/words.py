"""Rulings, prompts and remarks in English and Russian, rendered on reading from each package's `texts/*.toml`.

A wording is a format string over the subjects (`{0}`), the facts by name, `{seat}`, `{dice}`, and the first
measurement's `{value}` and `{limit}`. A part in square brackets is left out when one of its fields is unknown.
`{radius:in}` writes inches and `{options:code}` leaves codes as they are; any other format picks that form of a
term, such as a Russian case. A wording, a clause or a reading may also name an option, for its value in force.
"""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import zip_longest
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from letopis.engine.dice import Roll
from letopis.engine.prompts import DicePrompt, Prompt, YesNoPrompt
from letopis.engine.revisions import Mend
from letopis.engine.rulings import Measurement, Remark, Ruling, key_of
from letopis.engine.values import Language, Value

_FIELD = re.compile(r"\{(\w+)(?::(\w+))?\}")
_OPTIONAL = re.compile(r"\[([^\[\]]*)\]")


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


class Words(Value, frozen=True):
    """Everything that can be said about one mission in one language."""

    language: Language
    mission: dict[str, str] = {}
    clauses: dict[str, ClauseText] = {}
    readings: dict[str, ReadingText] = {}
    options: dict[str, OptionText] = {}
    wordings: dict[str, dict[str, str]] = {}
    """By clause key and then by verdict, or `ask` for a prompt and `note` for a remark."""
    terms: dict[str, str | dict[str, str]] = {}
    """Names for the codes in subjects and facts. A table gives several forms, `name` being the plain one."""
    mends: dict[str, MendText] = {}
    numbers: dict[str, Any] = {}
    """The options in force."""

    def without(self, mends: Sequence[Mend]) -> "Words":
        """The texts as they stood before these mends."""
        merged = msgspec.to_builtins(self)
        for mend in sorted(mends, key=lambda mend: -mend.revision):
            _merge(merged, msgspec.to_builtins(self.mends[mend.name].before))
            for added in mend.adds:
                del merged["clauses" if added in self.clauses else "readings"][added]
        return msgspec.convert(merged, Words)

    def with_numbers(self, options: dict[str, Any]) -> "Words":
        """The texts with the value of each option that they name."""

        def value(field: re.Match[str]) -> str:
            return self._value(options[field[1]], field[2] or "name") if field[1] in options else field[0]

        def filled(texts: dict[str, T]) -> dict[str, T]:
            return {
                id: replace(each, title=_FIELD.sub(value, each.title), text=_FIELD.sub(value, each.text))
                for id, each in texts.items()
            }

        mission = {key: _FIELD.sub(value, text) for key, text in self.mission.items()}
        return replace(
            self, mission=mission, clauses=filled(self.clauses), readings=filled(self.readings), numbers=options
        )

    def title(self, clause: str) -> str:
        found = self.clauses.get(clause) or self.readings.get(clause)
        return clause if found is None else found.title

    def term(self, code: str, form: str = "name") -> str:
        found = self.terms.get(code, code)
        return found if isinstance(found, str) else found.get(form) or found["name"]

    def ruling(self, ruling: Ruling) -> str:
        """One sentence, without the clause's id or the verdict's name."""
        fields = self._fields(ruling)
        if ruling.dice:
            fields["dice"] = _Said("; ".join(self._roll(roll) for roll in ruling.dice))
        for measurement in ruling.measurements[:1]:
            fields["limit"] = self._quantity(measurement.limit, measurement)
            if measurement.value is not None:
                fields["value"] = self._quantity(measurement.value, measurement)
        form = "violated" if ruling.verdict in ("foul", "waived") else ruling.verdict
        text = self._say(ruling, form, fields)
        if text is None:
            evidence = [*map(self.measurement, ruling.measurements[:1]), fields.get("dice")]
            fields["evidence"] = _Said("; ".join(filter(None, evidence))) or None
            text = self._fill(self.wordings["plain"][form], fields)
        suffix = self.wordings["origin"].get(ruling.origin)
        return f"{text} {suffix}" if suffix else text

    def prompt(self, prompt: Prompt) -> str:
        fields = self._fields(prompt) | {name: getattr(prompt, name, None) for name in ("least", "most")}
        if isinstance(prompt, DicePrompt):
            fields["dice"] = _Said(f"{prompt.count if prompt.count > 1 else ''}D{prompt.sides}")
        limit = prompt.limit if isinstance(prompt, YesNoPrompt) else prompt.facts.get("limit")
        if isinstance(limit, int | float):
            fields["limit"] = _Said(self._value(limit, "in"))
        return self._say(prompt, "ask", fields) or self._fill(self.wordings["plain"]["ask"], fields)

    def remark(self, remark: Remark) -> str:
        fields = self._fields(remark)
        return self._say(remark, "note", fields) or self._fill(self.wordings["plain"]["applied"], fields)

    def measurement(self, measurement: Measurement) -> str:
        """A value against its limit, such as `10.839″, at most 8″`."""
        value = None if measurement.value is None else self._quantity(measurement.value, measurement)
        fields = {"value": value, "limit": self._quantity(measurement.limit, measurement)}
        return self._fill(self.wordings["relation"][measurement.relation], fields, sentence=False)

    def inches(self, length: float) -> str:
        return self._value(length, "in")

    def _fields(self, said: Ruling | Prompt | Remark) -> dict[str, Any]:
        subjects = {str(index): subject for index, subject in enumerate(said.subjects)}
        known = {"seat": said.seat, "subjects": said.subjects or None, "title": _Said(self.title(said.clause))}
        return self.numbers | known | subjects | said.facts

    def _say(self, said: Ruling | Prompt | Remark, form: str, fields: Mapping[str, Any]) -> str | None:
        """By the clause's own wording, or by one that the code has under any clause."""
        forms = self.wordings.get(key_of(said.clause, said.code)) or self.wordings.get(said.code, {})
        return self._fill(forms[form], fields) if form in forms else None

    def _fill(self, wording: str, fields: Mapping[str, Any], *, sentence: bool = True) -> str:
        text, opening = "", None
        for needs, pieces in _parts(wording):
            if needs and any(fields.get(name) is None for name in needs):
                continue
            for words, name, form in pieces:
                text += words
                if name is not None:
                    opening = opening if text else fields.get(name)
                    text += self._value(fields.get(name), form or "name")
        # A term gets a capital at the start of a sentence, but a model's id is written as its owner wrote it.
        if sentence and isinstance(opening, str) and opening in self.terms:
            return text[:1].upper() + text[1:]
        return text

    def _value(self, value: object, form: str) -> str:
        match value:
            case _Said():
                return str(value)
            case str():
                return value if form == "code" else self.term(value, form)
            case bool():
                return self.term("yes" if value else "no")
            case int() | float():
                figure = f"{value:.3f}".rstrip("0").rstrip(".")
                return (figure.replace(".", ",") if self.language == "ru" else figure) + ("″" if form == "in" else "")
            case (float() as x, float() as y):
                return f"({self._value(x, '')}{'; ' if self.language == 'ru' else ', '}{self._value(y, '')})"
            case tuple() if value:
                return ", ".join(self._value(item, form) for item in value)
            case _:
                return "—"

    def _quantity(self, number: float, measurement: Measurement) -> str:
        return _Said(self._value(number, "in" if measurement.unit == "inches" else ""))

    def _roll(self, roll: Roll) -> str:
        if roll.hit is None:
            return self._value(roll.faces, "")
        wording = self.wordings["scatter"]["hit" if roll.hit else "arrow"]
        return self._fill(wording, {"arrow": roll.arrow}, sentence=False)


class _Said(str):
    """Text that is already in words, and must not be looked up as a term."""


_Piece = tuple[str, str | None, str | None]
"""Plain words, and the name and format of the field that follows them."""


@cache
def _parts(wording: str) -> list[tuple[list[str], list[_Piece]]]:
    """A wording cut at its square brackets. Each part comes with the fields that must be known for it to be said."""
    parts = []
    for index, part in enumerate(_OPTIONAL.split(wording)):
        cut = _FIELD.split(part)
        parts.append((cut[1::3] if index % 2 else [], list(zip_longest(cut[::3], cut[1::3], cut[2::3]))))
    return parts


@cache
def texts(packages: tuple[str, ...], language: Language) -> Words:
    """The texts of a mission's packages and of the engine. English supplies what is the same in both languages."""
    merged: dict[str, Any] = {"language": language}
    for each in dict.fromkeys(("en", language)):
        for package in (*packages, "letopis.engine"):
            for file in sorted((files(package) / "texts").iterdir(), key=lambda file: file.name):
                if file.name.endswith(f".{each}.toml"):
                    _merge(merged, tomllib.loads(file.read_text(encoding="utf-8")))
    return msgspec.convert(merged, Words)


def _merge(into: dict[str, Any], table: dict[str, Any]) -> None:
    for key, value in table.items():
        if isinstance(value, dict) and isinstance(into.get(key), dict):
            _merge(into[key], value)
        else:
            into[key] = value
