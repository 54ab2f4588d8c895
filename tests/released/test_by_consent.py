"""An export in which three seats agreed to put in a forgotten roll. It is never regenerated: mend the code instead."""

from pathlib import Path

from click.testing import CliRunner

from letopis.cli import main
from tests.support.api import answer, every_item

EXPORT = Path(__file__).parent / "2" / "by-consent.jsonl"


def test_it_verifies_offline():
    arguments = ["verify", str(EXPORT), "--key", str(EXPORT.with_name("by-consent.keys.json"))]
    assert CliRunner().invoke(main, arguments, catch_exceptions=False).exit_code == 0


def test_it_imports_with_the_foul_gone_and_each_consent_in_its_log(server):
    copy = answer(server.admin.post("/v1/games/import", content=EXPORT.read_bytes()), 201)
    path = f"/v1/games/{copy['id']}"
    assert answer(server.admin.get(path), 200)["fouls"] == []
    assert [(entry["actor"], entry["body"]["type"]) for entry in every_item(server.admin, f"{path}/log")[-3:]] == [
        ("green", "correction_proposed"),
        ("red", "correction_answered"),
        ("blue", "game_corrected"),
    ]
