"""A dispute from the table to the standings, and a judge's remedies."""

from playwright.sync_api import expect

from tests.support.api import answer, every_item, example, play, play_example
from tests.support.browser import PHONE, assert_accessible
from tests.support.organiser import Organiser

DISPUTED = example("football-disputed")
LAST_PASS = DISPUTED["disputes"][0]["verdict"]["remedies"][0]["seq"]


def add_remedy(page, kind, chosen=None, typed=None):
    page.get_by_role("button", name="Add a remedy").click()
    dialog = page.get_by_role("dialog", name="Add a remedy")
    dialog.get_by_role("combobox", name="Remedy", exact=True).select_option(kind)
    for label, value in (chosen or {}).items():
        dialog.get_by_role("combobox", name=label, exact=True).select_option(value)
    for label, value in (typed or {}).items():
        dialog.get_by_role("textbox", name=label).fill(value)
    dialog.get_by_role("button", name="Add", exact=True).click()


def say(page, button, label, text):
    page.get_by_role("button", name=button).click()
    page.get_by_role("textbox", name=label).fill(text)
    page.get_by_role("dialog").get_by_role("button", name=button).click()


def test_a_dispute_goes_from_a_claim_to_changed_standings_and_an_appeal(visit, server):
    setup = DISPUTED["game"]
    cup = Organiser(server.admin, public=True)
    players = [cup.post("/players", name=s["player"], rosters={"football": s["roster"]}) for s in setup["seats"]]
    [table] = cup.post("/rounds", mission="football", options=setup["options"], tables=[["p1", "p2"]])["tables"]
    play(server.admin, f"/v1/games/{table['game']}", DISPUTED["actions"])
    public = visit(f"/tournaments/{cup.id}")
    expect(public.locator("td.points")).to_have_text(["3", "0"])

    loser = visit(f"/games/{table['game']}?at={LAST_PASS}", token=players[1]["token"], size=PHONE)
    loser.get_by_text("Checks passed").click()
    loser.locator(".ruling", has_text="F43").get_by_role("button", name="Dispute").click()
    loser.get_by_label("What is wrong").fill("The ruin was in the way.")
    loser.get_by_role("button", name="Call a judge").click()
    expect(loser.get_by_text("awaits a judge")).to_be_visible()
    expect(public.locator("td.points")).to_have_text(["3*", "0*"])

    judge = visit("/judge", token=cup.post("/judges", name="Pavel")["token"])
    assert_accessible(judge)
    judge.get_by_role("link", name="Table 1").click()
    expect(judge.locator("figcaption")).to_have_text(["Before · 1 : 1", "After · 2 : 1"])
    judge.get_by_label("Reason").fill("No line of sight.")
    say(loser, "Add a statement", "Statement", "Nothing has been moved.")
    expect(judge.get_by_text("Nothing has been moved.")).to_be_visible()
    judge.get_by_label("Overturn the ruling").check()
    add_remedy(judge, "void")
    expect(judge.locator(".tally")).to_have_text(["2 : 1", "1 : 1"])
    assert_accessible(judge)
    judge.get_by_role("button", name="Give the verdict").click()

    expect(loser.locator(".verdict")).to_contain_text("No line of sight.")
    expect(public.locator("td.points")).to_have_text(["1", "1"])
    say(loser, "Appeal", "Why the verdict is wrong", "I should have won.")
    expect(judge.get_by_text("another judge must hear the appeal")).to_be_visible()


