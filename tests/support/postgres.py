"""A private cluster for the test run, and a fresh database in it for whoever asks."""

import asyncio
import itertools
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from letopis.store.cluster import OWNER_ROLE, run_cluster
from letopis.store.schema import SERVICE_ROLE, migrate
from letopis.store.store import open_store


class Postgres:
    def __init__(self, cluster):
        self.cluster = cluster
        self._numbers = itertools.count(1)

    def create_database(self, *, migrated=True):
        """The URL of a new database: migrated and for the restricted role, or empty and for its owner."""
        name = f"test_{next(self._numbers)}"
        with psycopg.connect(self.cluster.url(OWNER_ROLE, "postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {'letopis' if migrated else 'template0'}")
        return self.cluster.url(SERVICE_ROLE if migrated else OWNER_ROLE, name)


def as_owner(url):
    return url.replace(SERVICE_ROLE, OWNER_ROLE, 1)


def sql(url, statement, *parameters):
    """Runs one statement, and gives its rows if it has any."""
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement, parameters or None)
        return cursor.fetchall() if cursor.description else None


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="session")
def postgres(tmp_path_factory):
    with run_cluster(tmp_path_factory.mktemp("cluster") / "postgres") as cluster:
        # A loop of its own, because an async test may be the first to ask.
        with ThreadPoolExecutor() as thread:
            thread.submit(asyncio.run, migrate(cluster.url(OWNER_ROLE))).result()
        yield Postgres(cluster)


@pytest.fixture
def database_url(postgres):
    return postgres.create_database()


@pytest.fixture
async def store(database_url):
    async with open_store(database_url) as store:
        yield store
