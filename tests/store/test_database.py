import asyncio
from datetime import UTC, datetime

import pytest
from sqlalchemy import text

from letopis.store.database import DatabaseAway, connection_parameters, fetch, open_database
from letopis.store.errors import StoreError
from letopis.store.log import IdempotencyRecord, Repeated
from letopis.store.store import open_store
from tests.support.postgres import as_owner, sql
from tests.support.relay import Relay
from tests.support.streams import begin

pytestmark = pytest.mark.anyio


async def once_it_is_back(call):
    async with asyncio.timeout(30):
        while True:
            try:
                return await call()
            except DatabaseAway:
                await asyncio.sleep(0.02)


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+psycopg"])
def test_the_usual_spellings_of_a_url_are_read(scheme):
    parameters = connection_parameters(f"{scheme}://ann:p%40ss+@db:6432/games")
    assert parameters == {"user": "ann", "password": "p@ss+", "host": "db", "port": "6432", "dbname": "games"}


def test_a_bad_url_is_refused_without_showing_its_password():
    with pytest.raises(StoreError, match="must look like") as refusal:
        connection_parameters("mysql://ann:hunter2@db/games")
    assert "hunter2" not in str(refusal.value)


async def test_everything_says_that_the_database_is_away_and_then_recovers_by_itself(database_url):
    with Relay(database_url) as relay:
        async with open_store(relay.url) as store:
            first = begin()
            await store.log.append(first)
            relay.cut()
            calls = [store.log.append(begin()) for _ in range(30)]
            calls += [
                store.log.read(first.stream),
                store.feed.sync(),
                store.projections.catch_up(),
                store.database.ping(),
            ]
            assert {type(each) for each in await asyncio.gather(*calls, return_exceptions=True)} == {DatabaseAway}

            relay.mend()
            await once_it_is_back(lambda: store.log.append(begin()))
            assert await once_it_is_back(store.feed.sync) == 2


async def test_connections_that_are_kept_at_hand_keep_nobody_waiting_and_carry_no_transaction(store):
    async def ask(number):
        lending = store.database.begin(isolation="REPEATABLE READ") if number % 3 else store.database.connect()
        async with lending as connection:
            [(isolation,)] = await fetch(connection, "SELECT current_setting('transaction_isolation')")
        return isolation

    expected = ["repeatable read" if number % 3 else "read committed" for number in range(60)]
    assert await asyncio.gather(*map(ask, range(60))) == expected


async def test_a_server_that_falls_silent_is_given_up_on(database_url):
    with Relay(database_url) as relay:
        async with open_database(relay.url) as database:
            with pytest.raises(DatabaseAway):
                async with database.connect(patience=3600) as connection:
                    relay.mute()
                    await connection.execute(text("SELECT 1"))


async def test_a_server_that_is_only_slow_is_waited_for_but_not_for_ever(store):
    async def sleep(seconds, patience):
        async with store.database.connect(patience) as connection:
            await connection.execute(text(f"SELECT pg_sleep({seconds})"))

    slow, endless = await asyncio.gather(sleep(1.2, patience=60), sleep(60, patience=1), return_exceptions=True)
    assert slow is None
    assert isinstance(endless, DatabaseAway)


async def test_a_retry_finds_the_write_whose_acknowledgement_was_lost(store, database_url):
    first, record = begin(), IdempotencyRecord(b"key", b"request", b"answer")
    with Relay(database_url) as relay:
        async with open_store(relay.url) as distant:
            await asyncio.gather(distant.feed.sync(), distant.projections.catch_up())
            relay.mute_at(b"first")
            attempt = asyncio.create_task(distant.log.append(first, records=[record]))
            async with asyncio.timeout(30):
                await store.feed.wait(after=0)
            relay.mend()
            with pytest.raises(DatabaseAway):
                await attempt
            with pytest.raises(Repeated):
                await once_it_is_back(lambda: distant.log.append(first, records=[record]))
    assert await store.log.read(first.stream) == [b"first"]


async def test_what_a_server_or_the_shell_has_set_does_not_reach_the_queries(database_url, monkeypatch):
    name = connection_parameters(database_url)["dbname"]
    sql(as_owner(database_url), f"ALTER DATABASE {name} SET default_transaction_isolation = 'repeatable read'")
    monkeypatch.setenv("PGDATESTYLE", "German")
    async with open_database(database_url) as database, database.connect() as connection:
        asked = text("SELECT timestamptz '2026-05-09 12:00Z', current_setting('transaction_isolation')")
        assert (await connection.execute(asked)).one() == (datetime(2026, 5, 9, 12, tzinfo=UTC), "read committed")
