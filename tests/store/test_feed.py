import asyncio

import psycopg
import pytest

from letopis.store.feed import Recorded
from letopis.store.store import open_store
from tests.support.streams import begin, follow

pytestmark = pytest.mark.anyio


async def test_the_feed_gives_entries_with_their_kind(store):
    first, second = begin(b"a", b"b"), begin(b"c", kind="tournament")
    await store.log.append(first, second)
    assert await store.feed.sync() == 3
    assert await store.feed.read(after=0, limit=10) == [
        Recorded(1, first.stream, "game", 1, b"a"),
        Recorded(2, first.stream, "game", 2, b"b"),
        Recorded(3, second.stream, "tournament", 1, b"c"),
    ]
    assert [entry.line for entry in await store.feed.read(after=1, limit=1)] == [b"b"]


async def test_an_entry_that_commits_late_comes_after_what_a_reader_has_seen(store, database_url):
    late = begin()
    with psycopg.connect(database_url) as slow:
        slow.execute("INSERT INTO streams VALUES (%s, 'game', NULL, false, NULL, 1, '')", [late.stream])
        slow.execute("INSERT INTO entries VALUES (%s, 1, 'late')", [late.stream])
        slow.execute("INSERT INTO arrivals (stream, after, until) VALUES (%s, 0, 1)", [late.stream])
        await store.log.append(begin(b"early"))
        seen = await store.feed.sync()
    await store.feed.sync()
    assert [entry.line for entry in await store.feed.read(after=seen, limit=10)] == [b"late"]


async def test_a_follower_sees_every_entry_of_two_processes_once_and_in_order(store, database_url):
    async def play(stores):
        append = begin()
        for turn in range(25):
            await stores[turn % 2].log.append(append)
            await stores[turn % 2].feed.sync()
            append = follow(append, b"next")

    async def read_all():
        seen = []
        while len(seen) < 200:
            await store.feed.wait(after=len(seen))
            seen += await store.feed.read(after=len(seen), limit=7)
        return seen

    async with open_store(database_url) as other, asyncio.timeout(60):
        seen, *_ = await asyncio.gather(read_all(), *(play((store, other)) for _ in range(8)))
    assert [entry.position for entry in seen] == list(range(1, 201))
    for stream in {entry.stream for entry in seen}:
        assert [entry.seq for entry in seen if entry.stream == stream] == list(range(1, 26))


async def test_the_doorbell_rings_once_for_a_batch(store, database_url):
    with psycopg.connect(database_url, autocommit=True) as listener:
        listener.execute("LISTEN letopis_feed")
        await store.log.append(begin(b"a", b"b"), begin(b"c"))
        await store.feed.sync()
        assert [rung.payload for rung in listener.notifies(timeout=30, stop_after=1)] == ["3"]
