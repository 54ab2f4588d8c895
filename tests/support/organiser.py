"""An organiser at the desk of one tournament, over HTTP."""

from tests.support.api import answer, every_item


class Organiser:
    """Opens a tournament. `players` is a list of names, or how many to make up."""

    def __init__(self, client, players=0, **settings):
        self.client = client
        self.id = answer(client.post("/v1/tournaments", json={"name": "Cup", **settings}), 201)["id"]
        self.path = f"/v1/tournaments/{self.id}"
        names = [f"Player {number}" for number in range(1, players + 1)] if isinstance(players, int) else players
        entered = answer(client.post(f"{self.path}/players/import", content="\n".join(names)), 201) if names else {}
        self.tokens = {player["id"]: player["token"] for player in entered.get("items", ())}

    def get(self, path="", **query):
        return answer(self.client.get(self.path + path, params=query), 200)

    def post(self, path, status=201, **body):
        return answer(self.client.post(self.path + path, json=body), status)

    def preview(self, **body):
        return answer(self.client.post(f"{self.path}/rounds?dry_run=true", json=body), 201)

    def enter_results(self, tables):
        """At each table the first seat wins, and the last comes last."""
        for table in tables:
            scores = {player: len(table["players"]) - seat for seat, player in enumerate(ids(table["players"]), 1)}
            self.post("/results", round=table["round"], table=table["number"], scores=scores)

    def points(self, **query):
        return {row["player"]["id"]: row["points"] for row in self.get("/standings", **query)["items"]}

    def log(self):
        return every_item(self.client, f"{self.path}/log")


def ids(players):
    return [player["id"] for player in players]


def end_game(client, table, *scores):
    """Ends a table's game with a result only."""
    action = {
        "type": "enter_result",
        "seat": table["seats"][0],
        "score": dict(zip(table["seats"], scores, strict=True)),
    }
    return answer(client.post(f"/v1/games/{table['game']}/actions", json=action), 201)


def dispute(client, table, seat):
    """Disputes the last ruling of a table's game. Gives the dispute's path."""
    game = f"/v1/games/{table['game']}"
    ruling = every_item(client, f"{game}/rulings")[-1]["id"]
    opened = answer(client.post(f"{game}/disputes", json={"seat": seat, "ruling": ruling, "claim": "Miscounted."}), 201)
    return f"{game}/disputes/{opened['id']}"


def overturn(judge, path, *remedies):
    verdict = {"finding": "overturned", "reason": "Counted again.", "remedies": remedies}
    return answer(judge.post(f"{path}/verdict", json=verdict), 201)
