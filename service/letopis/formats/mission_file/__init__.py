"""A mission file: TOML in, and either a definition or every mistake with its line."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import msgspec

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid
from letopis.formats.mission_file.lines import Lines
from letopis.formats.mission_file.shape import spelt_out
from letopis.formats.text import decode_text, tidy
from letopis.missions.catalogue import REVISIONS
from letopis.missions.declared.format.basics import FIELD, MAX_BYTES
from letopis.missions.declared.format.checks import mistakes_in
from letopis.missions.declared.format.definition import Definition
from letopis.missions.declared.format.mistakes import Found, foreign, key_of, nearest, quoted
from letopis.missions.declared.format.numbering import numbered

MAX_LINE = 10_000
"""Characters. It also keeps a key's depth, and so the parser's work, small."""

_WHERE = re.compile(r"\(at line (\d+), column (\d+)\)")
_DEEP_KEY = re.compile(r"""^[ \t\[]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){20}""", re.MULTILINE)


class Mistake(NamedTuple):
    """One thing wrong with a file. `key` is a path such as `rule[2].if[1]`, its lists numbered from 1, or empty."""

    line: int
    key: str
    message: Phrase | str

    @property
    def detail(self) -> Phrase:
        return Phrase("mistake.at", line=self.line, key=self.key or None, message=self.message)


class Mistaken(Invalid):
    """A mission file has mistakes, which are in the order of their lines. As an `Invalid` it tells the first."""

    def __init__(self, mistakes: Iterable[Mistake]) -> None:
        self.mistakes = sorted(mistakes, key=lambda mistake: mistake.line)
        line, key, message = self.mistakes[0]
        super().__init__(Phrase("mistake.where", line=line, key=key or None), message)


def read_mission(data: bytes) -> Definition:
    """The definition, with its defaults filled in and its clauses numbered. Raises `Mistaken`."""
    if len(data) > MAX_BYTES:
        raise Mistaken([Mistake(1, "", Phrase("mistake.too_big", most=MAX_BYTES))])
    try:
        text, _ = decode_text(data)
    except Invalid as error:
        line = re.search(r"\d+", error.field)
        raise Mistaken([Mistake(int(line[0]) if line else 1, "", error.message)]) from error
    document, found = spelt_out(_parsed(text))
    try:
        definition = numbered(msgspec.convert(document, Definition))
    except msgspec.ValidationError as error:
        found = found or [((), Invalid.of(error, "").detail)]
    else:
        taken = [(("id",), Phrase("mistake.reserved", name=definition.id))] if definition.id in REVISIONS else []
        of_sense = (*taken, *_unfilled(definition), *mistakes_in(definition))
        found += [each for each in of_sense if not _follows(each, found)]
        if not found:
            return definition
    lines = Lines(text)
    raise Mistaken(
        Mistake(lines.of(path), tidy(key_of(lines.as_written(path), 1))[:200], message) for path, message in found
    )


def _follows(sense: Found, shape: list[Found]) -> bool:
    """Whether a mistake of sense may come only of a misshapen key having been left out."""
    path, message = sense
    if not shape or message.key.startswith(("mistake.unknown", "mistake.unreadable")):
        return False
    return message.key == "mistake.endless" or any(path[:2] == other[: min(2, len(path))] for other, _ in shape)


def _unfilled(definition: Definition) -> Iterator[Found]:
    """Braces in a clause that were meant to stand for a number, and would be printed as they are."""
    for path, part in definition.citing():
        filled = [*definition.numbers, *["points"] * (getattr(part, "points", None) is not None)]
        words = FIELD.findall(f"{part.text.en} {part.text.ru}") if part.text else []
        word = next((each for each in words if each not in filled), None)
        if word == "points":
            yield (*path, "text"), Phrase("mistake.no_points")
        elif word and (meant := nearest(word, filled)):
            yield (*path, "text"), Phrase("mistake.unfilled", word=quoted(word), meant=meant)


def _parsed(text: str) -> dict[str, object]:
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE or _DEEP_KEY.match(line):
            raise Mistaken([Mistake(number, "", Phrase("mistake.long_line", most=MAX_LINE))])
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        where = _WHERE.search(str(error))
        number, column = map(int, where.groups()) if where else (len(text.rstrip().split("\n")), 1)
        line = lines[number - 1]
        key = re.match(r"\s*([\w.]+)\s*[=:]", line)
        fault, letter = _syntax_fault(str(error), line, column), foreign(line[column - 1 : column])
        message = Phrase(f"mistake.toml.{fault}", column=column, near=quoted(line.strip()), letter=letter)
        raise Mistaken([Mistake(number, quoted(key[1]) if key else "", message)]) from error
    except (RecursionError, ValueError) as error:
        raise Mistaken([Mistake(1, "", Phrase("mistake.toml.absurd"))]) from error


def _syntax_fault(error: str, line: str, column: int) -> str:
    """What an author who knows no TOML has most likely done: the first of these that the line shows."""
    before, at, rest = line[: column - 1], line[column - 1 : column], line[column - 1 :]
    is_bad_value = "Invalid value" in error
    is_repeated = re.search("overwrite|twice|Duplicate|immutable|redefine", error)
    signs = {
        "one_bracket": is_repeated and re.match(r"\s*\[+\s*(rule|cap)\s*\]", line),
        "twice": is_repeated,
        "invisible": not at.isascii() and not at.isprintable(),
        "inner_quote": "Expected newline" in error and before.rstrip().endswith('"') and '"' in rest,
        "switch": is_bad_value and re.match(r"(?i)(true|false|yes|no|да|нет)\s*($|[,}#])", rest),
        "curly": at and at in "“”«»„‘’",
        "unclosed_text": re.search(r"Illegal character|Unterminated|Expected \"'", error),
        "backslash": "Unescaped" in error or "escape" in error or "hex value" in error,
        "unclosed_list": "Unclosed array" in error,
        "unclosed_braces": "inline table" in error or ("key part" in error and "{" in line and at in ("", "}")),
        "latin": at.isalpha() and not at.isascii() and not is_bad_value,
        "equals": "Expected '='" in error,
        "no_value": is_bad_value and not at,
        "quotes": is_bad_value or "Expected newline" in error,
    }
    return next((fault for fault, is_shown in signs.items() if is_shown), "other")
