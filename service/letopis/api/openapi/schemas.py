"""JSON Schemas of the wire types: msgspec's own, put in the forms that client generators read best."""

import inspect
import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any, get_args, get_origin

import msgspec
from msgspec.inspect import StructType, Type, multi_type_info

from letopis.api.openapi.members import described
from letopis.api.openapi.names import NAMED

Json = dict[str, Any]

REFERENCE = "#/components/schemas/"
NULL = {"type": "null"}


class Schemas:
    """The components of a document. All types are given at the start, so that msgspec can name them apart."""

    def __init__(self, inputs: Sequence[Any], outputs: Sequence[Any]) -> None:
        """`inputs` are the types that clients send, and `outputs` those that they receive."""
        wanted = list(dict.fromkeys([*inputs, *outputs, *(kind for kind, _ in NAMED.values())]))
        schemas, components = msgspec.json.schema_components(wanted, ref_template=REFERENCE + "{name}")
        raw = dict(zip(wanted, schemas, strict=True))
        self._names = {_members(raw[kind]): name for name, (kind, _) in NAMED.items()}
        self._schemas: dict[Any, Json] = {kind: self._tidy(schema) for kind, schema in raw.items()}
        self._components: dict[str, Json] = {}
        by_name = {struct.__name__: struct for struct in _structs(wanted)}
        for name, schema in components.items():
            tidy = self._tidy(schema)
            if "properties" in tidy:
                tidy["properties"] = described(by_name[schema["title"].partition("[")[0]], tidy["properties"])
            self.add(_renamed(name), tidy)
        for name, (kind, description) in NAMED.items():
            self.add(name, {"description": description} | _typed(raw[kind]))
        sent = self.used_by([self.of(kind) for kind in inputs])
        structs = _structs(outputs)
        whole = {struct.__name__: struct for struct in structs if not struct.__struct_config__.omit_defaults}
        for name in self._components.keys() - sent.keys():
            _describe_as_answer(self._components[name], whole=whole.get(name))
        for struct in structs:
            _mark_times(struct, self._components.get(struct.__name__, {}))

    def of(self, kind: Any) -> Json:
        return self._schemas[kind]

    def definition(self, struct: Any) -> Json:
        return self._components[self.of(struct)["$ref"].removeprefix(REFERENCE)]

    def fields(self, struct: Any) -> Iterator[tuple[str, Json, bool]]:
        """Each field of a query: its name, its schema (a URL cannot say null), and whether it is required."""
        definition = self.definition(struct)
        for name, schema in definition["properties"].items():
            plain = {key: value for key, value in schema.items() if value is not None}
            members = [member for member in plain.pop("anyOf", ()) if member != NULL]
            plain = (members[0] if len(members) == 1 else {"anyOf": members} if members else {}) | plain
            yield name, plain, name in definition["required"]

    def add(self, name: str, schema: Json) -> Json:
        """Adds a component, and returns a reference to it."""
        schema = {"title": name} | schema
        if self._components.setdefault(name, schema) != schema:
            raise ValueError(f"two schemas are named {name}")
        return {"$ref": REFERENCE + name}

    def one_of(self, references: Mapping[str, Json]) -> Json:
        """A union that is told apart by `type`."""
        if len(references) == 1:
            return next(iter(references.values()))
        mapping = {tag: reference["$ref"] for tag, reference in references.items()}
        return {"oneOf": list(references.values()), "discriminator": {"propertyName": "type", "mapping": mapping}}

    def used_by(self, document: object) -> Json:
        """The components that `document` refers to, however indirectly, by name."""
        used: Json = {}
        waiting = [document]
        while waiting:
            for name in re.findall(REFERENCE + r"([\w.-]+)", msgspec.json.encode(waiting.pop()).decode()):
                if name not in used:
                    used[name] = self._components[name]
                    waiting.append(used[name])
        return dict(sorted(used.items()))

    def _tidy(self, schema: Json) -> Json:
        tidy = _typed(schema)
        if name := self._names.get(_members(schema)):
            return {"$ref": REFERENCE + name} | {key: tidy[key] for key in ("description", "default") if key in tidy}
        for key in ("items", "additionalProperties", "propertyNames"):
            if isinstance(tidy.get(key), dict):
                tidy[key] = self._tidy(tidy[key])
        for key in ("anyOf", "prefixItems"):
            if key in tidy:
                tidy[key] = [self._tidy(member) for member in tidy[key]]
        if "properties" in tidy:
            tidy["properties"] = {name: self._tidy(member) for name, member in tidy["properties"].items()}
        if "$ref" in tidy:
            tidy["$ref"] = REFERENCE + _renamed(tidy["$ref"].removeprefix(REFERENCE))
        if "title" in tidy:
            # A described type can take no second description, so a member of that type gives its own as a title.
            title = tidy.pop("title")
            tidy |= {} if "properties" in tidy else {"description": title}
        if "description" in tidy:
            tidy["description"] = inspect.cleandoc(tidy["description"])
        if "pattern" in tidy:
            # Only Python's `$` needs the look-ahead, and some languages have none.
            tidy["pattern"] = tidy["pattern"].removesuffix(r"(?!\n)")
        if "prefixItems" in tidy:
            # `maxItems` closes the tuple already, and generators stumble on `items: false`.
            del tidy["items"]
            if all(member == tidy["prefixItems"][0] for member in tidy["prefixItems"]):
                tidy["items"] = tidy.pop("prefixItems")[0]
        return tidy


