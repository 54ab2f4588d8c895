"""Slips that the first release kept in a tournament, and the entries that have held slips since.

`slips-1/backup.letopis` was made by the first release, and is never regenerated. Its one round of Football has:

    table  players  game     slip
    1      p1, p2   2 : 1    2 : 1
    2      p3, p4   2 : 1    0 : 5
    3      p5, p6   in play  3.5 : 1
    4      p7, p8   in play  p8 wins, sent under the idempotency key `table-4`

`2/results.jsonl` is an export with a titled round of any game at tables of four, and slips entered and withdrawn.
"""

from contextlib import closing
from pathlib import Path

from click.testing import CliRunner

from letopis.cli import main
from tests.support.api import answer, every_item
from tests.support.organiser import dispute, overturn
from tests.support.server import Server

HERE = Path(__file__).parent


def test_stored_slips_stand_are_marked_and_give_way_as_they_should(tmp_path):
    with closing(Server(tmp_path, admin_token="released-slips-1")) as server:
        restored = server.run("restore", HERE / "slips-1/backup.letopis")
        assert restored.returncode == 0, restored.stderr
        admin = server.start().admin
        path = f"/v1/tournaments/{every_item(admin, '/v1/tournaments')[0]['id']}"

        def shown():
            tables = answer(admin.get(f"{path}/rounds/1"), 200)["tables"]
            return tables, [([each["score"] for each in table["results"]], table["source"]) for table in tables]

        tables, results = shown()
        assert results == [(scores, "entered") for scores in ([2, 1], [0, 5], [3.5, 1], [0, 0])]
        assert [table["slip_differs"] for table in tables] == [False, True, False, False]
        stored = every_item(admin, f"{path}/log")
        retry = admin.post(f"{path}/results", json={"table": 4, "winner": "p8"}, headers={"Idempotency-Key": "table-4"})
        assert (answer(retry, 201)["source"], every_item(admin, f"{path}/log")) == ("entered", stored)

        overturn(admin, dispute(admin, tables[0], "blue"), {"type": "adjust_score", "seat": "red", "points": -1})
        assert admin.delete(f"{path}/rounds/1/tables/2/result").status_code == 204
        answer(admin.post(f"{path}/results", json={"table": 3, "scores": {"p5": 4, "p6": 1}}), 201)
        assert shown()[1] == [([1, 1], "game"), ([2, 1], "game"), ([4, 1], "entered"), ([0, 0], "entered")]
        assert answer(admin.get(f"/v1/games/{tables[2]['game']}"), 200)["score"] == {"red": 4, "blue": 1}
        assert every_item(admin, f"{path}/log")[: len(stored)] == stored
        assert answer(admin.get("/v1/missions/football/statistics"), 200)["games"] == 4
        answer(admin.post("/v1/tournaments/import", content=admin.get(f"{path}/export").content), 201)


def test_an_export_with_slips_in_its_games_verifies():
    arguments = ["verify", str(HERE / "2/results.jsonl"), "--key", str(HERE / "2/results.keys.json")]
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert (result.exit_code, result.output.splitlines()[-1]) == (0, "Verified.")
