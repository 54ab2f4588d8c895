"""A slip of the thumb, or a screen that is out of date, puts nothing false in the record."""

from playwright.sync_api import expect

from tests.support.api import answer, every_item, new_game, play, play_example
from tests.support.browser import drawn
from tests.support.counted_games import FOOTBALL_SET_UP
from tests.support.phone import Phone, assert_score, played
from tests.support.receiver import eventually

KICK_OFF, BLUE_CARRIES = 10, 18
"""How many actions of football-no-positions lead into turn 1, and to where B3 can score."""


def by(seat, action, **values):
    return {"type": action, "seat": seat, **values}


def test_a_tap_on_what_has_just_appeared_is_ignored_and_a_later_one_is_not(server, sit):
    path, game = new_game(server.admin)
    phone = sit(game)
    die = phone.dock.locator('[data-key="8"]')
    die.tap(trial=True)
    # However slow the machine, the second tap now comes within the pause.
    die.evaluate("(die) => (document.documentElement.style.setProperty('--settling', 600000), die.click())")
    phone.reaches(2)
    die.tap(force=True)
    phone.page.evaluate("document.documentElement.style.removeProperty('--settling'), document.body.append('')")
    phone.does(by("blue", "roll", faces=[3]))
    assert [action["faces"] for action in played(server, path)] == [[8], [3]]


def test_a_result_that_has_changed_unseen_is_not_confirmed(server, sit):
    path, game = play_example(server.admin, "football-no-positions")
    phone = sit(game, "red")

    def penalise_first(route):
        play(server.admin, path, [by("red", "adjust_score", points=-2)])
        route.continue_()

    phone.page.route("**/actions", penalise_first, times=1)
    phone.key("confirm")
    expect(phone.sheet).to_contain_text("The result has changed")
    expect(phone.dock.locator(".places li").last).to_contain_text("Anna")
    assert answer(server.admin.get(path), 200)["confirmed_by"] == []


def test_what_two_phones_entered_offline_is_filed_in_the_turns_that_it_was_entered_in(server, sit):
    path, game = play_example(server.admin, "football-no-positions", until=KICK_OFF)
    red = sit(game, "red")
    red.page.context.set_offline(True)
    for action in by("red", "end_turn"), by("red", "move", model="R1", kind="run"), by("red", "end_turn"):
        red.enter(action)
    red.page.context.set_offline(False)
    expect(red.dock).to_contain_text("Waiting for the others to end their turn.")
    play(server.admin, path, [by("blue", "end_turn")])
    red.reaches(KICK_OFF + 5)
    assert [(each["seat"], each["type"]) for each in played(server, path)[KICK_OFF:]] == [
        ("red", "end_turn"),
        ("blue", "end_turn"),
        ("red", "move"),
        ("red", "end_turn"),
    ]


def test_an_action_from_a_turn_that_is_over_is_held_and_explained(server, sit):
    path, game = play_example(server.admin, "football-no-positions", until=KICK_OFF)
    phone = sit(game, "red")
    phone.open("move")
    play(server.admin, path, [by("red", "end_turn"), by("blue", "end_turn")])
    phone.reaches(KICK_OFF + 3)
    phone.tap(phone.sheet.locator('[value="red R1 run"]'))
    expect(phone.dock.locator(".queue")).to_contain_text("Entered at: Turn 1, activations. Now: Turn 2, activations.")
    assert len(played(server, path)) == KICK_OFF + 2
    phone.key("resume")
    phone.reaches(KICK_OFF + 4)


def test_a_goal_is_the_carriers_and_is_undone_disputed_and_refused_whole(server, sit):
    path, game = play_example(server.admin, "football-no-positions", until=BLUE_CARRIES)
    phone = sit(game)
    assert all("B3" in each.get_attribute("value") for each in phone.dock.locator("[data-way=goal]").all())
    phone.does(by("blue", "goal", kind="run"))
    assert_score(phone.page, 0, 1)

    phone.press("Call a judge")
    [scored] = [each["id"] for each in every_item(server.admin, f"{path}/rulings", clause="F18", verdict="applied")]
    expect(phone.sheet.locator(":checked[name=ruling]")).to_have_value(scored)
    phone.page.keyboard.press("Escape")
    expect(phone.sheet).to_have_count(0)

    phone.does(by("red", "end_turn"))
    for _ in range(2):
        before = phone.seq
        phone.key("undo")
        phone.page.wait_for_selector(f'.dock:not([data-seq="{before}"])[aria-busy="false"]:not(:has(.notice))')
    assert len(played(server, path)) == BLUE_CARRIES

    # The altar is 12 inches from the centre, where the artifact was taken, and a free move is far shorter.
    path, game = play_example(server.admin, "football-no-positions", until=KICK_OFF)
    play(server.admin, path, [by("red", "pick_up", model="R1")])
    phone = sit(game, "red")
    phone.enter(by("red", "goal", kind="free"))
    expect(phone.sheet).to_contain_text("this cannot come to “Goal”. Nothing was recorded.")
    assert played(server, path)[-1]["type"] == "pick_up"


