import shutil
import subprocess

import pytest

from tests.support.node import ROOT, copy_node_tools

STATIC = "service/letopis/web/static"

SOUND = """import { Api } from "./core/api.js";

/** @param {{secret: string}} token */
export const ask = (token) => new Api(token).send("GET", "/v1/games", { query: { limit: 1 } });
"""


@pytest.fixture
def check(tmp_path):
    """Runs the checks on a copy of the pages' core, with one script added."""
    copy_node_tools(tmp_path)
    shutil.copytree(ROOT / STATIC / "core", tmp_path / STATIC / "core")
    (tmp_path / "scripts").mkdir()
    for name in ("biome.jsonc", "tsconfig.json", ".gitignore", "scripts/check-types.mjs"):
        shutil.copy(ROOT / name, tmp_path / name)

    def run(source):
        (tmp_path / STATIC / "added.js").write_text(source)
        return subprocess.run(["npm", "run", "check"], cwd=tmp_path, capture_output=True, text=True, timeout=120)

    return run


def test_a_new_script_may_import_an_unchecked_one(check):
    done = check(SOUND)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("source", "complaint"),
    [(SOUND + "debugger;\n", "noDebugger"), (SOUND.replace(".send(", ".sent("), "Property 'sent' does not exist")],
)
def test_a_faulty_new_script_fails(check, source, complaint):
    done = check(source)
    assert done.returncode != 0
    assert complaint in done.stdout + done.stderr
