import msgspec
import pytest

from letopis.engine.actions import ReportRoll
from letopis.missions.catalogue import AnySetup
from letopis.store.log import HeadMoved
from letopis.tournament.opening import NewTournament, TournamentChange
from letopis.usecases import streams
from letopis.usecases.access import ADMIN, Caller
from letopis.usecases.errors import Unavailable
from letopis.usecases.games import play
from letopis.usecases.service import open_service
from letopis.usecases.settings import Settings
from letopis.usecases.tournaments import opening

pytestmark = pytest.mark.anyio

OWNER = Caller(ADMIN)


@pytest.fixture
async def service(database_url, tmp_path):
    async with open_service(Settings(database_url, tmp_path, "admin")) as service:
        yield service


@pytest.fixture(params=["game", "tournament"])
async def stream(request, service):
    """A stream of one entry, and a write to it."""
    if request.param == "game":
        id = (await play.create_game(service, OWNER, msgspec.convert({"mission": "football"}, AnySetup))).id
        return id, lambda: play.post_action(service, OWNER, id, ReportRoll(seat="red", faces=(8,)))
    id = (await opening.create(service, OWNER, NewTournament(name="Cup"))).id
    return id, lambda: opening.amend(service, OWNER, id, TournamentChange(name="Open"))


def lose_races(service, monkeypatch, times):
    append, lost = service.store.log.append, iter(range(times))

    async def outrun(*appends, **others):
        if next(lost, None) is not None:
            raise HeadMoved
        await append(*appends, **others)

    monkeypatch.setattr(service.store.log, "append", outrun)


@pytest.mark.parametrize(("patience", "races"), [(60, 10), (0, streams.FEWEST_ATTEMPTS - 1)])
async def test_a_write_that_loses_some_races_is_made_once(service, stream, monkeypatch, patience, races):
    id, write = stream
    monkeypatch.setattr(streams, "PATIENCE", patience)
    lose_races(service, monkeypatch, races)
    await write()
    assert (await service.store.log.head(id)).seq == 2


async def test_a_write_that_keeps_losing_gives_up_and_writes_nothing(service, stream, monkeypatch):
    id, write = stream
    monkeypatch.setattr(streams, "PATIENCE", 0)
    lose_races(service, monkeypatch, 100)
    with pytest.raises(Unavailable):
        await write()
    assert (await service.store.log.head(id)).seq == 1
