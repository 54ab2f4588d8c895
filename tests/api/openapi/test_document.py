import json
import re
from pathlib import Path

import pytest
from openapi_spec_validator import validate

from letopis.api.openapi.document import document, document_bytes
from letopis.api.openapi.members import COMMON
from letopis.api.openapi.names import NAMED
from letopis.api.routes import operations

COMMITTED = Path(__file__).parents[3] / "openapi" / "openapi.json"
SNAKE_CASE = r"[a-z][a-z0-9]*(_[a-z0-9]+)*"


def test_the_committed_document_is_the_one_that_is_served(server):
    assert COMMITTED.read_bytes() == document_bytes(), "run `make openapi`"
    assert server.client().get("/openapi.json").content == COMMITTED.read_bytes()


def test_the_document_is_valid_openapi_3_1():
    validate(json.loads(document_bytes()))


def test_every_operation_has_an_id_of_its_own_and_a_summary():
    ids = [operation.id for operation in operations()]
    assert len(set(ids)) == len(ids)
    assert [operation.id for operation in operations() if not operation.text] == []


def test_every_object_is_described_and_has_a_plain_name():
    schemas = document()["components"]["schemas"]
    assert [name for name in schemas if not re.fullmatch(r"[A-Z][A-Za-z0-9]*", name)] == []
    assert [name for name, schema in schemas.items() if "properties" in schema and "description" not in schema] == []


def members():
    for name, schema in document()["components"]["schemas"].items():
        yield from ((name, *member) for member in schema.get("properties", {}).items())


def test_every_member_is_described_unless_it_is_a_tag_or_of_a_described_type():
    silent = [
        f"{schema}.{name}"
        for schema, name, member in members()
        if not ("description" in member or len(member.get("enum", ())) == 1)
        and not any("$ref" in each for each in (member, *member.get("anyOf", ())))
    ]
    assert silent == [], "give each field a docstring, on the line below it"


def test_a_member_has_the_docstring_of_its_field_even_if_it_is_inherited_or_of_a_generic_struct():
    words = {(schema, name): member.get("description") for schema, name, member in members()}
    assert words["Move", "bonus"] == "Extra inches that an effect gives it."
    assert words["WordedRuling", "options"] == "The house-rule options that it relied on."
    assert words["TokenPage", "items"] == "The list, or this page of it."
    assert words["Move", "seat"] == COMMON["seat"]


def test_every_time_that_the_service_tells_is_typed_as_one():
    times = {(schema, name): member for schema, name, member in members() if re.fullmatch(r"time|\w+_at", name)}
    untyped = [place for place, member in times.items() if "format" not in member.get("anyOf", [member])[0]]
    assert untyped == [("Sealing", "sealed_at")], "only what another server wrote may be no time at all"


@pytest.mark.parametrize(("union", "tag"), [("Action", "type"), ("Event", "type"), ("Setup", "mission")])
def test_the_great_unions_are_named_and_told_apart_by_a_tag(union, tag):
    schema = document()["components"]["schemas"][union]
    assert schema["discriminator"]["propertyName"] == tag
    assert [{"$ref": member} for member in schema["discriminator"]["mapping"].values()] == schema["oneOf"]


def test_every_union_and_enumeration_with_a_name_is_described_and_used():
    schemas = document()["components"]["schemas"]
    assert [name for name in NAMED if "description" not in schemas.get(name, {})] == []


def test_names_keep_to_one_form():
    described = document()
    for path, methods in described["paths"].items():
        assert re.fullmatch(r"(/([a-z0-9]+(-[a-z]+)*(\.(svg|png|html|zip))?|\{[a-z_]+\}))+", path)
        for operation in methods.values():
            assert re.fullmatch(r"[a-z]+(_[a-z]+)+", operation["operationId"])
            for parameter in operation["parameters"]:
                assert parameter.get("description"), (path, parameter["name"])
                assert parameter["in"] == "header" or re.fullmatch(SNAKE_CASE, parameter["name"])
    members = {
        member for schema in described["components"]["schemas"].values() for member in schema.get("properties", ())
    }
    assert [member for member in members if not re.fullmatch(SNAKE_CASE, member)] == []


def test_an_answer_may_gain_members_and_a_request_may_not():
    schemas = document()["components"]["schemas"]
    assert "additionalProperties" not in schemas["PointsScored"]
    assert schemas["PickUp"]["additionalProperties"] is False


def test_the_guide_names_every_problem_type():
    guides = "".join(path.read_text(encoding="utf-8") for path in (COMMITTED.parents[1] / "docs").glob("*.md"))
    types = set(re.findall(r"urn:letopis:problem:([a-z-]+)", document_bytes().decode()))
    assert [name for name in types if f"`{name}`" not in guides] == []
