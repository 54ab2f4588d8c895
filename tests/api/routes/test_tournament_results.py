import json
import time

import psycopg
import pytest

from tests.support.api import answer, every_item, play, problem, signed_in
from tests.support.organiser import Organiser, dispute, end_game, ids, overturn


@pytest.fixture
def organiser(server):
    return signed_in(server, "organiser")


def test_an_entered_result_replaces_the_games_until_it_is_withdrawn(organiser):
    cup = Organiser(organiser, 2)
    (table,) = cup.post("/rounds", mission="football")["tables"]
    red, blue = ids(table["players"])
    end_game(organiser, table, 2, 0)
    cup.post("/results", table=1, forfeits=[red], note="Wrong roster.")
    assert cup.points() == {blue: 3, red: 0}
    assert organiser.delete(f"{cup.path}/rounds/1/tables/1/result").status_code == 204
    assert cup.points() == {red: 3, blue: 0}


@pytest.mark.parametrize(
    ("action", "results"),
    [("concede", ["loss", "win"]), ("forfeit", ["forfeit", "walkover"]), ("abandon", ["unplayed", "unplayed"])],
)
def test_each_way_that_a_game_ends_reaches_its_table(organiser, action, results):
    cup = Organiser(organiser, 2)
    (table,) = cup.post("/rounds", mission="football")["tables"]
    answer(organiser.post(f"/v1/games/{table['game']}/actions", json={"type": action, "seat": "red"}), 201)
    assert [each["result"] for each in cup.get("/rounds/1")["tables"][0]["results"]] == results


def test_a_player_who_concedes_at_a_table_of_three_comes_last_and_the_others_play_on(organiser):
    cup = Organiser(organiser, 3)
    (table,) = cup.post("/rounds", mission="shards")["tables"]
    for seat, status in (("green", "playing"), ("red", "finished")):
        answer(organiser.post(f"/v1/games/{table['game']}/actions", json={"type": "concede", "seat": seat}), 201)
        (table,) = cup.get("/rounds/1")["tables"]
        assert table["status"] == status
    assert dict(zip(table["seats"], (each["points"] for each in table["results"]), strict=True)) == {
        "blue": 3,
        "red": 1,
        "green": 0,
    }


def test_a_game_that_a_verdict_reopens_has_no_result_again(organiser):
    cup = Organiser(organiser, 2)
    (table,) = cup.post("/rounds", mission="football")["tables"]
    end_game(organiser, table, 2, 0)
    assert not cup.get("/standings")["provisional"]
    overturn(organiser, dispute(organiser, table, "blue"), {"type": "rewind", "to": 1})
    assert (set(cup.points().values()), cup.get()["unsettled"]) == ({0}, [{"round": 1, "table": 1}])
    problem(organiser.post(f"{cup.path}/finish"), 409, "results-outstanding")


def test_a_result_is_cited_although_nobody_reads_the_tournament(server, organiser):
    cup = Organiser(organiser, 2)
    end_game(organiser, cup.post("/rounds", mission="football")["tables"][0], 1, 0)
    with psycopg.connect(server.database_url, autocommit=True) as database:
        for _ in range(600):
            if row := database.execute("SELECT line FROM entries WHERE stream = %s AND seq = 4", [cup.id]).fetchone():
                break
            time.sleep(0.05)
    assert json.loads(row[0])["body"]["type"] == "games_cited"


def test_a_players_token_acts_for_their_own_seat_and_may_only_drop_its_holder(server, organiser):
    cup = Organiser(organiser, 2)
    (table,) = cup.post("/rounds", mission="football")["tables"]
    red, blue = ids(table["players"])
    player = server.client(cup.tokens[red])
    actions = f"/v1/games/{table['game']}/actions"
    problem(player.post(actions, json={"type": "concede", "seat": "blue"}), 403, "forbidden")
    answer(player.post(actions, json={"type": "concede", "seat": "red"}), 201)
    problem(player.post(f"{cup.path}/results", json={"table": 1, "winner": red}), 403, "forbidden")
    problem(player.get(f"{cup.path}/rounds/1/slips"), 403, "forbidden")
    problem(player.post(f"{cup.path}/players/{blue}/drop"), 403, "forbidden")
    assert answer(player.post(f"{cup.path}/players/{red}/drop"), 200)["dropped"]
    assert not cup.post(f"/players/{red}/return", 200)["dropped"]


