"""Sign-up, lists, the clock, a player's card, links and the history, as the hall sees them."""

import re
from datetime import datetime

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, drawn
from tests.support.organiser import Organiser, dispute, end_game, overturn
from tests.web.test_organising import submit


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def shown_link(page, server):
    link = page.get_by_role("textbox", name="Link").input_value()
    page.keyboard.press("Escape")
    return link.removeprefix(server.url)


def test_a_player_signs_up_hands_in_a_sealed_list_and_reads_her_opponents_once_it_is_revealed(visit, server):
    cup = Organiser(server.admin, ["Boris", "Gleb"], rounds=[{"mission": "any", "title": "Crusade"}])
    desk = visit(f"/tournaments/{cup.id}/desk", token=server.admin_token)
    press(desk, "Edit")
    desk.get_by_label("Date", exact=True).fill("2027-03-13")
    desk.get_by_label("Place", exact=True).fill("<b>Bastion</b>")
    desk.get_by_label("Points limit").fill("500")
    submit(desk, "Save")
    press(desk, "Seal the lists")
    submit(desk, "Seal the lists")
    press(desk, "Open sign-up")
    sign_up = shown_link(desk, server)
    phone = visit(sign_up, size=PHONE, language="ru")
    expect(phone.get_by_text("13 мар. 2027 г. · <b>Bastion</b>")).to_be_visible()
    phone.get_by_label("Ваше имя").fill("Ольга")
    press(phone, "Записаться")
    expect(phone.get_by_text("Ольга, заявка подана")).to_be_visible()
    assert_accessible(phone)
    phone.goto("about:blank")
    press(desk, "Admit")
    expect(desk.get_by_label("Checked in: Ольга")).to_be_visible()
    phone.route("**/tokens/self", lambda route: route.abort(), times=1)
    phone.goto(sign_up)
    press(phone, "Повторить")

    press(phone, "Сдать ростер")
    phone.get_by_label("Вставьте ростер").fill("Великан (600 очков)")
    phone.locator("[type=submit]").click()
    expect(phone.get_by_role("alert")).to_contain_text("на 100 больше лимита")
    file = {"name": "list.txt", "mimeType": "text/plain", "buffer": "Великан (450 очков)".encode()}
    phone.get_by_label("Или выберите файл").set_input_files(file)
    phone.locator("[type=submit]").click()
    expect(phone.get_by_role("dialog", name="Ростер сдан.")).to_contain_text("450 очков")
    phone.keyboard.press("Escape")
    server.client(cup.tokens["p1"]).post(f"{cup.path}/players/p1/lists", content="<i>Dragon</i> (500 pts)")

    for name, absent in (("Ольга", 2), ("Boris", 1)):
        # `check` would read the box again after the click, when the desk may have drawn it anew.
        desk.get_by_label(f"Checked in: {name}").click()
        expect(desk.get_by_text(f"Not checked in: {absent} of 3")).to_be_visible()
    assert_accessible(desk)
    press(desk, "Drop the absent")
    submit(desk, "Drop the absent")
    cup.post("/rounds")
    expect(phone.locator(".own .card").first).to_contain_text(re.compile("Crusade.*Стол 1.*Boris.*ростер запечатан"))
    expect(desk.get_by_text("Unfinished tables: 1 of 1")).to_be_visible()
    desk.get_by_text("The event", exact=True).click()
    press(desk, "Reveal the lists")
    submit(desk, "Reveal the lists")
    press(phone, "Ростер соперника")
    expect(phone.get_by_role("dialog")).to_contain_text("<i>Dragon</i> (500 pts)")


def test_a_card_is_one_request_and_opens_on_her_table_her_place_and_the_verdict_that_took_her_win(visit, server):
    cup = Organiser(server.admin, 30)
    tables = [[f"p{number}", f"p{number + 1}"] for number in range(1, 30, 2)]
    table = cup.post("/rounds", mission="football", tables=tables)["tables"][-1]
    end_game(server.admin, table, 2, 1)
    overturn(server.admin, dispute(server.admin, table, "blue"), {"type": "adjust_score", "seat": "red", "points": -2})
    page, asked = visit(f"/tournaments/{cup.id}", token=cup.tokens["p29"], size=PHONE), set()
    page.on("request", lambda request: "/v1/" in request.url and asked.add(request.url.removeprefix(server.url)))
    page.reload()
    for text in ("Player 29", "Table 15", "Player 30", "Ruling overturned"):
        expect(page.get_by_text(text).first).to_be_in_viewport(ratio=1)
    [rank] = (row["rank"] for row in cup.get("/standings")["items"] if row["player"]["id"] == "p29")
    expect(page.get_by_text(f"Place {rank} of 30")).to_be_in_viewport(ratio=1)
    assert asked == {f"{cup.path}/players/p29/card"}
    page.get_by_text("All pairings and standings").click()
    expect(page.locator(".standings tbody tr")).to_have_count(30)


