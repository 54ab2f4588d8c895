"""A game and an event as pages that need no server."""

import json
import re
import zlib
from base64 import b64decode
from html.parser import HTMLParser
from io import BytesIO
from posixpath import dirname, join, normpath
from zipfile import ZipFile

import pytest

from letopis.formats.saved.signature import read_page
from tests.support.api import answer, new_game, play_example, problem
from tests.support.kept_missions import add, play_wells, wells
from tests.support.organiser import Organiser, end_game
from tests.support.saved import CLAIM, NAME, REASON, disputed_game, verify


class Page(HTMLParser):
    """What a browser with scripts off would find."""

    def __init__(self, content):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(content.decode())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("href", "src") and value[:5] != "data:"]

    def handle_data(self, data):
        self.text += "" if self.cdata_elem else data


@pytest.fixture(scope="module")
def keys(server, tmp_path_factory):
    file = tmp_path_factory.mktemp("keys") / "keys.json"
    file.write_bytes(server.admin.get("/v1/keys").content)
    return file


@pytest.fixture(scope="module")
def disputed(server):
    path, *_ = disputed_game(server.admin)
    return path, server.admin.get(f"{path}/replay.html").content


def test_with_scripts_off_it_tells_the_game_in_both_languages_and_users_text_stays_text(disputed):
    page = Page(disputed[1])
    for said in (NAME, CLAIM.strip(), REASON, "A draw", "Ничья", "Ruling overturned", "Only the carrier passes"):
        assert said in page.text
    assert "turn 4) is struck out. The score of 2 : 1 became 1 : 1." in page.text
    assert (page.tags.count("script"), "svg" in page.tags, set(page.links)) == (3, True, {"#en", "#ru"})


def test_a_report_shows_a_photo_with_its_dispute(server, disputed):
    path, _ = disputed
    answer(server.admin.post(f"{path}/make-public"), 200)
    course, verdicts = server.admin.get(f"{path}/report").text.split("## Disputes and verdicts")
    assert (course.count("/photos/"), verdicts.count("/photos/")) == (0, 1)


def test_it_holds_the_export_with_its_photo(server, disputed):
    path, page = disputed
    *entries, seal = read_page(page).export.splitlines()
    *exported, fresh_seal = server.admin.get(f"{path}/export").content.splitlines()
    assert entries == exported
    assert len(json.loads(seal)["photos"]) == 1
    assert json.loads(seal)["photos"] == json.loads(fresh_seal)["photos"]


@pytest.mark.parametrize("history", ["played", "ruled"])
def test_its_steps_are_those_that_the_service_gives(server, disputed, history):
    path, page = disputed
    replay = json.loads(zlib.decompress(b64decode(re.search(rb'id="replay">([^<]*)', page)[1])))
    pictures, russian = replay["pictures"], {"accept-language": "ru"}
    for at in (1, 12, 30, 56, 57, 59, 62):
        number, query = replay[history][at - 1], {"at": at, "as": history}
        frame, view = replay["editions"]["ru"]["frames"][number], server.admin.get(path, params=query, headers=russian)
        assert {name: view.json()[name] for name in ("turn", "phase", "score", "outcome")}.items() <= frame.items()
        assert [each["text"] for each in frame["remarks"]] == [each["text"] for each in view.json()["remarks"]]
        board = server.admin.get(f"{path}/board.svg", params=query | {"captions": False}, headers=russian).text
        assert "".join(pictures["parts"][place] for place in pictures["shots"]["ru"][f"{number}  auto"]) == board


def test_the_worked_game_of_shards_is_saved_by_its_link_in_under_a_megabyte(server, keys, tmp_path):
    path, _ = play_example(server.admin, "shards")
    done = server.run("save", "--url", server.url, server.url + path.removeprefix("/v1"), tmp_path / "game.html")
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "game.html").stat().st_size < 1_000_000
    assert verify(tmp_path / "game.html", keys).exit_code == 0


def test_every_kind_of_game_is_saved(server, keys, tmp_path):
    from_a_file, game = new_game(server.admin, add(server.admin, wells("saved-wells"))["id"])
    play_wells(server.admin, game["id"])
    imported = answer(
        server.admin.post("/v1/games/import", content=server.admin.get(f"{from_a_file}/export").content), 201
    )
    fork = answer(server.admin.post(f"{from_a_file}/forks", json={"seq": 3}), 201)
    others = [f"/v1/games/{each['id']}" for each in (imported, fork)]
    for path in (from_a_file, *others, play_example(server.admin, "any")[0], new_game(server.admin, "leaders")[0]):
        (tmp_path / "game.html").write_bytes(server.admin.get(f"{path}/replay.html").content)
        assert verify(tmp_path / "game.html", keys).exit_code == 0, path


def test_an_erased_name_is_nowhere_in_it(server):
    path, _ = new_game(server.admin, "any", seats=[{"seat": "red", "player": "Secretova"}, {"seat": "blue"}])
    assert b"Secretova" in server.admin.get(f"{path}/replay.html").content
    answer(server.admin.post(f"{path}/erasures", json={"person": "red"}), 201)
    page = server.admin.get(f"{path}/replay.html").content
    assert b"Secretova" not in page + zlib.decompress(b64decode(re.search(rb'id="replay">([^<]*)', page)[1]))


def test_only_keys_and_receipts_can_be_written_into_it(server, disputed):
    for name in ("keys", "receipts"):
        problem(server.admin.get(f"{disputed[0]}/replay.html", params={name: "--><script>"}), 400, "malformed")


def test_an_event_is_a_folder_whose_links_hold_and_which_has_no_sealed_list(server, keys, tmp_path):
    cup = Organiser(server.admin, ["Anna", "Boris", "Vera"], name=NAME, rounds=[{"mission": "any"}], sealed_lists=True)
    answer(server.admin.post(f"{cup.path}/players/p1/lists", content="Secretova's guard (90 pts)"), 201)
    end_game(server.admin, cup.post("/rounds")["tables"][0], 77, 12)
    command = "tournament", "site", "--url", server.url, "-t", cup.id, tmp_path / "site"
    assert "This event is private" in server.run(*command).stderr
    assert "is not empty" in server.run(*command).stderr

    files = {path.relative_to(tmp_path / "site").as_posix(): path for path in (tmp_path / "site").rglob("*.*")}
    own = [f"{page}{language}.html" for page in ("index", "places", "round-1") for language in ("", ".ru")]
    assert set(files) == {*own, "games/round-1-table-1.html", "tournament.jsonl"}
    for name, file in files.items():
        assert b"Secretova" not in file.read_bytes()
        assert verify(file, keys).exit_code == 0, name
        if name.endswith(".html"):
            page = Page(file.read_bytes())
            assert NAME in page.text
            assert {normpath(join(dirname(name), link.split("#")[0])) for link in page.links if link[0] != "#"} <= {
                *files
            }
    assert "77" in Page(files["round-1.html"].read_bytes()).text


def test_an_event_with_no_rounds_is_saved_in_the_readers_language(server):
    cup = Organiser(server.admin, public=True)
    archive = ZipFile(BytesIO(server.client().get(f"{cup.path}/site.zip", headers={"accept-language": "ru"}).content))
    assert "Турнирная таблица" in Page(archive.read("index.html")).text
    assert "Standings" in Page(archive.read("index.en.html")).text
