"""A program written against the first release keeps working. `1.surface.txt` is never regenerated: mend the code.

A renamed class or handler keeps its public name by `letopis.engine.values.published_as`.
"""

import re
from pathlib import Path

import pytest

from letopis.api.openapi.document import document
from letopis.cli import main
from tests.released.surface import commands, demands, offers

LINES = (Path(__file__).parent / "1.surface.txt").read_text(encoding="utf-8").splitlines()
RELEASED = {subject: set(words.split()) for subject, _, words in (line.partition("\t") for line in LINES)}


@pytest.fixture(scope="module")
def described():
    return document()


def missing(subjects, today):
    gone = {subject: RELEASED[subject] - set(today[subject]) if subject in today else "gone" for subject in subjects}
    return {subject: words for subject, words in gone.items() if words}


def test_every_operation_schema_and_problem_type_is_still_offered(described):
    subjects = [subject for subject in RELEASED if not re.match("needs|letopis", subject)]
    assert missing(subjects, dict(offers(described))) == {}


def test_no_request_must_hold_more_than_it_did(described):
    more = {subject: set(words) - RELEASED[subject] for subject, words in demands(described) if subject in RELEASED}
    assert {subject: words for subject, words in more.items() if words} == {}


def test_every_command_and_flag_is_still_there():
    assert missing([subject for subject in RELEASED if subject.startswith("letopis")], dict(commands(main))) == {}
