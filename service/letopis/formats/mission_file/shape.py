"""Checking a file's keys and values against the definition's types, and spelling out its shorthands.

msgspec stops at the first mistake and speaks of types. An author needs every mistake, and the word that was meant.
There are three shorthands: one value for a list of one, a list of names for a table of parts that need say nothing,
and one value for a part's `short` key.
"""

import json
import math
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from msgspec import inspect

from letopis.engine.phrases import Phrase
from letopis.missions.declared.format.basics import DeclaredText
from letopis.missions.declared.format.definition import Definition
from letopis.missions.declared.format.mistakes import Check, Enough, Found, Path, foreign, quoted, unknown

_STAND_INS = {"format": 1, "id": "x", "title": {"en": "_"}, "when": ["end of game"], "default": 0}
"""For required keys that are missing or wrong, so that the rest of the file can still be checked."""
_CYRILLIC = re.compile("[а-яё]", re.IGNORECASE)


@cache
def definition_type() -> inspect.Type:
    return inspect.type_info(Definition)


def spelt_out(document: dict[str, Any]) -> tuple[Any, list[Found]]:
    """The document as `Definition` takes it, and the mistakes. Where there are any, it may be None or unfit."""
    walk, spelt = _Walk(), None
    if type(number := document.get("format")) is int and number != 1:
        return None, [(("format",), Phrase("mistake.format"))]
    with suppress(Enough):
        spelt = walk.value((), document, definition_type())
    return spelt, walk.found


def bare(kind: inspect.Type) -> tuple[inspect.Type, str]:
    """A type without its annotations, and the title that says what sort of string it is."""
    if isinstance(kind, inspect.Metadata):
        return kind.type, (kind.extra_json_schema or {}).get("title", "")
    return kind, ""


def branches(kind: inspect.Type) -> list[inspect.Type]:
    """What a value may be. TOML has no null."""
    kinds = kind.types if isinstance(kind, inspect.UnionType) else (kind,)
    return [each for each in kinds if not isinstance(each, inspect.NoneType)]


def short_field(kind: inspect.StructType) -> inspect.Field | None:
    return next((field for field in kind.fields if field.name == getattr(kind.cls, "short", None)), None)


def takes_names(kind: inspect.DictType) -> bool:
    """Whether a table's parts may be given as a list of their names."""
    part = bare(kind.value_type)[0]
    return isinstance(part, inspect.StructType) and not any(field.required for field in part.fields)


def _suits(value: object, kind: inspect.Type) -> bool:
    match bare(kind)[0]:
        case inspect.IntType():
            return type(value) is int
        case inspect.FloatType():
            return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < math.inf
        case inspect.StrType():
            return isinstance(value, str)
        case inspect.BoolType():
            return isinstance(value, bool)
        case inspect.LiteralType(values=words):
            return type(value) is type(words[0])
        case inspect.TupleType(item_types=items):
            return isinstance(value, list) and len(value) == len(items)
        case inspect.DictType() as table:
            return isinstance(value, dict) or (takes_names(table) and isinstance(value, list | str))
        case inspect.StructType() as struct:
            short = short_field(struct)
            return isinstance(value, dict) or bool(short and any(_suits(value, each) for each in branches(short.type)))
        case inspect.VarTupleType(item_type=item):
            return isinstance(value, list) or any(_suits(value, each) for each in branches(item))
    return True


def _expected(kind: inspect.Type) -> Phrase:
    plain, title = bare(kind)
    if isinstance(plain, inspect.LiteralType):
        return Phrase("mistake.one_of", words=[json.dumps(word) for word in plain.values])
    if isinstance(plain, inspect.VarTupleType):
        return _expected(branches(plain.item_type)[-1])
    if isinstance(plain, inspect.StructType) and (short := short_field(plain)):
        return _expected(branches(short.type)[-1])
    sorts = {
        inspect.IntType: "whole",
        inspect.FloatType: "number",
        inspect.BoolType: "switch",
        inspect.TupleType: "numbers",
    }
    return Phrase(
        f"mistake.expected.{title or sorts.get(type(plain), 'table')}", size=len(getattr(plain, "item_types", ()))
    )


