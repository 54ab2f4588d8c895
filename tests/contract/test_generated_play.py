"""Well-formed actions and remedies at real pieces, in the middle of the worked games.

Schemathesis makes its ids up, so its actions seldom reach the referee. LETOPIS_FUZZ_EXAMPLES makes the run longer, and
unseeded: it is the number of moments tried in each game.
"""

import os
from collections import Counter
from random import Random

import pytest

from tests.contract.document import DOCUMENT, ROUTES
from tests.support.api import answer, play_example

EXAMPLES = os.environ.get("LETOPIS_FUZZ_EXAMPLES")
SCHEMAS = DOCUMENT["components"]["schemas"]
ACTIONS = SCHEMAS["Action"]["discriminator"]["mapping"]
READS = ["get_game", "list_game_entries", "list_rulings", "get_board", "explain_score", "audit_game"]


class Inventor:
    """Makes values of the document's schemas out of a game's own ids, places and entries, and the schemas' extremes."""

    def __init__(self, random, game):
        self._random, self._game = random, game
        self._seats = list(game["score"])
        units = [unit["id"] for unit in game["play"].get("units", ())]
        self._ids = [*game["board"], *units, *(model["id"] for model in game["play"].get("models", ()))]
        self._places = [piece["at"] for piece in game["board"].values() if piece.get("at")]

    def action(self, pending):
        """Mostly one that `pending` offers, with the ids that it offers."""
        offers = [(seat, offer) for seat, offered in pending["actions"].items() for offer in offered]
        if not offers or self._random.random() < 0.2:
            return self.value(SCHEMAS["Action"])
        seat, offer = self._random.choice(offers)
        action = self.value({"$ref": ACTIONS[offer["type"]]}) | {"seat": seat}
        action.pop("prompt", None)
        for name, choices in offer.get("choices", {}).items():
            if choices and name in action and isinstance(action[name], str | list):
                choice = self._random.choice(choices)
                action[name] = choice if isinstance(action[name], str) else [choice]
        return action

    def value(self, schema, name=None):
        pick = self._random.choice
        match schema:
            case {"$ref": reference}:
                return self.value(SCHEMAS[reference.rpartition("/")[2]], name)
            case {"oneOf": members} | {"anyOf": members}:
                return self.value(pick(members), name)
            case {"enum": values}:
                return pick(values)
            case {"properties": members}:
                given = (each for each in members if each in schema["required"] or self._random.random() < 0.3)
                return {each: self.value(members[each], each) for each in given}
            case {"type": "object", "additionalProperties": member}:
                keys = self._seats if name == "score" else [pick(self._ids) for _ in range(pick([0, 1, 1, 4]))]
                return {key: self.value(member) for key in keys}
            case {"type": "array", "minItems": 2, "items": {"type": "number"}} if self._places and pick([0, 1, 1]):
                return [each + pick([0, 0, 0.001, -1, 1.181, 3]) for each in pick(self._places)]
            case {"type": "array", "items": member}:
                count = min(max(pick([0, 1, 1, 2, 3]), schema.get("minItems", 0)), schema.get("maxItems", 3))
                return [self.value(member) for _ in range(count)]
            case {"type": "integer"} if name in ("seq", "to", "after"):
                return self._random.randint(1, self._game["seq"])
            case {"type": "integer" | "number"}:
                least, most = schema.get("minimum", 0), schema.get("maximum", 100)
                return min(max(pick([least, most, 0, 1, 1, 2, 3, 6, 24]), least), most)
            case {"type": "string"}:
                return pick(self._seats if name in ("seat", "winner") else ["G01"] if name == "clause" else self._ids)
            case {"type": "boolean"}:
                return pick([True, False])
        return None


@pytest.mark.parametrize(
    ("name", "mode"),
    [
        ("football", "record"),
        ("leaders", "enforce"),
        ("shards", "record"),
        *([("football-no-positions", "enforce"), ("leaders-no-positions", "record")] if EXAMPLES else []),
        *([("shards", "enforce"), ("shards-no-positions", "record")] if EXAMPLES else []),
    ],
)
def test_no_action_or_remedy_gets_a_500_or_leaves_a_game_that_fails_its_audit(server, name, mode):
    random, statuses = Random(None if EXAMPLES else name), Counter()
    source, _ = play_example(server.admin, name, mode=mode)
    last = answer(server.admin.get(source), 200)["seq"]

    def ask(operation, game, body=None):
        route = ROUTES[operation]
        response = server.admin.request(route.method, route.path.format(game_id=game["id"]), json=body)
        assert response.status_code < 500, (body, server.log()[-3000:])
        route.check(response)
        statuses[operation, response.status_code] += 1
        return response

    for _ in range(int(EXAMPLES or 1)):
        game = answer(server.admin.post(f"{source}/forks", json={"seq": random.randint(1, last)}), 201)
        pending = game["pending"]
        for _ in range(25):
            action = Inventor(random, game).action(pending)
            told = ask("post_action", game, action).json()
            if told.get("outcome") and told.get("status") != 422:
                # Most endings are open at any time, and would cut every trial short.
                rewind = {"type": "rewind", "to": told["seq"] - 1}
                ask("correct_game", game, {"reason": "Go on.", "remedies": [rewind]})
            else:
                pending = told.get("pending", pending)
        game = ask("get_game", game).json()
        for _ in range(4):
            remedies = [Inventor(random, game).value(SCHEMAS["Remedy"]) for _ in range(random.randint(1, 2))]
            ask("correct_game", game, {"reason": "A trial.", "remedies": remedies})
        read = {operation: ask(operation, game) for operation in READS}
        assert all(response.status_code == 200 for response in read.values())
        assert read["audit_game"].json()["ok"], read["audit_game"].text
    assert statuses["post_action", 201] and statuses["post_action", 422]
