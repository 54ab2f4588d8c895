"""Missions from files, played by touch on the smallest phone."""

import pytest
from playwright.sync_api import expect

from tests.support.api import EXAMPLES, answer, example, new_game, play, signed_in
from tests.support.browser import assert_accessible
from tests.support.kept_missions import add, play_wells, wells
from tests.support.phone import assert_score


@pytest.fixture
def organiser(server):
    return signed_in(server, "organiser")


def test_a_round_with_five_markers_is_scored_in_eight_taps_and_then_only_changes_count(organiser, sit):
    five = (
        wells().replace("rounds = 1", "rounds = 3").replace("C = [36, 24]", "C = [36, 24], D = [24, 12], E = [24, 36]")
    )
    add(organiser, five)
    phone = sit(new_game(organiser, "wells")[1])
    turns = [{"type": "finish_turn", "seat": seat} for seat in ("red", "blue")]
    holders = {"A": "red", "B": "red", "C": "red", "D": "blue", "E": "blue"}
    assert phone.play([*turns, {"type": "name_holders", "holders": holders}]) == 8
    assert_score(phone.page, 3, 2)

    assert phone.play(turns) == 2
    for place in holders:
        expect(phone.front.locator(f'[data-of="{place}"] button').last).to_be_in_viewport(ratio=1)
    assert_accessible(phone.page)
    assert phone.does({"type": "name_holders", "holders": holders | {"A": None, "B": "blue"}}) == 3
    assert_score(phone.page, 3 + 1, 2 + 3)


@pytest.mark.parametrize(
    ("name", "untapped", "score"),
    [
        ("claims-and-a-secret-bet", slice(3, 24), (14, 14)),
        ("changing-orders", slice(0, 0), (16, 14)),
        ("tug-of-war", slice(9, -2), (2, 1)),
    ],
)
def test_secrets_cards_and_reports_are_entered_as_the_worked_games_have_them(organiser, sit, name, untapped, score):
    add(organiser, (EXAMPLES / "missions" / f"{name}.toml").read_bytes())
    file = example(f"missions/{name}")
    path, game = new_game(organiser, **file["game"])
    phone = sit(game)
    phone.play(file["actions"][: untapped.start])
    for posted in play(organiser, path, file["actions"][untapped])[-1:]:
        phone.reaches(posted["seq"])
    phone.play(file["actions"][untapped.stop :])
    assert_score(phone.page, *score)
    assert answer(organiser.get(path), 200)["status"] == "finished"
    result = phone.page.locator(".result.scrolling")
    assert result.evaluate("(box) => box.scrollHeight - box.clientHeight") == 0, "a shadow would say that there is more"


def test_a_holder_is_disputed_on_the_replay_and_put_right_by_a_judge(organiser, visit):
    add(organiser, wells())
    path, game = new_game(organiser, "wells")
    play_wells(organiser, game["id"], A="red", B="red")
    loser = visit(path.removeprefix("/v1"), game["tokens"]["blue"])
    loser.locator(".ruling", has_text="Water").get_by_role("button", name="Dispute").first.click()
    loser.get_by_label("What is wrong").fill("B was mine.")
    loser.get_by_role("button", name="Call a judge").click()
    expect(loser.get_by_text("awaits a judge")).to_be_visible()

    judge = visit("/judge", organiser.headers["authorization"].removeprefix("Bearer "))
    judge.locator(".docket", has_text="B was mine.").click()
    judge.get_by_label("Reason").fill("Blue had more models there.")
    judge.get_by_label("Overturn the ruling").check()
    judge.get_by_role("button", name="Add a remedy").click()
    judge.get_by_role("combobox", name="Remedy", exact=True).select_option("replace")
    judge.get_by_role("button", name="Add", exact=True).click()
    judge.locator(".composer").get_by_role("group", name="B", exact=True).locator('[value="blue"]').click()
    judge.locator("dialog[open]").last.locator("[type=submit]").click()
    expect(judge.locator(".tally")).to_have_text(["2 : 0", "1 : 1"])
    judge.get_by_role("button", name="Give the verdict").click()
    expect(loser.locator(".verdict")).to_contain_text("Blue had more models there.")
    assert answer(organiser.get(path), 200)["score"] == {"red": 1, "blue": 1}
