"""Games played by thumb, on a phone."""

from math import dist

import pytest
from playwright.sync_api import expect

from tests.support.api import answer, every_item, example, new_game, play, play_example
from tests.support.browser import PHONE, assert_accessible, drawn
from tests.support.phone import Phone, assert_score, played

KICK_OFF = 10
"""How many actions of football-no-positions lead into turn 1."""


def test_a_football_game_goes_from_the_form_to_a_confirmed_result(server, visit):
    page = visit("/games/new", server.admin_token, PHONE)
    page.get_by_label("Red").get_by_role("textbox").fill("Anna <b>")
    page.get_by_label("Blue").get_by_role("textbox").fill("Boris")
    page.get_by_text("Length and house rules").click()
    page.get_by_label("turns").fill("2")
    assert_accessible(page)
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator(".qr svg")).to_have_count(3)
    page.reload()
    page.get_by_role("region", name="One shared phone").get_by_role("link").click()
    page.wait_for_selector(".dock")
    phone = Phone(drawn(page))
    assert "token" not in page.url

    phone.play(example("football-no-positions")["actions"][2 : KICK_OFF - 2])
    assert phone.does({"type": "end_deployment"}) == 1
    assert phone.does({"type": "pick_up", "model": "R1"}) == 2
    phone.does({"type": "end_turn"})
    expect(page.get_by_text("Turn 2 of 2 begins.")).to_be_visible()
    assert phone.does({"type": "goal", "kind": "run"}) == 1
    assert_score(page, 1, 0)
    assert phone.does({"type": "end_turn"}) == 1

    expect(phone.dock.get_by_role("heading")).to_contain_text("Anna <b> wins")
    phone.key("confirm")
    expect(phone.dock).to_contain_text("The result is confirmed.")
    game = answer(server.admin.get(f"/v1/games/{page.url.split('/')[-2]}"), 200)
    assert (game["status"], game["score"]) == ("confirmed", {"red": 1, "blue": 0})


def test_a_game_starts_with_an_uploaded_roster_and_not_with_an_unreadable_one(server, visit):
    page = visit("/games/new", server.admin_token, PHONE)
    page.get_by_role("radio", name="Football").check()
    red = page.get_by_role("group", name="Red")
    red.get_by_role("button", name="Upload a roster").click()
    page.get_by_label("Choose a file").set_input_files({"name": "a.ros", "mimeType": "text/xml", "buffer": b"<r"})
    expect(page.get_by_role("alert")).to_contain_text("the XML is broken or cut short")
    expect(page.get_by_role("button", name="Use this roster")).to_have_count(0)

    sheet = {"name": "party.csv", "mimeType": "text/csv", "buffer": b"name,lp\nCelia,12\nKhaine,9\n"}
    page.get_by_label("Choose a file").set_input_files(sheet)
    page.get_by_role("button", name="Use this roster").click()
    expect(red).to_contain_text("party.csv: 2 models")
    page.get_by_role("button", name="Start the game").click()
    page.get_by_role("region", name="Red", exact=True).get_by_role("link").click()
    expect(page.locator('.armies [data-seat="red"] .fighter strong')).to_have_text(["Celia", "Khaine"])


def test_shards_is_played_to_its_end_through_a_gift_and_a_subjugation_test(server, sit):
    actions = example("shards-no-positions")["actions"]
    # R1b and R1c are alike, so the page offers only the first.
    actions = [action | {"bearer": "R1b"} if action.get("bearer") == "R1c" else action for action in actions]
    start = next(index for index, action in enumerate(actions) if action["type"] == "take_shard") + 2
    subjugated = next(index for index, action in enumerate(actions) if action.get("choices") == ["G1b"]) + 2
    path, game = play_example(server.admin, "shards-no-positions", until=start)
    phone = sit(game, language="ru")
    phone.play(actions[start:subjugated])

    cited = {ruling["clause"] for ruling in every_item(server.admin, f"{path}/rulings")}
    assert {"S49", "S62"} <= cited
    assert_score(phone.page, 1, 0, 1)
    expect(phone.page.locator('.fighter[data-key="G1"]')).to_contain_text("Ld 7")

    release = next(index for index, action in enumerate(actions) if action.get("choices") == ["R1", "G1", "BT"])
    phone.play(actions[subjugated:release])
    expect(phone.front).to_contain_text("Уже учтены: R1.")
    phone.play([actions[release] | {"choices": ["G1", "BT"]}, *actions[release + 1 :]])
    assert_score(phone.page, 2, 0, 3)
    expect(phone.dock.get_by_role("heading")).to_contain_text("Победа: Galina")


