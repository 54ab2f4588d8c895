import msgspec
import pytest

from letopis.engine.actions import ReportRoll
from letopis.engine.phrases import Phrase
from letopis.missions.catalogue import AnySetup
from letopis.store.database import DatabaseAway
from letopis.usecases.access import ADMIN, Caller
from letopis.usecases.games import batches, play
from letopis.usecases.idempotency import keyed_request
from letopis.usecases.service import open_service
from letopis.usecases.settings import Settings

pytestmark = pytest.mark.anyio

OWNER = Caller(ADMIN)
QUEUE = {"a": ReportRoll(seat="red", faces=(8,)), "b": ReportRoll(seat="blue", faces=(3,))}


async def upload(service, game, *keys):
    def alone(key, action):
        return keyed_request(ADMIN, key, "/actions", action, None)

    batch = batches.ActionBatch(tuple(QUEUE[key] for key in keys), keys)
    results, stop, _ = await batches.post_batch(service, OWNER, game, batch, alone, None, batches.in_brief)
    return [result.seq for result in results], stop


async def test_an_outage_fails_a_queue_as_a_whole_though_its_start_was_sent_before(database_url, tmp_path, monkeypatch):
    async with open_service(Settings(database_url, tmp_path, "admin")) as service:
        game = (await play.create_game(service, OWNER, msgspec.convert({"mission": "football"}, AnySetup))).id
        await upload(service, game, "a")
        append = service.store.log.append

        async def unacknowledged(*appends, **others):
            await append(*appends, **others)
            raise DatabaseAway(Phrase("database.busy"))

        with monkeypatch.context() as outage, pytest.raises(DatabaseAway):
            outage.setattr(service.store.log, "append", unacknowledged)
            await upload(service, game, "a", "b")
        assert await upload(service, game, "a", "b") == ([2, 3], None)
