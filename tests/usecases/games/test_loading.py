import asyncio
import dataclasses

import msgspec
import pytest

from letopis.engine.actions import AdjustScore
from letopis.missions.catalogue import AnySetup
from letopis.store import feed as stored_feed
from letopis.store import runs
from letopis.usecases.access import ADMIN, Caller
from letopis.usecases.errors import Unauthorized
from letopis.usecases.games import cache, play
from letopis.usecases.games.entries import list_entries
from letopis.usecases.games.log import read_game
from letopis.usecases.live.feed import FeedFilter, read_page
from letopis.usecases.paging import Paging
from letopis.usecases.service import open_service
from letopis.usecases.settings import Settings

pytestmark = pytest.mark.anyio

OWNER = Caller(ADMIN)


@pytest.fixture
async def cold(database_url, tmp_path):
    """A service that has not cached it, and a private game of seven entries."""
    async with open_service(Settings(database_url, tmp_path, "admin")) as service:
        game = await play.create_game(service, OWNER, msgspec.convert({"mission": "football"}, AnySetup))
        for _ in range(6):
            await play.post_action(service, OWNER, game.id, AdjustScore(seat="red", points=1))
        await service.store.projections.catch_up()
        yield dataclasses.replace(service, games=cache.GameCache(capacity=1000)), game.id


async def test_a_cold_game_is_replayed_once_for_its_readers_and_never_for_a_stranger(cold, monkeypatch):
    (service, id), replays, replay = cold, [], cache.replay
    monkeypatch.setattr(cache, "replay", lambda lines, game: replays.append(len(lines)) or replay(lines, game))
    with pytest.raises(Unauthorized):
        await read_game(service, Caller(None), id)
    assert replays == []

    games = await asyncio.gather(*(read_game(service, OWNER, id) for _ in range(12)))
    assert [each.game.state.score["red"] for each in games] == [6] * 12
    assert replays == [7]


async def test_pages_of_the_log_and_the_feed_end_at_their_size_and_lose_nothing(cold, monkeypatch):
    service, id = cold
    sizes = [len(line) for line in await service.store.log.read(id)]
    room = 2 * max(sizes[1:])
    assert sizes[0] > room, "the opening is too large for any page"
    for module in (runs, stored_feed):
        monkeypatch.setattr(module, "RUN_BYTES", room)

    async def pages(read, seq_of):
        found, after = [], None
        while not found or after:
            page = await read(after)
            found, after = [*found, [seq_of(item) for item in page.items]], page.next
        return [seqs for seqs in found if seqs]

    log = await pages(lambda after: list_entries(service, OWNER, id, Paging(after)), lambda entry: entry.seq)
    feed = await pages(lambda after: read_page(service, OWNER, FeedFilter(after=after)), lambda item: item.message.seq)
    assert log == feed == [[1], [2, 3], [4, 5], [6, 7]]
    assert [entry.seq for entry in await service.store.feed.read(0, 100)] == [1]
