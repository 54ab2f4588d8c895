from tests.support.api import answer, signed_in
from tests.support.events import listening
from tests.support.organiser import Organiser, end_game, ids


def names(rows):
    return [row["player"]["name"] for row in rows]


def test_an_overview_is_the_top_of_the_whole_reads_and_shows_a_result_at_once(server):
    organiser = signed_in(server, "organiser")
    cup = Organiser(organiser, ["Anna", "Boris", "Алёна", "Gleb", "Dina", "Egor"])
    assert cup.get("/overview")["round"] is None
    last = cup.post("/rounds", mission="football")["tables"][-1]
    before = organiser.get(f"{cup.path}/overview?limit=2")
    unchanged = {"If-None-Match": before.headers["etag"]}
    assert organiser.get(f"{cup.path}/overview?limit=2", headers=unchanged).status_code == 304

    end_game(organiser, last, 0, 2)
    top = answer(organiser.get(f"{cup.path}/overview?limit=2&round=7", headers=unchanged), 200)
    assert top["standings"]["items"][0]["player"] == last["players"][1]
    assert top["standings"]["items"] == cup.get("/standings")["items"][:2]
    assert top["round"]["tables"] == cup.get("/rounds/1")["tables"][:2]
    assert (top["tournament"], top["more"], top["clock_set_at"]) == (cup.get(), True, None)

    cup.post("/clock", 200, action="start", minutes=90)
    found = cup.get("/overview", find=" АЛЕН", limit=2)
    assert names(found["standings"]["items"]) == ["Алёна"]
    [table] = found["round"]["tables"]
    assert found["standings"]["items"][0]["player"]["id"] in ids(table["players"])
    assert not found["more"] and found["clock_set_at"]


def test_a_brief_stream_tells_only_how_far_the_log_has_got(server):
    cup = Organiser(server.admin, 2)
    cup.post("/players", name="Vera")
    with listening(server.admin, f"{cup.path}/stream?brief=true") as events:
        assert events.take(1) == [{"seq": 3}]
        cup.post("/players", name="Zoya")
        assert events.take(1) == [{"seq": 4}]
