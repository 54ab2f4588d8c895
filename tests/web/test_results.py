"""A table's one result on the pages: the players' score sheet, the desk's slips, and what may come after."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.api import answer, play, signed_in
from tests.support.browser import PHONE, assert_accessible
from tests.support.organiser import Organiser, dispute, end_game, overturn

SEATING = [["p1", "p2"], ["p3", "p4"]]


@pytest.fixture
def cup(server):
    """One planned round of any game, published: Anna against Boris, and Vera against Gleb."""
    plan = {"mission": "any", "title": "Crusade <i>"}
    cup = Organiser(signed_in(server, "organiser"), ["Anna", "Boris", "Vera", "Gleb"], rounds=[plan])
    cup.tables = cup.post("/rounds", tables=SEATING)["tables"]
    cup.token = cup.client.headers["Authorization"].removeprefix("Bearer ")
    cup.desk, cup.game = f"/tournaments/{cup.id}/desk", f"/games/{cup.tables[0]['game']}"
    return cup


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def fill_in(page, **fields):
    for label, value in fields.items():
        page.get_by_role("dialog").get_by_role("textbox", name=re.compile(rf"\b{label}\b")).fill(value)


def open_result(page, name="Result"):
    page.locator("[data-table='1']").get_by_role("button", name=name).click()
    return page.get_by_role("dialog")


def test_two_players_keep_the_score_on_their_phones_and_confirm_it(visit, cup):
    anna = visit(f"{cup.game}/table", token=cup.tokens["p1"], size=PHONE)
    boris = visit(f"{cup.game}/table", token=cup.tokens["p2"], size=PHONE, language="ru", scheme="dark")
    expect(anna.get_by_role("heading", level=1)).to_have_text("Crusade <i>")
    press(boris, "Очки за раунд 1")
    press(anna, "Score round 1")
    fill_in(anna, Anna="9")
    press(anna, "+1: Anna")
    assert_accessible(anna)
    press(anna, "Write it down")
    expect(boris.locator(".score-points")).to_have_text(["10", "0"])
    fill_in(boris, Boris="1,5")
    press(boris, "Записать")
    expect(boris.get_by_role("alert")).to_contain_text("Boris: счёт должен быть целым")
    fill_in(boris, Boris="5")
    press(boris, "Записать")
    expect(anna.locator(".score-points")).to_have_text(["10", "5"])

    anna.context.set_offline(True)
    press(anna, "Score round 2")
    fill_in(anna, Anna="3", Boris="12")
    press(anna, "Write it down")
    expect(anna.locator(".sheet tfoot td")).to_have_text(["13", "17"])
    expect(anna.get_by_role("button", name="Score round 3")).to_be_visible()
    anna.context.set_offline(False)
    expect(boris.locator(".sheet td[data-seat]")).to_have_text(["10", "5", "3", "12", "13", "17"])

    press(boris, "Итоговый счёт")
    press(boris, "Закончить партию")
    for phone in (anna, boris):
        phone.locator(".dock button.primary.big").click()
        expect(phone.locator(".dock button.primary.big")).to_have_count(0)
    assert (answer(cup.client.get(f"/v1{cup.game}"), 200)["status"], cup.points()["p2"]) == ("confirmed", 3)


def test_a_game_of_anything_and_a_round_of_fours_are_set_up_on_the_forms(visit, cup):
    page = visit("/games/new", token=cup.token)
    page.get_by_label("Any game").check()
    expect(page.get_by_label("Dice")).to_be_hidden()
    page.get_by_label("What is played").fill("Frostgrave")
    page.get_by_label("Number of players").select_option("4")
    press(page, "Start the game")
    expect(page.locator(".eyebrow").first).to_have_text("Frostgrave")

    cup.enter_results(cup.tables)
    page = visit(cup.desk, token=cup.token)
    expect(page.locator("section.card button.primary", has_text="Finish")).to_be_visible()
    expect(page.locator("button.primary", has_text="Pair round")).to_have_count(0)
    press(page, "Pair round 2")
    page.get_by_label("What is played").fill("Free for all")
    page.get_by_label("Players at a table").select_option("4")
    press(page, "Preview")
    press(page, "Publish the round")
    expect(page.get_by_text("Unfinished tables: 1 of 1")).to_be_visible()
    expect(page.get_by_role("heading", name="Round 2 · Free for all")).to_be_visible()
    dialog = open_result(page)
    fill_in(page, Anna="1", Boris="2", Vera="3", Gleb="4")
    dialog.get_by_label("Outcome").select_option(label="By places")
    for name, place in {"Anna": "1", "Boris": "2", "Vera": "2", "Gleb": ""}.items():
        dialog.get_by_label(f"Place: {name}").select_option(place)
    press(page, "Enter the result")
    expect(page.get_by_text("All results are in.")).to_be_visible()
    earned = {each["player"]["name"]: each["points"] for each in cup.get("/rounds/2")["tables"][0]["results"]}
    assert earned == {"Anna": 3, "Boris": 1.5, "Vera": 1.5, "Gleb": 0}


def test_an_official_sees_both_accounts_before_saving_a_slip_that_differs(visit, cup):
    end_game(cup.client, cup.tables[0], 2, 1)
    page = visit(cup.desk, token=cup.token, language="ru")
    dialog = open_result(page, "Результат")
    fill_in(page, Anna="99999999")
    press(page, "Внести результат")
    expect(dialog.get_by_role("alert")).to_contain_text("Anna: счёт может быть от −1")
    fill_in(page, Anna="0,5")
    press(page, "Внести результат")
    both = ["2 (1-е место)", "0,5 (2-е место)", "1 (2-е место)", "1 (1-е место)"]
    expect(dialog.locator(".comparison tbody td")).to_have_text(both)
    assert_accessible(page)
    assert cup.points()["p1"] == 3
    press(page, "Внести результат")
    expect(page.locator("[data-table='1']")).to_contain_text("расходится с партией")
    expect(visit(f"{cup.game}/table", token=cup.tokens["p1"]).locator(".score-points")).to_have_text(["0.5", "1"])
    open_result(page, "Результат").get_by_role("button", name="Отозвать").click()
    expect(page.locator("[data-table='1'] .outing")).to_have_text(["2", "1"])


def test_the_second_of_two_officials_is_shown_what_the_first_saved(visit, cup):
    page = visit(cup.desk, token=cup.token)
    dialog = open_result(page)
    fill_in(page, Anna="0", Boris="5")
    cup.post("/results", table=1, scores={"p1": 5, "p2": 0})
    press(page, "Enter the result")
    expect(dialog.get_by_role("alert")).to_contain_text("has just changed")
    expect(dialog.locator(".comparison tbody tr").first).to_have_text("Anna5 (place 1)0 (place 2)")
    assert cup.points()["p1"] == 3
    press(page, "Enter the result")
    expect(page.locator("[data-table='1'] .outing")).to_have_text(["0", "5"])


def test_cancelling_warns_of_a_game_under_way_and_leads_its_players_to_their_new_tables(visit, cup):
    play(cup.client, f"/v1{cup.game}", [{"type": "report_score", "seat": "red", "score": {"red": 1}}])
    boris = visit(f"{cup.game}/table", token=cup.tokens["p2"], size=PHONE)
    desk = visit(cup.desk, token=cup.token)
    press(desk, "Cancel the round")
    expect(desk.get_by_role("dialog").get_by_role("listitem")).to_have_text(["1. Anna – Boris"])
    press(desk, "Cancel the round")
    expect(boris.get_by_text("as soon as the round is published")).to_be_visible()
    expect(boris.locator(".dock button")).to_have_count(0)
    expect(boris.locator(".latest .entry").first).to_have_text("Round cancelled: Round 1")
    new = cup.post("/rounds", tables=[["p1", "p3"], ["p2", "p4"]])["tables"][1]
    boris.get_by_role("link", name="To table 2: Boris – Gleb").click()
    boris.wait_for_url(f"**/games/{new['game']}/table")


def test_an_appeal_after_the_finish_says_what_it_does_and_the_standings_tell_of_it(visit, server, cup):
    cup.enter_results(cup.tables)
    path = dispute(cup.client, cup.tables[0], "blue")
    first, second = (cup.post("/judges", name=name)["token"] for name in ("Pavel", "Olga"))
    overturn(server.client(first), path, {"type": "adjust_score", "seat": "blue", "points": 1})
    desk = visit(cup.desk, token=cup.token)
    press(desk, "Finish")
    expect(desk.get_by_text("Verdicts that can still be appealed: 1.")).to_be_visible()
    press(desk, "Finish")
    expect(desk.get_by_role("button", name="Reopen")).to_be_visible()
    answer(cup.client.post(f"{path}/appeal", json={"seat": "red", "claim": "It was right."}), 201)

    judge = visit(path.removeprefix("/v1"), token=second)
    expect(judge.locator(".verdict")).to_contain_text("Verdict · Pavel")
    judge.get_by_label("Agree with the first verdict").check()
    expect(judge.get_by_text("stays in force: Adjust the score · Boris · +1")).to_be_visible()
    judge.get_by_label("Reverse the first verdict").check()
    expect(judge.get_by_text("This takes back what the first verdict ordered")).to_be_visible()
    expect(judge.locator(".tally")).to_have_text(["1 : 1", "1 : 0"])
    expect(judge.get_by_text("play stands as it is")).to_have_count(0)
    judge.get_by_label("Reason").fill("The slip was right.")
    press(judge, "Give the verdict")
    expect(judge.get_by_text("Your verdict is on the record. Ruling upheld. The score is 1 : 0.")).to_be_visible()
    for page in (desk, *(visit(f"/tournaments/{cup.id}{view}", token=cup.tokens["p3"]) for view in ("", "/screen"))):
        expect(
            page.get_by_text("Changed since the tournament was finished: the results of Anna, Boris")
        ).to_be_visible()


def test_the_desk_erases_a_judge_and_offers_the_texts_that_name_a_player(visit, cup):
    cup.post("/results", table=1, winner="p1", note="Anna’s word <b>")
    cup.post("/results", table=2, winner="p3", note="Annual prize")
    cup.post("/penalties", player="p2", points=1, reason="Rude to Nyura")
    cup.post("/judges", name="Zoya")
    page = visit(cup.desk, token=cup.token)
    page.get_by_text("Erase a judge’s name").click()
    press(page, "Erase the name")
    page.get_by_role("dialog").get_by_role("button", name="Erase the name").click()
    expect(page.get_by_text("Zoya")).to_have_count(0)
    assert [judge["name"] for judge in cup.get("")["judges"]] == [None]

    press(page, "More: Anna")
    press(page, "Erase the name")
    expect(page.get_by_label("Anna’s word <b>")).to_be_checked()
    page.get_by_label("A nickname").fill("Nyura")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Rude to Nyura")).to_be_checked()
    assert_accessible(page)
    page.get_by_label("Anna’s word <b>").uncheck()
    press(page, "Erase the name")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert [table["note"] for table in cup.get("/rounds/1")["tables"]] == ["Anna’s word <b>", "Annual prize"]
    assert (cup.get("/penalties")["items"][0]["reason"], cup.get("/players/p1")["name"]) == (None, None)
