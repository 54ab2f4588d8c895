"""The export of an event that came from a results sheet. It is never regenerated: mend the code instead.

In round 1 Anna, Boris, Вера and Gleb shared a table and finished in that order, for 3, 2, 1 and 0, and Olga had a bye.
The sheet skipped round 2. In round 3 Anna beat Boris with the lower score, and Вера forfeited to Gleb.
"""

from pathlib import Path

from click.testing import CliRunner

from letopis.cli import main
from tests.support.api import answer, every_item

EXPORT = Path(__file__).parent / "2" / "past-event.jsonl"


def test_it_verifies_offline():
    arguments = ["verify", str(EXPORT), "--key", str(EXPORT.with_name("past-event.keys.json"))]
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert (result.exit_code, result.output.splitlines()[-1]) == (0, "Verified.")


def test_it_imports_with_its_table_of_four_and_its_skipped_round(server):
    copy = answer(server.admin.post("/v1/tournaments/import", content=EXPORT.read_bytes()), 201)
    path = f"/v1/tournaments/{copy['id']}"
    points = {row["player"]["name"]: row["points"] for row in every_item(server.admin, f"{path}/standings")}
    assert points == {"Anna": 6, "Boris": 2, "Вера": 1, "Gleb": 3, "Olga": 3}
    results = every_item(server.admin, f"{path}/results")
    opponents = [(row["round"], len(row["opponents"])) for row in results if row["player"]["name"] == "Anna"]
    assert (opponents, {row["round"] for row in results}) == ([(1, 3), (3, 1)], {1, 3})
