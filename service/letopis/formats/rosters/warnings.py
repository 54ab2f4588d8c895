"""What an import assumed, missed or did not understand, in the reader's language."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from letopis.engine.values import Language
from letopis.formats.text import shorten

_SUBJECTS_SHOWN = 8
_WARNINGS_SHOWN = 200


class Warnings:
    """Each fact is said once, with the names that it concerns. A fact is a key of `texts/*.toml`."""

    def __init__(self, language: Language = "en") -> None:
        self._words = _words(language)
        self._subjects: dict[str, dict[str, None]] = {}

    def add(self, fact: str, *subjects: str, **values: str | float) -> None:
        named = self._subjects.setdefault(self._say(fact, **values), {})
        named.update(dict.fromkeys(shorten(subject, 60) for subject in subjects))

    def sentences(self) -> tuple[str, ...]:
        said = [f"{fact}: {self._list(list(names))}" if names else fact for fact, names in self._subjects.items()]
        if len(said) > _WARNINGS_SHOWN:
            said[_WARNINGS_SHOWN:] = [self._say("too_many", count=len(said) - _WARNINGS_SHOWN)]
        return tuple(f"{sentence}." for sentence in said)

    def _say(self, fact: str, **values: str | float) -> str:
        written = {
            name: shorten(value) if isinstance(value, str) else f"{value:g}".replace(".", self._words["decimal_mark"])
            for name, value in values.items()
        }
        return str(self._words["warnings"][fact]).format(**written)

    def _list(self, subjects: list[str]) -> str:
        names, rest = "; ".join(subjects[:_SUBJECTS_SHOWN]), len(subjects) - _SUBJECTS_SHOWN
        return str(self._words["and_more"]).format(names=names, count=rest) if rest > 0 else names


@cache
def _words(language: Language) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "texts" / f"{language}.toml").read_text(encoding="utf-8"))
