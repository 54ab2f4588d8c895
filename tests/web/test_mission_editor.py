"""Writing a mission on its page, and reading it on the others."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.api import answer, new_game, signed_in
from tests.support.browser import PHONE, assert_accessible, drawn
from tests.support.kept_missions import add, play_wells, wells
from tests.support.organiser import Organiser

MARKUP = "<img src=x onerror=alert(1)> & {1}"


@pytest.fixture
def token(server):
    return answer(server.admin.post("/v1/tokens", json={"role": "organiser"}), 201)["token"]


def test_a_mission_is_started_from_an_example_mended_saved_and_played(server, visit, token):
    page = visit("/missions", token)
    page.get_by_role("link", name="Write a mission").click()
    source, sheet = drawn(page).get_by_label("The mission’s file"), page.locator(".mission-sheet")
    page.get_by_label("Start from").select_option(label="A race to sixteen")
    expect(sheet).to_contain_text("Reaching 16 ends the game")
    expect(sheet.locator(".board")).to_contain_text("F3")

    file = wells(title=MARKUP)
    source.fill(file.replace('for_each = "held"', 'for_each = "hled"'))
    expect(page.locator(".mistakes li")).to_have_text(re.compile("Line 23.*hled.*held"))
    expect(page.locator(".mistaken")).to_have_text('for_each = "hled"')
    assert_accessible(page)
    page.get_by_role("button", name="Русский").click()
    expect(page.locator(".mistakes li")).to_have_text(re.compile("Строка 23.*[а-я].*held"))
    page.get_by_role("button", name="English").click()
    page.get_by_label("Start from").select_option(label="A race to sixteen")
    page.get_by_role("dialog", name="Replace your draft?").get_by_label("Close").click()

    source.fill(file)
    expect(sheet.get_by_role("heading", level=2)).to_have_text(MARKUP)
    assert page.locator("main img").count() == 0
    page.get_by_role("button", name="Save").click()
    page.get_by_role("dialog").get_by_role("button", name="Save").click()
    expect(page.get_by_text("is saved as version 1")).to_be_visible()
    assert server.client(token).get("/v1/missions/wells/file").text == file

    page.emulate_media(media="print")
    expect(source).to_be_hidden()
    expect(sheet).to_be_visible()
    page.emulate_media(media="screen")
    page.get_by_role("button", name="Play it now").click()
    page.wait_for_url("**/table")
    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)


def test_a_file_in_a_russian_code_page_opens_in_the_editor(visit, token):
    page = visit("/mission-editor", token, PHONE, "ru")
    file = wells().replace("Each well is worth", "В конце раунда каждый колодец приносит своему хозяину очки:")
    upload = {"name": "колодцы.toml", "mimeType": "text/plain", "buffer": file.encode("cp1251")}
    page.get_by_label("Или открыть файл").set_input_files(upload)
    expect(page.get_by_label("Файл миссии")).to_have_value(file)
    expect(page.locator(".mission-sheet")).to_contain_text("своему хозяину очки: 1")


def test_an_own_mission_has_its_page_and_is_offered_for_a_game(server, visit, token):
    organiser = server.client(token)
    add(organiser, wells(title="First wells"))
    add(organiser, wells(players=(4, 2), worth=2))
    page = visit("/missions", token)
    page.get_by_role("link", name="Wells").click()
    expect(page.locator("#M1")).to_contain_text("Each well is worth 2.")
    assert_accessible(page)
    page.get_by_role("link", name="Version 1").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("First wells")
    page.get_by_role("link", name="Read the newest rules").click()
    page.get_by_role("link", name="Start a game").click()

    expect(page.get_by_role("radio", name="Wells")).to_be_checked()
    expect(page.locator(".entrant")).to_have_count(4)
    page.get_by_text("Length and house rules").click()
    page.get_by_label("Points a well").fill("7")
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator(".qr svg")).to_have_count(5)
    [game] = answer(organiser.get("/v1/games", params={"mission": "wells", "limit": 1}), 200)["items"]
    assert organiser.get(f"/v1/games/{game['id']}").json()["options"]["worth"] == 7


def test_strangers_read_a_public_game_of_a_private_mission(server, visit):
    organiser = signed_in(server, "organiser")
    add(organiser, wells(title=MARKUP))
    _, game = new_game(organiser, "wells", public=True, options={"worth": 4})
    play_wells(organiser, game["id"], A="red")
    page = visit("/")
    page.locator(f'a.listed[href$="{game["id"]}"]', has_text=MARKUP).click()
    page.locator(".ruling").get_by_text("M1").first.click()
    expect(page.locator("#M1.cited")).to_contain_text("Each well is worth 4.")
    assert page.locator("main img").count() == 0


def test_a_round_and_an_extra_score_are_planned_from_a_file(server, visit, token):
    organiser = server.client(token)
    add(organiser, wells(players=(2, 6)))
    cup = Organiser(organiser, 2, public=True, extras=[{"id": "glory", "name": "Fame"}])
    desk = visit(f"{cup.path.removeprefix('/v1')}/desk", token)
    desk.get_by_role("button", name="Settings").click()
    settings = desk.get_by_role("dialog")
    settings.get_by_role("button", name="Add a round").click()
    settings.get_by_label("Round 1").select_option(label="Wells")
    settings.locator("summary", has_text="Extra scores").click()
    settings.get_by_label("Taken from a mission’s tally").select_option(label="Glory")
    settings.get_by_role("button", name="Save").click()
    expect(settings).to_be_hidden()
    planned = cup.get()["settings"]
    assert (planned["rounds"][0]["mission"], planned["extras"][0]["tally"]) == ("wells", "glory")

    stranger = visit(cup.path.removeprefix("/v1"))
    cup.post("/rounds")
    expect(stranger.get_by_role("heading", name="Round 1 · Wells")).to_be_visible()
