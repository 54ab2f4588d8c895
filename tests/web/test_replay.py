"""The replay, and the mission pages that its rulings lead to."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.api import answer, every_item, example, new_game, play, play_example
from tests.support.browser import PHONE, drawn


def page_of(path):
    return path.removeprefix("/v1")


def score(page):
    return expect(page.locator(".score-points"))


@pytest.fixture(scope="module")
def football(server):
    """The worked game, which red wins 2:1."""
    return play_example(server.admin, "football", public=True)[0]


def test_a_replay_is_stepped_scrubbed_played_and_linked_to(visit, server, football):
    log = every_item(server.admin, f"{football}/log")
    first_goal = next(e["seq"] for e in log if any(v["type"] == "points_scored" for v in e["body"].get("events", ())))
    page = visit(page_of(football))
    score(page).to_have_text(["2", "1"])
    expect(page.get_by_text("Anna wins on points", exact=True)).to_be_visible()
    expect(page.locator(".marks .refusal")).to_have_count(sum(e["body"]["type"] == "action_refused" for e in log))

    page.get_by_role("slider").fill(str(first_goal - 1))
    score(page).to_have_text(["0", "1"])
    expect(page).to_have_url(re.compile(rf"\?at={first_goal}$"))
    page.get_by_role("button", name="Step back").click()
    score(page).to_have_text(["0", "0"])
    page.keyboard.press("ArrowRight")
    score(page).to_have_text(["0", "1"])
    expect(page.locator(".holdings")).to_contain_text("artifact")
    page.locator("[aria-current=step]").press("ArrowUp")
    expect(page.locator(f"[data-key='step {first_goal - 1}']")).to_be_focused()
    score(page).to_have_text(["0", "0"])

    page.get_by_role("slider").fill(str(len(log) - 3))
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.get_by_text("Anna wins on points", exact=True)).to_be_visible()

    page.goto(f"{page_of(football)}?at={first_goal}")
    score(page).to_have_text(["0", "1"])
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_label("Link to this moment")).to_have_value(page.url)
    page.keyboard.press("Escape")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Export").click()
    assert len(saved.value.path().read_bytes().splitlines()) == len(log) + 1
    page.get_by_role("button", name="Audit").click()
    expect(page.get_by_text("The record is whole")).to_be_visible()


def test_a_refusal_is_drawn_and_leads_to_its_clause_in_the_readers_language(visit, server, football):
    [refusal] = every_item(server.admin, f"{football}/rulings", clause="F44", verdict="violated")
    page = visit(f"{page_of(football)}?ruling={refusal['id']}", size=PHONE, scheme="dark")
    expect(page.get_by_text(refusal["text"])).to_be_visible()
    expect(page.locator(".board .tape")).to_be_attached()

    page.get_by_role("button", name="Русский").click()
    page.get_by_role("link", name="Пункт F44").click()
    expect(page.locator("#F44")).to_be_in_viewport()
    expect(page.locator("#F44")).to_contain_text("зон")
    page.get_by_label("Найти пункт").fill("F43")
    expect(page.locator("#F43")).to_be_visible()
    expect(page.locator("#F01")).to_be_hidden()
    page.get_by_label("Найти пункт").fill("СЧЕТ")
    expect(page.locator("article", has_text="счёт").first).to_be_visible()


def test_a_corrected_game_reads_both_as_played_and_as_ruled(visit, server):
    path, _ = play_example(server.admin, "football-disputed", public=True)
    [remedy] = example("football-disputed")["disputes"][0]["verdict"]["remedies"]
    answer(server.admin.post(f"{path}/corrections", json={"reason": "No line of sight.", "remedies": [remedy]}), 201)
    page = visit(f"{page_of(path)}?at={remedy['seq'] + 1}")
    voided = page.locator(f"[data-key='step {remedy['seq']}']")
    score(page).to_have_text(["2", "1"])
    expect(voided.locator("s")).to_have_text("Pass: R1 → R2")

    page.get_by_role("button", name="As ruled").click()
    score(page).to_have_text(["1", "1"])
    expect(voided).to_have_count(0)
    expect(page.locator(".marks .correction")).to_have_count(1)


def test_a_spectator_follows_a_private_game_live_and_catches_up_after_a_lost_connection(visit, server):
    path, game = new_game(server.admin)
    page = visit(page_of(path), token=game["tokens"]["red"])
    assert "token" not in page.url
    play(server.admin, path, [{"type": "roll", "seat": "red", "faces": [8]}])
    expect(page.get_by_role("heading", name=re.compile(": 8$"))).to_be_visible()

    page.context.set_offline(True)
    expect(page.get_by_text("Offline, reconnecting")).to_be_visible()
    play(server.admin, path, [{"type": "roll", "seat": "blue", "faces": [3]}])
    page.context.set_offline(False)
    expect(page.get_by_role("heading", name=re.compile(": 3$"))).to_be_visible()
    assert game["tokens"]["red"] not in server.log()


def test_an_entry_that_comes_while_the_replay_loads_is_not_missed(visit, server):
    path, _ = new_game(server.admin, seats=[{"seat": "red", "player": "Vera"}, {"seat": "blue"}], public=True)
    page = visit(page_of(path))

    def erase_first(route):
        answer(server.admin.post(f"{path}/erasures", json={"person": "red"}), 201)
        route.continue_()

    page.route("**/log?*", erase_first, times=1)
    page.reload()
    expect(page.get_by_role("heading", level=1)).to_have_text("Red – Blue")


def test_a_stranger_to_a_private_game_is_told_to_sign_in_and_can(visit, server):
    path, game = new_game(server.admin)
    page = visit(page_of(path), size=PHONE)
    expect(page.get_by_role("heading", name="Sign in first")).to_be_visible()
    page.locator("main").get_by_role("button", name="Sign in").click()
    for token in ("not a token", game["tokens"]["blue"]):
        page.get_by_label("Token or sign-in link").fill(token)
        page.keyboard.press("Enter")
        if token == "not a token":
            expect(page.get_by_role("alert")).to_contain_text("Ask the organiser")
    expect(drawn(page).get_by_role("heading", name="Red – Blue")).to_be_visible()


def test_a_spectator_whose_token_is_revoked_is_told_to_sign_in_again(visit, server):
    path, game = new_game(server.admin)
    page = visit(page_of(path), token=game["tokens"]["red"])
    expect(page.get_by_text("Live")).to_be_visible()
    token = answer(server.client(game["tokens"]["red"]).get("/v1/tokens/self"), 200)
    assert server.admin.delete(f"/v1/tokens/{token['id']}").is_success
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.get_by_text("Access ended: sign in again")).to_be_visible()


def test_newer_rules_that_leave_the_score_say_so_and_a_missing_revision_is_named(visit, server):
    file = example("football-no-positions")
    path, _ = new_game(server.admin, **file["game"], mode="record", rules_revision=1)
    play(server.admin, path, file["actions"][:5])
    answer(server.admin.post(f"{path}/actions", json={"type": "decline", "seat": "red"}), 422)
    page = visit(page_of(path), server.admin_token)
    page.get_by_role("button", name="Under the newest rules").click()
    expect(page.get_by_role("dialog")).to_contain_text("the score would still be 0 : 0.")

    page.goto("/missions/any?rules_revision=1")
    expect(page.locator("main")).to_contain_text("The rules of any have no revision 1; choose from 2")
