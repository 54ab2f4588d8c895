from collections import Counter
from itertools import combinations

import pytest

from tests.support.api import answer, every_item, example, play, problem, signed_in
from tests.support.organiser import Organiser, dispute, end_game, ids, overturn

THREE_MISSIONS = [{"mission": "football", "options": {"turns": 4}}, {"mission": "leaders"}, {"mission": "shards"}]


@pytest.fixture
def organiser(server):
    return signed_in(server, "organiser")


def test_a_whole_day(server, organiser, tmp_path):
    cup = Organiser(organiser, [f"Player {n}, Club {n % 3}" for n in range(1, 18)], rounds=THREE_MISSIONS, seed="day")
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
