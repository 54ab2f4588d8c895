"""The organiser's pages, and what the room sees of them."""

from playwright.sync_api import expect

from tests.support.api import answer
from tests.support.browser import PHONE, assert_accessible, drawn
from tests.support.organiser import Organiser, ids


def submit(page, name):
    button = page.get_by_role("dialog").get_by_role("button", name=name, exact=True)
    button.click()
    expect(button).to_have_count(0)


def open_result(page, table):
    page.locator(f"[data-table='{table}']").get_by_role("button", name="Result").click()
    return page.get_by_role("dialog")


def test_an_organiser_runs_a_round_from_a_pasted_list_to_the_standings(visit, server):
    token = answer(server.admin.post("/v1/tokens", json={"role": "organiser"}), 201)["token"]
    page = visit("/tournaments/new", token=token)
    page.get_by_label("Name", exact=True).fill("Autumn Cup")
    page.get_by_label("Round 1").select_option("leaders")
    assert_accessible(page)
    page.get_by_role("button", name="Create and add players").click()

    page.get_by_role("button", name="Add players", exact=True).click()
    page.get_by_label("Players, one a line").fill("1. Анна (Бастион)\n2. Boris\n3. Vera\n4. Gleb\n5. Daria\n6. Egor")
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("dialog").get_by_role("button", name="Add players").click()
    page.locator(".person", has_text="Egor").get_by_role("button", name="Drop").click()
    expect(page.locator(".person", has_text="Egor").get_by_role("button", name="Return")).to_be_focused()
    here = page.url.removeprefix(server.url).removesuffix("/desk")
    screen = visit(f"{here}/screen", scheme="dark")

    page.get_by_role("button", name="Pair round 1").click()
    submit(page, "Preview")
    seated = page.locator(".draft .pairings button")
    expect(seated).to_have_count(5)
    one, two, three, four, bye = seated.all_inner_texts()
    seated.nth(0).click()
    seated.nth(4).click()
    expect(seated).to_have_text([bye, two, three, four, one])
    assert_accessible(page)
    page.get_by_role("button", name="Publish the round").click()
    expect(page.get_by_text("Unfinished tables: 2 of 2")).to_be_visible()
    expect(screen.get_by_role("heading", name="Round 1 · Leaders")).to_be_visible()
    expect(screen.locator(".sides .seat")).to_have_text([bye, two, three, four])

    dialog = open_result(page, 1)
    dialog.get_by_label(f"Score: {bye}").fill("1")
    dialog.get_by_label(f"Score: {two}").fill("3")
    submit(page, "Enter the result")
    expect(page.locator(".pairing").first).to_have_attribute("data-table", "2")
    open_result(page, 2).get_by_label("Outcome").select_option(label=f"{three} forfeits")
    submit(page, "Enter the result")
    expect(page.get_by_text("All results are in.")).to_be_visible()

    standings = answer(server.admin.get(f"/v1{here}/standings"), 200)["items"]
    assert {row["player"]["name"] for row in standings if row["points"] == 3} == {one, two, four}
    expect(screen.locator(".standings tbody bdi")).to_have_text([row["player"]["name"] for row in standings])
    page.get_by_role("link", name="Standings").click()
    page.get_by_role("button", name=standings[3]["player"]["name"]).click()
    [summary, *_] = answer(server.admin.get(f"/v1{here}/standings/{standings[3]['player']['id']}"), 200)["lines"]
    expect(page.get_by_role("dialog", name="Why this place")).to_contain_text(summary)


def test_a_preview_is_drawn_again_when_a_player_comes_late(visit, server):
    cup = Organiser(server.admin, players=3)
    page = visit(f"/tournaments/{cup.id}/desk", token=server.admin_token, size=PHONE, language="ru")
    page.get_by_role("button", name="Составить тур 1").click()
    submit(page, "Предпросмотр")
    expect(page.locator(".draft .pairing")).to_have_count(1)
    cup.post("/players", name="Latecomer")
    expect(page.locator(".draft .pairing")).to_have_count(2)


def test_a_press_counts_though_the_desk_is_drawn_again_under_it_unless_its_button_has_changed(visit, server):
    cup = Organiser(server.admin, ["Anna", "Boris"])
    page = visit(f"/tournaments/{cup.id}/desk", token=server.admin_token)

    def press_while(key, change, shown):
        page.locator(f'[data-key="{key}"]').hover()
        page.mouse.down()
        change()
        expect(page.locator(".person").first).to_contain_text(shown)
        page.mouse.up()

    press_while("turn p1", lambda: cup.post("/players/p1/drop", 200), "Return")
    press_while("more p1", lambda: cup.client.patch(f"{cup.path}/players/p1", json={"club": "Bastion"}), "Bastion")
    expect(page.get_by_role("dialog", name="Anna")).to_have_count(1)
    assert cup.get("/players/p1")["dropped"]