class _Walk(Check):
    """A value with a mistake in it is read as it was probably meant, or else as None, which leaves it out."""

    def value(self, path: Path, value: Any, kind: inspect.Type) -> Any:
        if (fitting := next((each for each in branches(kind) if _suits(value, each)), None)) is None:
            self.fault(path, Phrase("mistake.must_be", expected=_expected(branches(kind)[-1])))
            return None
        match bare(fitting)[0]:
            case inspect.StructType() as struct:
                return self._struct(path, value, struct)
            case inspect.DictType() as table:
                return self._table(path, value, table)
            case inspect.VarTupleType(item_type=item) as listed:
                values = value if isinstance(value, list) else [value]
                self._size(path, values, listed)
                return self._items(path, values, [item] * len(values))
            case inspect.TupleType(item_types=items):
                return self._items(path, value, items)
        if (message := _wrong(value, fitting)) is None:
            return value
        self.fault(path, message)
        return message.fields.get("meant")

    def _items(self, path: Path, values: list[Any], kinds: Sequence[inspect.Type]) -> list[Any] | None:
        items = [self.value((*path, index), *pair) for index, pair in enumerate(zip(values, kinds, strict=True))]
        return None if None in items else items

    def _size(self, path: Path, values: Any, kind: inspect.VarTupleType | inspect.DictType) -> None:
        if len(values) < (kind.min_length or 0):
            self.fault(path, Phrase("mistake.too_few", least=kind.min_length))
        if kind.max_length is not None and len(values) > kind.max_length:
            self.fault(path, Phrase("mistake.too_many", most=kind.max_length, given=len(values)))
            raise Enough

    def _table(self, path: Path, value: Any, table: inspect.DictType) -> dict[str, Any]:
        given = [value] if isinstance(value, str) else value
        self._size(path, given, table)
        spelt: dict[str, Any] = {}
        for index, name in enumerate(given):
            at = (*path, name if isinstance(given, dict) else index)
            if self.value(at, name, table.key_type) is None:
                continue
            if name in spelt:
                self.fault(at, Phrase("mistake.twice", name=name, where=path[-1]))
            part = self.value(at, given[name], table.value_type) if isinstance(given, dict) else None
            spelt[name] = {} if part is None else part
        return spelt

    def _struct(self, path: Path, value: Any, struct: inspect.StructType) -> dict[str, Any]:
        fields = {field.encode_name: field for field in struct.fields}
        spelt: dict[Any, Any] = {}
        if not isinstance(value, dict):
            short = short_field(struct)
            assert short is not None, "nothing else suits a struct"
            is_russian = struct.cls is DeclaredText and _CYRILLIC.search(value)
            spelt["ru" if is_russian else short.encode_name] = self.value(path, value, short.type)
        for key, each in value.items() if isinstance(value, dict) else ():
            if key in fields:
                spelt[key] = self.value((*path, key), each, fields[key].type)
                continue
            message = unknown("key", key, fields)
            meant = str(message.fields["meant"])
            is_of_the_top = path and key in Definition.__struct_encode_fields__ and meant not in fields
            self.fault((*path, key), Phrase("mistake.top_key", key=key) if is_of_the_top else message)
            if meant in fields:
                spelt.setdefault(meant, _Walk().value(path, each, fields[meant].type))
        for key, field in fields.items():
            if field.required and key not in spelt:
                self.fault((*path, key), Phrase("mistake.missing", key=key))
            if field.required and spelt.get(key) is None:
                spelt[key] = _STAND_INS.get(key)
        return {key: each for key, each in spelt.items() if each is not None}


def _wrong(value: Any, kind: inspect.Type) -> Phrase | None:
    """What is wrong with a single value of the right type."""
    match bare(kind)[0]:
        case inspect.LiteralType(values=words) if value not in words:
            return unknown("word", value, map(str, words))
        case inspect.IntType(ge=least, le=most) | inspect.FloatType(ge=least, le=most):
            is_outside = least is not None and most is not None and not least <= value <= most
            return Phrase("mistake.range", least=least, most=most) if is_outside else None
        case inspect.StrType() if not value.strip():
            return Phrase("mistake.empty")
        case inspect.StrType(max_length=int(most)) if len(value) > most:
            return Phrase("mistake.too_long", most=most)
        case inspect.StrType(pattern=str(pattern)) if not re.search(pattern, value):
            if bare(kind)[1] == "name" and re.fullmatch(r"[0-9.]+", value):
                return Phrase("mistake.quoted_number", written=quoted(value))
            letter = None if bare(kind)[1] == "text" else foreign(value)
            return Phrase("mistake.not_a", written=quoted(value), letter=letter, expected=_expected(kind))
    return None
