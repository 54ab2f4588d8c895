"""A file is shown as it was read, can be corrected there, and is written only when the organiser agrees."""

from playwright.sync_api import expect

from tests.support.api import every_item
from tests.support.browser import PHONE, assert_accessible
from tests.support.files import FAULTS
from tests.support.organiser import Organiser


def names(cup):
    return [(player["name"], player["club"]) for player in every_item(cup.client, f"{cup.path}/players")]


def test_a_lists_encoding_and_columns_are_corrected_in_its_preview(server, visit):
    cup = Organiser(server.admin)
    page = visit(f"/tournaments/{cup.id}/desk", server.admin_token, PHONE, "ru")
    page.get_by_role("button", name="Внести игроков").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Выбрать файл").set_input_files(FAULTS / "04-russian.koi8-r.csv")
    expect(dialog).to_contain_text("кодировка угадана")
    dialog.get_by_label("Кодировка").select_option("koi8-r")
    expect(dialog.get_by_role("region", name="3 игрока")).to_contain_text("Анна Петрова")
    assert_accessible(page)

    dialog.get_by_label("Игроки, по одному в строке").fill((FAULTS / "10-emails.txt").read_text())
    expect(dialog.get_by_role("button", name="Внести игроков")).to_have_count(0)
    dialog.get_by_role("button", name="Просмотреть").click()
    dialog.get_by_label("Столбец 2").select_option(label="фамилия")
    expect(dialog.get_by_role("region", name="2 игрока")).to_contain_text("Anna Petrova")
    assert names(cup) == []
    dialog.get_by_role("button", name="Внести игроков").click()
    expect(page.locator(".person")).to_have_count(2)
    assert names(cup) == [("Anna Petrova", None), ("Boris Orlov", None)]


def test_a_results_sheet_whose_header_is_not_known_is_imported_from_a_page(server, visit):
    page = visit("/tournaments/new", server.admin_token)
    page.get_by_role("link", name="Import a past event").click()
    page.get_by_label("Results").fill("Puchar\nRunda;Gracz;Rywal;Wynik\n1;Anna;Boris;15-5\n1;Vera;Gleb;8-12")
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("alert")).to_contain_text("No header was found")
    page.get_by_label("Header").select_option("2")
    for title, meaning in {"Runda": "round", "Gracz": "player", "Rywal": "opponent", "Wynik": "score"}.items():
        with page.expect_response(lambda answer, meaning=meaning: f"%3D{meaning}" in answer.url):
            page.get_by_label(title).select_option(meaning)
        expect(page.locator(".import-columns > li:not(.left-out)", has_text=title)).to_be_visible()
    page.get_by_label("Win", exact=True).fill("2,5")
    page.get_by_label("Name", exact=True).fill("Puchar")
    expect(page.get_by_role("region", name="Standings: 4 players, 1 round")).to_contain_text("2.5")
    expect(page.locator(".notice")).to_contain_text("row 1 'Puchar'")
    assert_accessible(page)
    page.get_by_role("button", name="Import the event").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Puchar")
    rows = server.admin.get(f"/v1/tournaments/{page.url.rpartition('/')[2]}/standings").json()["items"]
    assert {row["player"]["name"]: row["points"] for row in rows} == {"Anna": 2.5, "Gleb": 2.5, "Vera": 0, "Boris": 0}


def test_a_pasted_army_list_is_previewed_on_the_new_game_page(server, visit):
    page = visit("/games/new", server.admin_token, PHONE)
    page.get_by_role("radio", name="Football").check()
    red = page.get_by_role("group", name="Red")
    red.get_by_role("button", name="Upload a roster").click()
    page.get_by_label("An army list in text").fill("Celia (60 points): Leader\n2x Monk (90 points)")
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("region", name="3 units, 150 points")).to_contain_text("Celia")
    assert_accessible(page)
    page.get_by_role("button", name="Use this roster").click()
    expect(red).to_contain_text("Pasted list: 3 models")
