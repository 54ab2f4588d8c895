import asyncio
import multiprocessing
import os
import pickle
from uuid import UUID

import pytest
from msgspec.structs import replace
from sqlalchemy import Column, Integer, MetaData, Table, Uuid, select
from sqlalchemy.dialects.postgresql import insert

from letopis.store.projections import Lag, Projections, Projector
from letopis.store.rebuild import rebuild
from letopis.store.store import open_store
from letopis.usecases.projectors import PROJECTORS
from tests.support.postgres import as_owner, sql
from tests.support.streams import begin, follow

pytestmark = pytest.mark.anyio

totals = Table("totals", MetaData(), Column("stream", Uuid, primary_key=True), Column("total", Integer))


async def add_up(connection, entries):
    """Not idempotent on purpose: an entry applied twice, or never, shows in the total."""
    for entry in entries:
        row = insert(totals).values(stream=entry.stream, total=int(entry.line))
        added = {"total": totals.c.total + row.excluded.total}
        await connection.execute(row.on_conflict_do_update(index_elements=["stream"], set_=added))


TOTALS = Projector("totals", {"game"}, (totals,), add_up)


@pytest.fixture
async def store(database_url):
    sql(
        as_owner(database_url),
        "CREATE TABLE totals (stream uuid PRIMARY KEY, total int); GRANT ALL ON totals TO PUBLIC",
    )
    async with open_store(database_url, [TOTALS]) as store:
        yield store


async def projected(store):
    await store.projections.catch_up()
    async with store.database.connect() as connection:
        return {row.stream: row.total for row in await connection.execute(select(totals))}


def quietly(done, total):
    assert done <= total


async def test_each_process_reads_what_the_other_has_just_written(store, database_url):
    async with open_store(database_url, [TOTALS]) as other:
        await store.log.append(begin(b"100", kind="tournament"))
        append = begin(b"1")
        for total in range(1, 11):
            await store.log.append(append)
            assert await asyncio.gather(projected(other), projected(store)) == [{append.stream: total}] * 2
            append = follow(append, b"1")


@pytest.mark.parametrize("poison", [b"no number", b"99999999999"], ids=["in Python", "in SQL"])
async def test_a_broken_stream_stops_no_other(store, poison):
    before, broken, after = begin(b"1"), begin(b"2", poison), begin(b"3")
    await store.log.append(before, broken, after)
    assert await projected(store) == {before.stream: 1, after.stream: 3}
    await store.log.append(follow(broken, b"10"), follow(after, b"10"))
    assert await projected(store) == {before.stream: 1, after.stream: 13}
    assert await store.projections.lag() == {"totals": Lag(entries=0, parked_streams=1)}


async def test_a_rebuild_names_a_broken_stream_and_takes_it_back_once_the_projector_is_mended(store, database_url):
    broken = begin(b"2", b"no number")
    await store.log.append(broken)
    assert list(await rebuild(database_url, [TOTALS], quietly)) == [broken.stream]

    async def add_up_numbers(connection, entries):
        await add_up(connection, [entry for entry in entries if entry.line.isdigit()])

    assert await rebuild(database_url, [Projector("totals", {"game"}, (totals,), add_up_numbers)], quietly) == {}
    assert await projected(store) == {broken.stream: 2}


async def test_a_projector_that_joins_late_sees_every_entry_and_the_others_none_twice(store, database_url):
    first, seen = begin(b"1", b"2"), []
    await store.log.append(first)
    await store.projections.catch_up()

    async def note(connection, entries):
        seen.extend(entry.line for entry in entries)

    async with open_store(database_url, [Projector("late", {"game"}, (), note), TOTALS]) as other:
        await other.log.append(follow(first, b"4"))
        assert await projected(other) == {first.stream: 7}
    assert seen == [b"1", b"2", b"4"]


async def test_lag_counts_the_entries_that_a_projector_has_not_seen(store):
    await store.log.append(begin(b"1", b"2", b"3"))
    idle = Projections(store.database, [Projector("idle", {"game"}, (), add_up)])
    assert await idle.lag() == {"idle": Lag(entries=3, parked_streams=0)}


async def test_the_service_reads_and_writes_during_a_rebuild_which_mends_its_rows(store, database_url):
    first = begin(b"1")
    await store.log.append(first)
    await store.projections.catch_up()
    sql(database_url, "UPDATE totals SET total = 500")

    async def add_up_while_serving(connection, entries):
        await add_up(connection, entries)
        await store.log.append(follow(first, b"2"))
        assert await projected(store) == {first.stream: 502}

    async with asyncio.timeout(60):
        assert (
            await rebuild(database_url, [Projector("totals", {"game"}, (totals,), add_up_while_serving)], quietly) == {}
        )
    assert await projected(store) == {first.stream: 3}


async def add_up_unless_helping(connection, entries):
    if multiprocessing.current_process().name.startswith("SpawnProcess"):
        os._exit(1)
    await add_up(connection, entries)


@pytest.mark.parametrize("apply", [add_up, add_up_unless_helping])
async def test_processes_share_a_rebuild_and_one_that_dies_loses_nothing(store, database_url, apply):
    streams = [replace(begin(b"%d" % number, b"100"), stream=UUID(int=number)) for number in range(1, 5)]
    broken = replace(begin(b"no number"), stream=UUID(int=5))
    await store.log.append(*streams, broken)
    await store.projections.catch_up()
    sql(database_url, "DELETE FROM totals")
    parked = await rebuild(database_url, [Projector("totals", {"game"}, (totals,), apply)], quietly, processes=2)
    assert (list(parked), await projected(store)) == ([broken.stream], {UUID(int=n): 100 + n for n in range(1, 5)})


def test_the_services_own_projectors_can_be_sent_to_another_process():
    sent = pickle.loads(pickle.dumps(PROJECTORS))
    assert [each.name for each in sent] == ["games", "rulings", "tournaments", "disputes"]


async def test_an_interrupted_rebuild_changes_nothing(store, database_url):
    first = begin(b"7")
    await store.log.append(first)
    await store.projections.catch_up()

    def interrupt(done, total):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        await rebuild(database_url, [TOTALS], interrupt)
    assert await projected(store) == {first.stream: 7}
