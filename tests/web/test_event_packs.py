"""An event pack on the pages, from its form to its bracket and awards."""

import pytest
from playwright.sync_api import expect

from tests.support.api import answer
from tests.support.browser import PHONE, assert_accessible
from tests.support.organiser import Organiser, ids
from tests.web.test_organising import submit

PAINT = {"id": "paint", "name": "Painting", "most": 10, "weight": 1}
SPORT = {"id": "sport", "name": "Sportsmanship", "per": "game", "entered_by": "opponents", "least": 1, "most": 5}


def desk_of(visit, server, cup):
    return visit(f"/tournaments/{cup.id}/desk", token=server.admin_token)


def unfold(page, title):
    page.locator("summary").get_by_text(title, exact=True).click()


def test_a_pack_is_set_up_on_the_form_and_comes_back_to_it_unchanged(visit, server):
    page = visit("/tournaments/new", token=server.admin_token)
    page.get_by_label("Name", exact=True).fill("Pack Cup")
    page.get_by_label("Scoring").select_option("20-0")
    unfold(page, "Extra scores")
    page.get_by_role("button", name="Add an extra score").click()
    extra = page.get_by_role("group", name="Extra score 1")
    extra.get_by_label("Title").fill("Painting")
    extra.get_by_label("At most").fill("10")
    extra.get_by_label("Points for each").fill("0,5")
    unfold(page, "Points and tiebreaks")
    page.get_by_role("group", name="Band 11").get_by_label("From margin").fill("61")
    page.get_by_label("Tiebreak 2").select_option(label="Painting")
    expect(page.get_by_label("Scoring")).to_have_value("")
    unfold(page, "Awards")
    page.get_by_role("button", name="Add an award").click()
    award = page.get_by_role("group", name="Award 1")
    award.get_by_label("Title").fill("Best overall")
    award.get_by_role("button", name="Add a term").click()
    award.get_by_role("group", name="Term 2").get_by_label("Counts").select_option(label="Painting")
    unfold(page, "The cut")
    page.get_by_label("Who goes through").select_option("4")
    page.get_by_label("Play for third place").check()
    assert_accessible(page)
    page.get_by_role("button", name="Create and add players").click()

    page.get_by_role("button", name="Settings").click()
    path = "/v1" + page.url.removeprefix(server.url).removesuffix("/desk")
    settings = answer(server.admin.get(path), 200)["settings"]
    (painting,), (overall,) = settings["extras"], settings["awards"]
    assert (painting["name"], painting["most"], painting["weight"], painting["tiebreak"]) == ("Painting", 10, 0.5, 2)
    assert (overall["formula"], settings["tiebreaks"]) == (
        {"points": 1, painting["id"]: 1},
        ["sos", "victory_point_difference"],
    )
    assert settings["scoring"]["bands"][-1] == {"margin": 61, "winner": 20, "loser": 0}
    assert settings["cut"] == {"size": 4, "after": 3, "third_place": True, "drawn_game": "higher_seed"}
    submit(page, "Save")
    assert answer(server.admin.get(path), 200)["settings"] == settings


def test_officials_and_players_enter_extra_scores_and_the_room_sees_the_cut_and_the_awards(visit, server):
    best = {"id": "best", "name": "Best painted", "formula": {"paint": 1}}
    plan = {"rounds": [{"mission": "any"}], "cut": {"size": 2, "after": 1}}
    cup = Organiser(server.admin, ["Anna", "Boris", "Vera", "Gleb"], extras=[PAINT, SPORT], awards=[best], **plan)
    cup.enter_results(cup.post("/rounds", tables=[["p1", "p2"], ["p3", "p4"]])["tables"])
    phone = visit(f"/tournaments/{cup.id}", token=cup.tokens["p1"], size=PHONE, language="ru")
    unfold(phone, "Баллы, которые вносите вы")
    unfold(phone, "Все пары и турнирная таблица")
    mark = phone.get_by_label("Sportsmanship, ваша оценка: Boris")
    mark.fill("4,5")

    desk = desk_of(visit, server, cup)
    desk.get_by_role("button", name="Enter extra scores").click()
    dialog = desk.get_by_role("dialog")
    dialog.get_by_label("Gleb").fill("1o")
    dialog.get_by_role("combobox").first.select_option(label="Sportsmanship")
    dialog.get_by_role("button", name="Save").click()
    expect(dialog.get_by_role("alert")).to_contain_text("“Painting” for Gleb is not a number")
    dialog.get_by_role("combobox").first.select_option(label="Painting")
    dialog.get_by_label("Gleb").fill("11")
    dialog.get_by_role("button", name="Save").click()
    expect(dialog.get_by_role("alert")).to_contain_text("“Painting” for Gleb must be from 0 to 10")
    dialog.get_by_label("Gleb").fill("7")
    dialog.get_by_label("Anna").fill("1")
    assert_accessible(desk)
    submit(desk, "Save")
    expect(phone.locator(".award-winner")).to_have_text("Gleb7")
    expect(mark).to_have_value("4,5")
    phone.locator(".own-extras").get_by_role("button", name="Сохранить").click()
    expect(phone.get_by_text("Сохранено.")).to_be_visible()
    assert [(each["player"]["id"], each["value"]) for each in cup.get("/extras", player="p2")["items"]] == [("p2", 4.5)]

    desk.get_by_role("button", name="Pair round 2").click()
    submit(desk, "Preview")
    desk.get_by_role("button", name="Publish the round").click()
    expect(phone.locator(".bracket bdi")).to_have_text(["Gleb", "Anna"])
    cup.post("/results", table=1, scores={"p4": 0, "p1": 1})
    expect(phone.locator(".bracket .won bdi")).to_have_text("Anna")
    expect(desk.get_by_text("All results are in.")).to_be_visible()
    expect(desk.get_by_role("button", name="Pair round 3")).to_have_count(0)
    phone.get_by_role("button", name="Сохранить в файл").click()
    with phone.expect_download() as saved:
        phone.get_by_role("button", name="Результаты по столам, CSV").click()
    assert saved.value.path().read_text(encoding="utf-8-sig").startswith("Тур,Стол,Игрок,Счёт")


