from zipfile import ZipFile

from playwright.sync_api import expect

from tests.support.backups import HOURLY, saved_in
from tests.support.faults import until
from tests.support.organiser import Organiser


def test_the_desk_shows_the_last_backup_and_the_owner_downloads_one_after_a_warning(start_server, visit, tmp_path):
    server = start_server("--backup-to", tmp_path / "stick", env=HOURLY)
    cup = Organiser(server.admin, 2)
    cup.enter_results(cup.post("/rounds", mission="any")["tables"])
    until(lambda: saved_in(server.data_dir / "backups"))

    page = visit(f"/tournaments/{cup.id}/desk", server.admin_token, at=server)
    card = page.locator("section", has=page.get_by_role("heading", name="Backups"))
    expect(card.locator("p", has_text="Last backup")).to_contain_text(str(server.data_dir / "backups"))
    expect(card.locator("p", has_text="Last backup")).not_to_contain_text("none yet")
    expect(card.get_by_role("alert")).to_contain_text("plug that in")

    card.get_by_role("button", name="Download").click()
    expect(page.get_by_role("dialog")).to_contain_text("the server's keys")
    with page.expect_download() as saved:
        page.get_by_role("dialog").get_by_role("button", name="Download").click()
    assert "keys/secret.key" in ZipFile(saved.value.path()).namelist()
