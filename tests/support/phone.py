"""A player's thumb on the table page. It enters an action by the taps that a person would make, and counts them."""

import re

from playwright.sync_api import expect

# A touch is aimed by what was last painted, not by the layout.
NEXT_FRAME = "new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted)))"
MOST_TABS = 12
REPLIES = ("roll", "scatter", "choose", "attest", "decline")
RUSSIAN = {
    "Yes": "Да",
    "No": "Нет",
    "Decline": "Отказаться",
    "Arrow": "Стрелка",
    "None": "Ничего из этого",
    "Done": "Готово",
    "All actions": "Все действия",
}
# What Russian players themselves say in English, besides ids such as R1a and F44.
LOANWORDS = {"AP", "LP", "WS", "BS", "Ld", "Sv", "Hit", "Fleet", "Furious", "Charge", "Rage", "Fearless", "Counter"}
LOANWORDS |= {"attack", "Upkeep", "Infiltration", "Advanced", "Deployment", "Ordnance", "Lance", "Leader", "BT"}


class Phone:
    def __init__(self, page):
        self.page = page
        self.dock = page.locator(".dock")
        self.sheet = page.locator("dialog[open]")
        self.russian = page.locator("html").get_attribute("lang") == "ru"
        self.players = set(page.locator(".score-name").all_inner_texts())
        self.taps = 0

    def tap(self, control):
        self.taps += 1
        control.click()

    def rests(self):
        """The dock ignores taps while an answer is on its way, so a person waits for it too."""
        self.page.wait_for_selector('.dock[aria-busy="false"]')

    def press(self, name, within=None):
        self.rests()
        name = RUSSIAN[name] if self.russian else name
        self.tap((within or self.page).get_by_role("button", name=re.compile(f"^{re.escape(name)}(:|$)")))

    def reaches(self, seq):
        """Waits until the page shows the game as of this entry."""
        self.page.wait_for_selector(f'.dock[data-seq="{seq}"][aria-busy="false"]')

    def play(self, actions):
        """Enters actions one by one, each of which must become the next entry."""
        start = int(self.dock.get_attribute("data-seq"))
        for seq, action in enumerate(actions, start + 1):
            self.enter(action)
            self.reaches(seq)
            self.assert_translated()

    def enter(self, action):
        values = {name: value for name, value in action.items() if name not in ("type", "note")}
        self.rests()
        if action["type"] in REPLIES:
            self._reply(action["type"], values)
        elif self.dock.locator("[data-prompt=action] button[value]").count():
            words = "".join(f'[value~="{value}"]' for name, value in values.items() if name != "seat")
            self.tap(self.dock.locator(f"button{words}"))
        else:
            self.open(action["type"])
            self.record(**values)

    def open(self, kind):
        self.rests()
        button = self.dock.locator(f'.tile[data-key="{kind}"], [data-prompt=action] .primary')
        if not button.count():
            self.press("All actions")
            button = self.sheet.locator(f'button[value="{kind}"]')
            self._uncover(button)
        self.tap(button)

    def record(self, **values):
        """Fills in the open sheet, leaving alone what is right already, and sends it."""
        self.sheet.locator(".composer").wait_for()
        for name in sorted(values, key=lambda name: name == "seat"):
            self._fill(name, values[name])
        self.assert_translated()
        self.tap(self.sheet.locator("[type=submit]"))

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
        screen = self.page.context.new_cdp_session(self.page)
        for kind, points in ("touchStart", [start]), ("touchMove", [end]), ("touchEnd", []):
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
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
        return set(re.findall(r"\b[A-Za-z_]{2,}\b", text)) - LOANWORDS - self.players

    def _uncover(self, control):
        if not control.first.is_visible():
            self.tap(self.sheet.locator("summary"))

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
            chip = field.locator(f'button[value="{value}"]')
            if name == "seat" or chip.get_attribute("aria-pressed") != "true":
                self._uncover(field)
                self.tap(chip)
        elif value == []:
            self.press("None", field)
        elif isinstance(value, list):
            for each in value:
                self.tap(field.locator(f'button[value="{each}"]'))
        else:
            self._uncover(field)
            field.locator("input").fill(str(value))

    def _reply(self, kind, values):
        dock = self.dock
        if kind == "roll":
            for face in values["faces"]:
                self.tap(dock.locator(f'.die[data-key="{face}"]'))
        elif kind == "scatter":
            self.tap(dock.get_by_role("button", name="Hit")) if values.get("hit") else self.press("Arrow", dock)
        elif kind == "decline":
            self.press("Decline", dock)
        elif "holds" in values:
            self.press("Yes" if values["holds"] else "No", dock)
        elif "number" in values:
            dock.locator("input").fill(str(values["number"]))
            self.tap(dock.locator("form button"))
        elif not values["choices"]:
            self.press("None", dock)
        else:
            several = dock.locator(".choice[aria-pressed]").count()
            for choice in values["choices"]:
                self.tap(dock.locator(f'.choice[value="{choice}"]:not([aria-pressed=true])').first)
            if several:
                self.press("Done", dock)


def assert_score(page, *points):
    expect(page.locator(".score-points")).to_have_text([str(each) for each in points])
