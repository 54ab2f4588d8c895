import pytest

from letopis.store.feed import read_feed
from letopis.store.recent import RecentLines
from tests.support.streams import begin, follow

pytestmark = pytest.mark.anyio


def holding(*appends, room=1000):
    recent = RecentLines(room)
    for each in appends:
        recent.add(each.stream, each.after, each.prev, each.lines)
    return recent


async def commit(store, *appends):
    for each in appends:
        await store.log.append(each)
    await store.feed.sync()


async def lines(store, recent, after=0, limit=100):
    found = await store.run(recent.read_feed, after, limit)
    assert found == await store.run(read_feed, after, limit)
    return [entry.line for entry in found]


async def test_the_very_lines_that_were_written_come_back_in_the_order_of_the_feed(store):
    game, cup = begin(b"one", b"two"), begin(b"cup", kind="tournament")
    appends = game, cup, follow(game, b"three", b"four")
    await commit(store, *appends)
    recent, written = holding(*appends), [line for each in appends for line in each.lines]
    read = await lines(store, recent, limit=4) + await lines(store, recent, after=4)
    assert list(map(id, read)) == list(map(id, written))


async def test_what_another_process_wrote_in_between_is_fetched(store):
    ours = begin(b"one")
    theirs = follow(ours, b"two")
    ours_again = follow(theirs, b"three")
    await commit(store, ours, theirs, ours_again)
    assert await lines(store, holding(ours, ours_again)) == [b"one", b"two", b"three"]


@pytest.mark.parametrize("goes_on", [False, True])
async def test_a_line_that_a_failover_lost_gives_way_to_the_one_in_the_log(store, goes_on):
    first = begin(b"one")
    lost, kept = follow(first, b"lost"), follow(first, b"kept")
    later = [follow(kept, b"three")] * goes_on
    await commit(store, first, kept, *later)
    assert await lines(store, holding(first, lost, *later)) == [b"one", b"kept", *[b"three"] * goes_on]


async def test_lines_that_outgrow_their_room_are_let_go(store):
    append = begin(b"one", b"two")
    await commit(store, append)
    one, _ = await lines(store, holding(append, room=5))
    assert one is not append.lines[0]
