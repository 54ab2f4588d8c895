"""A kept mission's entry, and a tournament that played it. They are never regenerated: mend the code instead."""

from pathlib import Path

from click.testing import CliRunner

from letopis.cli import main
from letopis.usecases.missions.library import read_version

KEPT = Path(__file__).parent / "2"


def test_the_tournament_verifies_offline_with_its_pinned_file_and_its_cited_tallies():
    export = KEPT / "file-mission.jsonl"
    assert all(key in export.read_bytes() for key in (b'"files":', b'"tallies":', b'"tally":', b'"source":'))
    result = CliRunner().invoke(main, ["verify", str(export), "--key", str(KEPT / "file-mission.keys.json")])
    assert (result.exit_code, result.output.splitlines()[-1]) == (0, "Verified.")


def test_a_version_is_read_from_its_entry():
    kept = read_version((KEPT / "mission-version.line").read_bytes())
    assert (kept.playable.id, kept.playable.title("ru"), kept.source.version) == ("wells", "Колодцы", 1)
    assert kept.text.startswith("format = 1\n")
