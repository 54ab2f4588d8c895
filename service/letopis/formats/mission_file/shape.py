"""Checking a file's keys and values against the definition's types, and spelling out its shorthands.

msgspec stops at the first mistake and speaks of types. An author needs every mistake, and the word that was meant.
There are three shorthands: one value for a list of one, a list of names for a table of parts that need say nothing,
and one value for a part's `short` key.
"""

import json
import math
import re
from contextlib import suppress
from functools import cache
from typing import Any

from msgspec import inspect

from letopis.engine.phrases import Phrase
from letopis.missions.declared.format.basics import DeclaredText
from letopis.missions.declared.format.definition import Definition
from letopis.missions.declared.format.mistakes import Found, Path, quoted, unknown
from letopis.missions.declared.format.scope import MAX_MISTAKES, Enough

_CYRILLIC = re.compile("[а-яё]", re.IGNORECASE)


@cache
def definition_type() -> inspect.Type:
    return inspect.type_info(Definition)


def spelt_out(document: dict[str, Any]) -> tuple[Any, list[Found]]:
    """The document as `Definition` takes it, which is of use only if there are no mistakes."""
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


class _Walk:
    def __init__(self) -> None:
        self.found: list[Found] = []

    def fault(self, path: Path, message: Phrase) -> None:
        self.found.append((path, message))
        if len(self.found) >= MAX_MISTAKES:
            raise Enough

    def value(self, path: Path, value: Any, kind: inspect.Type) -> Any:
        if (fitting := next((each for each in branches(kind) if _suits(value, each)), None)) is None:
            self.fault(
                path,
                Phrase("mistake.must_be", expected=_expected(branches(kind)[-1])),
            )
            return None
        match bare(fitting)[0]:
            case inspect.StructType() as struct:
                return self._struct(path, value, struct)
            case inspect.DictType() as table:
                return self._table(path, value, table)
            case inspect.VarTupleType(item_type=item) as listed:
                values = value if isinstance(value, list) else [value]
                self._size(path, values, listed)
                return [self.value((*path, index), each, item) for index, each in enumerate(values)]
            case inspect.TupleType(item_types=items):
                return [self.value((*path, index), *pair) for index, pair in enumerate(zip(value, items, strict=True))]
            case inspect.LiteralType(values=words) if value not in words:
                self.fault(path, unknown("word", str(value), map(str, words)))
            case inspect.IntType(ge=least, le=most) | inspect.FloatType(ge=least, le=most):
                if least is not None and most is not None and not least <= value <= most:
                    self.fault(path, Phrase("mistake.range", least=least, most=most))
            case inspect.StrType() as text:
                self._text(path, value, text, fitting)
        return value

    def _text(self, path: Path, value: str, text: inspect.StrType, kind: inspect.Type) -> None:
        if not value.strip():
            self.fault(path, Phrase("mistake.empty"))
        elif text.max_length is not None and len(value) > text.max_length:
            self.fault(path, Phrase("mistake.too_long", most=text.max_length))
        elif text.pattern is not None and not re.search(text.pattern, value):
            self.fault(path, Phrase("mistake.not_a", written=quoted(value), expected=_expected(kind)))

    def _size(self, path: Path, values: Any, kind: inspect.VarTupleType | inspect.DictType) -> None:
        if len(values) < (kind.min_length or 0):
            self.fault(path, Phrase("mistake.too_few", least=kind.min_length))
        if kind.max_length is not None and len(values) > kind.max_length:
            self.fault(path, Phrase("mistake.too_many", most=kind.max_length, given=len(values)))
            raise Enough

    def _table(self, path: Path, value: Any, table: inspect.DictType) -> dict[str, Any]:
        self._size(path, [value] if isinstance(value, str) else value, table)
        if isinstance(value, dict):
            for name in value:
                self.value((*path, name), name, table.key_type)
            return {name: self.value((*path, name), each, table.value_type) for name, each in value.items()}
        names = [value] if isinstance(value, str) else value
        for index, name in enumerate(names):
            if self.value((*path, index), name, table.key_type) is not None and name in names[:index]:
                self.fault((*path, index), Phrase("mistake.twice", name=quoted(name), where=path[-1]))
        return {name: {} for name in names if isinstance(name, str)}

    def _struct(self, path: Path, value: Any, struct: inspect.StructType) -> dict[str, Any]:
        fields = {field.encode_name: field for field in struct.fields}
        if not isinstance(value, dict):
            short = short_field(struct)
            assert short is not None, "nothing else suits a struct"
            is_russian = struct.cls is DeclaredText and _CYRILLIC.search(value)
            return {"ru" if is_russian else short.encode_name: self.value(path, value, short.type)}
        spelt, meant = {}, set()
        for key, each in value.items():
            if key in fields:
                spelt[key] = self.value((*path, key), each, fields[key].type)
                continue
            message = unknown("key", key, fields)
            meant.add(message.fields["meant"])
            is_of_the_top = path and key in Definition.__struct_encode_fields__ and message.fields["meant"] is None
            self.fault((*path, key), Phrase("mistake.top_key", key=key) if is_of_the_top else message)
        for key, field in fields.items():
            if field.required and key not in value and key not in meant:
                self.fault((*path, key), Phrase("mistake.missing", key=key))
        return spelt
