"""Texts in English and Russian: where they are kept, and how one is filled in.

A wording is a string with fields, and a part in square brackets is left out when one of its fields is None.

    {name}                    the value: a number with the language's decimal mark, a list with commas
    {radius:in}, {limit:,}    inches; a whole number with its thousands apart
    {count:round|rounds}      the word that agrees with the number; Russian has three, as in тур|тура|туров
    {seat:name}, {seat:gen}   that form of a term, such as a Russian case
    {seat:code}               a code as it is, even where there is a term for it
    {score:figures}           a string of numbers, with the language's decimal mark
    {among:numbered}          in a mission's texts, a list with the face of the die that picks each item
    [[ and ]]                 square brackets

A field called `english` holds a library's own complaint, and the Russian wording leaves it out.
"""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from itertools import zip_longest
from typing import Any, Literal

from msgspec import Struct

Language = Literal["en", "ru"]

FIELD = re.compile(r"\{(\w+)(?::([^{}]+))?\}")
_OPTIONAL = re.compile(r"(?<!\[)\[([^\[\]]*)\](?!\])")


class Phrase:
    """Something to say, which is worded when its reader's language is known. `str()` gives the English.

    The key `request.failed` is `failed` in `letopis/texts/request.en.toml` and `request.ru.toml`. A field may be
    another phrase. A string is written as it is, unless the wording asks for a form of it.

        Phrase("request.failed", id=request_id).worded("ru")
    """

    __slots__ = ("fields", "key")

    def __init__(self, key: str, /, **fields: object) -> None:
        self.key = key
        self.fields = fields

    def worded(self, language: Language) -> str:
        subject, *path = self.key.split(".")
        wording: Any = _subject(subject, language)
        for name in path:
            wording = wording[name]
        return formatter(language).fill(wording, self.fields, "code")

    def __str__(self) -> str:
        return self.worded("en")

    def __repr__(self) -> str:
        return f"Phrase({self.key!r}, **{self.fields!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Phrase) and (self.key, self.fields) == (other.key, other.fields)

    def __hash__(self) -> int:
        return hash(self.key)


def worded(text: Phrase | str, language: Language) -> str:
    """A plain string is the same in every language."""
    return text if isinstance(text, str) else text.worded(language)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


class Verbatim(str):
    """Text that is already in words, and must not be looked up as a term."""


class Formatter(Struct, frozen=True, forbid_unknown_fields=True):
    """Fills in wordings in one language."""

    language: Language
    terms: dict[str, str | dict[str, str]] = {}
    """Names for codes. A table gives several forms, `name` being the plain one."""

    def term(self, code: str, form: str = "name") -> str:
        found = self.terms.get(code, code)
        return found if isinstance(found, str) else found.get(form, found["name"])

    def fill(self, wording: str, fields: Mapping[str, Any], plain: str = "name", *, sentence: bool = False) -> str:
        """`plain` is the form of a field that names none."""
        text = ""
        for needs, pieces in _parts(wording):
            if needs and any(fields.get(name) is None for name in needs):
                continue
            for words, name, form in pieces:
                text += words
                if name is not None:
                    said = self.value(fields.get(name), form or plain)
                    opens = sentence and text[-2:] in ("", ". ", "! ", "? ")
                    text += capital(said) if opens and self.is_word(fields.get(name), form or plain) else said
        return text

    def is_word(self, value: object, form: str) -> bool:
        """Whether it takes a capital at the start of a sentence. An id or a name stays as its owner wrote it."""
        return isinstance(value, str) and value in self.terms

    def value(self, value: object, form: str = "code") -> str:
        # Most values are strings and numbers, and `isinstance` tells them in a third of the time of `match`.
        if isinstance(value, str):
            if form == "code" or isinstance(value, Verbatim):
                return str(value)
            return self.decimal(value) if form == "figures" else self.term(value, form)
        if isinstance(value, (int, float)):
            return self._number(value, form)
        match value:
            case Phrase():
                return value.worded(self.language)
            case None | ():
                return "—"
            case (float() as x, float() as y):
                return f"({self.value(x)}{'; ' if self.language == 'ru' else ', '}{self.value(y)})"
            case tuple() | list():
                return ", ".join(self.value(item, form) for item in value)
            case _:
                return str(value)

    def decimal(self, figure: str) -> str:
        """A written number with this language's decimal mark."""
        return figure.replace(".", ",") if self.language == "ru" else figure

    def _number(self, number: float, form: str) -> str:
        if isinstance(number, bool):
            return self.term("yes" if number else "no")
        if "|" in form:
            return self._agreeing(abs(number), form.split("|"))
        if isinstance(number, int) and form == ",":
            return f"{number:,}".replace(",", "\N{NO-BREAK SPACE}" if self.language == "ru" else ",")
        figure = str(number) if isinstance(number, int) else f"{number:.3f}".rstrip("0").rstrip(".")
        return self.decimal(figure) + ("″" if form == "in" else "")

    def _agreeing(self, number: float, words: list[str]) -> str:
        if self.language == "en":
            return words[number != 1]
        if number % 1:
            return words[1]
        last = 0 if 11 <= number % 100 <= 14 else number % 10
        return words[0 if last == 1 else 1 if 2 <= last <= 4 else 2]


_Piece = tuple[str, str | None, str | None]
"""Plain words, and the name and form of the field that follows them."""


@cache
def _parts(wording: str) -> list[tuple[list[str], list[_Piece]]]:
    """A wording cut at its square brackets. Each part comes with the fields that must be known for it to be said."""
    parts = []
    for index, part in enumerate(_OPTIONAL.split(wording)):
        cut = FIELD.split(part.replace("[[", "[").replace("]]", "]"))
        parts.append((cut[1::3] if index % 2 else [], list(zip_longest(cut[::3], cut[1::3], cut[2::3]))))
    return parts


@cache
def formatter(language: Language) -> Formatter:
    """The formatter of phrases, whose terms are those that every mission shares."""
    return Formatter(language, load(["letopis.engine"], language, "wordings")["terms"])


@cache
def _subject(name: str, language: Language) -> dict[str, Any]:
    return load(["letopis"], language, name)


def load(packages: Iterable[str], language: Language, name: str = "") -> dict[str, Any]:
    """The packages' `texts/*.toml` as one table, or only the files of this name. English supplies what is left out."""
    merged: dict[str, Any] = {}
    folders = [files(package) / "texts" for package in packages]
    for each in dict.fromkeys(("en", language)):
        for file in (file for folder in folders for file in sorted(folder.iterdir(), key=lambda file: file.name)):
            stem, _, ending = file.name.partition(".")
            if ending == f"{each}.toml" and name in ("", stem):
                merge(merged, tomllib.loads(file.read_text(encoding="utf-8")))
    return merged


def merge(into: dict[str, Any], table: Mapping[str, Any]) -> None:
    for key, value in table.items():
        if isinstance(value, dict) and isinstance(into.get(key), dict):
            merge(into[key], value)
        else:
            into[key] = value
