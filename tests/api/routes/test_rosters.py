import json

import pytest

from tests.support.api import EXAMPLES, answer, problem
from tests.support.rosters import MARINE, ros, selection, zipped

ANIMA = (EXAMPLES / "rosters" / "anima.csv").read_bytes()
LATER_EDITION = ros(
    selection("Lord", "model", profiles={"Lord": {"T": 5, "W": 6, "SV": "2+", "LD": "6+"}}),
    selection("Barge", "model", profiles={"Barge": {"T": 9, "W": 12}}, rules=["Vehicle"]),
)
ARMY = ros(
    selection("Lord", "model", profiles={"Lord": MARINE}, rules=["Independent Character"]),
    selection(
        "Seer",
        "model",
        selection("Pet", "model", profiles={"Pet": MARINE}),
        profiles={"Seer": MARINE},
        rules=["Independent Character"],
    ),
    selection("Guards", "unit", selection("Guard", "upgrade", number=30, profiles={"Guard": MARINE})),
)


@pytest.mark.parametrize(
    ("mission", "file", "seats"),
    [
        ("football", ANIMA, ["red", "blue"]),
        ("leaders", ANIMA, ["red", "blue"]),
        ("shards", (EXAMPLES / "rosters" / "wh40k.csv").read_bytes(), ["red", "blue", "green"]),
        ("shards", zipped({"army.ros": ARMY}), ["red", "blue", "green"]),
    ],
    ids=["football", "leaders", "shards", "shards, from a list builder"],
)
def test_an_imported_roster_starts_a_game_unchanged(server, mission, file, seats):
    roster = answer(server.admin.post(f"/v1/rosters?mission={mission}", content=file), 200)
    setup = {"mission": mission, "seats": [{"seat": seat, "roster": roster} for seat in seats]}
    assert answer(server.admin.post("/v1/games", json=setup), 201)["status"] == "playing"


def test_what_an_edition_lacks_is_null_and_must_be_entered_before_play(server):
    roster = answer(server.admin.post("/v1/rosters", content=LATER_EDITION), 200)
    assert roster["units"][0]["models"][0]["ws"] is None
    assert any("Before play" in warning for warning in roster["warnings"])
    seats = [{"seat": seat, "roster": roster} for seat in ("red", "blue", "green")]
    refusal = problem(server.admin.post("/v1/games", json={"mission": "shards", "seats": seats}), 400, "malformed")
    assert refusal["field"] == "seats[0].roster.units[0].models[0].s"


def test_a_bad_file_or_mission_is_named(server):
    def post(mission, file):
        return server.admin.post(f"/v1/rosters?mission={mission}", content=file)

    assert problem(post("football", b"name,lp\nAda,ten"), 400, "malformed")["field"] == "row 2"
    assert problem(post("chess", ANIMA), 400, "malformed")["field"] == "mission"
    assert "catalogue" in problem(post("football", b"<catalogue/>"), 400, "malformed")["detail"]
    assert "32 MB" in problem(post("football", zipped({"a.ros": b" " * 2**26})), 413, "too-large")["detail"]


def test_the_command_prints_what_the_route_answers(server):
    printed = server.run("roster", EXAMPLES / "rosters" / "anima.csv", "--json").stdout
    assert json.loads(printed) == answer(server.admin.post("/v1/rosters", content=ANIMA), 200)


def test_warnings_are_in_the_language_that_the_reader_asks_for(server):
    roster = answer(server.admin.post("/v1/rosters", content=LATER_EDITION, headers={"Accept-Language": "ru"}), 200)
    assert any(warning.startswith("Размер базы не указан") for warning in roster["warnings"])


def test_a_dry_run_adds_the_reading_and_a_sheet_can_be_corrected(server):
    query = {"mission": "football", "dry_run": True, "header_row": 1, "columns": "Кто=name,2=lp"}
    file = {"content": "Кто;Здоровье\nЁж;7".encode("koi8-r"), "headers": {"Content-Type": "text/csv; charset=koi8-r"}}
    preview = answer(server.admin.post("/v1/rosters", params=query, **file), 200)
    assert (preview["units"][0]["name"], preview["units"][0]["models"][0]["lp"]) == ("Ёж", 7)
    assert [column["meaning"] for column in preview["reading"]["columns"]] == ["name", "lp"]
