"""An export that holds all that an event pack adds to a log. It is never regenerated: mend the code instead.

Anna beat Boris 90 : 30, Gleb beat Vera 62 : 50, Olga drew with Nina, who came late, and Lev had a chosen bye of 5.
Boris and Vera had 9 and 1 for painting, and Nina and Vera led on sportsmanship. Olga, seed 4, won the cut.
"""

from pathlib import Path

from click.testing import CliRunner

from letopis.cli import main
from tests.support.api import answer

EXPORT = Path(__file__).parent / "2" / "event-pack.jsonl"


def test_it_verifies_offline():
    arguments = ["verify", str(EXPORT), "--key", str(EXPORT.with_name("event-pack.keys.json"))]
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert (result.exit_code, result.output.splitlines()[-1]) == (0, "Verified.")


def test_it_imports_with_its_standings_and_its_award(server):
    copy = answer(server.admin.post("/v1/tournaments/import", content=EXPORT.read_bytes()), 201)
    standings = answer(server.admin.get(f"/v1/tournaments/{copy['id']}/standings"), 200)
    assert [(row["player"]["name"], row["points"], row["seed"]) for row in standings["items"]] == [
        ("Olga", 10, 4),
        ("Gleb", 12, 2),
        ("Nina", 10, 3),
        ("Anna", 20, 1),
        ("Vera", 9, None),
        ("Boris", 9, None),
        ("Lev", 5, None),
    ]
    assert [(award["name"], award["winner"]["name"]) for award in standings["awards"]] == [("Best painted", "Boris")]
