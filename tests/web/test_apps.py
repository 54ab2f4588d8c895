from playwright.sync_api import expect

from tests.support.api import answer, every_item, new_game, signed_in
from tests.support.browser import SMALL_PHONE, assert_accessible
from tests.support.organiser import Organiser
from tests.support.receiver import eventually

HOSTILE = "<img src=x onerror=alert(1)>" + "W" * 60


def press(page, name):
    """In the open dialog, if there is one."""
    within = page.get_by_role("dialog").last if page.get_by_role("dialog").count() else page
    within.get_by_role("button", name=name, exact=True).click()


def test_an_organiser_connects_a_chat_and_issues_and_revokes_a_token_on_a_phone(visit, lan_server, receiver):
    club = signed_in(lan_server, "organiser")
    cup = Organiser(club, ["Anna", "Boris"], name=HOSTILE)
    page = visit("/apps", club.headers["authorization"].removeprefix("Bearer "), SMALL_PHONE, at=lan_server)
    press(page, "Add a webhook")
    page.get_by_label("Address").fill(receiver.url)
    page.get_by_label("Covers").select_option(cup.id)
    page.get_by_label("Results of games").uncheck()
    assert_accessible(page)
    press(page, "Save")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator("main")).to_contain_text("Pairings, and the end of an event")
    press(page, "Send a test")
    expect(page.get_by_text("It arrived.")).to_be_visible()
    cup.post("/rounds", mission="football", tables=[["p1", "p2"]])
    eventually(lambda: len(receiver.requests) == 2)
    assert receiver.requests[1].event["content"].endswith("Table 1: Anna, Boris")
    press(page, "Log")
    expect(page.get_by_role("dialog")).to_contain_text("tournament.round_published")
    press(page, "Close")
    press(page, "Pause")
    expect(page.locator(".badge")).to_have_text("paused")

    press(page, "Issue a token")
    page.get_by_label("Whom or what").fill(HOSTILE)
    page.get_by_label("Last day").fill("2999-01-01")
    press(page, "Issue a token")
    app = lan_server.client(page.get_by_role("textbox", name="The token").input_value())
    assert answer(app.get("/v1/tokens/self"), 200)["role"] == "app"
    press(page, "Close")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    press(page, "Revoke")
    press(page, "Revoke")
    expect(page.locator(".badge").last).to_have_text("revoked")
    assert app.get("/v1/tokens/self").status_code == 401


def test_a_table_logs_its_own_dice_and_asks_for_the_services(visit, server):
    path, game = new_game(server.admin)
    page = visit(f"/games/{game['id']}/table", game["tokens"]["red"], SMALL_PHONE)

    def open_dice():
        page.get_by_role("button", name="All actions").click()
        press(page, "Roll dice")
        expect(page.get_by_role("dialog")).to_have_count(1)

    open_dice()
    page.get_by_label("What they show").fill("147")
    page.get_by_label("What for").fill(HOSTILE)
    press(page, "Log the roll")
    expect(page.get_by_role("alert")).to_contain_text("from 1 to 6")
    page.get_by_label("What they show").fill("14 6")
    press(page, "Log the roll")
    expect(page.get_by_text("Red rolls 3D6 on the table: 1, 4, 6.").first).to_be_visible()
    expect(page.get_by_text(HOSTILE).first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    open_dice()
    press(page, "Roll for me")
    page.get_by_label("How many dice").fill("12")
    press(page, "Log the roll")
    expect(page.get_by_text("Red has the service roll 12D6").first).to_be_visible()
    assert len(every_item(server.admin, f"{path}/log")[-1]["body"]["draws"]) == 12
