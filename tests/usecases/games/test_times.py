import msgspec
import pytest

from letopis.missions.catalogue import AnySetup
from letopis.tournament.opening import NewTournament
from letopis.usecases.access import ADMIN, Caller
from letopis.usecases.disputes import claims, queue
from letopis.usecases.games import play, views
from letopis.usecases.service import open_service
from letopis.usecases.settings import Settings
from letopis.usecases.tournaments import opening

pytestmark = pytest.mark.anyio


async def test_lists_give_times_in_utc_whatever_the_zone_of_the_database(database_url, tmp_path, monkeypatch):
    monkeypatch.setenv("PGTZ", "Europe/Moscow")
    owner = Caller(ADMIN)
    async with open_service(Settings(database_url, tmp_path, "admin")) as service:
        await opening.create(service, owner, NewTournament(name="Cup"))
        game = await play.create_game(service, owner, msgspec.convert({"mission": "football"}, AnySetup))
        await claims.open_dispute(service, owner, game.id, claims.NewDispute("red", "1.1", "No."))
        pages = [
            await opening.find(service, owner, opening.TournamentFilter()),
            await views.list_games(service, owner, views.GameFilter()),
            await queue.find(service, owner, queue.DisputeFilter()),
        ]
    assert [page.items[0].opened_at.isoformat()[-6:] for page in pages] == ["+00:00"] * 3
