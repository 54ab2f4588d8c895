"""A roster's JSON Schema, with all that an editor needs: no references, and a title on every field.

Three keywords are Letopis's own. `x-titles` names each value of an `enum`. A field with `x-when` applies, and one with
`x-needed` may not be null in play, whenever each field of its unit that the keyword lists has one of the listed values.
"""

from collections.abc import Mapping
from typing import Any

import msgspec

from letopis.engine.phrases import Language, Phrase
from letopis.formats.rosters import base_game_of
from letopis.formats.rosters.listing import field_title
from letopis.missions.catalogue import DeclaredRoster, Playable
from letopis.missions.declared.format.definition import Definition
from letopis.missions.declared.format.needs import knows_units

Json = dict[str, Any]


def roster_schema(mission: Playable, language: Language) -> Json | None:
    """Missions whose schemas have the same `$id` take the same rosters."""
    if mission.file:
        definition = mission.file.definition
        return _in_own_terms(definition, language) if knows_units(definition) else None
    if (kind := mission.mission.roster) is None:
        return None
    game = base_game_of(kind)
    return _schema(kind, game.conditions() if game else {}, language) | {"$id": kind.__name__}


def _schema(kind: type, conditions: Mapping[str, Json], language: Language) -> Json:
    whole = msgspec.json.schema(kind)

    def plain(given: Json) -> Json:
        schema = {key: value for key, value in given.items() if key not in ("$ref", "anyOf", "title", "description")}
        if "$ref" in given:
            return plain(whole["$defs"][given["$ref"].rpartition("/")[2]]) | schema
        if "anyOf" in given:
            [other] = (plain(each) for each in given["anyOf"] if each != {"type": "null"})
            return other | schema | {"type": [other["type"], "null"]}
        if "enum" in schema:
            titles = {value: Phrase(f"roster_form.value.{value}").worded(language) for value in schema["enum"]}
            schema |= {"type": "string", "x-titles": titles}
        if "items" in schema:
            schema["items"] = plain(schema["items"])
        if "properties" in schema:
            schema["properties"] = {name: titled(name, each) for name, each in schema["properties"].items()}
        return schema

    def titled(name: str, schema: Json) -> Json:
        return plain(schema) | {"title": field_title(name).worded(language)} | conditions.get(name, {})

    return plain({"$ref": whole["$ref"]})


def _in_own_terms(definition: Definition, language: Language) -> Json:
    schema, forces = _schema(DeclaredRoster, {}, language), definition.roster
    unit = schema["properties"]["units"]["items"]["properties"]
    tags = {name: label.worded(language) if label else name for name, label in (forces.tags | forces.statuses).items()}
    unit["tags"]["items"] = {"type": "string", "enum": list(tags), "x-titles": tags}
    number = unit["numbers"]["additionalProperties"]
    stats = unit["numbers"]["properties"] = {}
    for name, stat in forces.numbers.items():
        if_left_out: Json = {"x-needed": {}} if stat.default is None else {"default": stat.default}
        stats[name] = number | {"title": stat.label.worded(language) if stat.label else name} | if_left_out
    return schema | {"$id": definition.id}
