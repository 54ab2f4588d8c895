import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import psycopg
import pytest

from tests.support.api import answer, every_item, example, play, problem, signed_in
from tests.support.organiser import Organiser, end_game, ids

THREE_MISSIONS = [{"mission": "football", "options": {"turns": 4}}, {"mission": "leaders"}, {"mission": "shards"}]


@pytest.fixture
def organiser(server):
    return signed_in(server, "organiser")


def dispute(client, table, seat):
    """Disputes the last ruling of a table's game. Gives the dispute's path."""
    game = f"/v1/games/{table['game']}"
    ruling = every_item(client, f"{game}/rulings")[-1]["id"]
    opened = answer(client.post(f"{game}/disputes", json={"seat": seat, "ruling": ruling, "claim": "Miscounted."}), 201)
    return f"{game}/disputes/{opened['id']}"


def overturn(judge, path, *remedies):
    verdict = {"finding": "overturned", "reason": "Counted again.", "remedies": remedies}
    return answer(judge.post(f"{path}/verdict", json=verdict), 201)


def test_a_whole_day(server, organiser, tmp_path):
    cup = Organiser(organiser, [f"Player {n}, Club {n % 3}" for n in range(1, 18)], rounds=THREE_MISSIONS)
    judge = server.client(cup.post("/judges", name="Vera")["token"])

    # Round 1: the top table plays the worked game on one phone, and the rest are entered at the desk.
    preview = cup.preview()
    worked = example("football")
    for player, seat in zip(ids(preview["tables"][0]["players"]), worked["game"]["seats"], strict=True):
        answer(organiser.patch(f"{cup.path}/players/{player}", json={"rosters": {"football": seat["roster"]}}), 200)
    first = cup.post("/rounds")
    assert [table["players"] for table in first["tables"]] == [table["players"] for table in preview["tables"]]
    assert (len(first["tables"]), len(first["byes"]), first["relaxed"]) == (8, 1, [])
    clubs = {player["id"]: player["club"] for player in cup.get("/players")["items"]}
    assert all(len({clubs[id] for id in ids(table["players"])}) == 2 for table in first["tables"])
    slip = cup.get("/rounds/1/slips")["items"][0]
    play(server.client(slip["token"]), f"/v1/games/{slip['game']}", worked["actions"])
    cup.enter_results(first["tables"][1:])
    red, blue = ids(first["tables"][0]["players"])
    assert (cup.points()[red], cup.points()[blue], cup.points()[first["byes"][0]["id"]]) == (3, 0, 3)
    assert Counter(cup.points().values()) == {3: 9, 0: 8}

    # Round 2: a late entry makes 18, and every table ends in its own game.
    late = cup.post("/players", name="Latecomer")
    second = cup.post("/rounds")
    assert (second["mission"], len(second["tables"]), second["byes"]) == ("leaders", 9, [])
    assert late["id"] in {id for table in second["tables"] for id in ids(table["players"])}
    for table in second["tables"]:
        end_game(organiser, table, 2, 1)

    # A dispute at the top table holds up round 3, until the organiser overrides it. One player goes home.
    top = second["tables"][0]
    leader, rival = ids(top["players"])
    case = dispute(server.client(cup.tokens[rival]), top, "blue")
    assert (
        "round 2 table 1 is disputed"
        in problem(organiser.post(f"{cup.path}/rounds"), 409, "results-outstanding")["detail"]
    )
    gone = second["tables"][-1]["players"][1]["id"]
    cup.post(f"/players/{gone}/drop", 200)
    third = cup.post("/rounds", round=3, override="The hall closes at six.")
    assert ([len(table["players"]) for table in third["tables"]], len(third["byes"])) == ([3] * 5, 2)
    assert gone not in {*ids(third["byes"]), *(id for table in third["tables"] for id in ids(table["players"]))}
    rounds = (first, second, third)
    pairs = [
        frozenset(pair)
        for round in rounds
        for table in round["tables"]
        for pair in combinations(ids(table["players"]), 2)
    ]
    assert len(pairs) == len(set(pairs))

    # Round 3: the two win their tables. Other unbeaten players come last, or are awarded no more than a draw.
    before = cup.points()
    for table in third["tables"]:
        seated = ids(table["players"])
        has_one = {leader, rival} & set(seated)
        end_game(organiser, table, *(3 if id in has_one else 0 if before[id] == 6 else 1 for id in seated))
    standings = cup.get("/standings")
    assert (standings["provisional"], standings["items"][0]["player"]["id"], standings["items"][0]["points"]) == (
        True,
        leader,
        9,
    )
    assert {row["player"]["id"] for row in standings["items"] if row["provisional"]} == {leader, rival}

    # The verdict turns the disputed game, and with it the tournament. The pairings stay as they were played.
    overturn(judge, case, {"type": "adjust_score", "seat": "blue", "points": 2})
    standings = cup.get("/standings")
    assert (standings["provisional"], standings["items"][0]["player"]["id"], standings["items"][0]["points"]) == (
        False,
        rival,
        9,
    )
    assert cup.points()[leader] == 6
    assert [table["players"] for table in cup.get("/rounds/3")["tables"]] == [
        table["players"] for table in third["tables"]
    ]
    cited = cup.get("/rounds/2")["tables"][0]["cited"]
    assert cited["hash"] == every_item(organiser, f"/v1/games/{top['game']}/log")[-1]["hash"]
    assert Counter(cup.points(round=1).values()) == {3: 9, 0: 8}
    assert "place 1 of 18" in cup.get(f"/standings/{rival}")["lines"][0]
    (override,) = [entry for entry in cup.log() if entry["body"].get("override")]
    assert override["body"]["override"]["tables"] == [{"round": 2, "table": 1}]
    assert list(override["texts"].values()) == ["The hall closes at six."]
    assert cup.post("/finish", 200)["status"] == "finished"

    # The day verifies offline, and imports with the same standings.
    exported = organiser.get(f"{cup.path}/export").content
    (tmp_path / "cup.jsonl").write_bytes(exported)
    (tmp_path / "keys.json").write_bytes(organiser.get("/v1/keys").content)
    verified = server.run("verify", tmp_path / "cup.jsonl", "--key", tmp_path / "keys.json")
    assert (verified.returncode, "games: 22" in verified.stdout) == (0, True), verified.stdout
    copy = answer(organiser.post("/v1/tournaments/import", content=exported), 201)
    assert organiser.get(f"/v1/tournaments/{copy['id']}/standings").json() == standings