def test_a_unit_is_deployed_and_moved_whole_by_one_tap_on_the_board(server, sit):
    path, game = play_example(server.admin, "shards", until=5)
    phone = sit(game, "green")
    phone.opens_the_board()
    phone.open("deploy_unit")
    phone.press("G1", phone.sheet)
    phone.point_at([36, 36])
    phone.record()
    phone.reaches(7)
    board = answer(server.admin.get(path), 200)["board"]
    assert all(dist(board[model]["at"], [36, 36]) < 2 for model in ("G1a", "G1b", "G1c"))

    # G1 has been named to make for the east shard, which is due east of it and out of its reach.
    path, game = play_example(server.admin, "shards", until=19)
    before = answer(server.admin.get(path), 200)["board"]
    phone = sit(game, "green")
    expect(phone.dock.locator('.tile[data-key="take_shard"]')).to_have_count(0)
    phone.sees_the_board()
    phone.open("move_unit")
    phone.point_at([before["G1a"]["at"][0] + 6, 36.6])
    phone.record()
    phone.reaches(21)
    after = answer(server.admin.get(path), 200)["board"]
    for model in ("G1a", "G1b", "G1c"):
        x, y = before[model]["at"]
        assert after[model]["at"] == pytest.approx([x + 6, y], abs=0.01)


def test_wounds_tapped_in_for_one_unit_are_not_kept_for_another(server, sit):
    path, game = play_example(server.admin, "shards-no-positions", until=41)
    phone = sit(game)
    phone.open("report_wounds")
    wounded = phone.sheet.locator('[data-field="models"]')
    expect(wounded).to_have_count(0)
    phone.press("R1", phone.sheet.locator('[data-field="unit"]'))
    expect(phone.sheet.locator("[type=submit]")).to_be_disabled()
    phone.key("models R1a +")
    phone.record(unit="R2", models=["R2a"])
    phone.reaches(43)
    assert played(server, path)[-1]["models"] == ["R2a"]


def test_a_game_opens_by_keyboard_alone(server, visit):
    path, game = new_game(server.admin)
    phone = Phone(visit(f"/games/{game['id']}/table", game["scorekeeper_token"]))
    for seq, key in enumerate("03", 2):
        expect(phone.page.locator("[data-fresh]")).to_have_count(0)
        phone.page.keyboard.press(key)
        phone.reaches(seq)
    for seq, control in enumerate([".tile", ".composer [type=submit]"], 3):
        phone.tab_to(control)
        expect(phone.page.locator("[data-fresh]")).to_have_count(0)
        phone.page.keyboard.press("Enter")
        phone.reaches(seq)
    assert [(action["type"], action.get("faces")) for action in played(server, path)] == [
        ("roll", [10]),
        ("roll", [3]),
        ("place_altar", None),
    ]


@pytest.mark.parametrize("mission", ["football", "leaders", "shards"])
def test_every_action_of_a_mission_has_a_form_in_russian(server, visit, mission):
    _, game = play_example(server.admin, f"{mission}-no-positions", until=15)
    page = visit(f"/games/{game['id']}/table", server.admin_token, PHONE, "ru")
    english_in = Phone(page).english_in
    expect(page.locator("[data-fresh]")).to_have_count(0)
    forms = page.evaluate(
        """() => {
          const menu = () => (document.querySelector(".dock-tools > :last-child").click(), document.body.lastChild);
          const read = (sheet, reader) => [reader(sheet), sheet.close()][0];
          const types = read(menu(), (sheet) => [...sheet.querySelectorAll(".menu [value]")].map(({ value }) => value));
          return Object.fromEntries(types.map((type) => {
            menu().querySelector(`[value=${type}]`).click();
            document.body.lastChild.querySelector("details").open = true;
            return [type, read(document.body.lastChild, (sheet) => sheet.innerText)];
          }));
        }"""
    )
    assert set(forms) >= {*answer(server.admin.get(f"/v1/missions/{mission}"), 200)["actions"], "concede", "set_board"}
    assert {kind: english_in(text) for kind, text in forms.items() if english_in(text)} == {}


