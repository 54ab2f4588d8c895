"""Missions that organisers add as files: keeping them, and their ids at work in games."""

import json
from contextlib import closing
from uuid import uuid4
from xml.etree import ElementTree

import pytest

from tests.support.api import EXAMPLES, answer, every_item, new_game, play, problem, signed_in
from tests.support.events import fed
from tests.support.kept_missions import add, play_wells, post_mission, wells
from tests.support.server import Server

RUSSIAN = {"accept-language": "ru"}


@pytest.fixture
def organiser(server):
    return signed_in(server, "organiser")


@pytest.fixture
def rival(server):
    return signed_in(server, "organiser")


def test_a_files_id_opens_a_game_and_is_that_games_mission_everywhere(server, organiser):
    assert add(organiser, wells()) == {"id": "wells", "version": 1, "title": "Wells", "public": False}
    path, game = new_game(organiser, "wells", options={"worth": 3, "tolerance": 0})
    assert (game["mission"], game["options"]["worth"], game["options"]["drought"]) == ("wells", 3, False)
    assert play_wells(organiser, game["id"], A="red", B="red", C="blue")["score"] == {"red": 6, "blue": 3}

    found = answer(organiser.get("/v1/games", params={"mission": "wells"}, headers=RUSSIAN), 200)["items"]
    [listed] = (each for each in found if not each["public"])
    assert (listed["mission"], listed["mission_title"]) == ("wells", "Колодцы")
    assert {message["mission"] for message in fed(organiser, game=game["id"])} == {"wells"}
    assert answer(organiser.get("/v1/missions/wells/statistics"), 200)["games"] == 1
    assert [each["text"] for each in answer(organiser.get(f"{path}/rules"), 200)["clauses"]] == [
        "Each well is worth 3."
    ]
    other = answer(organiser.post(f"{path}/what-if", json={"options": {"worth": 2}}), 200)
    assert other["after"]["score"] == {"red": 4, "blue": 2}
    assert problem(organiser.post(f"{path}/what-if", json={"options": {"worth": 10}}), 400, "malformed")
    assert answer(organiser.post(f"{path}/forks", json={"seq": 2}), 201)["mission"] == "wells"


def test_it_is_listed_after_the_built_in_missions_with_its_own_options_and_clauses(organiser):
    add(organiser, wells(players=(3, 2)))
    add(organiser, wells("Zebra"))
    ids = [each["id"] for each in every_item(organiser, "/v1/missions", limit=1)]
    assert ids[:4] == ["football", "leaders", "shards", "any"]
    assert ids[4:] == sorted(set(ids[4:])) and {"wells", "Zebra"} <= set(ids)
    rules = answer(organiser.get("/v1/missions/wells", headers=RUSSIAN), 200)
    assert (rules["title"], rules["players"], rules["seats"]) == ("Колодцы", [3, 2], ["red", "blue", "green"])
    assert [(each["id"], each["default"]) for each in rules["options"][:2]] == [("worth", 1), ("drought", False)]
    assert ([each["title"] for each in rules["clauses"]], rules["tallies"]) == (["Вода"], {"glory": "Glory"})
    assert (rules["kept"]["own"], rules["version"], rules["takes_roster"]) == (True, 1, True)


def test_posting_again_makes_a_version_and_a_game_keeps_its_own(server, organiser):
    add(organiser, wells())
    _, old = new_game(organiser, "wells")
    assert add(organiser, wells(title="Deeper wells", worth=2))["version"] == 2
    assert add(organiser, wells(worth=7), dry_run=True)["version"] == 3
    games = old, new_game(organiser, "wells")[1], new_game(organiser, "wells", mission_version=1)[1]
    assert [play_wells(organiser, game["id"], A="red")["score"]["red"] for game in games] == [1, 2, 1]
    versions = every_item(organiser, "/v1/missions/wells/versions", limit=1)
    assert [(each["version"], each["title"]) for each in versions] == [(2, "Deeper wells"), (1, "Wells")]
    assert organiser.get("/v1/missions/wells/file", params={"mission_version": 1}).text == wells()
    assert answer(server.client(old["tokens"]["red"]).get("/v1/missions/wells"), 200)["title"] == "Wells"
    refused = organiser.post("/v1/games", json={"mission": "wells", "mission_version": 3})
    assert problem(refused, 400, "malformed")["code"] == "missions.no_version"


def test_a_retry_adds_no_second_version(organiser):
    sent = [organiser.post("/v1/missions", content=wells(), headers={"idempotency-key": "k"}) for _ in range(2)]
    assert [answer(each, 201)["version"] for each in sent] == [1, 1]
    assert len(every_item(organiser, "/v1/missions/wells/versions")) == 1


