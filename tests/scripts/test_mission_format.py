import re
import tomllib

import jsonschema
import pytest

from letopis.api.openapi.mission_schema import mission_schema
from letopis.formats.mission_file import read_mission
from scripts.mission_format import DOCS, pages
from tests.support.file_missions import EXAMPLES, NAMES


def test_the_committed_reference_and_schema_are_what_the_types_give():
    stale = [name for name, page in pages().items() if (DOCS / name).read_text(encoding="utf-8") != page]
    assert not stale, "run `make docs`"


def test_the_schema_takes_every_example_and_refuses_a_wrong_key():
    validator = jsonschema.Draft7Validator(mission_schema())
    for name in NAMES:
        document = tomllib.loads((EXAMPLES / f"{name}.toml").read_text(encoding="utf-8"))
        validator.validate(document)
        document["rule"][0]["pionts"] = 1
        assert not validator.is_valid(document)


@pytest.mark.parametrize("guide", ["writing-a-mission.md", "writing-a-mission.ru.md"])
def test_the_guides_snippets_make_a_mission(guide):
    snippets = re.findall(r"```toml\n(.*?)```", (DOCS / guide).read_text(encoding="utf-8"), re.DOTALL)
    assert read_mission("\n".join(snippets).encode()).id == "three-wells"


def test_the_guide_lists_every_example():
    guide = (DOCS / "writing-a-mission.md").read_text(encoding="utf-8")
    assert [name for name in NAMES if f"| `{name}` |" not in guide] == []
