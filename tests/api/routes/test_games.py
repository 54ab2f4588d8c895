import json

import pytest

from tests.support.api import EXAMPLES, answer, every_item, example, new_game, play, play_example, problem, signed_in

RED_ROLLS = {"type": "roll", "seat": "red", "faces": [8]}
BLUE_ROLLS = {"type": "roll", "seat": "blue", "faces": [3]}


@pytest.fixture(scope="module")
def football(server):
    """The worked game: its path, and the answer to each action."""
    file = example("football")
    path, _ = new_game(server.admin, **file["game"])
    return path, play(server.admin, path, file["actions"])


def test_the_worked_football_game_ends_two_to_one_for_red(server, football):
    game = answer(server.admin.get(football[0]), 200)
    assert (game["score"], game["outcome"]["winner"]) == ({"red": 2, "blue": 1}, "red")
    assert (game["status"], game["turn"]) == ("finished", 4)
    assert game["board"]["R1"]["at"] == [38.362, 26.362]


def test_each_refusal_of_the_worked_game_is_an_entry_that_cites_its_clauses(server, football):
    path, answers = football
    expected = ["F04", "F07", "F11", "F15", "F52", "FA9", "F50", "F44", "F45", "F25"]
    refusals = [each for each in answers if each["refused"]]
    assert [each["seq"] for each in answers] == list(range(2, len(answers) + 2))
    for refusal, clause in zip(refusals, expected, strict=True):
        assert refusal["type"] == "urn:letopis:problem:action-refusal"
        assert clause in [ruling["clause"] for ruling in refusal["rulings"]]
        assert refusal["revision"] < refusal["seq"]
    listed = every_item(server.admin, f"{path}/rulings", verdict="violated", limit=3)
    assert [ruling["id"] for ruling in listed] == [ruling["id"] for each in refusals for ruling in each["rulings"]]


@pytest.mark.parametrize(("language", "distance"), [("en", "10.839″"), ("ru", "10,839″")])
def test_a_ruling_gives_its_measurement_against_the_limit_in_the_readers_language(server, football, language, distance):
    query = {"clause": "F44", "verdict": "violated"}
    response = server.admin.get(f"{football[0]}/rulings", params=query, headers={"Accept-Language": language})
    [ruling] = answer(response, 200)["items"]
    assert [(each["value"], each["limit"]) for each in ruling["measurements"]] == [(10.839, 8)]
    assert distance in ruling["text"]


def test_replay_at_every_entry_is_what_the_players_were_told_at_the_time(server, football):
    path, answers = football
    for told in answers:
        then = answer(server.admin.get(path, params={"at": told["seq"]}), 200)
        for member in ("seq", "revision", "score", "pending"):
            assert then[member] == told[member]
        assert then["hash"] == told["receipt"]["hash"]
    problem(server.admin.get(path, params={"at": answers[-1]["seq"] + 1}), 404, "not-found")


def test_the_log_is_a_chain_and_the_list_holds_all_of_its_rulings(server, football):
    path, answers = football
    log = every_item(server.admin, f"{path}/log", limit=7)
    assert [entry["prev"] for entry in log] == ["0" * 64, *(entry["hash"] for entry in log[:-1])]
    assert [entry["rulings"] for entry in log[1:]] == [each["rulings"] for each in answers]
    listed = every_item(server.admin, f"{path}/rulings", limit=50)
    assert [ruling["id"] for ruling in listed] == [ruling["id"] for entry in log for ruling in entry["rulings"]]
    for wanted in ({"seat": "blue"}, {"seat": "red", "verdict": "applied"}, {"clause": listed[-1]["clause"]}):
        found = every_item(server.admin, f"{path}/rulings", limit=7, **wanted)
        assert found and found == [ruling for ruling in listed if wanted.items() <= ruling.items()]
    assert every_item(server.admin, f"{path}/rulings", seat="re_") == []
    assert answer(server.admin.get(f"{path}/rulings", params={"after": f"{10**17}.1"}), 200)["items"] == []


def test_a_ruling_comes_with_the_chain_of_its_causes(server, football):
    path, _ = football
    rulings = {ruling["id"]: ruling for ruling in every_item(server.admin, f"{path}/rulings", limit=1000)}
    caused = [ruling for ruling in rulings.values() if "cause" in ruling][-1]
    explained = answer(server.admin.get(f"{path}/rulings/{caused['id']}"), 200)
    chain = [caused, *explained.pop("causes")]
    assert explained == caused
    assert [link.get("cause") for link in chain] == [*(link["id"] for link in chain[1:]), None]
    for unknown in ("2.999", "99999.1", "x"):
        problem(server.admin.get(f"{path}/rulings/{unknown}"), 404, "not-found")


