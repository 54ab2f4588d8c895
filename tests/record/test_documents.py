"""The pages on disputes and audits, held to what they promise."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from tests.support.chronicle import SIGNER, Chronicle

ROOT = Path(__file__).parents[2]


@pytest.mark.skipif(not all(map(shutil.which, ("curl", "jq"))), reason="the walk-through needs curl and jq")
def test_the_walk_through_prints_what_its_comments_say(server):
    script = "".join(re.findall(r"```sh\n(.*?)```", (ROOT / "docs/disputes.md").read_text(encoding="utf-8"), re.DOTALL))
    path = os.pathsep.join((str(Path(sys.executable).parent), os.environ["PATH"]))
    env = {"PATH": path, "LETOPIS_URL": server.url, "LETOPIS_TOKEN": server.admin_token}
    run = subprocess.run(["sh", "-ec", script], cwd=ROOT, env=env, capture_output=True, text=True, check=True)
    assert run.stdout.splitlines() == re.findall(r"^# (.*)$", script, re.MULTILINE)


@pytest.mark.skipif(not shutil.which("node"), reason="the second verifier needs Node.js")
def test_a_verifier_in_another_language_agrees(tmp_path):
    log = Chronicle.opened(seats=[{"seat": "red", "player": "Вера"}, {"seat": "blue"}])
    log.play("request_roll", "red")
    log.play("adjust_score", "red", points=5)
    log.play("concede", "blue")
    log.correct({"type": "rewind", "to": 1}, {"type": "adjust_score", "seat": "blue", "points": 2})
    log.play("request_roll", "red", all=True)
    log.play("concede", "red")
    (tmp_path / "keys.json").write_bytes(msgspec.json.encode({"items": [SIGNER.key]}))

    def verify(lines):
        (tmp_path / "game.jsonl").write_bytes(b"\n".join(lines))
        command = ["node", ROOT / "examples/verify.js", "game.jsonl", "keys.json"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)

    assert json.loads(verify(log.export()).stdout) == {"entries": 7, "score": {"red": 0, "blue": 2}, "unproven_dice": 0}
    assert verify([line.replace(b'"points":5', b'"points":6') for line in log.export()]).returncode == 1