def _typed(schema: Json) -> Json:
    """Says what msgspec leaves implied: that an enumeration is of strings, and that tagged members never overlap."""
    typed = dict(schema)
    if "enum" in typed and all(isinstance(value, str) for value in typed["enum"]):
        typed["type"] = "string"
    if "discriminator" in typed:
        typed["oneOf"] = typed.pop("anyOf")
    return typed


def _members(schema: Json) -> frozenset[object]:
    """What tells one union or enumeration from another. It is empty for any other schema."""
    return frozenset(
        schema["discriminator"]["mapping"].values() if "discriminator" in schema else schema.get("enum", ())
    )


def _describe_as_answer(schema: Json, *, whole: type[msgspec.Struct] | None) -> None:
    """An answer may gain members. One that is encoded `whole` has even those at their default, but for UNSET."""
    if schema.get("additionalProperties") is False:
        del schema["additionalProperties"]
    if whole:
        unset = {field.encode_name for field in msgspec.structs.fields(whole) if field.default is msgspec.UNSET}
        schema["required"] = [name for name in schema["properties"] if name not in unset]


def _mark_times(struct: type[msgspec.Struct], schema: Json) -> None:
    """msgspec gives no format to a time that might lack a zone. No time in an answer does."""
    for field in msgspec.structs.fields(struct) if schema else ():
        member = schema["properties"][field.encode_name]
        if field.type in (datetime, datetime | None) or get_args(field.type)[:1] in ((datetime,), (datetime | None,)):
            member.get("anyOf", [member])[0]["format"] = "date-time"


def _structs(kinds: Sequence[Any]) -> set[type[msgspec.Struct]]:
    """Every struct that the types hold, however deep."""
    found: set[type[msgspec.Struct]] = set()
    waiting: list[object] = [multi_type_info(kinds)]
    while waiting:
        match waiting.pop():
            case StructType(cls=struct, fields=fields) if struct not in found:
                found.add(struct)
                waiting += [field.type for field in fields]
            case StructType():
                pass
            case Type() as other:
                waiting += msgspec.structs.astuple(other)
            case tuple() as several:
                waiting += several
    return {get_origin(struct) or struct for struct in found}


def _renamed(name: str) -> str:
    """msgspec calls `Page[Token]` `Page_Token_`, and we call it `TokenPage`."""
    return re.sub(r"^([A-Za-z]+)_(\w+)_$", r"\2\1", name)
