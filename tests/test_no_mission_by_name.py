"""Pictures, pages, use cases and commands work from what a mission declares."""

import ast
import re
from pathlib import Path

import pytest
from msgspec.structs import asdict

import letopis
from letopis.engine.actions import type_of
from letopis.missions.catalogue import MISSIONS

PACKAGE = Path(letopis.__file__).parent
OWN_PACKAGES = {name.rpartition(".")[2] for mission in MISSIONS.values() for name in mission.packages}
# An action whose name is one plain word, such as `move`, may stand in the code for something else.
ACTIONS = {type_of(kind) for mission in MISSIONS.values() for kind in mission.rules if "_" in type_of(kind)}
NAMES = ({*MISSIONS, *OWN_PACKAGES, *ACTIONS} | {"artifact", "altar", "shard"}) - {"any"}


def test_no_python_outside_the_missions_names_one():
    """The demo is the exception: it plays the example games."""
    paths = [
        path for folder in ("formats/board", "usecases", "cli", "web") for path in PACKAGE.glob(f"{folder}/**/*.py")
    ]
    found = []
    for path in (path for path in paths if path.parent.name != "demo"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Constant(str(name)) | ast.Attribute(attr=name) if name in NAMES:
                    found.append((path.name, name))
                case ast.ImportFrom(str(module)) if {*module.split(".")[2:3]} & OWN_PACKAGES:
                    found += [(path.name, module)] * module.startswith("letopis.missions.")
    assert found == []


def test_no_page_names_a_mission_or_reads_its_own_view():
    names = "|".join(NAMES)
    telltale = re.compile(rf"""["'`](?:{names})["'`.]|\b(?:{names}):|\bview\.play\b""")
    paths = [*PACKAGE.glob("web/static/**/*.js"), *PACKAGE.glob("web/static/**/*.css")]
    assert [(path.name, found) for path in paths for found in telltale.findall(path.read_text("utf-8"))] == []


@pytest.mark.parametrize("mission", MISSIONS.values(), ids=MISSIONS)
def test_a_mission_gives_hints_only_for_its_own_actions_and_their_fields(mission):
    fields = {type_of(kind): set(kind.__struct_fields__) for kind in mission.rules}
    for control in mission.controls:
        assert {*control.usual, *control.touch} <= fields[control.shortcut.type if control.shortcut else control.name]
    usual = asdict(type(mission.field_roles)())
    declared = {
        name for role, names in asdict(mission.field_roles).items() for name in names if name not in usual[role]
    }
    assert declared <= set().union(*fields.values())
