"""Whole games played by touch on the smallest phone, with their taps counted as docs/at-the-table.md describes."""

from collections import Counter

from playwright.sync_api import expect

from tests.support import counted_games
from tests.support.api import answer, every_item, example, new_game, play_example
from tests.support.kept_missions import add, wells
from tests.support.phone import assert_score, played

DICE = ("roll", "scatter")


def now(server, path):
    return answer(server.admin.get(path), 200)


def test_ten_turns_of_football_on_two_phones_take_under_half_the_taps_that_they_did(server, sit):
    path, game = new_game(server.admin, options={"turns": 10})
    phones = {"red": sit(game, "red"), "blue": sit(game, "blue", language="ru")}
    endings = [{"type": "end_turn", "seat": seat} for seat in phones]
    turns = [action for turn in counted_games.FOOTBALL_TURNS for action in (*turn, *endings)]
    for action in [*counted_games.FOOTBALL_SET_UP, *turns]:
        phone = phones[action["seat"]]
        game = now(server, path)
        phone.reaches(game["seq"])
        # The log can rule out a goal that the first release asked about.
        if action["type"] != "attest" or game["pending"]["prompt"]:
            phone.does(action)
    for phone in phones.values():
        phone.key("confirm")
    expect(phones["red"].dock).to_contain_text("The result is confirmed.")

    assert_score(phones["blue"].page, 2, 1)
    assert every_item(server.admin, f"{path}/rulings", verdict="violated") == []
    assert sum(phone.taps for phone in phones.values()) <= 49


def load_the_dice(server, path, page):
    """The service's dice differ from game to game. Here a request for them gets the written game's instead."""

    def roll(route):
        if route.request.post_data_json["type"] != "request_roll":
            return route.continue_()
        while (action := counted_games.quiet_shards(now(server, path)))["type"] in DICE:
            rolled = answer(server.admin.post(f"{path}/actions", json=action), 201)
            if rolled["outcome"]:
                break
        return route.fulfill(status=201, json=rolled)

    page.route("**/actions", roll)


def test_seven_quiet_turns_of_shards_on_one_phone_take_under_half_the_taps_that_they_did(server, sit):
    path, game = new_game(server.admin, "shards", seats=counted_games.armies(server.admin))
    phone, by_turn = sit(game), Counter()
    load_the_dice(server, path, phone.page)
    while not (game := now(server, path))["outcome"]:
        action = counted_games.quiet_shards(game)
        if action["type"] in DICE:
            action = {"type": "request_roll"}
        elif action["type"] == "move_unit" and len(game["pending"]["duties"]) == 1:
            action["type"] = "move_unit and end"
        by_turn[game["turn"], game["active"]] += phone.does(action)
    phone.key("confirm")
    expect(phone.dock).to_contain_text("The result is confirmed.")

    assert_score(phone.page, 1, 1, 1)
    assert every_item(server.admin, f"{path}/rulings", verdict="violated") == []
    player_turns = [taps for (turn, seat), taps in by_turn.items() if turn and seat]
    assert len(player_turns) == 21
    assert max(player_turns) <= 8
    assert phone.taps <= 108


def test_leaders_is_played_to_its_end_on_one_phone_in_russian(server, sit):
    file = example("leaders-no-positions")
    path, game = new_game(server.admin, **file["game"])
    phone = sit(game, language="ru", scheme="dark")
    # One tap ends the deployment or the turn for both seats.
    phone.play(each for each in file["actions"] if not (each["type"].startswith("end_") and each["seat"] == "blue"))
    phone.key("confirm")
    expect(phone.dock).to_contain_text("Результат подтверждён.")

    assert_score(phone.page, 3, 0)
    assert now(server, path)["outcome"]["winner"] == "red"
    assert phone.taps <= 25


def test_one_tap_passes_every_turn_of_a_files_mission_in_which_nothing_is_due(server, sit):
    add(server.admin, wells("quiet-wells"))
    path, game = new_game(server.admin, "quiet-wells")
    phone = sit(game)
    assert phone.does({"type": "skip"}) == 1
    assert [action["type"] for action in played(server, path)] == ["finish_turn", "finish_turn"]
    assert now(server, path)["pending"]["prompt"]["action"] == "name_holders"


def test_losses_are_a_count_with_the_bearer_apart_and_marked(server, sit):
    path, game = play_example(server.admin, "shards-no-positions", until=42)
    phone = sit(game, language="ru")
    phone.open("report_wounds")
    phone.key("unit R1")
    losses = phone.sheet.locator('[data-field="models"]')
    expect(losses.locator(".choice:has(.borne)")).to_have_attribute("value", "R1a")
    expect(losses.locator(".count")).to_have_attribute("data-ids", "R1b R1c")
    phone.key("models all")
    phone.record()
    phone.reaches(44)
    assert played(server, path)[-1]["models"] == ["R1a", "R1b", "R1c"]