def test_the_desk_gives_byes_fixes_a_table_seats_a_late_arrival_and_awards_a_bonus(visit, server):
    cup = Organiser(server.admin, ["Anna", "Boris", "Vera", "Gleb"])
    page = desk_of(visit, server, cup)
    page.get_by_role("button", name="More: Vera").click()
    page.get_by_label("Always plays at table").fill("5")
    submit(page, "Save")
    page.get_by_role("button", name="Pair round 1").click()
    unfold(page, "Give byes to chosen players")
    for name in ("Anna", "Boris"):
        page.get_by_role("dialog").get_by_label(name).check()
    submit(page, "Preview")
    page.get_by_role("button", name="Publish the round").click()
    expect(page.get_by_text("Unfinished tables: 1 of 1")).to_be_visible()
    cup.post("/players", name="Nina")
    page.get_by_role("button", name="Seat in this round").click()
    page.get_by_label("Boris (has a bye)").check()
    submit(page, "Seat in this round")
    round = cup.get("/rounds/1")
    assert [(table["number"], set(ids(table["players"]))) for table in round["tables"]] == [
        (1, {"p2", "p5"}),
        (5, {"p3", "p4"}),
    ]
    assert ids(round["byes"]) == ["p1"]

    page.get_by_role("button", name="More: Nina").click()
    page.get_by_role("button", name="Penalty or bonus").click()
    page.get_by_label("Tournament points are").select_option("award")
    page.get_by_label("How many").fill("18")
    page.get_by_label("Reason").fill("Came from afar")
    submit(page, "Save")
    expect(page.get_by_text("Bonus +18: Came from afar")).to_be_visible()
    assert cup.points()["p5"] == 18


@pytest.fixture
def swapped(visit, server):
    """A preview of six players in which two have been swapped, and the names as it shows them."""
    cup = Organiser(server.admin, 6)
    page = desk_of(visit, server, cup)
    page.get_by_role("button", name="Pair round 1").click()
    submit(page, "Preview")
    seated = page.locator(".draft .pairings button")
    expect(seated).to_have_count(6)
    one, two, three, *rest = seated.all_inner_texts()
    seated.nth(0).click()
    seated.nth(2).click()
    expect(seated).to_have_text([three, two, one, *rest])
    return cup, page, [three, two, one, *rest]


def test_a_swap_outlives_a_mended_name_and_a_change_of_the_draw(swapped):
    cup, page, names = swapped
    names = [name.replace("Player 1", "Anna") for name in names]
    answer(cup.client.patch(f"{cup.path}/players/p1", json={"name": "Anna"}), 200)
    expect(page.locator(".draft .pairings button")).to_have_text(names)
    expect(page.locator(".draft .notice")).to_have_count(0)
    last = next(each["id"] for each in cup.get("/players")["items"] if each["name"] == names[-1])
    cup.post("/penalties", player=last, points=-5, reason="Last year's winner")
    expect(page.get_by_text("Your swaps are kept.")).to_be_visible()
    page.get_by_role("button", name="Publish the round").click()
    expect(page.get_by_text("Unfinished tables: 3 of 3")).to_be_visible()
    assert [player["name"] for table in cup.get("/rounds/1")["tables"] for player in table["players"]] == names


def test_swaps_that_a_late_entry_undoes_are_not_lost_in_silence(swapped):
    cup, page, _ = swapped
    cup.post("/players", name="Nina")
    expect(page.locator(".draft")).to_contain_text("drawn again without your swaps")
    expect(page.locator(".draft .pairings button")).to_have_count(7)
