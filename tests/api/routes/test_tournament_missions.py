"""Tournaments that play missions from files."""

import pytest

from tests.support.api import answer, every_item, problem, signed_in
from tests.support.kept_missions import add, play_wells, wells
from tests.support.organiser import Organiser

GLORY = {"id": "glory", "name": "Glory", "tally": "glory", "weight": 1}


@pytest.fixture
def organiser(server):
    return signed_in(server, "organiser")


def test_a_tournament_keeps_the_version_of_its_first_round_and_takes_it_along_in_its_export(server, organiser):
    add(organiser, wells())
    cup = Organiser(organiser, 2, rounds=[{"mission": "wells"}, {"mission": "wells", "options": {"drought": True}}])
    add(organiser, wells(title="Mended", worth=2))
    [first] = cup.post("/rounds")["tables"]
    add(organiser, wells(title="Too late", worth=5))
    assert (first["mission"], play_wells(organiser, first["game"], A="red")["score"]["red"]) == ("wells", 2)
    [second] = cup.post("/rounds")["tables"]
    assert play_wells(organiser, second["game"], A="red")["score"]["red"] == 2
    assert organiser.get(f"/v1/games/{second['game']}").json()["options"]["drought"] is True
    assert answer(server.client(cup.tokens["p1"]).get("/v1/missions/wells"), 200)["title"] == "Mended"
    assert "Mended" in organiser.get(f"{cup.path}/results", params={"format": "csv", "words": True}).text

    stranger = signed_in(server, "organiser")
    export = organiser.get(f"{cup.path}/export").content
    copy = answer(stranger.post("/v1/tournaments/import", content=export), 201)["id"]
    listed = {each["id"]: each for each in every_item(stranger, "/v1/missions", tournament=copy)}
    assert (listed["wells"]["title"], listed["wells"]["version"], listed["wells"]["kept"]) == ("Mended", 2, None)


def test_a_cancelled_round_pins_nothing(organiser):
    add(organiser, wells())
    cup = Organiser(organiser, 2)
    cup.post("/rounds", mission="wells")
    assert organiser.delete(f"{cup.path}/rounds/1").is_success
    add(organiser, wells(worth=4))
    [table] = cup.post("/rounds", mission="wells")["tables"]
    assert play_wells(organiser, table["game"], B="blue")["score"] == {"red": 0, "blue": 4}


def test_a_round_seats_as_many_as_the_file_allows_up_to_four(organiser):
    add(organiser, wells("crowd", players=(5, 6)))
    add(organiser, wells("melee", players=(6, 4, 2)))
    cup = Organiser(organiser, 6, remainder="tables_of_two")

    def refused(**round):
        return problem(organiser.post(f"{cup.path}/rounds", json=round), 400, "malformed")["code"]

    assert refused(mission="crowd") == "round.too_many_seats"
    assert refused(mission="melee", table_size=3) == "round.other_table_size"
    assert refused(mission="nothing") == "round.unknown_mission"
    tables = cup.post("/rounds", mission="melee", tables=[["p1", "p2", "p3", "p4"], ["p5", "p6"]])["tables"]
    assert [len(organiser.get(f"/v1/games/{each['game']}").json()["seats"]) for each in tables] == [4, 2]


def test_another_organisers_private_mission_cannot_be_planned(server, organiser):
    add(signed_in(server, "organiser"), wells())
    refused = organiser.post("/v1/tournaments", json={"name": "Cup", "rounds": [{"mission": "wells"}]})
    assert problem(refused, 400, "malformed")["field"] == "rounds[0].mission"


def test_a_players_roster_is_held_to_the_files_tags_and_reaches_the_game(organiser):
    add(organiser, wells())
    cup = Organiser(organiser, 1)
    wrong = {"name": "Ada", "rosters": {"wells": {"units": [{"tags": ["laeder"]}]}}}
    assert "leader" in problem(organiser.post(f"{cup.path}/players", json=wrong), 400, "malformed")["detail"]
    cup.post("/players", name="Ada", rosters={"wells": {"units": [{"id": "Chief", "tags": ["leader"]}]}})
    [table] = cup.post("/rounds", mission="wells")["tables"]
    assert [unit["id"] for unit in organiser.get(f"/v1/games/{table['game']}").json()["play"]["units"]] == ["Chief"]
    assert cup.get("/players/p2/lists")["items"][0]["text"] == "Chief"


def test_a_list_that_is_handed_in_becomes_a_roster_if_it_can_be_read_as_one(server, organiser):
    add(organiser, wells())
    cup = Organiser(organiser, 2, rounds=[{"mission": "wells"}])
    lists = {"p1": "name,models,cost\nGuards,5,95\n", "p2": "Some guards, and their dog"}
    taken = [
        answer(server.client(cup.tokens[id]).post(f"{cup.path}/players/{id}/lists", content=text), 201)
        for id, text in lists.items()
    ]
    assert [each["missions"] for each in taken] == [["wells"], []]
    assert "kept as text" in taken[1]["warnings"][0]
    round = cup.post("/rounds")
    assert round["mission_title"] == "Wells"
    [unit] = organiser.get(f"/v1/games/{round['tables'][0]['game']}").json()["play"]["units"]
    assert len(unit["models"]) == 5


@pytest.mark.parametrize("per", ["game", "event"])
def test_an_extra_score_follows_a_tally_until_somebody_enters_it(organiser, per):
    add(organiser, wells())
    cup = Organiser(organiser, 2, rounds=[{"mission": "wells"}] * 2, extras=[GLORY | {"per": per}])
    for holders in ({"A": "red", "B": "red", "C": "blue"}, {"A": "red"}):
        play_wells(organiser, cup.post("/rounds", tables=[["p1", "p2"]])["tables"][0]["game"], **holders)
    # Two wins at 3 and three wells, against one well.
    assert cup.points() == {"p1": 9, "p2": 1}
    assert all(each["tallied"] for each in cup.get("/extras")["items"])
    cup.post("/extras", scores=[{"extra": "glory", "player": "p1", "value": 10}])
    assert cup.points() == {"p1": 6 + 10 + (2 if per == "game" else 0), "p2": 1}
    answer(organiser.post("/v1/tournaments/import", content=organiser.get(f"{cup.path}/export").content), 201)


def test_a_misspelt_tally_is_refused(organiser):
    add(organiser, wells())
    new = {"name": "Cup", "rounds": [{"mission": "wells"}], "extras": [GLORY | {"tally": "glroy"}]}
    refused = problem(organiser.post("/v1/tournaments", json=new), 400, "malformed")
    assert (refused["field"], "glory" in refused["detail"]) == ("extras[0].tally", True)