def test_a_piece_dragged_near_the_artifact_ends_touching_it_and_too_long_a_walk_is_explained(server, sit):
    actions = example("football")["actions"]
    until = next(index for index, action in enumerate(actions) if action["type"] == "move")
    path, game = play_example(server.admin, "football", until=until)
    phone = sit(game, "red")
    phone.drag("R3", [37.6, 23.3])
    phone.key("kind walk")
    expect(phone.sheet.locator(".verdict")).to_contain_text("Shifted by up to")
    phone.key("swap")
    phone.record()
    expect(phone.sheet.get_by_role("heading")).to_have_text(["Refused"])
    [refusal] = every_item(server.admin, f"{path}/rulings", verdict="violated")[-1:]
    expect(phone.sheet).to_contain_text(refusal["text"])
    clause = f"/missions/football?game={path.rpartition('/')[2]}#{refusal['clause']}"
    expect(phone.sheet.get_by_role("link")).to_have_attribute("href", clause)
    assert_accessible(phone.page)
    phone.sheet.get_by_role("link").click()
    expect(phone.sheet.last.get_by_role("heading")).to_have_text(f"{refusal['clause']}. {refusal['title']}")
    phone.page.keyboard.press("Escape")

    phone.press("Change it")
    phone.key("kind run")
    phone.point_at([37.6, 23.3])
    expect(phone.sheet.locator(".verdict")).to_contain_text("touches: Artifact")
    phone.record()
    phone.reaches(until + 3)
    expect(phone.page.locator(".latest")).not_to_contain_text(refusal["text"])
    assert phone.does({"type": "pick_up"}) == 1
    assert answer(server.admin.get(path), 200)["play"]["carrier"] == "R3"

    # This is as near Red's own altar as R3 was to the artifact.
    phone.drag("R1", [33, 11.2])
    phone.record(kind="walk")
    phone.reaches(until + 5)
    assert answer(server.admin.get(path), 200)["board"]["R1"]["at"] == pytest.approx([33, 11], abs=0.05)

    phone.drag("R1", [30, 11])
    [again] = play(server.admin, path, [{"type": "move", "seat": "red", "model": "R1", "kind": "free"}])
    expect(phone.sheet.locator(".notice")).to_contain_text(again["rulings"][0]["text"])


def test_a_drag_on_a_shared_phone_is_a_move_even_if_the_other_seat_has_none_left(server, sit):
    actions = example("football")["actions"]
    until = next(index for index, action in enumerate(actions) if action.get("kind") == "charge")
    _, game = play_example(server.admin, "football", until=until)
    phone = sit(game)
    phone.drag("B3", [44, 29])
    expect(phone.sheet.get_by_role("heading")).to_have_text("Move")


def test_an_altar_tapped_near_its_circle_stands_on_it_and_a_model_near_its_zone_in_it(server, sit):
    path, game = play_example(server.admin, "football-no-positions", until=4)
    phone = sit(game, "red")
    phone.opens_the_board()
    phone.open("place_altar")
    phone.point_at([36, 13])
    phone.record()
    phone.reaches(6)
    assert answer(server.admin.get(path), 200)["board"]["altar.red"]["at"] == pytest.approx([36, 12], abs=0.3)

    play(server.admin, path, [{"type": "place_altar", "seat": "blue", "at": [36, 36]}])
    phone.reaches(7)
    phone.play([{"type": "choose", "choices": ["red"]}])
    phone.sees_the_board()
    phone.open("deploy")
    phone.press("R1", phone.sheet)
    phone.point_at([20, 4.3])
    phone.record()
    phone.reaches(9)
    # The zone is 4 inches deep, and the base 30 mm across.
    assert answer(server.admin.get(path), 200)["board"]["R1"]["at"][1] == pytest.approx(4 - 15 / 25.4, abs=0.001)


