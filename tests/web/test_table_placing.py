"""Positions given by finger on the smallest phone, with a real army list where there is one."""

from math import dist

import pytest
from playwright.sync_api import expect

from tests.support import counted_games
from tests.support.api import answer, every_item, new_game
from tests.support.browser import SMALL_PHONE, assert_accessible
from tests.support.phone import NEXT_FRAME, played, swipe

STRIKERS, SQUAD, RHINO = "B1", "B5", "B6"
MARINE = {"models": [{}]}
STAND_IN = [
    {"type": "jump_infantry", "rules": ["deep_strike"], "models": [{}] * 10},
    *[MARINE] * 3,
    {"models": [{}] * 10},
    {"type": "vehicle", "models": [{"base": 100, "vehicle": {"capacity": 10, "access_points": ["left", "right"]}}]},
]
"""Shaped like Blue's list among the samples."""
HULL, BASE = 50 / 25.4, 12.5 / 25.4
"""Radii, in inches."""


class Table:
    """A game of Shards in which Blue sits in the south-east, and has a Rhino that cannot drive."""

    def __init__(self, server):
        self.admin = server.admin
        seats = counted_games.armies(self.admin)
        units = seats[1].get("roster", {"units": STAND_IN})["units"]
        units[5]["models"][0]["vehicle"]["speed"] = 0
        seats = [{"seat": "red"}, {"seat": "blue", "roster": {"units": units}}, {"seat": "green"}]
        self.path, self.game = new_game(self.admin, "shards", seats=seats)

    @property
    def now(self):
        return answer(self.admin.get(self.path), 200)

    def post(self, action):
        return answer(self.admin.post(f"{self.path}/actions", json=action), 201)

    def goes_on_until(self, is_there):
        while not is_there(game := self.now):
            action, prompt = counted_games.quiet_shards(game), game["pending"]["prompt"] or {}
            if action["type"] == "take_square":
                action["square"] = {"red": "south_west", "blue": "south_east", "green": "north_middle"}[action["seat"]]
            self.post(action | {"faces": [6]} if prompt.get("clause") == "W09" and "faces" in action else action)
        return game["seq"]

    def places(self, unit):
        return [piece.get("at") for piece in self.now["board"].values() if piece.get("unit") == unit]


def shown(phone):
    """Where the open sheet draws each piece, once the service has answered."""
    expect(phone.sheet.locator("[type=submit]")).to_be_enabled()
    return phone.sheet.locator(".mark").evaluate_all(
        "marks => marks.map(({ transform: { baseVal: [{ matrix }] } }) => [matrix.e, matrix.f])"
    )


def assert_recorded_as_shown(phone, table, unit):
    marks, seq = shown(phone), phone.seq
    phone.record()
    phone.reaches(seq + 1)
    assert table.places(unit) == [pytest.approx(mark, abs=0.001) for mark in marks]
    return marks


