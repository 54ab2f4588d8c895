"""Short ways to ask the service for what a test needs."""

import json
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"


def answer(response, status):
    """The JSON of a response that must have this status."""
    assert response.status_code == status, response.text
    return response.json()


def problem(response, status, name):
    """The problem in a response that must have this status and type."""
    body = answer(response, status)
    assert response.headers["content-type"] == "application/problem+json"
    assert (body["type"], body["status"]) == (f"urn:letopis:problem:{name}", status)
    return body


def signed_in(server, role, issuer=None, **scope):
    """A client with a new token of this role, issued by the admin unless another client is given."""
    issued = answer((issuer or server.admin).post("/v1/tokens", json={"role": role, **scope}), 201)
    return server.client(issued["token"])


def every_item(client, path, **params):
    """A whole list, read page by page."""
    items = []
    while True:
        page = answer(client.get(path, params=params), 200)
        items += page["items"]
        if page["next"] is None:
            return items
        params["after"] = page["next"]


def example(name):
    return json.loads((EXAMPLES / f"{name}.json").read_text(encoding="utf-8"))


def new_game(client, mission="football", **setup):
    """Creates a game with the stock rosters. Gives its path, and the answer with its tokens."""
    game = answer(client.post("/v1/games", json={"mission": mission, **setup}), 201)
    return f"/v1/games/{game['id']}", game


def play(client, path, actions):
    """Posts actions one by one, going on past refusals, and gives the answers."""
    responses = [client.post(f"{path}/actions", json=action) for action in actions]
    assert all(response.status_code in (201, 422) for response in responses), [r.text for r in responses if r.is_error]
    return [response.json() for response in responses]


def play_example(client, name, until=None, **setup):
    """Plays an example file, or its actions before the index `until`. Gives the game's path, and its first answer."""
    file = example(name)
    path, game = new_game(client, **file["game"] | setup)
    play(client, path, file["actions"][:until])
    return path, game
