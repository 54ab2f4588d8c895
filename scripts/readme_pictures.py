"""Takes the pictures of the README and of docs/pages.md, from a service of its own with the demo data."""

import shutil
import tempfile
from base64 import b64encode
from contextlib import closing
from pathlib import Path

from playwright.sync_api import Browser, ViewportSize, sync_playwright

from tests.support.api import every_item, play_example
from tests.support.browser import PROGRAMS, drawn
from tests.support.server import Server

DOCS = Path(__file__).parents[1] / "docs"
LAPTOP: ViewportSize = {"width": 1280, "height": 920}
PHONE: ViewportSize = {"width": 360, "height": 700}
SHEET = """<body style="margin: 0"><main style="display: flex; gap: 24px; padding: 24px; width: max-content;
background: #2b2722">{}</main>"""
PANEL = '<img src="data:image/png;base64,{}" style="height: 700px; border-radius: 14px">'


def shot(browser: Browser, url: str, size: ViewportSize, language: str, shows: str, top: int = 0) -> bytes:
    with browser.new_context(viewport=size, locale=language, reduced_motion="reduce") as visit:
        page = visit.new_page()
        page.goto(url)
        drawn(page).wait_for_selector(shows)
        page.evaluate("top => scrollTo(0, top)", top)
        page.wait_for_timeout(1000)
        return page.screenshot()


def take(browser: Browser, demo: Server) -> None:
    [event] = (each["id"] for each in every_item(demo.admin, "/v1/tournaments") if each["status"] == "finished")
    _, played = play_example(demo.admin, "football", public=True)
    _, playing = play_example(demo.admin, "football-no-positions", until=22)
    table = f"/games/{playing['id']}/table#token={playing['tokens']['red']}"
    phone, replay, standings = (
        shot(browser, f"{demo.url}{table}", PHONE, "ru", ".dock"),
        shot(browser, f"{demo.url}/games/{played['id']}?ruling=47.1&framing=close", LAPTOP, "en", ".board svg"),
        shot(browser, f"{demo.url}/tournaments/{event}", PHONE, "en", "table", top=640),
    )
    (DOCS / "replay.png").write_bytes(replay)
    page = browser.new_page()
    page.set_content(
        SHEET.format("".join(PANEL.format(b64encode(each).decode()) for each in (phone, replay, standings)))
    )
    page.locator("main").screenshot(path=DOCS / "letopis.png")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as home,
        closing(Server(Path(home), "--demo", fresh=True)) as server,
        sync_playwright() as playwright,
    ):
        program = next(filter(None, map(shutil.which, PROGRAMS)))
        take(playwright.chromium.launch(executable_path=program, args=["--no-proxy-server"]), server.start())
