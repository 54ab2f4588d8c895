"""A tag is the name under which a value is stored and sent. Each is spelt out at its class, so a class can be renamed.

`tags.json` lists those of the first release by family. A later one may add tags, and never drops one.
"""

import json
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import pytest
from msgspec import Struct

import letopis
from letopis.engine.actions import Action
from letopis.engine.events import Event
from letopis.engine.prompts import Prompt
from letopis.engine.referee import Step
from letopis.engine.state import Setup
from letopis.record.bodies import EntryBody
from letopis.record.remedies import Order

RELEASED = json.loads((Path(__file__).parent / "tags.json").read_text())
FAMILIES = {
    "actions": Action,
    "entries": EntryBody,
    "events": Event,
    "prompts": Prompt,
    "remedies": Order,
    "setups": Setup,
    "steps": Step,
    "others": Struct,
}


def descendants(base):
    for kind in base.__subclasses__():
        yield kind
        yield from descendants(kind)


@pytest.fixture(scope="module")
def tagged():
    """Every class of the package whose values carry a tag, by family. A base of others has no values of its own."""
    for module in walk_packages(letopis.__path__, "letopis."):
        import_module(module.name)
    families = {family: [] for family in FAMILIES}
    for kind in set(descendants(Struct)):
        if kind.__module__.startswith("letopis.") and kind.__struct_config__.tag and not kind.__subclasses__():
            families[next(family for family, base in FAMILIES.items() if issubclass(kind, base))].append(kind)
    return families


@pytest.mark.parametrize("family", FAMILIES)
def test_every_released_tag_is_still_there(tagged, family):
    tags = {f"{kind.__struct_config__.tag_field}={kind.__struct_config__.tag}" for kind in tagged[family]}
    assert sorted(set(RELEASED[family]) - tags) == []


def test_no_tag_comes_from_the_name_of_a_class(tagged):
    kinds = [kind for family in tagged.values() for kind in family]
    unpinned = [kind for kind in kinds if kind.__struct_config__.tag == kind.__name__]
    assert unpinned == [], 'give each a tag="..." of its own'
