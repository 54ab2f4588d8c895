import dataclasses
import threading

import msgspec
import pytest

from letopis.engine.actions import AdjustScore, CallTime, ReportRoll
from letopis.missions.catalogue import AnySetup
from letopis.record.actions import Confirm
from letopis.record.play import post
from letopis.usecases.access import ADMIN, Caller
from letopis.usecases.errors import LimitReached
from letopis.usecases.games import play
from letopis.usecases.games.cache import GameCache
from letopis.usecases.games.log import read_game, write_game
from letopis.usecases.service import open_service
from letopis.usecases.settings import Settings

pytestmark = pytest.mark.anyio

OWNER = Caller(ADMIN)
FOOTBALL = msgspec.convert({"mission": "football"}, AnySetup)
RED_ROLLS = ReportRoll(seat="red", faces=(8,))


@pytest.fixture
async def service(database_url, tmp_path):
    async with open_service(Settings(database_url, tmp_path, "admin")) as service:
        yield service


async def test_a_full_game_takes_only_endings_and_what_a_judge_does(service, monkeypatch):
    monkeypatch.setattr(play, "ENTRY_LIMIT", 2)
    game = await play.create_game(service, OWNER, FOOTBALL)
    await play.post_action(service, OWNER, game.id, RED_ROLLS)
    for action in (ReportRoll(seat="blue", faces=(3,)), Confirm(seat="red")):
        with pytest.raises(LimitReached):
            await play.post_action(service, OWNER, game.id, action)
    taken = (AdjustScore(seat="red", points=1), CallTime(seat="red"), Confirm(seat="red"))
    assert [(await play.post_action(service, OWNER, game.id, action)).seq for action in taken] == [3, 4, 5]


async def test_a_game_that_fell_out_of_the_cache_plays_on(service):
    service = dataclasses.replace(service, games=GameCache(capacity=1))
    first, _ = [await play.create_game(service, OWNER, FOOTBALL) for _ in range(2)]
    assert service.games.peek(first.id) is None
    assert (await play.post_action(service, OWNER, first.id, RED_ROLLS)).seq == 2


async def test_earlier_moments_of_two_games_are_recalled_in_any_order(service):
    ids = [(await play.create_game(service, OWNER, FOOTBALL)).id for _ in range(2)]
    hashes = {}
    for id in ids:
        for _ in range(4):
            result = await play.post_action(service, OWNER, id, RED_ROLLS)
            hashes[id, result.seq] = result.receipt.hash
    for which, seq in [(0, 2), (0, 3), (0, 3), (1, 4), (1, 2), (0, 4)]:
        assert (await read_game(service, OWNER, ids[which], seq)).game.head.hash == hashes[ids[which], seq]


async def test_a_crowded_table_is_refereed_off_the_event_loop(service):
    async def thread_of(areas):
        terrain = [{"id": f"wall{number}", "polygon": [[0, 0], [1, 0], [1, 1]]} for number in range(areas)]
        setup = msgspec.convert({"mission": "football", "table": {"terrain": terrain}}, AnySetup)
        game = await play.create_game(service, OWNER, setup)
        threads = []

        def decide(loaded, stamp):
            threads.append(threading.current_thread())
            return post(loaded.game, RED_ROLLS, stamp, service.derive)

        await write_game(service, OWNER, game.id, decide)
        return threads[0]

    assert await thread_of(areas=10) is threading.current_thread()
    assert await thread_of(areas=100) is not threading.current_thread()


async def test_a_cached_game_that_is_ahead_of_the_database_is_dropped(service):
    game = await play.create_game(service, OWNER, FOOTBALL)
    loaded = await read_game(service, OWNER, game.id)
    lost = post(loaded.game, RED_ROLLS, service.stamp(OWNER), service.derive)
    service.games.put(msgspec.structs.replace(loaded, game=lost.game))
    result = await play.post_action(service, OWNER, game.id, RED_ROLLS)
    assert (result.seq, result.refused) == (2, False)
