"""Words for the members of schemas: the docstring under each field, read from the source when the document is made."""

import ast
import inspect
import sys
from collections import defaultdict
from functools import cache
from itertools import pairwise
from typing import Any

import msgspec

from letopis.missions.catalogue import BUILT_IN
from letopis.usecases.missions.views import usual_rules

COMMON = {
    "at": "A point on the table. Null or absent if it is not known.",
    "clause": "The id of a clause, as `GET /v1/missions/{mission_id}` lists it.",
    "game": "A game's id.",
    "mission": "A mission's id.",
    "model": "A model's id.",
    "round": "A round's number, from 1.",
    "ruling": "A ruling's id, which is `seq.index`.",
    "seat": "A seat's id, such as `red`.",
    "seq": "An entry's number in its game or tournament, from 1.",
    "shard": "A shard's id.",
    "table": "A table's number in its round, from 1.",
    "turn": "The game turn, from 1. It is 0 during set-up.",
    "unit": "A unit's id.",
}
"""Fields that only point at what they are named for. They are everywhere, and need no docstring to say so."""


def described(struct: type[msgspec.Struct], members: dict[str, Any]) -> dict[str, Any]:
    """The schemas of a struct's members, each with its words."""
    words = field_words(struct) | _options().get(struct, {})
    return {name: _described(name, member, words.get(name)) for name, member in members.items()}


def _described(name: str, member: dict[str, Any], words: str | None) -> dict[str, Any]:
    """The member with its description at the top, where generators look for it, though it may be null."""
    branches = [dict(branch) for branch in member.get("anyOf", ())]
    inner = [branch.pop("description") for branch in branches if "description" in branch]
    words = words or member.get("description") or next(iter(inner), None)
    # A reference has the words of what it refers to, and a common word may not fit it.
    if not words and not any("$ref" in each for each in (member, *branches)):
        words = COMMON.get(name)
    return member | ({"anyOf": branches} if branches else {}) | ({"description": words} if words else {})


@cache
def _options() -> dict[type, dict[str, str]]:
    """House-rule options have their words in their mission's texts, in both languages."""
    return {
        type(each.mission.usual_options): {option.id: option.text for option in usual_rules(each, "en").options}
        for each in BUILT_IN.values()
    }


def field_words(struct: type[msgspec.Struct]) -> dict[str, str]:
    """By a field's name on the wire, its docstring here or in the nearest base."""
    found: dict[str, str] = {}
    for base in reversed(struct.__mro__):
        if base.__module__.startswith("letopis."):
            found |= _docstrings(base.__module__).get(base.__qualname__, {})
    names = zip(struct.__struct_fields__, struct.__struct_encode_fields__, strict=True)
    return {wire_name: found[name] for name, wire_name in names if name in found}


@cache
def _docstrings(module: str) -> dict[str, dict[str, str]]:
    """By class and then by field. Python keeps no docstring of a field, so the source is read."""
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for owner in ast.parse(inspect.getsource(sys.modules[module])).body:
        if isinstance(owner, ast.ClassDef):
            for pair in pairwise(owner.body):
                match pair:
                    case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(words))):
                        found[owner.name][name] = " ".join(words.split())
    return dict(found)
