"""JSON Schemas of the wire types: msgspec's own, put in the forms that client generators read best."""

import inspect
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import msgspec

Json = dict[str, Any]

REFERENCE = "#/components/schemas/"
NULL = {"type": "null"}


class Schemas:
    """The components of a document. All types are given at the start, so that msgspec can name them apart."""

    def __init__(self, kinds: Iterable[Any], unions: Mapping[str, Any] | None = None) -> None:
        """`unions` are given names of their own, where msgspec would spell each out at every use."""
        unions = unions or {}
        wanted = list(dict.fromkeys([*kinds, *unions.values()]))
        schemas, components = msgspec.json.schema_components(wanted, ref_template=REFERENCE + "{name}")
        raw = dict(zip(wanted, schemas, strict=True))
        self._unions = {_members(raw[kind]): name for name, kind in unions.items()}
        self._schemas = {kind: self._tidy(schema) for kind, schema in raw.items()}
        self._components = {_renamed(name): self._tidy(schema) for name, schema in components.items()}
        for name, schema in self._components.items():
            schema["title"] = name
        for name, kind in unions.items():
            self.add(name, {"oneOf": raw[kind]["anyOf"], "discriminator": raw[kind]["discriminator"]})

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
        tidy = dict(schema)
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
        if "description" in tidy:
            tidy["description"] = inspect.cleandoc(tidy["description"])
        if "enum" in tidy and "type" not in tidy and all(isinstance(value, str) for value in tidy["enum"]):
            tidy["type"] = "string"
        if "prefixItems" in tidy:
            # `maxItems` closes the tuple already, and generators stumble on `items: false`.
            del tidy["items"]
            if all(member == tidy["prefixItems"][0] for member in tidy["prefixItems"]):
                tidy["items"] = tidy.pop("prefixItems")[0]
        if "discriminator" in tidy:
            tidy["oneOf"] = tidy.pop("anyOf")
            if name := self._unions.get(_members(schema)):
                del tidy["oneOf"], tidy["discriminator"]
                tidy["$ref"] = REFERENCE + name
        return tidy


def _members(union: Json) -> frozenset[str]:
    return frozenset(union["discriminator"]["mapping"].values())


def _renamed(name: str) -> str:
    """msgspec calls `Page[Token]` `Page_Token_`, and we call it `TokenPage`."""
    return re.sub(r"^([A-Za-z]+)_(\w+)_$", r"\2\1", name)
