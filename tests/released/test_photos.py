"""The export of a game with photos. It is never regenerated: mend the code instead.

Blue opened dispute 2 and added photo 3 to it, 80 by 40 pixels. Red added photo 4 to the set-up, and erased it.
"""

from pathlib import Path

from click.testing import CliRunner

from letopis.cli import main
from tests.support.api import answer, every_item
from tests.support.photos import opened

EXPORT = Path(__file__).parent / "2" / "photos.jsonl"


def test_it_verifies_offline():
    arguments = ["verify", str(EXPORT), "--key", str(EXPORT.with_name("photos.keys.json"))]
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert (result.exit_code, result.output.splitlines()[-1]) == (0, "Verified.")


def test_it_imports_with_the_photo_that_was_not_erased(server):
    copy = answer(server.admin.post("/v1/games/import", content=EXPORT.read_bytes()), 201)
    photos = every_item(server.admin, f"/v1/games/{copy['id']}/photos")
    assert [(it["id"], it["seat"], it["dispute"], it["erased"]) for it in photos] == [
        (3, "blue", 2, False),
        (4, "red", None, True),
    ]
    assert opened(server.admin.get(photos[0]["picture"]).content).size == (80, 40)
