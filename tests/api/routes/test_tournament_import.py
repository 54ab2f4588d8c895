import csv
import io
from uuid import uuid4

import openpyxl
import pytest

from tests.support.api import answer, every_item, problem, signed_in
from tests.support.organiser import Organiser, ids

SHEET = """round,table,player,score
1,1,Anna,6
1,1,Boris,0
1,2,Vera,3
1,2,Gleb,3
1,3,=Dana,6
2,1,Anna,3
2,1,=Dana,3
2,2,Vera,0
2,2,Boris,6
"""


@pytest.fixture
def organiser(server):
    return signed_in(server, "organiser")


def imported(client, sheet=SHEET, **query):
    query = {"points": "score", "tiebreaks": "sos,esos"} | query
    id = answer(client.post("/v1/tournaments/import", params=query, content=sheet), 201)["id"]
    return f"/v1/tournaments/{id}"


def test_a_sheet_becomes_standings(organiser):
    rows = answer(organiser.get(f"{imported(organiser)}/standings"), 200)["items"]
    assert [(row["rank"], row["player"]["name"], row["points"], row["tiebreaks"]["sos"]) for row in rows] == [
        (1, "=Dana", 9, 4.5),
        (2, "Anna", 9, 3.75),
        (3, "Boris", 6, 3),
        (4, "Vera", 3, 3),
        (5, "Gleb", 3, 1.5),
    ]
    assert rows[0]["player"] == {"id": "p5", "name": "=Dana"}
    assert rows[0]["tiebreaks"] == {"sos": 4.5, "esos": 3.75}


def test_an_imported_event_goes_on_without_those_who_missed_its_last_round(organiser):
    round = answer(organiser.post(f"{imported(organiser)}/rounds", json={"mission": "football"}), 201)
    tables = {frozenset(player["name"] for player in table["players"]) for table in round["tables"]}
    assert tables == {frozenset({"Anna", "Vera"}), frozenset({"=Dana", "Boris"})}
    assert (round["number"], round["byes"], round["relaxed"]) == (3, [], [])


@pytest.mark.parametrize(
    ("query", "sheet", "cause"),
    [
        ({}, SHEET + "2,3,Anna,6\n", "row 11"),
        ({}, "a,b\n1,2", "no header"),
        ({"tiebreaks": "sos,luck"}, SHEET, "tiebreaks"),
        ({"tiebreaks": "sos,sos"}, SHEET, "twice"),
    ],
)
def test_a_bad_import_is_refused_whole(organiser, query, sheet, cause):
    before = every_item(organiser, "/v1/tournaments")
    assert cause in answer(organiser.post("/v1/tournaments/import", params=query, content=sheet), 400)["detail"]
    assert every_item(organiser, "/v1/tournaments") == before


def test_a_name_that_begins_with_an_equals_sign_stays_text(organiser):
    path = imported(organiser)
    workbook = openpyxl.load_workbook(io.BytesIO(organiser.get(f"{path}/standings?format=xlsx").content))
    assert (workbook.active["B2"].value, workbook.active["B2"].data_type) == ("=Dana", "s")
    rows = list(csv.reader(io.StringIO(organiser.get(f"{path}/standings?format=csv").content.decode("utf-8-sig"))))
    assert rows[:2] == [["rank", "player", "points", "sos", "esos", "club"], ["1", "'=Dana", "9", "4.5", "3.75", ""]]


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_exported_results_import_to_the_same_standings(organiser, format):
    path = imported(organiser)
    again = imported(organiser, organiser.get(f"{path}/results?format={format}").content)
    assert organiser.get(f"{again}/standings").json() == organiser.get(f"{path}/standings").json()


def test_a_players_history_and_head_to_head_reach_across_the_tournaments_that_the_caller_may_read(server, organiser):
    anna = f"Алёна {uuid4().hex}"
    imported(organiser, SHEET.replace("Anna", anna), name="Spring")
    autumn = Organiser(organiser, ["boris", anna.upper().replace("Ё", "Е")], name="Autumn", public=True)
    (table,) = autumn.post("/rounds", mission="leaders")["tables"]
    autumn.post("/results", table=1, scores={"p1": 3, "p2": 0})

    history = every_item(organiser, "/v1/players/history", player=anna, limit=1)
    assert [(each["tournament"]["name"], each["rank"], each["tally"]) for each in history] == [
        ("Autumn", 2, {"wins": 0, "draws": 0, "losses": 1}),
        ("Spring", 2, {"wins": 1, "draws": 1, "losses": 0}),
    ]
    assert (history[0]["rounds"][0]["game"], ids(history[0]["rounds"][0]["opponents"])) == (table["game"], ["p1"])
    versus = {"player": anna, "opponent": "Boris"}
    record = answer(organiser.get("/v1/players/head-to-head", params=versus), 200)
    assert record["tally"] == {"wins": 1, "draws": 0, "losses": 1}
    assert [(each["player"]["score"], each["opponent"]["score"]) for each in record["meetings"]] == [(0, 3), (6, 0)]

    for stranger in (server.client(), signed_in(server, "organiser")):
        assert len(every_item(stranger, "/v1/players/history", player=anna)) == 1
        assert len(stranger.get("/v1/players/head-to-head", params=versus).json()["meetings"]) == 1


def test_standings_as_of_a_round_that_was_not_played_are_not_found(organiser):
    problem(organiser.get(f"{imported(organiser)}/standings?round=3"), 404, "not-found")
