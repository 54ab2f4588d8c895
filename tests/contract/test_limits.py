"""Each limit refuses by name, on a service that would be killed if refusing cost it much memory or processor time."""

import itertools
import json
import resource
import zipfile
from contextlib import closing

import psutil
import pytest

from letopis.formats.sheet_export import write_xlsx
from letopis.formats.uploads import unpack
from tests.support.api import answer, new_game, problem, signed_in
from tests.support.organiser import Organiser
from tests.support.rosters import ros, selection, zipped
from tests.support.server import Server

pytestmark = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux can cap another process.")

MB = 1024 * 1024
MORE_MEMORY = 400 * MB
MORE_SECONDS = 5
UPLOADS = ["/v1/rosters", "/v1/games/import", "/v1/tournaments/import", "{tournament}/players/import"]
SHEET = "xl/worksheets/sheet1.xml"
UNPACKED = ["/v1/rosters", "/v1/tournaments/import", "{tournament}/players/import"]


@pytest.fixture(scope="module")
def limited(postgres, tmp_path_factory):
    # Without these, each thread would reserve memory that it never uses, and that would count against the cap.
    env = {"MALLOC_ARENA_MAX": "1", "LETOPIS_RATE_LIMIT": "100"}
    server = Server(tmp_path_factory.mktemp("server"), database_url=postgres.create_database(), env=env, fresh=True)
    with closing(server):
        server.start()
        process = psutil.Process(server.process.pid)
        resource.prlimit(process.pid, resource.RLIMIT_AS, (process.memory_info().vms + MORE_MEMORY,) * 2)
        yield server


@pytest.fixture
def organiser(limited):
    """A client of the service, which has `MORE_SECONDS` of processor time for the test and must outlive it."""
    used = psutil.Process(limited.process.pid).cpu_times()
    seconds = int(used.user + used.system) + MORE_SECONDS
    resource.prlimit(limited.process.pid, resource.RLIMIT_CPU, (seconds, resource.RLIM_INFINITY))
    yield signed_in(limited, "organiser")
    answer(limited.client().get("/readyz"), 200)


def post(client, path, content):
    return client.post(path.format(tournament=Organiser(client).path), content=content)


def test_a_json_body_may_be_1_mb_and_no_more(organiser):
    body = b'{"mission": "football"}'.ljust(MB)
    answer(organiser.post("/v1/games", content=body), 201)
    for content in (body + b" ", iter([body, b" "])):
        assert "1 MB" in problem(organiser.post("/v1/games", content=content), 413, "too-large")["detail"]


@pytest.mark.parametrize("opening", [b"[", b'{"a":'])
def test_json_may_not_be_nested_deeper_than_32(organiser, opening):
    body = opening * (MB // len(opening))
    assert "limit of 32" in problem(organiser.post("/v1/games", content=body), 400, "malformed")["detail"]


@pytest.mark.parametrize("path", UPLOADS)
def test_an_upload_of_no_stated_length_is_cut_off_at_32_mb(organiser, path):
    chunks = itertools.repeat(bytes(MB), 33)
    assert "32 MB" in problem(post(organiser, path, chunks), 413, "too-large")["detail"]


@pytest.mark.parametrize("path", UNPACKED)
def test_an_archive_may_not_unpack_to_more_than_32_mb(organiser, path):
    packed = zipped(unpack(write_xlsx(["name"], [["Ada"]])) | {"xl/media/a": bytes(32 * MB)}, zipfile.ZIP_DEFLATED)
    assert "32 MB" in problem(post(organiser, path, packed), 413, "too-large")["detail"]


@pytest.mark.parametrize(
    "cells", [b"<c/>" * 900_000, (b"<c/>" * 9000 + b"<!--</row>-->") * 100], ids=["bare", "hidden"]
)
def test_a_workbook_may_not_hold_all_its_cells_in_one_row(organiser, cells):
    files = unpack(write_xlsx(["name"], [["Ada"]]))
    files[SHEET] = files[SHEET].replace(b"</row>", cells + b"</row>", 1)
    assert "100,000" in problem(organiser.post("/v1/rosters", content=zipped(files)), 413, "too-large")["detail"]


def test_a_worksheet_does_not_escape_the_limits_by_posing_as_a_picture(organiser):
    files = unpack(write_xlsx(["name"], [["Ada"]]))
    files["xl/media/sheet1.xml"] = files.pop(SHEET).replace(b"</row>", b"<c/>" * 7_000_000 + b"</row>", 1)
    posing = {name: content.replace(b"worksheets/sheet1", b"media/sheet1") for name, content in files.items()}
    problem(organiser.post("/v1/rosters", content=zipped(posing)), 400, "malformed")


@pytest.mark.parametrize(
    ("path", "filling"), list(zip(UPLOADS, [b"<a>", b'{"a":', b",", b"a\n"], strict=True)), ids=UPLOADS
)
def test_the_largest_upload_of_rubbish_is_refused(organiser, path, filling):
    assert post(organiser, path, filling * (32 * MB // len(filling))).status_code in (400, 413)


@pytest.mark.parametrize("mission", ["football", "shards"])
def test_a_game_takes_no_more_than_1000_models(organiser, mission):
    seats = [{"seat": seat} for seat in ("red", "blue", "green")[: 3 if mission == "shards" else 2]]
    seats[0]["roster"] = {"units": [{"models": [{}] * 1000}] * 300}
    body = json.dumps({"mission": mission, "seats": seats}, separators=(",", ":"))
    assert "1000" in problem(organiser.post("/v1/games", content=body), 400, "malformed")["detail"].replace(",", "")


@pytest.mark.parametrize("file", [ros(selection("Horde", "model", number=10**9)), "name,count,lp\nRat,1000000000,1"])
def test_a_roster_takes_no_more_than_1000_models(organiser, file):
    refused = organiser.post("/v1/rosters?mission=football", content=file)
    assert refused.is_client_error and "1000" in refused.json()["detail"].replace(",", "")


def test_a_batch_takes_no_more_than_1000_actions(organiser):
    path, _ = new_game(organiser)
    refused = organiser.post(f"{path}/actions/batch", json={"actions": [{"type": "concede", "seat": "red"}] * 1001})
    assert "1000" in problem(refused, 400, "malformed")["detail"]


def test_a_tournament_takes_2048_players_and_no_more(organiser):
    cup = Organiser(organiser, 2048)
    refused = organiser.post(f"{cup.path}/players", json={"name": "Late"})
    assert "2,048" in problem(refused, 422, "limit-reached")["detail"]


def test_a_list_or_a_sheet_of_too_many_players_is_refused_whole(organiser):
    cup = Organiser(organiser)
    crowd = "\n".join(f"Player {number}" for number in range(99_000))
    refused = organiser.post(f"{cup.path}/players/import", content=crowd)
    assert "2,048" in problem(refused, 422, "limit-reached")["detail"]
    assert cup.get()["player_count"] == 0
    sheet = "round,table,player,score\n" + "\n".join(f"1,{number // 2},P{number},1" for number in range(2050))
    assert "2,048" in problem(organiser.post("/v1/tournaments/import", content=sheet), 400, "malformed")["detail"]


def test_the_rate_is_each_tokens_own_although_they_share_an_address(organiser, limited):
    answers = (organiser.get("/v1/tokens/self") for _ in range(1000))
    refused = next(response for response in answers if response.is_error)
    assert "100" in problem(refused, 429, "rate-limited")["detail"]
    assert int(refused.headers["retry-after"]) >= 1
    answer(signed_in(limited, "app").get("/v1/tokens/self"), 200)
