import pytest

from tests.contract.document import ROUTES
from tests.contract.permissions import ALLOWED, ANYONE, IN_GAME, IN_TOURNAMENT, OPENED_BY_PUBLICITY


def denials(route, who, public):
    """A stranger is told of a private thing what they would be told of one that does not exist."""
    if who == "nobody":
        return {401}
    for parameter, insiders in (("game_id", IN_GAME), ("tournament_id", IN_TOURNAMENT)):
        if parameter in route.parameters:
            return {403} if public or who in insiders else {404}
    return {403, 404} if route.parameters else {403}


def test_the_table_names_every_operation_of_the_document_once():
    assert sorted(name for name, _ in ALLOWED) == sorted(ROUTES)


@pytest.mark.parametrize(("name", "allowed"), ALLOWED, ids=dict(ALLOWED))
def test_an_operations_example_works_for_those_whom_the_table_names_and_for_nobody_else(scenes, name, allowed):
    route = ROUTES[name]
    standing = scenes.standing(name, public=False)
    for who in sorted(ANYONE - allowed):
        response = standing.attempt(who, name)
        assert response.status_code in denials(route, who, public=False), (who, route.endless or response.text)
        route.check(response)
    for who in sorted(allowed):
        response = (standing if route.method == "GET" else scenes.new(name)).attempt(who, name)
        assert response.status_code == route.success, (who, response.text)
        if not route.endless:
            route.check(response)


@pytest.mark.parametrize(("name", "allowed"), ALLOWED, ids=dict(ALLOWED))
def test_publicity_opens_reading_and_nothing_else(scenes, name, allowed):
    route = ROUTES[name]
    standing = scenes.standing(name, public=True)
    opened = ANYONE if route.anonymous else OPENED_BY_PUBLICITY.get(name, set())
    for who in sorted(ANYONE - allowed):
        expected = {route.success} if who in opened else denials(route, who, public=True)
        assert standing.attempt(who, name).status_code in expected, who