def test_the_desk_changes_settings_hands_out_links_gives_penalties_and_cancels_a_round(visit, server):
    plan = {"mission": "football", "options": {"turns": 4}, "rules_revision": 1}
    cup = Organiser(server.admin, players=2, rounds=[plan], tiebreaks=["buchholz"])
    cup.post("/rounds")
    page = visit(f"/tournaments/{cup.id}/desk", token=server.admin_token, size=PHONE)

    def holder_of_link():
        token = page.get_by_role("textbox", name="Link").input_value().partition("#token=")[2]
        page.keyboard.press("Escape")
        return answer(server.client(token).get("/v1/tokens/self"), 200)

    page.get_by_role("button", name="Settings").click()
    page.get_by_text("Points and tiebreaks", exact=True).click()
    page.get_by_role("textbox", name="Win", exact=True).fill("2")
    assert_accessible(page)
    submit(page, "Save")
    settings = cup.get()["settings"]
    assert (settings["scoring"]["win"], settings["tiebreaks"]) == (2, ["buchholz"])
    assert (settings["rounds"][0]["options"]["turns"], settings["rounds"][0]["rules_revision"]) == (4, 1)

    held = []
    page.route("**/judges", lambda route: held.append(route), times=1)
    page.get_by_role("button", name="Appoint a judge").click()
    page.get_by_role("textbox", name="Name").fill("Pavel")
    with page.expect_request("**/judges"):
        page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    while not held:
        page.wait_for_timeout(50)
    held[0].abort()
    expect(page.locator(".toast")).to_contain_text("No connection")

    page.get_by_role("button", name="Appoint a judge").click()
    page.get_by_role("textbox", name="Name").fill("Pavel")
    submit(page, "Appoint a judge")
    assert holder_of_link()["role"] == "judge"
    page.get_by_role("button", name="More: Player 2").click()
    page.get_by_role("button", name="Personal link").click()
    assert holder_of_link()["player"] == "p2"

    page.get_by_role("button", name="Cancel the round").click()
    submit(page, "Cancel the round")
    expect(page.get_by_text("No round yet")).to_be_visible()
    page.get_by_role("button", name="More: Player 1").click()
    page.get_by_role("button", name="Penalty").click()
    page.get_by_label("Reason").fill("Late")
    submit(page, "Save")
    expect(page.get_by_text("Penalty −1: Late")).to_be_visible()


def test_a_slips_code_holds_the_link_that_opens_its_table(visit, server):
    cup = Organiser(server.admin, players=4)
    tables = cup.post("/rounds", mission="football")["tables"]
    page = visit(f"/tournaments/{cup.id}/print", token=server.admin_token)
    expect(page.locator("tbody th")).to_have_text([f"Player {number}" for number in (1, 2, 3, 4)])
    links = []
    page.on("request", lambda request: request.url.endswith("/qr") and links.append(request.post_data))
    page.get_by_role("button", name="Table slips").click()
    expect(page.locator(".slip .qr svg")).to_have_count(2)

    address, _, token = links[1].partition("#token=")
    assert address == f"{server.url}/games/{tables[1]['game']}/table"
    game = answer(server.client(token).get(f"/v1/games/{tables[1]['game']}"), 200)
    assert (game["own_seats"], [seat["player_id"] for seat in game["seats"]]) == (
        ["red", "blue"],
        ids(tables[1]["players"]),
    )
    assert token not in server.log()


def test_a_long_list_turns_its_pages_on_the_projector(visit, server):
    cup = Organiser(server.admin, players=40, public=True)
    page = visit("/missions")
    page.clock.install()
    page.goto(f"/tournaments/{cup.id}/screen")
    ranks = drawn(page).locator("td.rank")
    shown = ranks.count()
    expect(ranks.last).to_be_in_viewport(ratio=1)
    page.clock.run_for(10_000)
    expect(ranks.first).to_have_text(str(shown + 1))


def test_the_projector_shows_seventeen_long_names_whole_and_at_once(visit, server):
    cup = Organiser(server.admin, public=True)
    for number in range(17):
        cup.post("/players", name=f"Екатерина Иванова {number}")
    cup.post("/rounds", mission="shards")
    page = visit(f"/tournaments/{cup.id}/screen", language="ru")
    names = page.locator(".pairings .seat")
    for column in (names, page.locator("td.rank")):
        expect(column).to_have_count(17)
        expect(column.last).to_be_in_viewport(ratio=1)
    assert names.evaluate_all("(all) => all.filter((each) => each.scrollWidth > each.clientWidth).length") == 0


def test_the_desk_explains_mistakes_in_russian_and_keeps_an_outcome_that_is_reopened(visit, server):
    cup = Organiser(server.admin, players=4)
    [table, _] = cup.post("/rounds", mission="football")["tables"]
    one, other = table["players"]
    cup.post("/results", round=1, table=1, scores={one["id"]: 1, other["id"]: 1}, winner=other["id"])
    page = visit(f"/tournaments/{cup.id}/desk", token=server.admin_token, language="ru")

    page.get_by_role("button", name="Внести игроков").click()
    for pasted, refusal in (
        ("Вера Ли\nВера Ли", "«Вера Ли» есть и в строке 1"),
        ("Player 1", "«Player 1» повторяется"),
    ):
        page.locator("textarea").fill(pasted)
        page.get_by_role("button", name="Просмотреть").click()
        expect(page.get_by_role("alert")).to_contain_text(refusal)
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Завершить").click()
    expect(page.get_by_role("dialog")).to_contain_text("Столов без результата: 1")
    page.keyboard.press("Escape")

    opener = page.locator("[data-table='1']").get_by_role("button")
    opener.click()
    page.get_by_label("Примечание").fill("По жребию")
    submit(page, "Внести результат")
    expect(opener).to_be_focused()
    [entered, _] = cup.get("/rounds/1")["tables"]
    assert (entered["note"], [each["result"] for each in entered["results"]]) == ("По жребию", ["loss", "win"])
