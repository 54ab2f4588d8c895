from playwright.sync_api import expect

from tests.support.api import new_game, signed_in
from tests.support.browser import SMALL_PHONE, assert_accessible, drawn
from tests.support.kept_missions import add, play_wells, wells
from tests.support.organiser import Organiser, end_game
from tests.support.seasons import casual_game, past_event

HOSTILE = "<img src=x onerror=alert(1)>" + "W" * 60


def token_of(client):
    return client.headers["authorization"].removeprefix("Bearer ")


def press(page, name):
    """In the open dialog, if there is one."""
    within = page.get_by_role("dialog") if page.get_by_role("dialog").count() else page
    within.get_by_role("button", name=name, exact=True).click()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_an_organiser_makes_a_season_and_mends_its_people_on_a_phone(visit, server):
    club = signed_in(server, "organiser")
    past_event(club, [{"Anna": 1, HOSTILE: 0}], name="Spring", public=True)
    past_event(club, [{"Anya": 1, HOSTILE: 0}], name=HOSTILE, public=True)
    casual_game(club, {"Anna": 0, "Vera": 1})
    page = visit("/seasons/new", token_of(club), SMALL_PHONE)
    page.get_by_label("Name", exact=True).fill("Year")
    for box in page.locator(".choices input").all()[:2]:
        box.check()
    page.get_by_label("For taking part").fill("0,5")
    expect(page.get_by_text("the winner gets 40.5, the second 34.5 and the last 0.5")).to_be_visible()
    page.get_by_label("Anyone may read it").check()
    assert_accessible(page)
    press(page, "Create")

    rows = page.locator(".standings tbody tr")
    expect(rows).to_have_count(3)
    season = page.url
    press(page, "Edit")
    page.get_by_label("Count casual games").check()
    press(page, "Save")
    expect(rows).to_have_count(4)
    assert fits(page)
    press(page, "Anna")
    expect(page.get_by_role("dialog")).to_contain_text("Spring: place 1 of 2. 0.5 for taking part")
    page.get_by_role("link", name="The player’s page").click()

    games = page.locator(".games li")
    expect(games).to_have_count(2)
    press(page, "Join a spelling")
    page.get_by_label("Find a player").fill("any")
    expect(page.get_by_role("radio")).to_have_count(1)
    page.get_by_role("radio").check()
    press(page, "Join")
    expect(games).to_have_count(3)
    expect(page.locator(".plot .dot")).to_have_count(3)
    page.get_by_role("slider").press("ArrowLeft")
    expect(page.locator("figcaption")).to_contain_text("won")
    games.last.get_by_role("button").click()
    expect(page.get_by_role("dialog")).to_contain_text("1500 + 158 = 1658")
    press(page, "Close")
    press(page, "2–0–0")
    expect(games).to_have_count(2)
    assert fits(page)
    assert_accessible(page)

    press(page, "Part a namesake")
    page.get_by_label("Casual game").last.check()
    press(page, "Part")
    expect(page.get_by_text("Namesakes:")).to_be_visible()
    page.get_by_role("button", name="Undo").last.click()
    expect(games).to_have_count(3)

    visitor = visit(season, size=SMALL_PHONE, language="ru")
    expect(visitor.locator(".standings tbody tr").first).to_contain_text("Anna25")
    press(page, "Erase everywhere")
    expect(page.get_by_role("dialog")).to_be_visible()
    press(page, "Erase everywhere")
    expect(page.get_by_role("heading", level=1)).to_have_text("Erased player")
    visitor.reload()
    expect(visitor.locator(".standings tbody tr").first).to_contain_text("Имя стёрто25")
    page.goto("/people")
    expect(drawn(page).locator("tbody th")).to_have_text([HOSTILE, "Vera"])
    assert fits(page)


def test_a_missions_page_says_whether_it_is_fair_once_there_are_games_enough(visit, server):
    club = signed_in(server, "organiser")
    add(club, wells())
    play_wells(club, new_game(club, "wells")[1]["id"], A="red")
    page = visit("/missions/wells", token_of(club), SMALL_PHONE)
    verdicts = page.locator(".fairness figcaption")
    expect(verdicts).to_have_text(["Too few games to tell: 1 of the 30 needed."] * 2)
    for table in Organiser(club, 58).post("/rounds", mission="wells")["tables"]:
        end_game(club, table, 1, 0)
    page.reload()
    expect(verdicts.first).to_contain_text("Red wins more than chance explains: 100%, against a fair 50% ± 18.")
    expect(verdicts.last).to_contain_text("Second wins less than chance explains")
    assert fits(page)