def test_a_judge_rules_on_every_table_but_their_own_until_dismissed(server, organiser):
    cup = Organiser(organiser, 4)
    own, other = cup.post("/rounds", mission="football")["tables"]
    playing = own["players"][0]["id"]
    appointed = cup.post("/judges", name="Vera", player=playing)
    judge = server.client(appointed["token"])
    problem(judge.post(f"{cup.path}/results", json={"table": 1, "winner": playing}), 403, "forbidden")
    winner = other["players"][0]["id"]
    answer(judge.post(f"{cup.path}/results", json={"table": 2, "winner": winner}), 201)
    penalty = answer(judge.post(f"{cup.path}/penalties", json={"player": winner, "points": 1, "reason": "Late."}), 201)
    assert cup.points()[winner] == 2
    assert judge.delete(f"{cup.path}/penalties/{penalty['id']}").status_code == 204
    assert (cup.points()[winner], cup.get("/penalties")["items"][0]["lifted"]) == (3, True)
    problem(judge.post(f"{cup.path}/rounds", json={"mission": "football"}), 403, "forbidden")
    assert organiser.delete(f"{cup.path}/judges/{appointed['id']}").status_code == 204
    problem(judge.get(cup.path), 401, "unauthorized")


def test_a_private_tournament_shows_nothing_to_strangers(server, organiser):
    private, public = Organiser(organiser, 2), Organiser(organiser, 2, public=True)
    rival = signed_in(server, "organiser")
    for path in ("", "/players", "/rounds", "/standings", "/standings/p1", "/results", "/penalties", "/log", "/export"):
        assert (server.client().get(private.path + path).status_code, rival.get(private.path + path).status_code) == (
            401,
            404,
        )
        assert server.client().get(public.path + path).status_code == 200
    listed = {each["id"] for each in every_item(rival, "/v1/tournaments", status="registering", limit=2)}
    assert (private.id in listed, public.id in listed) == (False, True)
    problem(rival.post(f"{public.path}/players", json={"name": "Intruder"}), 403, "forbidden")


def test_the_field_takes_2048_players_and_no_namesakes(organiser):
    cup = Organiser(organiser, 2047)
    assert "entered already" in cup.post("/players", 409, name="PLAYER 7")["detail"]
    problem(organiser.post(f"{cup.path}/players/import", content="Anna\nBoris"), 422, "limit-reached")
    assert cup.post("/players", name="Anna")["id"] == "p2048"


def test_mission_statistics_count_results_by_seat_and_the_clauses_broken_and_disputed(start_server):
    server = start_server()
    admin = server.admin
    cup = Organiser(admin, 8)
    tables = cup.post("/rounds", mission="football")["tables"]
    early = {"type": "end_turn", "seat": "red"}
    refusal, _ = play(admin, f"/v1/games/{tables[0]['game']}", [early, early])
    dispute(admin, tables[0], "red")
    for table, scores in zip(tables, [(3, 0), (1, 1), (5, 0)], strict=False):
        end_game(admin, table, *scores)
    cup.post("/results", table=3, scores=dict(zip(ids(tables[2]["players"]), (2, 5), strict=True)))
    cup.post("/results", table=4, unplayed=True)

    counted = answer(admin.get("/v1/missions/football/statistics"), 200)
    assert counted["seats"] == [
        {"seat": seat, "games": 3, "wins": 1, "draws": 1, "losses": 1, "mean_score": 2} for seat in ("blue", "red")
    ]
    broken = [ruling["clause"] for ruling in refusal["rulings"] if ruling["verdict"] == "violated"]
    assert {each["clause"]: (each["count"], each["games"]) for each in counted["broken"]} == dict.fromkeys(
        broken, (2, 1)
    )
    assert [(each["clause"], each["count"]) for each in counted["disputed"]] == [(refusal["rulings"][-1]["clause"], 1)]
    assert answer(server.client().get("/v1/missions/football/statistics"), 200)["games"] == 0


@pytest.mark.parametrize(
    ("mission", "before", "forfeits", "earned"),
    [
        ("shards", [("forfeit", "red"), ("concede", "blue")], [], [("forfeit", 0), ("place", 1), ("place", 3)]),
        ("shards", [("forfeit", "red"), ("forfeit", "blue")], [], [("forfeit", 0), ("forfeit", 0), ("walkover", 3)]),
        ("shards", [("call_time", "red")], ["red"], [("forfeit", 0), ("place", 2), ("place", 2)]),
        ("football", [("concede", "red")], ["blue"], [("walkover", 3), ("forfeit", 0)]),
        ("football", [], ["red", "blue"], [("forfeit", 0), ("forfeit", 0)]),
    ],
)
def test_a_forfeit_falls_on_those_who_forfeited_and_nobody_else(organiser, mission, before, forfeits, earned):
    cup = Organiser(organiser, len(earned))
    game = f"/v1/games/{cup.post('/rounds', mission=mission)['tables'][0]['game']}"
    play(organiser, game, [{"type": kind, "seat": seat} for kind, seat in before])
    correction = {"reason": "Wrong roster.", "remedies": [{"type": "forfeit", "seat": seat} for seat in forfeits]}
    outcome = answer(organiser.post(f"{game}/corrections", json=correction), 201)["outcome"]
    assert outcome["winner"] not in outcome["forfeited"]
    assert [(each["result"], each["points"]) for each in cup.get("/rounds/1")["tables"][0]["results"]] == earned