def test_the_clock_shows_each_tables_own_time_on_devices_whose_clocks_are_wrong(visit, server):
    cup = Organiser(server.admin, 4, public=True)
    cup.post("/rounds", mission="football", tables=[["p1", "p2"], ["p3", "p4"]])
    desk = visit(f"/tournaments/{cup.id}/desk", token=cup.post("/judges", name="Pavel")["token"], size=PHONE)
    screen = visit(f"/tournaments/{cup.id}/screen")
    press(desk, "Start the clock")
    desk.get_by_label("Minutes in the round").fill("95")
    submit(desk, "Start")
    press(desk, "Change the time")
    desk.get_by_role("combobox").select_option("2")
    desk.get_by_label("Minutes to add").fill("60")
    submit(desk, "Add the time")
    hall, own = re.compile(r"^1:3\d:\d\d"), re.compile(r"^2:3\d:\d\d")
    for page in (desk, screen):
        expect(page.get_by_role("timer")).to_have_text([hall, own])

    # An organiser's projector also asks for the links, and a slow answer must not stop its clock.
    screen.route("**/links", lambda route: (screen.wait_for_timeout(400), route.continue_()), times=1)
    with screen.expect_response("**/links"):
        screen.goto(f"{screen.url}#token={server.admin_token}")
    timer = drawn(screen).get_by_role("timer").first
    expect(timer).not_to_have_text(timer.inner_text())

    slip = cup.get("/rounds/1/slips")["items"][1]["link"]
    for link, time in ((slip, own), (f"/tournaments/{cup.id}#token={cup.tokens['p1']}", hall)):
        phone = visit("/missions", size=PHONE)
        phone.clock.install(time=datetime(2019, 1, 1))
        phone.goto(link)
        expect(phone.get_by_role("timer")).to_have_text(time)
    press(desk, "Pause")
    for page in (screen, phone):
        expect(page.get_by_role("timer").first).to_contain_text("paused")


def test_the_projector_shows_running_scores_and_then_the_final_places(visit, server):
    cup = Organiser(server.admin, ["Anna", "Boris"], public=True)
    [table] = cup.post("/rounds", mission="any", tables=[["p1", "p2"]])["tables"]
    screen = visit(f"/tournaments/{cup.id}/screen")
    report = {"type": "report_score", "seat": "red", "score": {"red": 7, "blue": 12}}
    assert server.admin.post(f"/v1/games/{table['game']}/actions", json=report).is_success
    expect(screen.locator(".outing.running")).to_have_text(["7", "12"])
    end_game(server.admin, table, 7, 12)
    cup.post("/finish", 200)
    expect(screen.get_by_role("heading", name="Final places")).to_be_visible()
    expect(screen.locator(".podium bdi")).to_have_text(["Boris", "Anna"])


def test_links_lead_from_a_slip_to_a_private_event_and_from_the_judges_queue_to_the_desk(visit, server):
    cup = Organiser(server.admin, 2)
    cup.post("/rounds", mission="football")
    judge = cup.post("/judges", name="Pavel")["token"]
    desk = visit(f"/tournaments/{cup.id}/desk", token=server.admin_token)
    press(desk, "Link")
    assert shown_link(desk, server) == f"/judge#token={judge}"
    other = Organiser(server.admin, 2)
    lapsed = other.post("/judges", name="Pavel")
    queue = visit("/judge", token=lapsed["token"])
    assert server.admin.delete(f"{other.path}/judges/{lapsed['id']}").is_success
    queue.goto(f"/missions#token={judge}")
    drawn(queue).goto("/judge")
    queue.get_by_role("link", name="Results and clock: Cup").click()
    expect(queue.get_by_role("button", name="Start the clock")).to_be_visible()

    desk.get_by_text("The event", exact=True).click()
    press(desk, "Spectators’ link")
    spectators = shown_link(desk, server)
    slip = visit(cup.get("/rounds/1/slips")["items"][0]["link"], size=PHONE)
    slip.get_by_role("link", name="Cup").click()
    expect(slip.locator(".standings tbody tr")).to_have_count(2)
    player = visit(f"/tournaments/{cup.id}", token=cup.tokens["p1"])
    player.goto("/missions")
    player.goto(spectators)
    expect(drawn(player).get_by_role("heading", name="Player 1")).to_be_visible()
    press(desk, "Spectators’ link")
    press(desk, "Revoke the link")
    expect(slip.get_by_text("Access ended")).to_be_visible()

    codes = []
    desk.on("request", lambda request: request.url.endswith("/qr") and codes.append(request.post_data))
    desk.locator("#main").get_by_role("link", name="Print", exact=True).click()
    expect(desk.locator(".ticket .qr svg")).to_have_count(2)
    assert [code.partition("#token=")[2] for code in codes] == [*cup.tokens.values()]


def test_a_private_game_is_made_public_from_its_replay(visit, server):
    [table] = Organiser(server.admin, 2).post("/rounds", mission="football")["tables"]
    page = visit(f"/games/{table['game']}", token=server.admin_token)
    press(page, "Share")
    expect(page.get_by_role("button", name="Make a read-only link")).to_be_visible()
    press(page, "Make the game public")
    with page.expect_navigation():
        page.locator("[type=submit]").click()
    assert server.client().get(f"/v1/games/{table['game']}").is_success


def test_a_corrected_result_and_a_cancelled_round_are_marked_and_told_in_the_history(visit, server):
    cup = Organiser(server.admin, ["Anna", "Boris"], public=True)
    cup.enter_results(cup.post("/rounds", mission="any", tables=[["p1", "p2"]])["tables"])
    cup.post("/rounds", mission="any")
    server.admin.delete(f"{cup.path}/rounds/2")
    cup.post("/rounds", mission="any")
    cup.post("/results", round=1, table=1, scores={"p1": 0, "p2": 5})
    page = visit(f"/tournaments/{cup.id}", size=PHONE)
    expect(page.get_by_text("corrected since: round 1, table 1. This round was cancelled")).to_be_visible()
    press(page, "1")
    expect(page.locator(".pairing .badge")).to_have_text("corrected")
    page.get_by_role("link", name="History").click()
    page.get_by_label("Find a name or a word").fill("changed from")
    expect(page.locator(".told")).to_have_text(
        "Round 1, table 1: the result was changed from “Anna 1, Boris 0” to “Anna 0, Boris 5”."
    )
    page.get_by_label("Find a name or a word").fill("cancel")
    expect(page.locator(".passage")).to_contain_text(re.compile("The owner.*Cancelled round 2.*Table 1"))
