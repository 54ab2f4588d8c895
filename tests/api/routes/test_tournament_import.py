import csv
import io
from uuid import uuid4

import msgspec
import openpyxl
import pytest

from letopis.formats.source import UploadOptions
from letopis.usecases.access import ADMIN
from letopis.usecases.idempotency import keyed_request
from letopis.usecases.tournaments.imports import TournamentImport
from tests.support.api import answer, every_item, problem, signed_in
from tests.support.files import fault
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


@pytest.mark.parametrize(
    ("form", "language", "points"),
    [
        ("csv", "en", "result"),
        ("xlsx", "en", "score"),
        ("csv&words=true", "en", "margin"),
        ("xlsx&words=true", "ru", "result"),
    ],
)
def test_our_own_results_sheet_comes_back_with_forfeits_places_byes_and_clubs(organiser, form, language, points):
    event = Organiser(organiser, list("ABCDEFG"), scoring={"points": points})
    organiser.patch(f"{event.path}/players/p1", json={"club": "Bastion"})
    event.post("/rounds", mission="leaders", tables=[["p1", "p2"], ["p3", "p4"], ["p5", "p6"]])
    event.post("/results", table=1, scores={"p1": 1, "p2": 4}, winner="p1")
    event.post("/results", table=2, forfeits=["p3"])
    event.post("/results", table=3, unplayed=True)
    event.post("/rounds", mission="shards", tables=[["p1", "p3", "p7"], ["p2", "p4", "p5"]])
    event.post("/results", table=1, scores={"p1": 2, "p3": 2, "p7": 5}, places={"p1": 2, "p3": 1, "p7": 3})
    sheet = organiser.get(f"{event.path}/results?format={form}", headers={"Accept-Language": language}).content

    again = answer(organiser.post(f"/v1/tournaments/import?points={points}", content=sheet), 201)

    def told(path):
        facts = ("round", "table", "result", "score", "place", "points", "club")
        return [
            [row["player"]["name"], *map(row.get, facts)] for row in organiser.get(f"{path}/results").json()["items"]
        ]

    assert told(f"/v1/tournaments/{again['id']}") == told(event.path)
    assert again["warnings"] == []


def test_a_dry_run_shows_the_reading_and_the_standings_and_writes_nothing(organiser):
    before = every_item(organiser, "/v1/tournaments")
    sent = organiser.post("/v1/tournaments/import?dry_run=true", content=b"Cup\n" + fault("02-players-a-and-b.csv"))
    preview = answer(sent, 201)
    reading = preview["reading"]
    assert (reading["encoding"], reading["header_row"], reading["passed_over"]) == (
        "ascii",
        2,
        [{"row": 1, "text": "Cup"}],
    )
    assert reading["columns"][3] == {
        "number": 4,
        "title": "Player B",
        "meaning": "opponent",
        "values": ["Boris", "Gleb", "Gleb", "Vera"],
    }
    assert {row["player"]["name"]: row["points"] for row in preview["standings"]} == {
        "Anna": 6,
        "Boris": 3,
        "Gleb": 3,
        "Vera": 0,
    }
    assert [(row["player"]["name"], row["result"]) for row in preview["results"][:2]] == [
        ("Anna", "win"),
        ("Boris", "loss"),
    ]
    assert ("location" in sent.headers, every_item(organiser, "/v1/tournaments")) == (False, before)


def test_a_dry_run_of_an_export_checks_it_and_writes_nothing(organiser):
    export = organiser.get(f"{imported(organiser)}/export").content
    before = every_item(organiser, "/v1/tournaments")
    assert answer(organiser.post("/v1/tournaments/import?dry_run=true", content=export), 201)["player_count"] == 5
    problem(organiser.post("/v1/tournaments/import?dry_run=true", content=export[:-200]), 400, "malformed")
    assert every_item(organiser, "/v1/tournaments") == before


def test_a_refusal_shows_the_reading_so_that_it_can_be_corrected(organiser):
    sheet = "Runda;Gracz;Rywal;Wynik\n1;A;B;15-5"
    sent = organiser.post("/v1/tournaments/import", content=sheet, headers={"Accept-Language": "ru"})
    refusal = problem(sent, 400, "malformed")
    assert "шапка не найдена" in refusal["detail"]
    assert (len(refusal["reading"]["columns"]), refusal["reading"]["meanings"]["opponent"]) == (4, "соперник")
    path = imported(organiser, sheet, header_row=1, columns="1=round,Gracz=player,3=opponent,4=score")
    assert [row["points"] for row in organiser.get(f"{path}/standings").json()["items"]] == [15, 5]


def test_an_event_with_a_skipped_round_and_a_table_of_four_goes_on_and_exports(organiser):
    sheet = "round,table,player,score\n1,1,A,4\n1,1,B,3\n1,1,C,2\n1,1,D,1\n3,1,A,1\n3,1,D,0\n3,2,B,1\n3,2,C,0"
    path = imported(organiser, sheet, points="result")
    rows = answer(organiser.get(f"{path}/standings"), 200)["items"]
    assert {row["player"]["name"]: row["points"] for row in rows} == {"A": 6, "B": 5, "C": 1, "D": 0}
    assert answer(organiser.get(f"{path}/rounds/2"), 200)["tables"] == []
    assert answer(organiser.get(f"{path}/standings/p4"), 200)["rounds"][0]["place"] == 4
    assert answer(organiser.post(f"{path}/rounds", json={"mission": "football"}), 201)["number"] == 4
    answer(organiser.post("/v1/tournaments/import", content=organiser.get(f"{path}/export").content), 201)


def test_a_list_is_previewed_and_then_entered_in_its_declared_charset(organiser):
    path = Organiser(organiser, []).path
    file = {
        "content": fault("04-polish.windows-1250.csv"),
        "headers": {"Content-Type": 'text/csv; Charset="windows-1250"'},
    }
    preview = answer(organiser.post(f"{path}/players/import?dry_run=true", **file), 201)
    assert (preview["items"][0]["name"], preview["items"][0]["token"]) == ("Łukasz Żółtowski", "")
    assert (preview["reading"]["encoding"], preview["reading"]["encoding_guessed"]) == ("windows-1250", False)
    assert every_item(organiser, f"{path}/players") == []
    entered = answer(organiser.post(f"{path}/players/import", **file), 201)
    assert (entered["items"][0]["name"], entered["warnings"], "reading" in entered) == ("Łukasz Żółtowski", [], False)


def test_no_address_or_timestamp_of_a_sign_up_sheet_is_shown_or_stored(organiser):
    path = Organiser(organiser, []).path
    sheet = "Timestamp,Email Address,Your name,Club\n2026-04-02 09:15,anna@example.org,Anna,ask anna@example.org"
    answers = [
        organiser.post(f"{path}/players/import", params={"dry_run": dry}, content=sheet) for dry in (True, False)
    ]
    for text in (*(each.text for each in answers), organiser.get(f"{path}/log").text):
        assert "Anna" in text and "example.org" not in text and "2026-04-02" not in text


def test_a_retry_of_an_import_from_before_it_had_parameters_is_the_same_request():
    assert keyed_request(ADMIN, "k", "/", b"Anna", UploadOptions()) == keyed_request(ADMIN, "k", "/", b"Anna", None)
    assert sorted(msgspec.to_builtins(TournamentImport())) == [
        "bye",
        "draw",
        "loss",
        "name",
        "points",
        "public",
        "tiebreaks",
        "win",
    ]