def test_actions_outlast_a_dropped_connection_and_a_reload_and_are_recorded_once(server, sit):
    path, game = play_example(server.admin, "football-no-positions", until=KICK_OFF)
    phone = sit(game)
    page = phone.page

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/actions", lose_the_answer)
    phone.enter({"type": "spend_ap", "model": "B1", "ap": 1})
    expect(phone.dock).to_contain_text("No connection.")
    page.context.set_offline(True)
    phone.enter({"type": "pick_up", "model": "R1"})
    phone.enter({"type": "slay", "model": "R3"})
    phone.key("undo")
    phone.enter({"type": "pass", "model": "R1", "receiver": "R2"})
    phone.enter({"type": "spend_ap", "model": "B2", "ap": 2})
    expect(phone.dock.locator(".queue li")).to_have_count(4)
    assert_accessible(page)
    assert [action["type"] for action in played(server, path)[KICK_OFF:]] == ["spend_ap"]

    address = page.url
    page.once("dialog", lambda warning: warning.accept())
    page.goto("about:blank")
    page.unroute("**/actions")
    page.context.set_offline(False)
    page.goto(address)
    expect(phone.dock).to_contain_text("The referee has a question first.")
    phone.press("Decline", phone.dock)
    expect(phone.dock.locator(".queue")).to_have_count(0)
    page.wait_for_selector('.dock[aria-busy="false"]')
    kinds = ["spend_ap", "pick_up", "pass", "decline", "spend_ap"]
    assert [action["type"] for action in played(server, path)[KICK_OFF:]] == kinds
    assert every_item(server.admin, f"{path}/rulings", verdict="violated") == []


def test_what_was_queued_after_a_refused_action_waits_for_the_players_word(server, sit):
    path, game = play_example(server.admin, "football-no-positions", until=KICK_OFF)
    phone = sit(game, "red")
    phone.page.context.set_offline(True)
    phone.enter({"type": "spend_ap", "model": "R1", "ap": 9})
    phone.enter({"type": "end_turn"})
    phone.page.context.set_offline(False)
    phone.press("Got it")
    expect(phone.dock).to_contain_text("Stopped at a refusal.")
    assert played(server, path)[KICK_OFF:] == []
    phone.key("resume")
    phone.reaches(KICK_OFF + 3)
    assert played(server, path)[KICK_OFF:] == [{"type": "end_turn", "seat": "red"}]


def test_two_phones_agree_an_undo_call_a_judge_and_end_by_concession(server, sit):
    path, game = new_game(server.admin)
    red, blue = sit(game, "red"), sit(game, "blue")
    expect(blue.dock).to_contain_text("Waiting for Red")
    red.play([{"type": "roll", "faces": [8]}])
    red.key("undo")
    expect(blue.dock).to_contain_text("Red asks to take back:")
    blue.press("Refuse")
    expect(red.page.locator(".latest")).to_contain_text("Blue Turns the undo down")
    red.key("undo")
    blue.press("Agree")
    red.reaches(6)
    assert played(server, path) == []

    red.press("Roll for me")
    blue.reaches(7)
    blue.press("Call a judge")
    blue.sheet.get_by_label("What is wrong").fill("That die was cocked")
    blue.press("Call", blue.sheet)
    expect(red.page.get_by_text("Blue has called a judge")).to_be_visible()
    [dispute] = every_item(server.admin, f"{path}/disputes")
    assert (dispute["seat"], dispute["statements"][0]["text"]) == ("blue", "That die was cocked")

    blue.reaches(8)
    blue.enter({"type": "concede"})
    expect(red.dock).to_contain_text("Red wins")
    expect(red.dock.locator(".places li")).to_have_text(["1Red0", "2Blueconceded0"])
    expect(red.dock).to_contain_text("provisional")