def test_racing_calls_through_two_processes_publish_a_round_once(server, start_server):
    cup = Organiser(server.admin, 6)
    clients = [each.client(server.admin_token) for each in (server, start_server(like=server)) for _ in range(4)]
    with ThreadPoolExecutor(len(clients)) as pool:
        answers = pool.map(lambda client: client.post(f"{cup.path}/rounds", json={"mission": "football"}), clients)
    assert Counter(response.status_code for response in answers) == {201: 1, 409: 7}
    games = every_item(server.admin, "/v1/games", tournament=cup.id)
    assert {game["id"] for game in games} == {table["game"] for table in cup.get("/rounds/1")["tables"]}
    assert (len(games), cup.get()["round"]) == (3, 1)


def test_a_retry_gets_the_first_answer_with_its_tokens_after_the_tournament_has_moved_on(organiser):
    cup = Organiser(organiser, 3)
    requests = [("/players", {"name": "Anna"}), ("/judges", {"name": "Vera"}), ("/rounds", {"mission": "football"})]

    def send():
        return [
            answer(organiser.post(cup.path + path, json=body, headers={"idempotency-key": "k"}), 201)
            for path, body in requests
        ]

    first = send()
    cup.enter_results(first[-1]["tables"])
    cup.post("/players", name="Boris")
    assert send() == first
    assert (cup.get()["player_count"], cup.get()["round"]) == (5, 1)


