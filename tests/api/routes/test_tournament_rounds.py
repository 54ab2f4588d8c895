from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import answer, every_item, problem, signed_in
from tests.support.organiser import Organiser, end_game, ids


@pytest.fixture
def organiser(server):
    return signed_in(server, "organiser")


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
        ({"mission": "football", "tables": [["p1", "p2"]], "byes": []}, 400, "without a table: p3, p4"),
        ({"mission": "football", "override": "Why not."}, 400, "must name its round"),
        ({"mission": "football", "round": 2}, 409, "the next round is 1"),
    ],
)
def test_a_round_that_cannot_be_published_leaves_nothing_behind(organiser, body, status, cause):
    cup = Organiser(organiser, 4)
    assert cause in cup.post("/rounds", status, **body)["detail"]
    assert (cup.get()["round"], every_item(organiser, "/v1/games", tournament=cup.id)) == (0, [])
