import json
import re
from pathlib import Path

import pytest
from openapi_spec_validator import validate

from letopis.api.openapi import document, document_bytes
from letopis.api.routes import operations
from tests.support.api import new_game

COMMITTED = Path(__file__).parents[2] / "openapi" / "openapi.json"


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


@pytest.mark.parametrize(("union", "tag"), [("Action", "type"), ("Event", "type"), ("Setup", "mission")])
def test_the_great_unions_are_named_and_told_apart_by_a_tag(union, tag):
    schema = document()["components"]["schemas"][union]
    assert schema["discriminator"]["propertyName"] == tag
    assert [{"$ref": member} for member in schema["discriminator"]["mapping"].values()] == schema["oneOf"]


@pytest.mark.parametrize("name", ["create_token", "create_game", "post_action", "post_actions"])
def test_an_example_works_as_it_is(server, name):
    [operation] = [operation for operation in operations() if operation.id == name]
    _, game = new_game(server.admin)
    response = server.admin.post(operation.path.format(game_id=game["id"]), json=operation.example)
    assert response.status_code == operation.status
    assert response.json().get("stopped") is None
