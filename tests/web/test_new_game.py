"""Setting a game up: the form, its rosters, and the links that it leads to."""

from playwright.sync_api import expect

from tests.support.api import answer
from tests.support.browser import SMALL_PHONE, assert_accessible, drawn
from tests.support.organiser import Organiser
from tests.support.phone import Phone

LATER_EDITION = "unit,name,count,T,W,Sv,Командир\nWarriors,Warrior,10,4,1,4+,\nOverlord,Overlord,1,5,6,2+,да\n"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def upload(page, seat, sheet):
    press(page.get_by_role("group", name=seat), "Upload a roster")
    page.get_by_label("Choose a file").set_input_files({"name": "a.csv", "mimeType": "", "buffer": sheet.encode()})


def started(server, page):
    press(page, "Start the game")
    page.wait_for_url("**/links")
    return f"/v1/games/{drawn(page).url.split('/')[-2]}"


def test_a_list_that_lacks_values_is_completed_on_the_page_and_read_at_the_table(server, visit):
    page = visit("/games/new?mission=shards", server.admin_token, SMALL_PHONE)
    upload(page, "Red", LATER_EDITION)
    expect(page.get_by_text("These columns were not understood: Командир.")).to_be_visible()
    press(page, "Use this roster")
    editor = page.locator(".roster-dialog")
    for name, value in {"Strength": 4, "Initiative": 2, "Attacks": 1, "Leadership": 10}.items():
        editor.get_by_label(name).fill(str(value))
    press(editor, "Fill in what is missing")
    editor.locator("summary", has_text="Overlord").tap()
    editor.get_by_label("Deep Strike", exact=True).check()
    editor.get_by_label("Invulnerable save").fill("4")
    editor.get_by_label("Strength").fill("5")
    assert_accessible(page)
    press(editor, "Save the roster")

    warriors, overlord = answer(server.admin.get(f"{started(server, page)}/rosters"), 200)["rosters"]["red"]["units"]
    assert [(model["s"], model["t"], model["ld"]) for model in warriors["models"]] == [(4, 4, 10)] * 10
    [model] = overlord["models"]
    assert (overlord["rules"], model["s"], model["w"], model["invulnerable"]) == (["deep_strike"], 5, 6, 4)

    page.get_by_role("region", name="One shared phone").get_by_role("link").tap()
    page.wait_for_selector(".dock")
    phone = Phone(drawn(page))
    phone.press("All actions")
    press(page, "Armies")
    expect(page.get_by_role("dialog", name="Armies")).to_contain_text("Invulnerable save 4")
    press(page.get_by_role("dialog", name="Armies"), "Close")
    phone.press("All actions")
    page.get_by_role("link", name="Links and QR codes").tap()
    expect(page.locator(".qr svg")).to_have_count(4)


def test_the_form_keeps_what_was_entered_until_a_new_game_is_asked_for(server, visit):
    page = visit("/games/new?mission=football", server.admin_token, SMALL_PHONE)
    red = page.get_by_role("group", name="Red")
    red.get_by_role("textbox").fill("Anna")
    upload(page, "Red", "name,leader\nCelia,yes\n")
    press(page, "Use this roster")
    page.get_by_role("radio", name="Leaders").check()
    expect(page.locator("[aria-busy]")).to_have_count(0)
    page.get_by_text("Older rules").tap()
    with page.expect_response("**/setup-form?rules_revision=1"):
        page.get_by_label("Revision of the rules").select_option("1")
    expect(page.locator("[aria-busy]")).to_have_count(0)

    folded, turns = page.get_by_text("Length and house rules"), page.get_by_label("turns").first
    folded.tap(), turns.fill("-1"), folded.tap()
    press(page, "Start the game")
    expect(turns).to_be_focused()
    turns.fill("3")
    game = answer(server.admin.get(started(server, page)), 200)
    assert (game["mission"], game["rules_revision"], game["names"]["R1"]) == ("leaders", 1, "Celia")

    page.go_back()
    expect(red.get_by_role("textbox")).to_have_value("Anna")
    expect(red).to_contain_text("a.csv: 1 model")
    page.get_by_role("link", name="New game").tap()
    expect(red).to_contain_text("Stock roster")
    expect(red.get_by_role("textbox")).to_have_value("")


def test_a_tournaments_player_completes_her_list_as_she_hands_it_in(server, visit):
    cup = Organiser(server.admin, 3, rounds=[{"mission": "shards"}])
    page = visit(f"/tournaments/{cup.id}", cup.tokens["p1"], SMALL_PHONE)
    page.get_by_role("button", name="Hand in").tap()
    page.locator("dialog textarea").fill("10x Warriors (130 points)")
    page.locator("dialog [type=submit]").tap()
    page.get_by_label("Toughness").fill("5")
    press(page, "Fill in what is missing")
    press(page, "Save the roster")
    expect(page.locator("pre.army-list")).to_have_text("10x Warriors (130 points)")

    [table] = cup.post("/rounds", tables=[["p1", "p2", "p3"]])["tables"]
    rosters = answer(server.admin.get(f"/v1/games/{table['game']}/rosters"), 200)["rosters"]
    assert [model["t"] for model in rosters[table["seats"][0]]["units"][0]["models"]] == [5] * 10
