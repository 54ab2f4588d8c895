import asyncio

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from letopis.store.cluster import OWNER_ROLE
from letopis.store.database import open_database
from letopis.store.errors import StoreError
from letopis.store.schema import SERVICE_ROLE, all_tables, migrate, unsafe_settings
from letopis.store.tables import metadata
from letopis.usecases.projectors import PROJECTORS
from tests.support.postgres import as_owner, sql

pytestmark = pytest.mark.anyio


async def test_the_migrations_make_the_tables_that_the_code_declares(database_url):
    all_tables()
    async with open_database(as_owner(database_url)) as database, database.connect() as connection:
        assert (
            await connection.run_sync(lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)) == []
        )


def test_what_a_backup_leaves_out_is_what_a_rebuild_brings_back():
    rebuilt = {table.name for projector in PROJECTORS for table in projector.tables} | {"checkpoints", "parked_streams"}
    assert {table.name for table in all_tables() if table.info.get("projection")} == rebuilt


async def test_of_those_who_migrate_together_one_does_the_work(postgres):
    url = postgres.create_database(migrated=False)
    assert sorted(await asyncio.gather(*(migrate(url) for _ in range(3)))) == [False, False, True]


async def test_the_restricted_role_is_told_to_have_the_owner_migrate(postgres):
    owner = postgres.create_database(migrated=False)
    sql(owner, "REVOKE CREATE ON SCHEMA public FROM PUBLIC")  # As PostgreSQL 15 and later have it.
    restricted = owner.replace(OWNER_ROLE, SERVICE_ROLE, 1)
    with pytest.raises(StoreError, match="letopis migrate"):
        await migrate(restricted)
    assert await migrate(owner)
    assert not await migrate(restricted)


async def test_a_database_from_a_newer_release_is_left_alone(database_url):
    sql(as_owner(database_url), "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StoreError, match="newer Letopis"):
        await migrate(as_owner(database_url))


async def test_a_database_that_cannot_hold_every_name_is_refused(postgres):
    sql(postgres.cluster.url(OWNER_ROLE, "postgres"), "CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0")
    with pytest.raises(StoreError, match="encoded in LATIN1"):
        await migrate(postgres.cluster.url(OWNER_ROLE, "latin"))


async def test_a_database_with_another_programs_tables_is_left_alone(postgres):
    url = postgres.create_database(migrated=False)
    sql(url, "CREATE TABLE games AS SELECT 'chess' AS name")
    with pytest.raises(StoreError, match=r"another program's tables.*games"):
        await migrate(url)
    assert sql(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'") == [("games",)]


async def test_a_server_that_acknowledges_before_the_disk_has_it_is_noticed(database_url):
    for options, unsafe in [("", []), ("&options=-csynchronous_commit%3Doff", ["synchronous_commit"])]:
        async with open_database(database_url + options) as database, database.connect() as connection:
            assert await unsafe_settings(connection) == unsafe
