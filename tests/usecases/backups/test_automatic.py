import shutil

from tests.support.api import answer, new_game, play_example, signed_in
from tests.support.backups import HOURLY, contents, saved_in
from tests.support.faults import until
from tests.support.organiser import Organiser
from tests.support.postgres import as_owner, sql


def test_a_round_an_erasure_and_the_stop_are_backed_up_and_copied(start_server, tmp_path):
    stick = tmp_path / "Флешка"
    stick.mkdir()
    server = start_server("--backup-to", stick, env=HOURLY)
    folder, cup = server.data_dir / "backups", Organiser(server.admin, ["Anna Erasova", "Boris", "Clara", "Dmitri"])
    assert "hold the server's keys" in server.log()

    cup.enter_results(cup.post("/rounds", mission="any")["tables"])
    [copy] = until(lambda: saved_in(stick))
    [first] = saved_in(folder)
    assert first.manifest.entries == len(cup.log()) + 2 * 2, "each table has its opening and its slip"
    assert copy.path.read_bytes() == first.path.read_bytes()
    assert first.path.stat().st_mode & 0o777 == 0o600
    until(lambda: "ключи" in (stick / "LETOPIS-README.txt").read_text() if any(stick.glob("*.txt")) else None)

    by_hand = shutil.copy(first.path, folder / "mine.letopis")
    cup.post("/erasures", person="p1")
    # The erasure is an entry of Anna's game and then one of the tournament, and a backup may come between them.
    erased = first.manifest.entries + 2
    until(lambda: [saved.manifest.entries for saved in saved_in(stick)] == [erased])
    for place in (folder, stick):
        [fresh] = place.glob("auto-*")
        assert "Boris" in contents(fresh) and "Erasova" not in contents(fresh)
    assert "Erasova" in contents(by_hand)

    # A change that is no entry of the log.
    signed_in(server, "app", name="The last word")
    assert server.stop() == 0
    assert ["The last word" in contents(saved.path) for saved in saved_in(stick)] == [False, True]
    assert server.start().stop() == 0
    assert len(saved_in(stick)) == 2


def test_play_is_backed_up_at_intervals_and_a_missing_stick_is_told_of_and_caught_up(start_server, tmp_path):
    stick = tmp_path / "stick"
    server = start_server("--workers", 2, env={"LETOPIS_BACKUP_MINUTES": "0.01", "LETOPIS_BACKUP_TO": str(stick)})
    new_game(server.admin)
    [saved] = until(lambda: saved_in(server.data_dir / "backups"))
    own, second = answer(server.admin.get("/v1/backups", headers={"Accept-Language": "ru"}), 200)["folders"]
    assert (own["count"], own["fault"], own["path"]) == (1, None, str(saved.path.parent))
    assert (second["count"], "флешке" in second["fault"]) == (0, True)
    assert not stick.exists()
    told = answer(signed_in(server, "organiser").get("/v1/backups"), 200)
    assert [folder["path"] for folder in told["folders"]] == [None, None]

    stick.mkdir()
    assert until(lambda: saved_in(stick))[0].manifest.entries == 1


def test_the_download_restores_every_table_that_holds_anything_of_its_own(start_server, postgres, tmp_path):
    server = start_server()
    play_example(server.admin, "football")
    Organiser(server.admin, 4).post("/rounds", mission="football")
    server.admin.get("/v1/games").raise_for_status()
    download = server.admin.get("/v1/backups/now").raise_for_status()
    assert download.headers["cache-control"] == "no-store"
    (tmp_path / "saved").write_bytes(download.content)

    url = postgres.create_database(migrated=False)
    elsewhere = {"LETOPIS_DATABASE_URL": url, "LETOPIS_KEY_DIR": ""}
    restored = server.run("restore", tmp_path / "saved", "--data-dir", tmp_path / "new", env=elsewhere)
    assert restored.returncode == 0, restored.stderr
    # Whatever tables the migrations make: each was either saved or rebuilt.
    for (name,) in sql(
        url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename <> 'milestones'"
    ):
        rows = f'SELECT each::text FROM "{name}" each ORDER BY 1'
        assert sql(url, rows) == sql(as_owner(server.database_url), rows), name
