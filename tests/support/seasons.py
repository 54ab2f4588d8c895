"""Events from short sheets, seasons of them, and ratings worked out with no code of the service's."""

from math import exp, sqrt

from tests.support.api import answer, new_game


def past_event(client, *rounds, day=None, **options):
    """Imports an event. A round is a list of tables, and a table is scores by name. Gives the tournament's id."""
    rows = [
        f"{round},{table},{name},{score}"
        for round, tables in enumerate(rounds, 1)
        for table, scores in enumerate(tables, 1)
        for name, score in scores.items()
    ]
    sheet = "\n".join(["round,table,player,score", *rows])
    id = answer(client.post("/v1/tournaments/import", content=sheet, params=options), 201)["id"]
    if day:
        answer(client.patch(f"/v1/tournaments/{id}/details", json={"date": day}), 200)
    return id


def casual_game(client, scores, **setup):
    """A game with these scores by name. Gives its id."""
    seats = dict(zip(("red", "blue", "green", "violet"), scores, strict=False))
    path, game = new_game(
        client, "any", seats=[{"seat": seat, "player": name} for seat, name in seats.items()], **setup
    )
    result = {"type": "report_result", "seat": "red", "score": {seat: scores[name] for seat, name in seats.items()}}
    answer(client.post(f"{path}/actions", json=result), 201)
    return game["id"]


def new_season(client, *tournaments, **rules):
    """Gives its path."""
    made = answer(client.post("/v1/seasons", json={"name": "Year", "tournaments": tournaments, **rules}), 201)
    return f"/v1/seasons/{made['id']}"


def table_of(client, season):
    return answer(client.get(f"{season}/standings"), 200)["items"]


def column(client, season, figure):
    return {row["player"]["name"]: row[figure] for row in table_of(client, season)}


def ratings_after(tables):
    """Ratings by name after tables of scores by name, by the Bradley-Terry update with the documented numbers."""
    known = {}
    for scores in tables:
        before = {name: known.get(name, (1500, 500)) for name in scores}
        for name, (mean, deviation) in before.items():
            variance, shift, shrink = deviation**2 + 5**2, 0, 0
            for other in scores.keys() - {name}:
                spread = sqrt(variance + before[other][1] ** 2 + 5**2 + 2 * 250**2)
                chance = exp(mean / spread) / (exp(mean / spread) + exp(before[other][0] / spread))
                result = 1 if scores[name] > scores[other] else 0.5 if scores[name] == scores[other] else 0
                shift += variance / spread * (result - chance)
                shrink += (sqrt(variance) / spread) ** 3 * chance * (1 - chance)
            known[name] = round(mean + shift), round(sqrt(variance * (1 - shrink)), 1)
    return {name: mean for name, (mean, _) in known.items()}