def test_two_organisers_use_one_id_and_see_nothing_of_each_others(server, organiser, rival):
    add(organiser, wells(title="Ours"))
    problem(rival.get("/v1/missions/wells"), 404, "not-found")
    assert problem(rival.post("/v1/games", json={"mission": "wells"}), 400, "malformed")["field"] == "mission"
    assert "wells" not in [each["id"] for each in every_item(server.client(), "/v1/missions")]
    assert add(rival, wells(title="Theirs", worth=5))["version"] == 1
    assert [each.get("/v1/missions/wells").json()["title"] for each in (organiser, rival)] == ["Ours", "Theirs"]
    assert play_wells(rival, new_game(rival, "wells", public=True)[1]["id"], A="red")["score"]["red"] == 5
    assert [each.get("/v1/missions/wells/statistics").json()["games"] for each in (organiser, rival)] == [0, 1]


def test_a_public_mission_serves_everyone_who_has_none_of_that_id(server, organiser, rival):
    id = f"w{uuid4().hex}"
    assert add(organiser, wells(id, "Ours"), public=True)["public"]
    assert add(organiser, wells(id, "Ours"))["public"]
    assert answer(server.client().get(f"/v1/missions/{id}"), 200)["kept"]["own"] is False
    assert new_game(rival, id)[1]["mission"] == id
    refused = post_mission(rival, wells(id, "Theirs"), public=True)
    assert problem(refused, 409, "conflict")["code"] == "missions.public_id_taken"
    add(rival, wells(id, "Theirs"))
    assert [each.get(f"/v1/missions/{id}").json()["title"] for each in (rival, server.client())] == ["Theirs", "Ours"]
    add(organiser, wells(id), public=False)
    problem(server.client().get(f"/v1/missions/{id}"), 404, "not-found")


def test_every_mistake_comes_with_its_line_and_nothing_is_kept(organiser):
    file = wells().replace('for_each = "held"', 'for_each = "hled"').replace('"end of round"', '"end of rund"')
    refused = problem(organiser.post("/v1/missions", content=file, headers=RUSSIAN), 400, "malformed")
    assert [each["line"] for each in refused["mistakes"]] == [21, 23]
    assert "held" in refused["mistakes"][1]["message"] and not refused["mistakes"][1]["message"].isascii()
    preview = answer(organiser.post("/v1/mission-previews", content=file, headers=RUSSIAN), 200)
    assert (preview["mistakes"], preview["rules"]) == (refused["mistakes"], None)
    problem(organiser.get("/v1/missions/wells"), 404, "not-found")


@pytest.mark.parametrize("id", ["football", "any", "declared"])
def test_built_in_ids_are_reserved(organiser, id):
    assert problem(post_mission(organiser, wells(id)), 400, "malformed")["code"] == "mistake.reserved"


@pytest.mark.parametrize(
    ("asked", "field"),
    [
        ({"mission": "footbal", "seats": [{"seat": "red", "roster": {"units": [{"models": []}]}}]}, "mission"),
        ({"mission": "a\0b"}, "mission"),
        ({"options": {"wort": 2}}, "options.wort"),
        ({"options": {"worth": 10}}, "options.worth"),
        ({"mode": "lax"}, "mode"),
        ({"house_rules": {}}, "body"),
        ({"seats": [{"seat": "red"}]}, "seats"),
    ],
)
def test_a_wrong_set_up_names_its_field(organiser, asked, field):
    add(organiser, wells())
    assert problem(organiser.post("/v1/games", json={"mission": "wells"} | asked), 400, "malformed")["field"] == field


def test_a_draft_is_shown_and_played_without_being_kept(organiser):
    preview = answer(organiser.post("/v1/mission-previews", content=wells(title="<b>&</b>")), 200)
    picture = ElementTree.fromstring(preview["layout"])
    assert {"<b>&</b>", "A", "B", "C"} <= {each.text for each in picture.iter()}
    definition = preview["definition"]
    assert new_game(organiser, "declared", definition=definition)[1]["mission"] == "wells"
    problem(organiser.get("/v1/missions/wells"), 404, "not-found")
    for false in ({"definition": definition | {"id": "shards"}}, {"source": {"stream": str(uuid4()), "version": 1}}):
        problem(
            organiser.post("/v1/games", json={"mission": "declared", "definition": definition} | false),
            400,
            "malformed",
        )


