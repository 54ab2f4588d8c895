"""The pages in a real Chromium. A test fails on a console error, an outside request or a serious axe finding."""

import os
import re
import shutil
from urllib.parse import quote

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import Error, expect, sync_playwright

from letopis.web.assets import STATIC

PHONE = {"width": 390, "height": 844}
SMALL_PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1440, "height": 900}
PATIENCE_MS = 30_000
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")

# The table page goes by the clock in two ways, and a busy machine would set either off at any moment: it takes no tap
# on a control that has just moved, and it closes the open sheet and shows its queue when an answer is slow.
[SLOW_MS] = re.findall(r"SLOW_MS = (\d+)", (STATIC / "pages/table/game.js").read_text(encoding="utf-8"))
UNHURRIED = f"""{{
    addEventListener("DOMContentLoaded", () => document.documentElement.style.setProperty("--settling", 0));
    const later = setTimeout;
    window.setTimeout = (work, ms, ...rest) => later(work, ms === {SLOW_MS} ? {PATIENCE_MS} : ms, ...rest);
}}"""

# One script, so that the page cannot move on between loading axe and running it. It does not preload imported
# stylesheets: to do so, axe would inject styles that the pages' policy forbids.
AUDIT = AXE_SCRIPT + """;axe.run({resultTypes: ["violations"], preload: false}).then((found) => found.violations)"""

# Axe takes a second, and finds the same in the same markup. So it sees only a page that shows a new kind of element.
KINDS_SHOWN = """() => {
    const kind = (each) => [each.tagName, each.getAttribute("class"), each.role, ...each.getAttributeNames()].join();
    const dark = matchMedia("(prefers-color-scheme: dark)").matches;
    const shown = [...document.body.querySelectorAll(":not(svg *)")].filter((each) => each.checkVisibility());
    return [...new Set(shown.map((each) => [dark, kind(each.parentElement), kind(each), !each.textContent].join()))];
}"""
_passed = set()


@pytest.fixture(scope="module")
def browser():
    """Playwright keeps an event loop running while it is open, so it must not outlive its module into async tests."""
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "The pages are tested in Chromium, which is not on PATH."
        )
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--no-proxy-server"])


@pytest.fixture
def visit(browser, server):
    """Opens a path as a new visitor, who came by a link with `token`, and gives the page once it is drawn."""
    pages, faults = [], []

    def open_page(path, token=None, size=DESKTOP, language="en", scheme="light", at=server, installs=False):
        context = browser.new_context(
            base_url=at.url,
            viewport=size,
            locale=language,
            color_scheme=scheme,
            has_touch=size in (PHONE, SMALL_PHONE),
            # Axe would measure the contrast of whatever is halfway through a fade.
            reduced_motion="reduce",
            # Requests that pass through a service worker are out of the reach of `page.route`.
            service_workers="allow" if installs else "block",
        )
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(UNHURRIED)
        page = context.new_page()
        pages.append(page)
        _watch(page, at, faults)
        page.goto(path + (f"#token={quote(token)}" if token else ""))
        return drawn(page)

    yield open_page
    try:
        for page in pages:
            assert_accessible(page)
        assert faults == []
    finally:
        for page in pages:
            page.context.close()


def drawn(page):
    page.wait_for_selector("main:not([aria-busy])")
    return page


def assert_accessible(page):
    kinds = _evaluate(page, KINDS_SHOWN)
    if _passed.issuperset(kinds):
        return
    serious = [each for each in _evaluate(page, AUDIT) if each["impact"] in ("serious", "critical")]
    assert [(each["id"], node["html"], node["failureSummary"]) for each in serious for node in each["nodes"]] == []
    _passed.update(kinds)


def _evaluate(page, script):
    """A page may be on its way to another, as after a form is sent. Then it is the next one that is audited."""
    try:
        return drawn(page).evaluate(script)
    except Error as error:
        if "Execution context was destroyed" not in error.message:
            raise
        return _evaluate(page, script)


def _watch(page, server, faults):
    def on_console(message):
        # Chromium reports every refusal and lost connection of the API here, though the page handles them.
        answer = message.text.startswith("Failed to load resource") and "/v1/" in message.location["url"]
        if message.type == "error" and not answer:
            faults.append(f"{message.text} at {message.location['url']}")

    def on_request(request):
        if not request.url.removeprefix("blob:").startswith(f"{server.url}/"):
            faults.append(f"an outside request to {request.url}")
        if "lt_" in request.url or server.admin_token in request.url or request.headers.get("referer"):
            faults.append(f"a token in the address, or a referrer, of {request.url}")

    page.on("console", on_console)
    page.on("request", on_request)
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("response", lambda answer: answer.status >= 500 and faults.append(f"{answer.status} from {answer.url}"))
