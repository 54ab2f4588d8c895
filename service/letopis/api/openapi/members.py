"""Words for the members of schemas: the docstring under each field, read from the source when the document is made."""

import ast
import inspect
import sys
import tomllib
from collections import defaultdict
from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import Any

import msgspec

from letopis.missions.catalogue import MISSIONS
from letopis.usecases.missions.views import rules

EVERY_SCHEMA = "*"


@cache
def descriptions() -> dict[str, dict[str, str]]:
    """By the name of a schema, and then of a member."""
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for names, members in tomllib.loads(files(__package__).joinpath("members.toml").read_text("utf-8")).items():
        for name in names.split():
            found[name] |= members
    for mission in MISSIONS.values():
        found[type(mission.usual_options).__name__] |= {
            option.id: option.text for option in rules(mission.id, "en").options
        }
    return dict(found)


def described(struct: type[msgspec.Struct], members: dict[str, Any]) -> dict[str, Any]:
    """The schemas of a struct's members, each with its words."""
    words = _words(struct) | descriptions().get(struct.__name__, {})
    return {name: _described(name, member, words.get(name)) for name, member in members.items()}


def _described(name: str, member: dict[str, Any], words: str | None) -> dict[str, Any]:
    """The member with its description at the top, where generators look for it, though it may be null."""
    branches = [dict(branch) for branch in member.get("anyOf", ())]
    inner = [branch.pop("description") for branch in branches if "description" in branch]
    words = words or member.get("description") or next(iter(inner), None)
    # A reference has the words of what it refers to, and a common word may not fit it.
    if not words and not any("$ref" in each for each in (member, *branches)):
        words = descriptions()[EVERY_SCHEMA].get(name)
    return member | ({"anyOf": branches} if branches else {}) | ({"description": words} if words else {})


def _words(struct: type[msgspec.Struct]) -> dict[str, str]:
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
