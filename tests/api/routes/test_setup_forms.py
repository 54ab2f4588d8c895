"""What a form is told before a game, and what it can read back after."""

import pytest

from tests.support.api import answer, new_game


@pytest.mark.parametrize("mission", ["football", "leaders", "shards"])
def test_every_table_and_stock_roster_on_offer_starts_a_game(server, mission):
    form = answer(server.admin.get(f"/v1/missions/{mission}/setup-form"), 200)
    seats = [{"seat": seat, "roster": roster} for seat, roster in form["stock_rosters"].items()]
    statuses = [new_game(server.admin, mission, table=table, seats=seats)[1]["status"] for table in form["tables"]]
    assert set(statuses) == {"playing"}


def test_a_games_tokens_are_shown_again_until_they_are_revoked(server):
    path, game = new_game(server.admin)
    red = answer(server.client(game["tokens"]["red"]).get("/v1/tokens/self"), 200)
    assert server.admin.delete(f"/v1/tokens/{red['id']}").status_code == 204
    left = {"tokens": {"blue": game["tokens"]["blue"]}, "scorekeeper_token": game["scorekeeper_token"]}
    assert answer(server.admin.get(f"{path}/tokens"), 200) == left
