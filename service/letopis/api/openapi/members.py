"""Words for the members of schemas: from `members.toml`, and for house-rule options from the missions' own texts."""

import tomllib
from collections import defaultdict
from functools import cache
from importlib.resources import files
from typing import Any

from letopis.missions.catalogue import MISSIONS
from letopis.usecases.missions.views import options_type, rules

EVERY_SCHEMA = "*"


@cache
def descriptions() -> dict[str, dict[str, str]]:
    """By the name of a schema, and then of a member."""
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for names, members in tomllib.loads(files(__package__).joinpath("members.toml").read_text("utf-8")).items():
        for name in names.split():
            found[name] |= members
    for mission in MISSIONS.values():
        found[options_type(mission).__name__] |= {option.id: option.text for option in rules(mission.id, "en").options}
    return dict(found)


def described(schema: str, name: str, member: dict[str, Any]) -> dict[str, Any]:
    """The member with its description at the top, where generators look for it, though it may be null."""
    branches = [dict(branch) for branch in member.get("anyOf", ())]
    inner = [branch.pop("description") for branch in branches if "description" in branch]
    words = descriptions().get(schema, {}).get(name) or member.get("description") or next(iter(inner), None)
    # A reference has the words of what it refers to, and a word for every schema may not fit it.
    if not words and not any("$ref" in each for each in (member, *branches)):
        words = descriptions()[EVERY_SCHEMA].get(name)
    return member | ({"anyOf": branches} if branches else {}) | ({"description": words} if words else {})
