import asyncio
import hashlib
from uuid import uuid4

import psycopg
import pytest
from msgspec.structs import replace
from sqlalchemy import exc, insert

from letopis.store.log import Append, HeadMoved, IdempotencyRecord, Ownership, Repeated, StreamHead
from letopis.store.store import open_store
from letopis.store.tables import checkpoints
from tests.support.postgres import as_owner, sql
from tests.support.streams import begin, follow

pytestmark = pytest.mark.anyio

RECORD = IdempotencyRecord(b"key", b"request", b"\x00\xffanswer")


async def test_lines_come_back_as_the_very_bytes_that_were_appended(store):
    lines = ['{"b":1.0, "a":"Летопись 🎲 \\u0000 \\n \' %s \u2028"}'.encode(), b"NULL", b"x" * 100_000]
    ownership = Ownership(owner=uuid4(), public=True, parent=uuid4())
    first = begin(*lines, ownership=ownership)
    await store.log.append(first)
    assert await store.log.read(first.stream) == lines
    assert await store.log.read(first.stream, after=1, until=2) == [b"NULL"]
    assert await store.log.read(first.stream, after=10**30) == []
    assert await store.log.head(first.stream) == StreamHead("game", 3, hashlib.sha256(lines[-1]).hexdigest(), ownership)
    assert await store.log.head(uuid4()) is None


async def test_an_append_must_be_built_on_the_head(store):
    first = begin()
    second = follow(first, b"second")
    await store.log.append(first)
    await store.log.append(second)
    third = follow(second, b"third")
    for stale in (
        first,
        second,
        replace(third, prev="0" * 64),
        replace(third, after=3),
        replace(third, stream=uuid4()),
    ):
        with pytest.raises(HeadMoved):
            await store.log.append(stale)
    assert await store.log.read(first.stream) == [b"first", b"second"]


async def test_appends_to_several_streams_commit_together_or_not_at_all(store):
    tournament, game = begin(kind="tournament"), begin(texts={"d": "Ann"})
    await store.log.append(tournament)
    with pytest.raises(HeadMoved):
        await store.log.append(game, tournament, records=[RECORD])
    assert await store.log.head(game.stream) is None
    assert await store.log.texts(game.stream) == {}
    assert await store.log.recall(RECORD.key) is None

    await store.log.append(game, follow(tournament, b"round"), records=[RECORD])
    assert await store.log.read(game.stream) == [b"first"]
    assert await store.log.read(tournament.stream) == [b"first", b"round"]


async def test_a_used_key_is_reported_before_a_conflict(store):
    first = begin()
    await store.log.append(first, records=[RECORD])
    with pytest.raises(Repeated) as repeated:
        await store.log.append(first, records=[IdempotencyRecord(RECORD.key, b"another request", b"")])
    assert repeated.value.record == RECORD


async def test_other_statements_share_the_fate_of_their_append(store, database_url):
    first, second = begin(), begin()
    row = insert(checkpoints).values(projector="one", position=0)
    await store.log.append(first, also=[row])
    with pytest.raises(exc.IntegrityError):
        await store.log.append(second, also=[row])
    with pytest.raises(HeadMoved):
        await store.log.append(first, also=[insert(checkpoints).values(projector="two", position=0)])
    assert await store.log.head(second.stream) is None
    assert sql(database_url, "SELECT projector FROM checkpoints") == [("one",)]


async def test_a_text_can_be_erased_while_its_line_stays(store):
    first = begin(texts={"a": "Аня", "b": "Boris"})
    await store.log.append(first)
    await store.log.append(follow(first, b"erasure", erase=["a"]))
    assert await store.log.texts(first.stream) == {"b": "Boris"}
    assert await store.log.read(first.stream) == [b"first", b"erasure"]


async def test_appends_that_wait_together_share_a_commit(store, database_url):
    await asyncio.gather(*(store.log.append(begin()) for _ in range(50)))
    assert sql(database_url, "SELECT count(*), count(DISTINCT xmin::text) FROM entries") == [(50, 1)]


async def test_one_bad_write_in_a_group_fails_alone(store):
    appends = [begin(), begin(texts={"a": "\x00"}), begin()]
    outcomes = await asyncio.gather(*map(store.log.append, appends), return_exceptions=True)
    assert [outcome is None for outcome in outcomes] == [True, False, True]
    assert [await store.log.read(each.stream) for each in appends] == [[b"first"], [], [b"first"]]


async def test_a_bad_write_on_a_kept_connection_answers_nobody_with_the_outcome_of_another(store):
    first, last = begin(), begin()
    await store.log.append(first)
    appends = [begin(texts={"a": "\x00"}), first, *(begin() for _ in range(3)), last]
    bad, stale, *good = await asyncio.gather(*map(store.log.append, appends), return_exceptions=True)
    assert (type(bad), type(stale), set(good)) == (exc.DataError, HeadMoved, {None})
    assert await store.log.read(last.stream) == [b"first"]


async def test_racing_writers_on_two_stores_lose_and_double_nothing(store, database_url):
    first = begin()
    await store.log.append(first)

    async def write(log, line):
        while True:
            head = await log.head(first.stream)
            try:
                return await log.append(Append(first.stream, "game", head.seq, head.digest, [line]))
            except HeadMoved:
                continue

    lines = [b"%d" % n for n in range(20)]
    async with open_store(database_url) as other:
        await asyncio.gather(*(write((store, other)[n % 2].log, line) for n, line in enumerate(lines)))
    assert sorted((await store.log.read(first.stream))[1:]) == sorted(lines)


async def test_of_two_stores_racing_for_a_key_or_a_new_stream_one_wins(store, database_url):
    async def race(one, another):
        return {type(outcome) for outcome in await asyncio.gather(one, another, return_exceptions=True)}

    async with open_store(database_url) as other:
        for n in range(10):
            first, record = begin(), IdempotencyRecord(b"%d" % n, b"", b"")
            assert await race(store.log.append(first), other.log.append(first)) == {type(None), HeadMoved}
            keyed = (log.append(begin(), records=[record]) for log in (store.log, other.log))
            assert await race(*keyed) == {type(None), Repeated}


def test_not_even_the_owner_can_change_the_log(database_url):
    for table, column in (("entries", "seq"), ("feed", "seq"), ("memos", "answer")):
        for change in (f"UPDATE {table} SET {column} = {column}", f"DELETE FROM {table}", f"TRUNCATE {table}"):
            with pytest.raises(psycopg.errors.InsufficientPrivilege):
                sql(database_url, change)
            with pytest.raises(psycopg.errors.RestrictViolation, match="append-only"):
                sql(as_owner(database_url), f"SET session_replication_role = replica; {change}")
    for change in ("ALTER TABLE entries DISABLE TRIGGER append_only", "DROP TABLE entries", "DELETE FROM streams"):
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            sql(database_url, change)
