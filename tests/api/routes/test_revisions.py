"""Revisions of the rules, as games, rounds and readers meet them."""

import pytest

from tests.support.api import answer, example, play
from tests.support.organiser import Organiser


def opened(server, **setup):
    return f"/v1/games/{answer(server.admin.post('/v1/games', json=setup), 201)['id']}"


def clause(rules, id):
    return next(each for each in (*rules["clauses"], *rules["base_clauses"]) if each["id"] == id)


def revisions_at(server, tables):
    return {answer(server.admin.get(f"/v1/games/{table['game']}"), 200)["rules_revision"] for table in tables}


@pytest.mark.parametrize("mission", ["football", "leaders", "shards"])
def test_a_new_game_gets_the_newest_revision_unless_it_asks_for_an_older_one(server, mission):
    rules = answer(server.admin.get(f"/v1/missions/{mission}"), 200)
    assert (rules["revision"], [each["revision"] for each in rules["revisions"]]) == (2, [1, 2])
    assert all(len(set(mend["clauses"])) == len(mend["clauses"]) for mend in rules["revisions"][1]["mends"])
    for asked, given in (({}, 2), ({"rules_revision": 1}, 1)):
        path = opened(server, mission=mission, **asked)
        assert answer(server.admin.get(path), 200)["rules_revision"] == given
        assert answer(server.admin.get(f"{path}/rules"), 200)["revision"] == given
        assert answer(server.admin.get(f"{path}/audit"), 200)["ok"]


def test_a_revision_that_does_not_exist_is_named(server):
    for refused in (
        server.admin.post("/v1/games", json={"mission": "football", "rules_revision": 9}),
        server.admin.get("/v1/missions/football?rules_revision=9"),
        server.admin.post(f"{opened(server, mission='football')}/what-if", json={"rules_revision": 9}),
    ):
        assert "no revision 9; choose from 1, 2" in answer(refused, 400)["detail"]


def test_a_clause_reads_as_its_revision_has_it_and_the_mission_says_what_changed(server):
    old, new = (answer(server.admin.get("/v1/missions/football", params={"rules_revision": n}), 200) for n in (1, 2))
    assert "cannot answer" in clause(new, "G03")["text"]
    assert "cannot answer" not in clause(old, "G03")["text"]
    first, second = old["revisions"]
    assert first["mends"] == []
    assert {mend["id"]: mend["clauses"] for mend in second["mends"]}["record_mode_never_blocks"] == ["G03"]


def test_what_if_decides_an_old_game_under_the_newest_revision(server):
    """Revision 1 refuses to leave the question of F05 unanswered, and revision 2 notes it."""
    file = example("football-no-positions")
    path = opened(server, **file["game"], mode="record", rules_revision=1)
    play(server.admin, path, file["actions"][:5])
    refused = answer(server.admin.post(f"{path}/actions", json={"type": "decline", "seat": "red"}), 422)
    assert answer(server.admin.post(f"{path}/what-if", json={}), 200)["differences"] == []
    [found] = answer(server.admin.post(f"{path}/what-if", json={"rules_revision": 2}), 200)["differences"]
    assert (found["seq"], found["was"]["clause"], found["would_be"]) == (refused["seq"], "G04", None)
    assert answer(server.admin.get(path), 200)["rules_revision"] == 1


def test_a_tournament_keeps_one_revision_for_each_mission(server):
    cup = Organiser(server.admin, 4)
    first = cup.post("/rounds", mission="football", rules_revision=1)
    cup.enter_results(first["tables"])
    second = cup.post("/rounds", mission="leaders")
    cup.enter_results(second["tables"])
    assert "under revision 1" in cup.post("/rounds", 400, mission="football", rules_revision=2)["detail"]
    third = cup.post("/rounds", mission="football")
    assert [revisions_at(server, each["tables"]) for each in (first, second, third)] == [{1}, {2}, {1}]
    replanned = server.admin.patch(cup.path, json={"rounds": [{"mission": "leaders", "rules_revision": 1}]})
    assert "under revision 2" in answer(replanned, 400)["detail"]


def test_a_revision_that_a_later_round_plans_holds_from_the_first(server):
    plans = [{"mission": "shards", "remainder_mission": "leaders"}, {"mission": "leaders", "rules_revision": 1}]
    three, two = Organiser(server.admin, 5, rounds=plans, remainder="tables_of_two").post("/rounds")["tables"]
    assert (revisions_at(server, [three]), revisions_at(server, [two])) == ({2}, {1})
    clash = {"name": "Cup", "rounds": [*plans, {"mission": "leaders", "rules_revision": 2}]}
    assert "rounds[2].rules_revision" in answer(server.admin.post("/v1/tournaments", json=clash), 400)["detail"]