def test_a_preview_writes_nothing_and_a_swap_is_published_with_what_it_relaxes(organiser):
    cup = Organiser(organiser, ["A, x", "B, x", "C, y", "D, y"])
    seq = cup.get()["seq"]
    tables = [ids(table["players"]) for table in cup.preview(mission="football")["tables"]]
    assert (cup.get()["seq"], every_item(organiser, "/v1/games", tournament=cup.id)) == (seq, [])
    opponent = next(id for table in tables if "p1" in table for id in table if id != "p1")
    round = cup.post("/rounds", mission="football", swaps=[[opponent, "p2"]])
    assert {frozenset(ids(table["players"])) for table in round["tables"]} == {
        frozenset({"p1", "p2"}),
        frozenset({"p3", "p4"}),
    }
    assert (round["by_hand"], [each["rule"] for each in round["relaxed"]]) == (True, ["clubs_apart"] * 2)
    assert "from one club" in round["relaxed"][0]["text"]


def test_a_round_published_by_mistake_is_cancelled_and_paired_anew(organiser):
    cup = Organiser(organiser, 3)
    (mistaken,) = cup.post("/rounds", mission="football")["tables"]
    cup.post("/players", name="Forgotten")
    assert organiser.delete(f"{cup.path}/rounds/1").status_code == 204
    assert organiser.get(f"/v1/games/{mistaken['game']}").json()["outcome"]["reason"] == "abandonment"
    again = cup.post("/rounds", mission="football")
    assert (again["number"], len(again["tables"]), cup.get("/players/p4")["first_round"]) == (1, 2, 1)
    end_game(organiser, again["tables"][0], 1, 0)
    problem(organiser.delete(f"{cup.path}/rounds/1"), 409, "conflict")
    answer(organiser.post("/v1/tournaments/import", content=organiser.get(f"{cup.path}/export").content), 201)


def test_a_rounds_options_are_pinned_for_all_its_games(organiser):
    cup = Organiser(organiser, 4, rounds=[{"mission": "football", "options": {"turns": 3}, "mode": "record"}])
    round = cup.post("/rounds")
    answer(organiser.patch(cup.path, json={"rounds": [{"mission": "leaders"}]}), 200)
    assert cup.get("/rounds/1")["plan"] == round["plan"]
    for table in round["tables"]:
        setup = every_item(organiser, f"/v1/games/{table['game']}/log")[0]["body"]["setup"]
        assert (setup["options"], setup["options"]["turns"], setup["mode"]) == (round["plan"]["options"], 3, "record")


def test_a_table_of_two_among_tables_of_three_plays_the_remainder_mission(organiser):
    cup = Organiser(organiser, 5, remainder="tables_of_two")
    assert [table["mission"] for table in cup.preview(mission="shards")["tables"]] == ["shards", None]
    tables = cup.post("/rounds", mission="shards", remainder_mission="leaders")["tables"]
    assert [organiser.get(f"/v1/games/{table['game']}").json()["mission"] for table in tables] == ["shards", "leaders"]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({}, 400, "no mission is planned"),
        ({"mission": "chess"}, 400, "no mission chess"),
        ({"mission": "football", "options": {"turns": "many"}}, 400, "options.turns"),
        ({"mission": "shards", "remainder_mission": "shards"}, 400, "not a mission for two"),
        ({"mission": "football", "swaps": [["p1", "p9"]]}, 400, "p9 is not among"),
        ({"mission": "football", "tables": [["p1", "p2"], ["p2", "p3"]]}, 400, "p2 is seated twice"),
        ({"mission": "football", "tables": [["p1", "p2"]]}, 400, "without a table: p3, p4"),
        ({"mission": "football", "override": "Why not."}, 400, "must name its round"),
        ({"mission": "football", "round": 2}, 409, "the next round is 1"),
    ],
)
def test_a_round_that_cannot_be_published_leaves_nothing_behind(organiser, body, status, cause):
    cup = Organiser(organiser, 4)
    assert cause in cup.post("/rounds", status, **body)["detail"]
    assert (cup.get()["round"], every_item(organiser, "/v1/games", tournament=cup.id)) == (0, [])


def test_an_entered_result_stands_over_the_game_until_it_is_withdrawn(organiser):
    cup = Organiser(organiser, 2)
    (table,) = cup.post("/rounds", mission="football")["tables"]
    red, blue = ids(table["players"])
    cup.post("/results", table=1, forfeits=[red], note="Wrong roster.")
    end_game(organiser, table, 2, 0)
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
