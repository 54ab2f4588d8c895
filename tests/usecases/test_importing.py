import asyncio
from contextlib import closing

import pytest

from letopis.engine.values import Invalid
from letopis.store import runs
from letopis.usecases import importing, uploads
from letopis.usecases.access import ADMIN, Caller, KeyedRequest
from letopis.usecases.errors import TooLarge
from letopis.usecases.games import audits
from letopis.usecases.service import open_service
from letopis.usecases.settings import Settings
from letopis.usecases.uploads import Upload
from tests.support.api import answer, play_example
from tests.support.organiser import Organiser, end_game
from tests.support.postgres import sql

MB = 1 << 20


def test_an_export_is_imported_again_although_it_is_larger_than_any_other_upload(server):
    cup = Organiser(server.admin, 4)
    end_game(server.admin, cup.post("/rounds", mission="football")["tables"][0], 2, 1)
    game, _ = play_example(server.admin, "football", until=5)
    for path, kind in ((game, "games"), (cup.path, "tournaments")):
        first, rest = server.admin.get(f"{path}/export").content.split(b"\n", 1)
        # Blank lines are let through, and cost less to read than as many entries.
        padded = b"\n".join([first, *[b" " * MB] * 33, rest])
        copy = answer(server.admin.post(f"/v1/{kind}/import", content=padded), 201)["id"]
        assert server.admin.get(f"/v1/{kind}/{copy}/export").content == first + b"\n" + rest


def test_an_export_has_limits_of_its_own(monkeypatch):
    with pytest.raises(TooLarge, match="An export may have"):
        Upload(announced=(4 << 30) + 1)
    monkeypatch.setattr(uploads, "MAX_LINE_BYTES", 20)
    with closing(Upload()) as upload:
        for chunk in (b'{"format":1,', b'"a":1}\n{"format":1,', b'"b":2'):
            upload.write(chunk)
        with pytest.raises(TooLarge, match="An export may have"):
            upload.write(b"0000")


@pytest.fixture
def export(server):
    path, _ = play_example(server.admin, "football", until=8)
    return server.admin.get(f"{path}/export").content


@pytest.mark.anyio
async def test_a_game_is_written_in_pieces_and_yet_once_or_not_at_all(export, database_url, tmp_path, monkeypatch):
    for module in (importing, runs):
        monkeypatch.setattr(module, "RUN_BYTES", 8000)
    caller = Caller(ADMIN, keyed=KeyedRequest(b"key", b"request"))

    async def imported(content):
        with closing(Upload()) as upload:
            upload.write(content)
            return await audits.import_game(service, caller, upload, audits.ImportOptions())

    async with open_service(Settings(database_url, tmp_path, "admin")) as service:
        with pytest.raises(Invalid):
            await imported(export.replace(b'"entries":9', b'"entries":8'))
        whole = importing._runs

        def cut_short(lines):
            yield next(whole(lines))
            raise OSError("the disk is gone")

        with monkeypatch.context() as failing, pytest.raises(OSError, match="gone"):
            failing.setattr(importing, "_runs", cut_short)
            await imported(export)
        assert sql(database_url, "SELECT count(*) FROM entries") == [(0,)]

        first, again = await asyncio.gather(imported(export), imported(export.decode().encode("utf-16")))
        assert first == again
        assert sql(database_url, "SELECT count(*) FROM entries") == [(9,)]
        pieces = [piece async for piece in await audits.export_game(service, caller, first.id)]
        assert len(pieces) > 2 and b"".join(pieces) == export
