import dataclasses

import msgspec
import pytest

from letopis.engine.actions import AdjustScore, CallTime, ReportRoll
from letopis.missions.catalogue import AnySetup
from letopis.record.actions import Confirm
from letopis.record.play import post
from letopis.usecases import games
from letopis.usecases.access import SYSTEM
from letopis.usecases.errors import LimitReached
from letopis.usecases.game_cache import GameCache
from letopis.usecases.game_log import read_game
from letopis.usecases.service import open_service
from letopis.usecases.settings import Settings

pytestmark = pytest.mark.anyio

FOOTBALL = msgspec.convert({"mission": "football"}, AnySetup)
RED_ROLLS = ReportRoll(seat="red", faces=(8,))


@pytest.fixture
async def service(database_url, tmp_path):
    async with open_service(Settings(database_url, tmp_path, "admin")) as service:
        yield service


async def test_a_full_game_takes_only_endings_and_what_a_judge_does(service, monkeypatch):
    monkeypatch.setattr(games, "ENTRY_LIMIT", 2)
    game = await games.create_game(service, SYSTEM, FOOTBALL)
    await games.post_action(service, SYSTEM, game.id, RED_ROLLS)
    for action in (ReportRoll(seat="blue", faces=(3,)), Confirm(seat="red")):
        with pytest.raises(LimitReached):
            await games.post_action(service, SYSTEM, game.id, action)
    taken = (AdjustScore(seat="red", points=1), CallTime(seat="red"), Confirm(seat="red"))
    assert [(await games.post_action(service, SYSTEM, game.id, action)).seq for action in taken] == [3, 4, 5]


async def test_a_game_that_fell_out_of_the_cache_plays_on(service):
    service = dataclasses.replace(service, games=GameCache(capacity=1))
    first, _ = [await games.create_game(service, SYSTEM, FOOTBALL) for _ in range(2)]
    assert service.games.peek(first.id) is None
    assert (await games.post_action(service, SYSTEM, first.id, RED_ROLLS)).seq == 2


async def test_a_cached_game_that_is_ahead_of_the_database_is_dropped(service):
    game = await games.create_game(service, SYSTEM, FOOTBALL)
    kept = await read_game(service, SYSTEM, game.id)
    lost = post(kept.game, RED_ROLLS, service.stamp(SYSTEM), service.derive)
    service.games.put(msgspec.structs.replace(kept, game=lost.game))
    result = await games.post_action(service, SYSTEM, game.id, RED_ROLLS)
    assert (result.seq, result.refused) == (2, False)
