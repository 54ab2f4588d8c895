"""Revision 2 of Football, Leaders and Shards decides as it did when it was released.

`2/revision-2.jsonl.xz` holds signed exports, which are never recorded again: a failure here means that a rule was
changed in place. They are the eight games that revision 1 misruled (the fourth with the rolls and the choice that it
now calls for), and the shortest openings of the rule tests' games that keep the rulings, facts, prompts and fields that
the first corpus lacks. `2/revision-2.covered.json` lists what the revision added to each mission, and for each mend the
number of a game that it decides.
"""

import json
import lzma
from pathlib import Path

import pytest

from letopis.engine.state import State
from letopis.missions.catalogue import revision_of
from letopis.record.audit import audit
from letopis.record.bodies import read_game_entry
from letopis.record.entries import encode_line
from letopis.record.exports import read_export
from tests.support.chronicle import SIGNER

FOLDER = Path(__file__).parent / "2"
COVERED = json.loads((FOLDER / "revision-2.covered.json").read_text())


@pytest.fixture(scope="module")
def games():
    """The lines of each export, by its number."""
    found = [[]]
    for line in lzma.decompress((FOLDER / "revision-2.jsonl.xz").read_bytes()).splitlines():
        found[-1].append(line)
        if "body" not in json.loads(line):
            found.append([])
    return dict(enumerate(found[:-1], 1))


def audited(lines):
    return audit(next(read_export(lines)), [SIGNER.key])


@pytest.mark.parametrize("mission", COVERED)
def test_the_games_audit_keep_their_fields_and_hold_all_that_the_revision_added(mission, games, monkeypatch):
    held = {"events": set(), "steps": set(), "options": set()}

    def watched(tag, run):
        return lambda step, referee: held["steps"].add(tag) or run(step, referee)

    for tag, kind in revision_of(mission, 2).steps.items():
        monkeypatch.setattr(kind, "run", watched(tag, kind.run))
    for number, lines in games.items():
        opening, *bodies = (json.loads(line)["body"] for line in lines[:-1])
        if opening["setup"]["mission"] != mission:
            continue
        report, history = audited(lines)
        assert report.ok, f"game {number}, entry {report.faults[0].seq}: {report.faults[0].message}"
        for line in history.lines:
            assert json.loads(encode_line(read_game_entry(line))) == json.loads(line), "a new field is always encoded"
        held["options"].update(opening["setup"]["options"])
        held["events"].update(event["type"] for body in bodies for event in body.get("events", ()))
    assert [name for kind in held for name in COVERED[mission][kind] if name not in held[kind]] == []


@pytest.mark.parametrize(
    ("mission", "name"),
    [(mission, mend.name) for mission in COVERED for mend in revision_of(mission, 2).mends if mend.revision == 2],
)
def test_a_game_fails_its_audit_without_each_mend(mission, name, games, monkeypatch):
    has = State.has
    monkeypatch.setattr(State, "has", lambda state, mend: mend.name != name and has(state, mend))
    report, _ = audited(games[COVERED[mission]["mends"][name]])
    assert not report.ok
