"""The table page over a poor network: what it costs to load, and what it does with no connection at all."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.support import counted_games
from tests.support.api import answer, new_game, play, play_example
from tests.support.browser import drawn
from tests.support.phone import Phone, played
from tests.support.receiver import eventually
from tests.support.relay import Relay

KICK_OFF = 10
HAS_A_COPY = "caches.match('/games/-/table', { ignoreVary: true }).then(Boolean)"


@pytest.fixture
def wifi(server):
    with Relay(server.url) as relay:
        yield relay


def by_way_of(wifi, server):
    return SimpleNamespace(url=wifi.url, admin_token=server.admin_token)


def settled(page):
    """Waits until the page has its copy, and is following the game."""
    while not page.evaluate(HAS_A_COPY):
        page.wait_for_timeout(50)
    page.wait_for_selector(".positions[data-revision]", state="attached")
    page.wait_for_timeout(300)


def test_the_heaviest_table_loads_in_under_200_kb_and_reloads_in_ten_requests(server, wifi, sit):
    """Three real armies, in Russian, with a page of the log. The bytes are those on the wire, headers included."""
    path, game = new_game(server.admin, "shards", seats=counted_games.armies(server.admin))
    for _ in range(40):
        play(server.admin, path, [counted_games.quiet_shards(answer(server.admin.get(path), 200))])
    page = sit(game, language="ru", at=by_way_of(wifi, server), installs=True).page
    settled(page)
    loaded, wifi.requests = wifi.bytes_answered, []
    page.reload()
    eventually(lambda: f"{path}/stream?brief=true".encode() in wifi.requests)
    settled(drawn(page))
    print(f"{loaded} bytes; a reload asks for {wifi.requests}")
    assert loaded < 200_000
    assert len(wifi.requests) <= 10


@pytest.mark.parametrize("installs", [True, False], ids=["with a service worker", "with the cache alone"])
def test_the_page_opens_with_no_connection_on_the_game_as_last_seen_and_its_queue(server, wifi, sit, installs):
    path, game = play_example(server.admin, "football-no-positions", until=KICK_OFF)
    phone = sit(game, "red", at=by_way_of(wifi, server), installs=installs)
    page, address = phone.page, phone.page.url
    phone.does({"type": "spend_ap", "model": "R1", "ap": 1})
    if installs:
        settled(page)
        assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
    wifi.cut()
    phone.enter({"type": "spend_ap", "model": "R2", "ap": 1})
    expect(phone.dock).to_contain_text("No connection.")

    page.on("dialog", lambda warning: warning.accept())
    if installs:
        page.reload()
        expect(phone.dock.locator(".queue li")).to_have_count(1)
    page.goto("about:blank")
    page.goto("/table" if installs else f"{address}#token={game['tokens']['red']}")
    expect(phone.dock.locator(".queue li")).to_have_count(1)
    phone = Phone(drawn(page))
    assert (page.url, phone.seq) == (address, KICK_OFF + 2)
    expect(page.locator(".positions .board > svg")).to_be_attached()
    phone.enter({"type": "spend_ap", "model": "R3", "ap": 1})

    wifi.mend()
    phone.reaches(KICK_OFF + 4)
    assert [action["model"] for action in played(server, path)[KICK_OFF:]] == ["R1", "R2", "R3"]
