"""Fixtures that every test may ask for."""

pytest_plugins = [
    "tests.support.browser",
    "tests.support.citations",
    "tests.support.phone",
    "tests.support.postgres",
    "tests.support.server",
    "tests.support.receiver",
]
