"""A player's thumb on the table page. It enters an action by the taps that a person would make, and counts them."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.api import every_item
from tests.support.browser import SMALL_PHONE
from tests.support.russian import english_in

# A touch is aimed by what was last painted, not by the layout.
NEXT_FRAME = "new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted)))"
MOST_TABS = 12
RARE = {"distance", "ap", "obstacle"}
REPLIES = ("roll", "request_roll", "scatter", "choose", "attest", "decline")
RUSSIAN = {"Yes": "Да", "No": "Нет", "Hit": "Попадание", "Arrow": "Стрелка", "All actions": "Все действия"}


class Phone:
    def __init__(self, page):
        self.page = page
        self.dock = page.locator(".dock")
        self.sheet = page.locator("dialog[open]")
        self.russian = page.locator("html").get_attribute("lang") == "ru"
        self.players = set(page.locator(".score-name").all_inner_texts())
        self.has_touch = page.evaluate("navigator.maxTouchPoints > 0")
        self.taps = 0

    @property
    def front(self):
        """Where the next tap goes: the sheet, if one is open."""
        return self.sheet.last if self.sheet.count() else self.dock

    @property
    def seq(self):
        return int(self.dock.get_attribute("data-seq"))

    def tap(self, control):
        self.taps += 1
        control.tap() if self.has_touch else control.click()

    def rests(self):
        """The page ignores taps while an answer is on its way, so a person waits for it too."""
        self.page.wait_for_selector('.dock[aria-busy="false"]')

    def press(self, name, within=None):
        name = RUSSIAN[name] if self.russian else name
        self.tap((within or self.page).get_by_role("button", name=re.compile(f"^{re.escape(name)}(:|$)")))

    def key(self, key):
        self.tap(self.front.locator(f'[data-key="{key}"]'))

    def reaches(self, seq):
        """Waits until the page shows the game as of this entry."""
        self.page.wait_for_selector(f'.dock[data-seq="{seq}"][aria-busy="false"]')

    def does(self, action):
        """Enters an action, waits for all that it leads to, and gives the taps that it took."""
        before, taps = self.seq, self.taps
        self.enter(action)
        self.page.wait_for_selector(f'.dock:not([data-seq="{before}"])[aria-busy="false"]:not(:has(.queue))')
        self.assert_translated()
        return self.taps - taps

    def play(self, actions):
        return sum(map(self.does, actions))

    def enter(self, action):
        kind, values = action["type"], {name: value for name, value in action.items() if name not in ("type", "note")}
        self.rests()
        front = self.front
        duty = front.locator(f'[data-duty="{values.get("unit", "")}"] [data-key="{kind}"]')
        if kind == "take_shard":
            duty = front.locator(f'[data-duty] [data-key="{kind}"]')
        if kind in REPLIES:
            self._reply(front, kind, values)
        elif front.locator(".holders").count():
            self._name_holders(front, values["holders"])
        elif front.locator("[data-prompt=action] .picker").count():
            self._pick(front, next(each for each in values.values() if isinstance(each, list)))
            self.key("done")
        elif self._way(front, kind, values).count():
            self.tap(self._way(front, kind, values))
        elif duty.count() and set(values) <= {"seat", "unit", "bearer", "shard"}:
            self.tap(duty)
            self._finish(kind, values)
        else:
            self.open(kind, whole=bool(RARE & set(values)))
            self._finish(kind, values)

    def open(self, kind, whole=False):
        """Taps an action's button. Its `whole` form, which is recorded only by its own button, is in the menu."""
        self.rests()
        button = self.front.locator(f':is(.tile, [data-prompt] .primary)[data-key="{kind}"]')
        if whole or not button.count():
            self.press("All actions")
            button = self.sheet.locator(f'button[value="{kind}"]')
            self._uncover(button)
        self.tap(button)

    def record(self, **values):
        """Fills in the open form, leaving alone what is right already, and sends it unless a choice has done so."""
        self.sheet.locator(".composer").wait_for()
        order = self.sheet.locator("[data-field]").evaluate_all("fields => fields.map(field => field.dataset.field)")
        self.assert_translated()
        for name in sorted(values, key=lambda name: order.index(name) if name in order else len(order)):
            if self._is_composing():
                self._fill(name, values[name])
        if self._is_composing():
            self.tap(self.sheet.locator("[type=submit]"))

    def _is_composing(self):
        return self.page.evaluate("!!document.querySelector('body:has(.dock[aria-busy=false]) [open] .composer')")

    def _way(self, within, kind, values):
        words = [f"after:{value}" if name == "after" else value for name, value in values.items()]
        exact = "".join(f'[value~="{word}"]' for word in words)
        return within.locator(f'[data-way="{kind}"]{exact}').first

    def _finish(self, kind, values):
        if self._is_composing():
            self.record(**values)
        elif self.page.locator("dialog[open]:not(.following) .ways").count():
            self.assert_translated()
            self.tap(self._way(self.sheet, kind, values))

    def drag(self, piece, to):
        """Drags a piece with a finger, to a point in inches."""
        self.sees_the_board()
        board = self.page.locator(".positions .board")
        start, end = board.evaluate(
            """(board, [piece, to]) => {
              board.scrollIntoView({ block: "start" });
              const { x, y } = board.querySelector(`[data-piece="${piece}"]`).dataset;
              const toScreen = board.querySelector("[data-inches]").getScreenCTM();
              const points = [[x, y], to].map((at) => new DOMPoint(...at).matrixTransform(toScreen));
              return points.map(({ x, y }) => ({ x, y }));
            }""",
            [piece, to],
        )
        self.page.evaluate(NEXT_FRAME)
        swipe(self.page, start, end)
        self.sheet.wait_for()

    def point_at(self, place):
        """Taps a point in inches on the board of the open sheet."""
        board = self.sheet.locator(".placer .board")
        spot = board.evaluate(
            """(board, place) => {
              const toScreen = board.querySelector("[data-inches]").getScreenCTM();
              const { x, y } = new DOMPoint(...place).matrixTransform(toScreen);
              const { left, top } = board.getBoundingClientRect();
              return { x: x - left - board.clientLeft, y: y - top - board.clientTop };
            }""",
            place,
        )
        self.taps += 1
        board.tap(position=spot)

    def tab_to(self, selector):
        for _ in range(MOST_TABS):
            self.page.keyboard.press("Tab")
            if self.page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
        raise AssertionError(f"{selector} is more than {MOST_TABS} presses of Tab away")

    def opens_the_board(self):
        self.page.get_by_text("Board and positions").click()
        self.sees_the_board()

    def sees_the_board(self):
        """Waits for the picture, which comes after the rest of the page."""
        self.page.wait_for_selector(f'.positions[data-revision="{self.dock.get_attribute("data-revision")}"]')

    def assert_translated(self):
        if self.russian:
            text = " ".join(self.page.locator("main, dialog").all_inner_texts())
            assert not self.english_in(text), text

    def english_in(self, text):
        return english_in(text) - english_in(" ".join(self.players))

    def _uncover(self, control):
        if not control.first.is_visible():
            self.tap(self.sheet.locator("summary").first)

    def _fill(self, name, value):
        field = self.sheet.locator(f'[data-field="{name}"]')
        if name == "seat":
            pressed = field.locator("[aria-pressed=true]").evaluate_all("chips => chips.map(chip => chip.value)")
            if not field.count() or pressed == [value]:
                return
        if isinstance(value, dict):
            for key, each in value.items():
                self.tap(field.get_by_role("group", name=key, exact=True).locator(f'[value="{each}"]'))
        elif isinstance(value, str) or (isinstance(value, int) and field.locator(f'button[value="{value}"]').count()):
            chip = field.locator(f'button:is([value="{value}"], [data-ids~="{value}"])')
            if not chip.count():
                self.tap(field.locator('[data-key$=" others"]'))
            if name == "seat" or chip.get_attribute("aria-pressed") != "true":
                self._uncover(field)
                self.tap(chip)
        elif value == []:
            self.tap(field.locator('[data-key$=" none"]'))
        elif isinstance(value, list):
            self._pick(field, value)
        else:
            self._uncover(field)
            field.locator("input").fill(str(value))

    def _name_holders(self, front, holders):
        places = front.locator("[data-of]").evaluate_all("rows => rows.map(row => row.dataset.of)")
        for place in places:
            holder = front.locator(f'[data-of="{place}"] [value="{holders.get(place) or ""}"]')
            if holder.get_attribute("aria-pressed") != "true":
                self.tap(holder)
        if len(places) > 1:
            self.key("done")

    def _pick(self, within, ids):
        for each in ids:
            control = within.locator(f'.choice[value="{each}"], .count[data-ids~="{each}"] [data-key$="+"]')
            if not control.count():
                self.tap(within.locator('[data-key$=" others"]'))
            self.tap(control)

    def _reply(self, front, kind, values):
        if kind == "roll":
            for face in values["faces"]:
                self.key(face)
        elif kind == "request_roll":
            self.key("all dice")
        elif kind == "scatter":
            self.press("Hit" if values.get("hit") else "Arrow", front)
        elif "holds" in values:
            self.press("Yes" if values["holds"] else "No", front)
        elif "number" in values and not front.locator("input").count():
            self.key(values["number"])
        elif "number" in values:
            front.locator("input").fill(str(values["number"]))
            self.tap(front.locator("form button"))
        elif not values.get("choices"):
            self.key("none")
        elif front.locator(".picker").count():
            self._pick(front, values["choices"])
            self.key("done")
        else:
            self.tap(front.locator(f'.choice[data-ids~="{values["choices"][0]}"]'))


def swipe(page, start, end):
    """Draws a finger from one point of the screen to another."""
    screen = page.context.new_cdp_session(page)
    for kind, points in ("touchStart", [start]), ("touchMove", [end]), ("touchEnd", []):
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def assert_score(page, *points):
    expect(page.locator(".score-points")).to_have_text([str(each) for each in points])


@pytest.fixture
def sit(visit):
    """Opens a game's table page on the smallest phone: a seat's own, or else the shared one."""

    def at_the_table(game, seat=None, **how):
        token = game["tokens"][seat] if seat else game["scorekeeper_token"]
        return Phone(visit(f"/games/{game['id']}/table", token, SMALL_PHONE, **how))

    return at_the_table


def played(server, path):
    """The actions that stand, without the keys of the prompts that they answer."""
    bodies = (entry["body"] for entry in every_item(server.admin, f"{path}/log") if not entry["taken_back"])
    actions = (body["action"] for body in bodies if body["type"] == "action_played")
    return [{name: value for name, value in action.items() if name != "prompt"} for action in actions]
