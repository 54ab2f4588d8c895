"""Taking a game home from the table, opening it from the disk, and the receipts that the phone keeps."""

import json

from playwright.sync_api import expect

from tests.support.api import answer, play, play_example
from tests.support.browser import SMALL_PHONE, assert_accessible, drawn
from tests.support.saved import CLAIM, NAME, REASON, disputed_game, verify
from tests.support.server import Server

KICK_OFF = 10


def saved_by(page, button, file):
    with page.expect_download() as download:
        button.click()
    download.value.save_as(file)
    return file


def test_a_game_is_saved_at_its_end_and_replayed_from_the_disk_with_no_network(server, sit, browser, tmp_path):
    _, game, verdict = disputed_game(server.admin)
    phone = sit(game, "blue")
    phone.key("confirm")
    phone.reaches(verdict["seq"] + 1)
    file = saved_by(phone.page, phone.dock.get_by_role("button", name="Save the game"), tmp_path / "game.html")
    report = json.loads(verify(file, file, "--json").output)
    assert (report["ok"], report["receipts"]["result"]) == (True, "passed")

    page, faults = browser.new_page(viewport=SMALL_PHONE, offline=True), []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on(
        "request", lambda request: request.url.startswith(("file:", "blob:", "data:")) or faults.append(request.url)
    )
    page.goto(file.as_uri())
    score = expect(page.locator(".replay .score-points"))
    score.to_have_text(["1", "1"])
    expect(page.locator("h1")).to_have_text(f"{NAME} – Boris")
    expect(page.locator(".gallery img")).to_be_visible()
    page.get_by_role("slider").fill("60")
    expect(page.locator(".now img")).to_be_visible()
    page.get_by_role("slider").fill("58")
    score.to_have_text(["2", "1"])
    page.locator(".now a.clause").first.click()
    expect(page.locator("dialog .prose").first).to_be_visible()
    page.keyboard.press("Escape")
    page.locator(".cases a").click()
    expect(page.locator("dialog blockquote")).to_have_text([CLAIM, REASON])
    expect(page.locator("dialog .ruling .badge")).to_have_text(["within the rules", "overturned", "taken back"])
    expect(page.locator("dialog .good")).to_have_count(0)
    expect(page.locator("dialog .board > svg")).to_be_visible()
    expect(page.locator("dialog img")).to_be_visible()
    expect(page.locator("dialog img")).to_have_js_property("naturalWidth", 80)
    assert_accessible(page)
    page.keyboard.press("Escape")
    assert (
        verify(saved_by(page, page.get_by_role("button", name="Export"), tmp_path / "game.jsonl"), file).exit_code == 0
    )
    page.wait_for_url("**/game.html?at=59")
    page.get_by_role("link", name="Русский").click()
    expect(page.locator(".position")).to_have_text("Запись 59 из 63")
    assert faults == []
    drawn(page).close()


def test_a_phone_warns_when_a_restore_has_lost_what_it_holds_a_receipt_for(start_server, sit, tmp_path, request):
    server = start_server()
    path, game = play_example(server.admin, "football-no-positions", until=KICK_OFF)
    assert server.run("backup", tmp_path / "earlier.letopis").returncode == 0
    phone = sit(game, "red", at=server)
    phone.does({"type": "spend_ap", "model": "R1", "ap": 1})
    page, warning, signed_for = phone.page, phone.page.locator(".receipts"), phone.seq
    expect(warning).to_have_count(0)

    server.stop()
    address, server = server.url, Server(tmp_path, admin_token=server.admin_token)
    request.addfinalizer(server.close)
    assert server.run("restore", tmp_path / "earlier.letopis").returncode == 0
    server.url = address
    play(server.start().admin, path, [{"type": "spend_ap", "seat": "red", "model": "R2", "ap": 1}])
    assert answer(server.admin.get(path), 200)["seq"] == signed_for
    expect(warning).to_contain_text(f"The server signed for entry {signed_for}")
    expect(warning).to_be_in_viewport()
    phone.reaches(signed_for)
    phone.does({"type": "spend_ap", "model": "R3", "ap": 1})
    drawn(page.reload() and page)

    file = saved_by(page, warning.get_by_role("button", name="Save the game"), tmp_path / "game.html")
    kept = saved_by(page, warning.get_by_role("button", name="Save the receipts"), tmp_path / "receipts.json")
    (tmp_path / "game.jsonl").write_bytes(server.admin.get(f"{path}/export").content)
    for result in (verify(file, file), verify(tmp_path / "game.jsonl", kept, "--receipts", kept)):
        assert result.exit_code == 1
        assert f"seq {signed_for}: the server signed for another history" in result.output