def test_a_hull_its_passengers_a_move_and_a_deep_strike_are_placed_by_touch_as_they_were_shown(server, sit):
    table = Table(server)
    table.goes_on_until(lambda game: (game["phase"], game["active"]) == ("deployment", "blue"))
    phone = sit(table.game, "blue")
    phone.tap(phone.page.locator(".positions summary"))
    phone.sees_the_board()

    phone.open("deploy_unit")
    phone.key(f"unit {RHINO}")
    expect(phone.sheet.locator('[data-field="aboard"]')).to_have_count(0)
    phone.point_at([56, 17])
    shown(phone)
    for _ in range(2):
        phone.key("left")
    shown(phone)
    expect(phone.sheet.locator(".mark .hatch")).not_to_have_count(0)
    assert_accessible(phone.page)
    [rhino] = assert_recorded_as_shown(phone, table, RHINO)
    radius = table.now["options"]["deployment_radius"]
    assert dist(rhino, (60, 12)) == pytest.approx(radius - HULL, abs=0.05)
    assert table.now["board"][RHINO]["facing"] == 270

    table.post({"type": "deploy_unit", "seat": "blue", "unit": SQUAD, "aboard": RHINO})
    table.post({"type": "deploy_unit", "seat": "blue", "unit": STRIKERS, "reserve": "deep_strike"})
    phone.reaches(table.goes_on_until(lambda game: game["active"] == "blue" and game["pending"]["duties"]))
    phone.sees_the_board()
    phone.tap(phone.dock.locator('[data-duty] [data-key="disembark_unit"]'))
    phone.point_at([30, 40])
    phone.key("clear")
    expect(phone.sheet.locator(".mark")).to_have_count(0)
    phone.point_at([rhino[0], rhino[1] + 3])
    out = assert_recorded_as_shown(phone, table, SQUAD)
    assert len(out) == 10
    assert all(dist(at, rhino) <= HULL + 2 + BASE + 0.05 for at in out)

    # The squad owes its move to the west shard, which is far out of its reach.
    expect(phone.dock.locator("[data-duty] button")).to_have_attribute("data-key", "move_unit")
    phone.drag(f"{SQUAD}a", [12, 36])
    moved = assert_recorded_as_shown(phone, table, SQUAD)
    assert max(map(dist, out, moved)) == pytest.approx(6, abs=0.05)
    expect(phone.dock.locator("[data-duty]")).to_have_count(0)
    phone.drag(f"{SQUAD}a", [60, 36])
    expect(phone.sheet.locator(".notice")).to_contain_text("is not open now")
    expect(phone.sheet.locator(".composer")).to_have_count(0)
    phone.page.keyboard.press("Escape")

    phone.reaches(table.goes_on_until(lambda game: (game["pending"]["prompt"] or {}).get("action") == "arrive_unit"))
    phone.sees_the_board()
    phone.open("arrive_unit")
    phone.point_at([36, 10])
    assert len(shown(phone)) == 10
    phone.record()
    phone.press("Arrow", phone.sheet)
    expect(phone.sheet.get_by_role("alert")).to_contain_text("the position will be lost")
    assert played(server, table.path)[-1]["type"] == "arrive_unit"
    phone.tap(phone.sheet.locator('.compass [value="90"]'))
    phone.play([{"type": "scatter"}, {"type": "roll", "faces": [1, 2]}])
    expect(phone.sheet).to_contain_text("scatters 3″ (arrow 90°; 1, 2), to (3")
    expect(phone.sheet.locator(".premise .blast").last).to_be_in_viewport()
    phone.does({"type": "attest", "holds": False})
    assert table.places(STRIKERS)[0] == pytest.approx([39, 10], abs=0.3)
    assert every_item(server.admin, f"{table.path}/rulings", verdict="violated") == []


def test_terrain_drawn_by_finger_in_the_new_game_form_is_on_the_games_table(server, visit):
    page = visit("/games/new?mission=shards", server.admin_token, SMALL_PHONE)
    page.locator(".terrain-field summary").tap()
    plan = page.locator(".terrain-editor svg")
    plan.scroll_into_view_if_needed()
    page.evaluate(NEXT_FRAME)
    box = plan.bounding_box()
    start, end = (
        {"x": box["x"] + box["width"] * x / 72, "y": box["y"] + box["height"] * (1 - y / 48)}
        for x, y in [(24, 30), (36, 24)]
    )
    swipe(page, start, end)
    page.get_by_role("button", name="Difficult").tap()
    page.get_by_label("Width").fill("10,5")
    assert_accessible(page)
    page.get_by_role("button", name="Start the game").tap()
    page.wait_for_url("**/links")

    [area] = answer(server.admin.get(f"/v1/games/{page.url.split('/')[-2]}"), 200)["table"]["terrain"]
    assert area["kind"] == "difficult"
    assert area["polygon"] == [[24.75, 24], [35.25, 24], [35.25, 30], [24.75, 30]]
