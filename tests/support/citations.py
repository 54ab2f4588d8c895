"""A pytest plugin: a test marked `clause("F44")` fails unless a ruling made during it, or its fixtures, cites F44."""

import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    if item.get_closest_marker("clause"):
        from tests.support.table import CITED

        CITED.clear()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    result = yield
    if claimed := {clause for mark in item.iter_markers("clause") for clause in mark.args}:
        from tests.support.table import CITED

        assert claimed <= CITED, f"no ruling in this test cites {sorted(claimed - CITED)}"
    return result
