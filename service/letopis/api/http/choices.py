"""The words that a field would have taken, for the error that says it got another."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from msgspec import inspect

_STEP = re.compile(r"\[(\d+|\.\.\.)\]|([^.\[]+)")
_type_info = cache(inspect.type_info)


def choices_at(kind: Any, value: Any, path: str) -> list[str]:
    """The literals or tags that `kind` allows at msgspec's `path`. The tags in `value` pick the way through unions."""
    steps = [name or index for index, name in _STEP.findall(path)]
    return sorted({str(choice) for choice in _choices(_type_info(kind), value, steps)})


def _choices(kind: inspect.Type, value: Any, steps: list[str]) -> Iterator[object]:
    match kind, steps:
        case inspect.Metadata(type=inner), _:
            yield from _choices(inner, value, steps)
        case inspect.UnionType(types=members), _:
            for member in members:
                yield from _choices(member, value, steps)
        case inspect.LiteralType(values=values), []:
            yield from values
        case inspect.StructType(tag_field=tag_field, tag=tag), [name] if name == tag_field:
            yield tag
        case inspect.StructType(tag_field=tag_field, tag=tag, fields=fields), [name, *rest] if isinstance(value, dict):
            for field in fields:
                if field.encode_name == name and value.get(tag_field, tag) == tag:
                    yield from _choices(field.type, value.get(name), rest)
        case inspect.CollectionType(item_type=item), [index, *rest] if isinstance(value, list) and index.isdigit():
            for element in value[int(index) :][:1]:
                yield from _choices(item, element, rest)
