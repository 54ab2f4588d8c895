"""Players mend an earlier entry on the table page, and keep what they played since."""

from playwright.sync_api import expect

from tests.support.api import answer, every_item, example, new_game, play, play_example
from tests.support.browser import assert_accessible
from tests.support.counted_games import quiet_shards
from tests.support.phone import assert_score, played


def press(phone, name):
    phone.sheet.last.get_by_role("button", name=name, exact=True).tap()


def test_a_forgotten_roll_is_put_in_on_a_shared_phone_with_the_question_that_follows_it(server, sit):
    file = example("shards-no-positions")
    forgot = next(index for index, action in enumerate(file["actions"]) if action["type"] == "declare_target") + 1
    roll, _, *later = file["actions"][forgot : forgot + 6]
    path, game = new_game(server.admin, **file["game"] | {"mode": "record"})
    play(server.admin, path, [*file["actions"][:forgot], {"type": "decline", "seat": roll["seat"]}, *later])
    before = answer(server.admin.get(path), 200)

    phone = sit(game)
    phone.press("All actions")
    press(phone, "Put something right")
    phone.sheet.get_by_text("left out", exact=True).tap()
    for face in roll["faces"]:
        phone.sheet.locator(f'.die[data-key="{face}"]').tap()
    press(phone, "No")
    expect(phone.sheet.get_by_text("inserted", exact=True)).to_be_visible()
    assert_accessible(phone.page)
    press(phone, "We all agree")
    expect(phone.page.locator(".latest")).to_contain_text("the correction is made")

    after = answer(server.admin.get(path), 200)
    assert (len(before["fouls"]), after["fouls"], after["active"]) == (1, [], before["active"])
    assert answer(server.admin.get(f"{path}/audit"), 200)["ok"]


def test_an_entry_from_long_ago_is_mended_once_the_other_phone_agrees(server, sit):
    path, game = play_example(server.admin, "football-no-positions")
    red, blue = sit(game, "red"), sit(game, "blue", language="ru")
    red.press("All actions")
    press(red, "Put something right")
    # Entry 43 said that the receiver of red's pass stood at the altar.
    red.sheet.locator('.played[value="43"]').tap()
    press(red, "Change it")
    press(red, "No")
    press(red, "Ask the others to agree")
    expect(red.dock).to_contain_text("Anna proposes a correction.")
    assert_score(red.page, 2, 1)

    blue.key("proposal")
    expect(blue.sheet.locator(".tally")).to_have_text(["2 : 1", "1 : 1"])
    press(blue, "Согласиться")
    assert_score(red.page, 1, 1)
    assert answer(server.admin.get(f"{path}/audit"), 200)["ok"]


def test_a_failed_test_becomes_a_pass_and_the_answers_that_it_led_to_go_in_one_tap(server, sit):
    path, game = new_game(server.admin, "shards")

    def play_until(is_there):
        while not is_there(now := answer(server.admin.get(path), 200)):
            play(server.admin, path, [quiet_shards(now)])
        return now

    now = play_until(lambda now: now["turn"] == 1 and not now["pending"]["prompt"])
    seat = now["active"]
    [tested] = (each for each in now["pending"]["actions"][seat] if each["type"] == "take_test")
    test = {"type": "take_test", "seat": seat, "unit": tested["choices"]["unit"][-1]}
    *_, failed = play(server.admin, path, [test, {"type": "roll", "seat": seat, "faces": [6, 6]}])
    play_until(lambda now: now["turn"] == 2 and now["active"] != seat and not now["pending"]["prompt"])
    desires = [each for each in played(server, path) if each["type"] == "name_desire"]

    phone = sit(game)
    phone.press("All actions")
    press(phone, "Put something right")
    phone.sheet.locator(f'.played[value="{failed["seq"]}"]').tap()
    press(phone, "Change it")
    for _ in range(2):
        phone.sheet.last.locator('.die[data-key="1"]').tap()
    phone.sheet.locator('[data-key="unasked"]').wait_for()
    phone.key("unasked")
    expect(phone.sheet.locator(".notice")).to_have_count(0)
    press(phone, "We all agree")
    expect(phone.page.locator(".latest")).to_contain_text("the correction is made")
    kept = [each["action"] for each in every_item(server.admin, f"{path}/log")[-1]["body"]["actions"]]
    assert [each["unit"] for each in kept if each["type"] == "name_desire"][-1] == desires[-1]["unit"]