def test_games_are_listed_newest_first_by_mission_player_and_status(server):
    organiser = signed_in(server, "organiser")
    seats = [{"seat": "red", "player": "Анна Ли"}, {"seat": "blue", "player": "Boris"}]
    first_path, first = new_game(organiser, seats=seats)
    _, second = new_game(organiser, "leaders")
    play(organiser, first_path, [{"type": "concede", "seat": "blue"}])

    def listed(**wanted):
        games = every_item(organiser, "/v1/games", **wanted)
        return [game["id"] for game in games if not game["public"]]

    assert listed(limit=1) == [second["id"], first["id"]]
    assert listed(mission="leaders") == listed(status="playing") == [second["id"]]
    assert listed(player="Анна Ли") == listed(status="finished") == [first["id"]]
    assert listed(player="Ли") == []
    [summary] = every_item(organiser, "/v1/games", player="Анна Ли")
    view = answer(organiser.get(first_path), 200)
    assert [seat["player"] for seat in summary["seats"]] == ["Анна Ли", "Boris"]
    assert all(view[member] == summary[member] for member in summary.keys() - {"opened_at", "updated_at"})


def test_names_and_notes_are_read_beside_the_chain_and_not_in_it(server):
    path, _ = new_game(server.admin, seats=[{"seat": "red", "player": "Anna"}, {"seat": "blue"}])
    play(server.admin, path, [RED_ROLLS | {"note": "cocked die"}])
    opening, roll = every_item(server.admin, f"{path}/log")
    assert opening["texts"][opening["body"]["setup"]["seats"][0]["player"]] == "Anna"
    assert roll["texts"][roll["body"]["action"]["note"]] == "cocked die"


@pytest.mark.parametrize(("action", "status"), [(RED_ROLLS, 201), (RED_ROLLS | {"faces": [11]}, 422)])
def test_a_dry_run_answers_as_the_real_post_does_and_writes_nothing(server, action, status):
    path, _ = new_game(server.admin)
    preview = answer(server.admin.post(f"{path}/actions?dry_run=true", json=action), status)
    assert answer(server.admin.get(path), 200)["seq"] == 1
    assert preview == answer(server.admin.post(f"{path}/actions", json=action), status) | {"receipt": None}


def test_a_dry_run_does_not_show_the_dice_of_the_service(server):
    path, _ = new_game(server.admin)
    action = {"type": "request_roll", "seat": "red"}
    assert "faces" not in server.admin.post(f"{path}/actions?dry_run=true", json=action).text
    assert "faces" in server.admin.post(f"{path}/actions", json=action).text


def test_if_match_compares_the_revision_alone(server):
    path, _ = new_game(server.admin)
    held = {"If-Match": server.admin.get(path).headers["etag"]}
    assert held == {"If-Match": '"1.1"'}
    play(server.admin, path, [RED_ROLLS | {"faces": [11]}])
    assert server.admin.post(f"{path}/actions", json=RED_ROLLS, headers=held).headers["etag"] == '"3.3"'
    problem(server.admin.post(f"{path}/actions", json=BLUE_ROLLS, headers=held), 412, "stale")
    assert server.admin.get(path, headers={"If-None-Match": '"3.3"'}).status_code == 304


@pytest.mark.parametrize(
    ("route", "body", "field"),
    [
        ("/actions", {"seat": "red"}, "type"),
        ("/actions", {"type": "win", "seat": "red"}, "type"),
        ("/actions", RED_ROLLS | {"seat": "purple"}, "seat"),
        ("/actions", RED_ROLLS | {"faces": ["8"]}, "faces[0]"),
        ("/actions", RED_ROLLS | {"faces": [10**30]}, "faces[0]"),
        ("/actions", RED_ROLLS | {"note": "a\0b"}, "note"),
        ("/actions", RED_ROLLS | {"score": 5}, "score"),
        ("/actions?dryrun=true", RED_ROLLS, "dryrun"),
        ("/actions/batch", {"actions": [RED_ROLLS, {"type": "roll", "seat": "blue"}]}, "actions[1].faces"),
        ("/actions/batch", {"actions": [RED_ROLLS, BLUE_ROLLS], "keys": ["a", "a"]}, "keys"),
    ],
)
def test_a_malformed_action_is_named_by_its_field_and_writes_nothing(server, route, body, field):
    path, _ = new_game(server.admin)
    assert problem(server.admin.post(path + route, json=body), 400, "malformed")["field"] == field
    assert answer(server.admin.get(path), 200)["seq"] == 1


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ("", "mission"),
        ('{"mission": "chess"}', "mission"),
        ('{"mission": "football", "table": {"width": "nan"}}', "table.width"),
        ('{"mission": "football", "seats": [{"seat": "red"}, {"seat": "red"}]}', "seats[1].seat"),
        ('{"options": ' + "[" * 2000 + "]" * 2000 + ', "mission": "football"}', "body"),
    ],
    ids=["empty", "mission", "nan", "twins", "deep"],
)
def test_a_malformed_game_is_named_by_its_field(server, body, field):
    assert problem(server.admin.post("/v1/games", content=body), 400, "malformed")["field"] == field


