"""The public page of an event that has more players than a phone should fetch."""

import re

from playwright.sync_api import expect

from tests.support.browser import SMALL_PHONE
from tests.support.organiser import Organiser, ids


def test_an_onlooker_sees_the_top_and_finds_anybody_else_by_name(visit, server):
    cup = Organiser(server.admin, 104, public=True)
    last = cup.post("/rounds", mission="any")["tables"][-1]
    page = visit(f"/tournaments/{cup.id}", size=SMALL_PHONE)
    rows, tables = page.locator(".standings tbody tr"), page.locator(".pairing")
    expect(rows).to_have_count(50)
    expect(tables).to_have_count(50)

    search = page.get_by_label("Find a player or a club")
    search.fill("player 104")
    expect(rows).to_have_count(1)
    expect(tables).to_have_text([re.compile("Player 104")])
    search.fill("")
    page.get_by_role("button", name="Show all").first.click()
    expect(rows).to_have_count(104)
    cup.post("/results", table=last["number"], scores=dict(zip(ids(last["players"]), (3, 0), strict=True)))
    expect(rows.first).to_contain_text(last["players"][0]["name"])
    search.fill("nobody")
    expect(page.get_by_text("Nobody here has that name or club.")).to_be_visible()
