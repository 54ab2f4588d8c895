"""Fixtures that every test may ask for."""

pytest_plugins = ["tests.support.citations", "tests.support.postgres", "tests.support.server"]