def test_a_game_takes_no_more_than_a_thousand_models(server):
    def open_with(red, blue):
        rosters = {"red": red, "blue": blue}
        seats = [{"seat": seat, "roster": {"units": [{"models": [{}] * size}]}} for seat, size in rosters.items()]
        return server.admin.post("/v1/games", json={"mission": "football", "seats": seats})

    assert open_with(500, 500).status_code == 201
    assert "1000" in problem(open_with(500, 501), 400, "malformed")["detail"].replace(",", "")


def test_in_record_mode_an_illegal_action_stands_as_a_foul(server):
    file = example("football")
    scratch, _ = new_game(server.admin, **file["game"])
    first_refusal = [each["refused"] for each in play(server.admin, scratch, file["actions"][:8])].index(True)
    path, _ = play_example(server.admin, "football", until=first_refusal + 1, mode="record")
    game = answer(server.admin.get(path), 200)
    assert [(foul["clause"], foul["verdict"]) for foul in game["fouls"]] == [("F04", "foul")]
    assert game["revision"] == game["seq"]


def test_undoing_a_roll_needs_consent_and_leaves_the_entry_readable(server):
    path, game = new_game(server.admin)
    red, blue = (server.client(game["tokens"][seat]) for seat in ("red", "blue"))
    _, asked = play(red, path, [RED_ROLLS, {"type": "undo", "seat": "red"}])
    assert {"type": "consent"} in asked["pending"]["actions"]["blue"]
    assert answer(blue.get(path), 200)["undo_request"]["awaiting"] == ["blue"]

    [undone] = play(blue, path, [{"type": "consent", "seat": "blue"}])
    assert undone["pending"] == game["pending"]
    assert [entry["taken_back"] for entry in every_item(red, f"{path}/log")] == [False, True, False, False]
    assert answer(red.get(path, params={"at": 2}), 200)["pending"]["prompt"]["seat"] == "blue"
    assert answer(red.get(path, params={"at": 2, "as": "ruled"}), 200)["pending"]["prompt"]["seat"] == "red"


def test_a_scorekeeper_enters_a_result_which_the_seats_then_confirm(server):
    path, game = new_game(server.admin)
    scorekeeper = server.client(game["scorekeeper_token"])
    result = {"type": "enter_result", "seat": "red", "score": {"red": 1, "blue": 3}}
    answers = play(scorekeeper, path, [result, *({"type": "confirm", "seat": seat} for seat in ("red", "blue"))])
    assert [each["game_status"] for each in answers] == ["finished", "finished", "confirmed"]
    assert answer(scorekeeper.get(path), 200)["confirmed_by"] == ["red", "blue"]
    last = every_item(scorekeeper, f"{path}/log")[-1]
    assert (last["actor"], last["submitter"]["role"]) == ("blue", "scorekeeper")


@pytest.mark.parametrize(("mission", "count"), [("football", 55), ("leaders", 11), ("shards", 122)])
def test_a_mission_lists_its_own_clauses_and_the_defaults_that_a_new_game_gets(server, mission, count):
    rules = answer(server.client().get(f"/v1/missions/{mission}"), 200)
    assert [int(clause["id"][1:]) for clause in rules["clauses"]] == list(range(1, count + 1))
    assert rules in every_item(server.client(), "/v1/missions", limit=2)
    _, game = new_game(server.admin, mission)
    assert {option["id"]: option["default"] for option in rules["options"]} == game["options"]
    for option in rules["options"]:
        assert not option["values"] or option["default"] in [choice["value"] for choice in option["values"]]


def test_play_posts_a_whole_file_and_goes_on_past_refusals(server):
    told = server.run("play", EXAMPLES / "leaders.json").stdout
    assert told.count("refused") == 4
    assert "red 3 : blue 0; red wins" in told
    game = json.loads(server.run("play", EXAMPLES / "shards.json", "--json").stdout)
    assert (game["outcome"]["winner"], game["turn"]) == ("green", 3)


def test_play_tells_the_whole_game_in_russian(server):
    told = server.run("play", EXAMPLES / "football-disputed.json", "--lang", "ru").stdout
    assert "синий оспаривает решение" in told and "решение отменено" in told
    assert told.splitlines()[-2] == "красный 1 : синий 1; победителя нет."
    assert not {"refused", "violated", "applied", "red", "blue"} & set(told.split())


def test_play_names_the_action_that_is_malformed(server, tmp_path):
    file = tmp_path / "game.json"
    file.write_text(json.dumps({"game": {"mission": "football"}, "actions": [RED_ROLLS, BLUE_ROLLS | {"faces": 3}]}))
    done = server.run("play", file)
    assert done.returncode == 1
    assert "actions[1]: faces: " in done.stderr
