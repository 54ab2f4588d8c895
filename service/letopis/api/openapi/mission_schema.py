"""The JSON Schema of a mission file as it is written, shorthands included. The definition's own schema has none."""

import inspect as python
from typing import Any

import msgspec
from msgspec import inspect

from letopis.api.openapi.members import field_words
from letopis.formats.mission_file.shape import bare, branches, definition_type, short_field, takes_names

Schema = dict[str, Any]


def mission_schema() -> Schema:
    parts: dict[str, Schema] = {}
    _schema(definition_type(), parts)
    whole = parts.pop("Definition")
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A Letopis mission",
        **whole,
        "definitions": parts,
    }


def _schema(kind: inspect.Type, parts: dict[str, Schema]) -> Schema:
    forms = [form for branch in branches(kind) for form in _forms(bare(branch)[0], parts)]
    return forms[0] if len(forms) == 1 else {"anyOf": forms}


def _forms(kind: inspect.Type, parts: dict[str, Schema]) -> list[Schema]:
    match kind:
        case inspect.StructType():
            short = short_field(kind)
            return [_part(kind, parts), *([_schema(short.type, parts)] if short else [])]
        case inspect.DictType():
            name = _schema(kind.key_type, parts)
            table = {"type": "object", "propertyNames": name, "additionalProperties": _schema(kind.value_type, parts)}
            table |= _given(minProperties=kind.min_length, maxProperties=kind.max_length)
            names = {"type": "array", "items": name} | _given(minItems=kind.min_length, maxItems=kind.max_length)
            return [table, names, name] if takes_names(kind) else [table]
        case inspect.VarTupleType():
            item = _schema(kind.item_type, parts)
            return [{"type": "array", "items": item} | _given(minItems=kind.min_length, maxItems=kind.max_length), item]
        case inspect.TupleType(item_types=items):
            return [
                {"type": "array", "items": _schema(items[0], parts), "minItems": len(items), "maxItems": len(items)}
            ]
        case inspect.LiteralType():
            return [{"enum": list(kind.values)}]
        case inspect.IntType() | inspect.FloatType():
            sort = "integer" if isinstance(kind, inspect.IntType) else "number"
            return [{"type": sort} | _given(minimum=kind.ge, maximum=kind.le)]
        case inspect.StrType():
            # Not every editor's regular expressions can look ahead.
            pattern = kind.pattern and kind.pattern.removesuffix(r"(?!\n)")
            return [{"type": "string"} | _given(pattern=pattern, minLength=kind.min_length, maxLength=kind.max_length)]
    return [{"type": "boolean"}]


def _part(kind: inspect.StructType, parts: dict[str, Schema]) -> Schema:
    name = kind.cls.__name__.removeprefix("Declared")
    if name not in parts:
        words = field_words(kind.cls)
        properties = {
            field.encode_name: {"allOf": [_schema(field.type, parts)], "description": words[field.encode_name]}
            | _given(default=default_of(field))
            for field in kind.fields
        }
        parts[name] = {
            "type": "object",
            "description": " ".join(str(python.getdoc(kind.cls)).split()),
            "properties": properties,
            "required": [field.encode_name for field in kind.fields if field.required],
            "additionalProperties": False,
        }
    return {"$ref": f"#/definitions/{name}"}


def default_of(field: inspect.Field) -> object:
    """What a key is if it is left out, or None if it is then simply not there."""
    return None if field.default in (msgspec.NODEFAULT, None, ()) else msgspec.to_builtins(field.default)


def _given(**values: object) -> Schema:
    return {name: value for name, value in values.items() if value is not None}
