"""Every clause has a test of its effect. `tests/support/citations.py` holds each such test to its claim."""

import ast
from pathlib import Path

import pytest

from letopis.engine.words import texts
from letopis.missions.catalogue import MISSIONS

TESTS = Path(__file__).parents[1]


def claimed_clauses():
    for path in TESTS.rglob("test_*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "pytest.mark.clause":
                yield from (argument.value for argument in node.args if isinstance(argument, ast.Constant))


@pytest.fixture(scope="module")
def claimed():
    return set(claimed_clauses())


@pytest.mark.parametrize("mission", MISSIONS.values(), ids=MISSIONS)
def test_every_clause_is_cited_in_a_test_of_its_effect(mission, claimed):
    assert sorted(texts(mission.packages, "en").clauses.keys() - claimed) == []


@pytest.mark.parametrize(
    ("mission", "letter", "count"), [("football", "F", 55), ("leaders", "L", 11), ("shards", "S", 122)]
)
def test_a_mission_has_all_its_clauses(mission, letter, count):
    clauses = texts(MISSIONS[mission].packages, "en").clauses
    assert [clause for clause in clauses if clause[0] == letter] == [f"{letter}{n:02}" for n in range(1, count + 1)]