@pytest.mark.parametrize(
    "file",
    [
        "name,models,cost,tags\nChief,1,80,leader\nGuards,5,95,\n",
        "Название;Моделей;Очки;Вожак\nChief;1;80;да\nGuards;5;95;нет\n",
        "Chief (80 points)\n• Leader\n\nGuards (95 points)\n• 1x Sergeant\n  ◦ 1x Sword\n• 4x Guard\n  ◦ 4x Spear\n",
    ],
)
def test_a_roster_is_read_in_the_files_own_terms_and_opens_a_game(organiser, file):
    add(organiser, wells())
    roster = answer(organiser.post("/v1/rosters", params={"mission": "wells"}, content=file), 200)
    assert [(unit["name"], unit["models"], unit["tags"], unit["numbers"]) for unit in roster["units"]] == [
        ("Chief", 1, ["leader"], {"cost": 80}),
        ("Guards", 5, [], {"cost": 95}),
    ]
    _, game = new_game(organiser, "wells", seats=[{"seat": "red", "roster": roster}, {"seat": "blue"}])
    assert [len(unit["models"]) for unit in game["play"]["units"]] == [1, 5]


def test_the_queue_has_a_disputed_clauses_title_and_precedents_keep_to_one_file(organiser):
    def decided(mission):
        path, game = new_game(organiser, mission)
        ruling = next(each for each in play_wells(organiser, game["id"], A="red")["rulings"] if each["clause"] == "M1")
        claim = {"seat": "blue", "ruling": ruling["id"], "claim": "That well was mine."}
        case = f"{path}/disputes/{answer(organiser.post(f'{path}/disputes', json=claim), 201)['id']}"
        answer(organiser.post(f"{case}/verdict", json={"finding": "upheld", "reason": "It was red's."}), 201)
        return game["id"], answer(organiser.get(f"{case}/case-file"), 200)["precedents"]

    add(organiser, wells())
    add(organiser, wells("springs"))
    first, _ = decided("wells")
    assert decided("springs")[1] == []
    assert [each["game"] for each in decided("wells")[1]] == [first]
    queue = answer(organiser.get("/v1/disputes", params={"mission": "wells"}, headers=RUSSIAN), 200)["items"]
    assert [(each["mission"], each["title"]) for each in queue] == [("wells", "Вода")] * 2


def test_a_game_imports_where_the_file_is_unknown_and_a_backup_holds_the_file(start_server, tmp_path):
    home, away = start_server(), start_server()
    add(home.admin, wells())
    path, game = new_game(home.admin, "wells")
    play_wells(home.admin, game["id"], A="blue")
    copy = answer(away.admin.post("/v1/games/import", content=home.admin.get(f"{path}/export").content), 201)
    copy = answer(away.admin.get(f"/v1/games/{copy['id']}"), 200)
    assert (copy["mission"], copy["score"]) == ("wells", {"red": 0, "blue": 1})
    assert answer(away.admin.get(f"/v1/games/{copy['id']}/audit"), 200)["ok"]
    problem(away.admin.get("/v1/missions/wells"), 404, "not-found")

    assert home.run("backup", str(tmp_path / "all.letopis")).returncode == 0
    with closing(Server(tmp_path, admin_token=home.admin_token)) as restored:
        assert restored.run("restore", tmp_path / "all.letopis").returncode == 0
        assert restored.start().admin.get("/v1/missions/wells/file").text == wells()
        assert add(restored.admin, wells())["version"] == 2


def test_every_example_is_served_can_be_added_and_plays_its_worked_game(server, organiser):
    examples = every_item(server.client(), "/v1/mission-examples")
    assert [each["id"] for each in examples] == sorted(path.stem for path in EXAMPLES.glob("missions/*.toml"))
    for each in examples:
        file = json.loads((EXAMPLES / "missions" / f"{add(organiser, each['text'])['id']}.json").read_bytes())
        path, _ = new_game(organiser, **file["game"])
        assert play(organiser, path, file["actions"])[-1]["game_status"] == "finished"
        assert organiser.get(f"/v1/missions/{each['id']}/layout.svg").status_code == 200
    assert "rule" in answer(server.client().get("/v1/mission-schema"), 200)["properties"]


def test_the_command_adds_a_file_whose_worked_game_then_plays(server):
    name = str(EXAMPLES / "missions" / "hold-the-relays")
    added = server.run("mission", "add", f"{name}.toml")
    assert "as hold-the-relays, version 1. It is private" in added.stdout
    assert json.loads(server.run("play", f"{name}.json", "--json").stdout)["score"] == {"red": 3, "blue": 5}
    assert server.run("mission", "add", f"{name}.json").returncode == 1
