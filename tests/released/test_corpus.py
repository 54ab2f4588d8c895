"""Revision 1 of the rules decides as it did when it was released. `corpus-1/README.md` tells how the games were chosen.

A failure here means that a rule was changed in place. Put the change under a named mend, and leave the files alone.
"""

import json
import lzma
from hashlib import sha256
from pathlib import Path

import pytest
from click.testing import CliRunner

from letopis.cli import main
from letopis.engine.rulings import key_of
from letopis.missions.catalogue import revision_of
from letopis.record.audit import audit
from letopis.record.bodies import read_game_entry
from letopis.record.entries import encode_line
from letopis.record.exports import read_export

CORPUS = Path(__file__).parent / "corpus-1"
COVERED = json.loads((CORPUS / "covered.json").read_text())
NEVER_STORED = {"G18"}


def lines_of(path):
    return lzma.decompress(path.read_bytes()).splitlines()


def assert_audits(name):
    for number, section in enumerate(read_export(lines_of(CORPUS / f"{name}.jsonl.xz")), 1):
        report, history = audit(section, None)
        assert report.ok, f"game {number} of {name}, entry {report.faults[0].seq}: {report.faults[0].message}"
        for line in history.lines:
            rewritten = encode_line(read_game_entry(line))
            assert rewritten == line or json.loads(rewritten) == json.loads(line), "a new field is always encoded"


def test_the_files_are_as_they_were_recorded():
    files = {path.relative_to(CORPUS).as_posix(): path for path in CORPUS.rglob("*.*") if path.suffix != ".md"}
    sums = [f"{sha256(files[name].read_bytes()).hexdigest()}  {name}" for name in sorted(files)]
    assert sums == (CORPUS / "SHA256SUMS").read_text().splitlines()


@pytest.mark.parametrize("mission", COVERED["steps"])
def test_the_games_of_a_mission_audit_and_run_each_of_its_steps(mission, monkeypatch):
    ran = set()

    def watched(tag, run):
        return lambda step, referee: ran.add((tag, referee.setup.mode)) or run(step, referee)

    for tag, kind in revision_of(mission, 1).steps.items():
        monkeypatch.setattr(kind, "run", watched(tag, kind.run))
    assert_audits(mission)
    assert {(tag, mode) for tag in COVERED["steps"][mission] for mode in ("enforce", "record")} - ran == set()


@pytest.mark.parametrize("name", ["dice", "record"])
def test_the_games_that_try_each_die_and_each_way_to_amend_the_record_audit(name):
    assert_audits(name)


def test_the_games_cite_every_clause():
    cited = set()

    def note(value):
        if "clause" in value and ("verdict" in value or "key" in value):
            cited.update((value["clause"], key_of(value["clause"], value.get("code", ""))))

    for path in CORPUS.glob("*.xz"):
        for line in lines_of(path):
            json.loads(line, object_hook=note)
    assert {*COVERED["clauses"], *COVERED["points"]} - cited == NEVER_STORED


@pytest.mark.parametrize("path", sorted((CORPUS / "misruled").iterdir()), ids=lambda path: path.name.partition(".")[0])
def test_a_game_that_was_misruled_still_verifies(path, tmp_path):
    export = tmp_path / path.stem
    export.write_bytes(lzma.decompress(path.read_bytes()))
    result = CliRunner().invoke(main, ["verify", str(export), "--key", str(CORPUS / "keys.json")])
    assert (result.exit_code, result.output.splitlines()[-1]) == (0, "Verified.")