def test_a_conflict_must_be_settled_before_a_correction_is_applied(visit, server):
    path, _ = play_example(server.admin, "football-disputed")
    pick_up = LAST_PASS - 1
    page = visit(f"{path.removeprefix('/v1')}/correction", token=server.admin_token, size=PHONE, scheme="dark")
    add_remedy(page, "void", {"Action": f"{pick_up}.0"})
    expect(page.get_by_text("1 action would no longer stand")).to_be_visible()
    page.get_by_label("Reason").fill("R1 never reached the artifact.")
    page.get_by_role("button", name="Apply the correction").click()
    expect(page.get_by_role("alert")).to_have_text("Settle the conflicts first.")
    assert_accessible(page)

    page.get_by_role("button", name="Void it").click()
    expect(page.get_by_text("would no longer stand")).to_be_hidden()
    expect(page.get_by_text("Settle the conflicts first.")).to_be_hidden()
    page.get_by_role("button", name="Apply the correction").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Vera – Gleb")
    expect(page.get_by_text("A draw", exact=True)).to_be_visible()
    assert [each["seq"] for each in every_item(server.admin, f"{path}/log")[-1]["body"]["remedies"]] == [
        pick_up,
        LAST_PASS,
    ]


def test_a_remedy_is_not_applied_before_its_preview_has_come(visit, server):
    path, _ = play_example(server.admin, "football-disputed")
    page = visit(f"{path.removeprefix('/v1')}/correction", token=server.admin_token)
    add_remedy(page, "void", {"Action": f"{LAST_PASS - 1}.0"})
    expect(page.get_by_text("1 action would no longer stand")).to_be_visible()
    page.route("**/preview", lambda route: route.abort())
    page.get_by_role("button", name="Void it").click()
    expect(page.get_by_text("No connection")).to_be_visible()
    page.get_by_label("Reason").fill("In haste.")
    page.get_by_role("button", name="Apply the correction").click()
    expect(page.get_by_text("Wait for the preview")).to_be_visible()
    assert answer(server.admin.get(path), 200)["corrections"] == []


def test_every_remedy_can_be_written_on_the_bench(visit, server):
    path, _ = play_example(server.admin, "football-disputed", until=-2)
    page = visit(f"{path.removeprefix('/v1')}/correction", token=server.admin_token)
    drafts = []
    page.on("request", lambda request: request.url.endswith("/preview") and drafts.append(request.post_data_json))

    def written(kind, chosen=None, typed=None, then=None):
        add_remedy(page, kind, chosen, typed)
        if then:
            page.locator(".composer").get_by_role("button", name=then).first.click()
            page.locator(".composer [type=submit]").click()
        page.get_by_role("button", name="Remove:").click()
        [remedy] = next(draft["remedies"] for draft in reversed(drafts) if draft["remedies"])
        assert remedy.pop("type") == kind
        return remedy

    blue, last = {"Player": "blue"}, {"Action": f"{LAST_PASS}.0"}
    assert written("let_stand") == {}
    assert written("warn", blue) == written("forfeit", blue) == written("waive_prompt", blue) == {"seat": "blue"}
    assert written("call_time") == written("abandon") == {"seat": "red"}
    assert written("void", last) == written("allow", last) == {"seq": LAST_PASS, "part": 0}
    assert written("rewind", {"Last entry to keep": "20"}) == {"to": 20}
    assert written("adjust_score", blue, {"Points to add": "-2"}) == {"seat": "blue", "points": -2}
    assert written("waive_clause", blue | {"Clause": "F44"}) == {"seat": "blue", "clause": "F44", "once": True}
    assert written("set_board", {"Piece": "B1"}, {"west": "3.5", "south": "7"})["pieces"] == {"B1": [3.5, 7]}
    add_remedy(page, "set_board", {"Piece": "B1"}, {"west": "3.5"})
    expect(page.get_by_label("south")).to_be_focused()
    page.keyboard.press("Escape")
    assert written("enter_result", typed={"Gleb": "5"})["score"] == {"red": 2, "blue": 5}
    replaced = written("replace", last, then="R3")
    assert (replaced["seq"], replaced["action"]["type"], replaced["action"]["model"]) == (LAST_PASS, "pass", "R3")
    inserted = written("insert", {"After": "20", "New action": "hide"}, then="B1")
    assert inserted == {"after": 20, "action": {"type": "hide", "seat": "blue", "model": "B1"}}
    assert answer(server.admin.get(path), 200)["corrections"] == []