def test_a_kill_by_a_named_enemy_is_in_melee_and_its_question_comes_in_the_same_sheet(server, sit):
    path, game = play_example(server.admin, "football-no-positions", until=KICK_OFF + 2)
    phone = sit(game, "blue")
    assert phone.does(by("blue", "slay", model="R3", by="B3")) == 3
    assert played(server, path)[-1]["source"] == "melee"
    expect(phone.sheet.get_by_role("heading")).to_have_text("Kill")
    for part in ".instructions", ".question", '[data-key="pick_up"]', '[data-key="none"]':
        expect(phone.sheet.locator(part)).to_be_in_viewport(ratio=1)
    phone.does(by("blue", "decline"))
    phone.does(by("blue", "end_turn"))
    expect(phone.page.locator(".instructions li")).to_have_count(1)
    phone.tap(phone.page.locator(".instructions button"))
    expect(phone.page.locator(".instructions")).to_have_count(0)


def test_a_tab_stays_its_seats_when_the_other_seats_link_is_opened_beside_it(server, sit):
    _, game = new_game(server.admin)
    red = sit(game, "red").page
    blue = red.context.new_page()
    blue.goto(f"/games/{game['id']}/table#token={game['tokens']['blue']}")
    expect(drawn(blue).locator(".owner")).to_have_text("This phone plays for Blue")
    red.reload()
    expect(drawn(red).locator(".owner")).to_have_text("This phone plays for Red")
    Phone(red).does(by("red", "roll", faces=[8]))


def test_a_decimal_comma_is_read_and_half_a_position_is_not_sent(server, sit):
    path, game = play_example(server.admin, "football-no-positions", until=KICK_OFF)
    phone = sit(game, "red")
    phone.open("move", whole=True)
    phone.key("more")
    x = phone.sheet.locator('[data-field="to"] input').first
    for value in "R1", "walk":
        phone.tap(phone.sheet.locator(f'button[value="{value}"]').first)
    phone.sheet.locator('[data-field="distance"] input').fill("1,5")
    x.fill("3")
    phone.record()
    expect(phone.sheet.locator("input:invalid")).to_have_count(1)
    assert len(played(server, path)) == KICK_OFF
    x.fill("")
    phone.record()
    phone.reaches(KICK_OFF + 2)
    assert played(server, path)[-1]["distance"] == 1.5


def test_a_run_to_an_artifact_that_is_out_of_reach_is_not_recorded_without_its_pick_up(server, sit):
    path, game = new_game(server.admin)
    *_, now = play(server.admin, path, FOOTBALL_SET_UP)
    phone = sit(game)
    phone.enter(by("red", "pick_up", model="R1", after="run"))
    expect(phone.sheet.last).to_contain_text("it cannot have got so far")
    assert answer(server.admin.get(path), 200)["seq"] == now["seq"]
    phone.sheet.get_by_role("button", name="Record only").tap()
    phone.reaches(now["seq"] + 1)
    assert played(server, path)[-1]["kind"] == "run"


def test_a_dispute_that_is_opened_between_two_reads_of_the_page_is_not_missed(server, sit):
    path, game = new_game(server.admin)
    page = sit(game, "red").page

    def dispute_between(early, late, cause, ruling):
        held = []
        page.route(f"**{path}{late}", lambda route: held.append(route), times=1)
        with page.expect_response(f"**{path}{early}"):
            cause()
        answer(server.admin.post(f"{path}/disputes", json={"seat": "blue", "ruling": ruling, "claim": "No."}), 201)
        # Playwright hands over a route only while it is being asked something.
        eventually(lambda: page.title() and held)[0].continue_()

    calls = page.get_by_text("Blue has called a judge")
    dispute_between("/log?*", "", lambda: play(server.admin, path, [by("red", "end_turn")]), "1.1")
    expect(calls).to_have_count(1)
    address = page.url
    page.goto("about:blank")
    dispute_between("/disputes?*", "/log?*", lambda: page.goto(address), "2.1")
    expect(calls).to_have_count(2)
