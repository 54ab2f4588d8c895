"""A program written against a release keeps working. No `N.surface.txt` is ever regenerated: mend the code.

Each lists the subjects that are new or have changed since the one before.
A renamed class or handler keeps its public name by `letopis.engine.values.published_as`.
"""

import re
from pathlib import Path

import pytest

from letopis.api.openapi.document import document
from letopis.cli import main
from tests.released.surface import commands, demands, offers


@pytest.fixture(params=[1, 2])
def released(request):
    lines = (Path(__file__).parent / f"{request.param}.surface.txt").read_text(encoding="utf-8").splitlines()
    return {subject: set(words.split()) for subject, _, words in (line.partition("\t") for line in lines)}


@pytest.fixture(scope="module")
def described():
    return document()


def missing(released, subjects, today):
    gone = {subject: released[subject] - set(today[subject]) if subject in today else "gone" for subject in subjects}
    return {subject: words for subject, words in gone.items() if words}


def test_every_operation_schema_and_problem_type_is_still_offered(released, described):
    subjects = [subject for subject in released if not re.match("needs|letopis", subject)]
    assert missing(released, subjects, dict(offers(described))) == {}


def test_no_request_must_hold_more_than_it_did(released, described):
    more = {subject: set(words) - released[subject] for subject, words in demands(described) if subject in released}
    assert {subject: words for subject, words in more.items() if words} == {}


def test_every_command_and_flag_is_still_there(released):
    subjects = [subject for subject in released if subject.startswith("letopis")]
    assert missing(released, subjects, dict(commands(main))) == {}
