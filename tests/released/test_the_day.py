"""An export that holds every type of entry of an event's day. It is never regenerated: mend the code instead."""

from pathlib import Path
from typing import get_args

from click.testing import CliRunner

from letopis.cli import main
from letopis.tournament.day.events import DayEvent
from tests.support.api import answer, every_item

EXPORT = Path(__file__).parent / "2" / "the-day.jsonl"


def test_it_verifies_offline():
    arguments = ["verify", str(EXPORT), "--key", str(EXPORT.with_name("the-day.keys.json"))]
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert (result.exit_code, result.output.splitlines()[-1]) == (0, "Verified.")


def test_it_imports_with_its_details_its_revealed_list_and_its_history_in_both_languages(server):
    copy = answer(server.admin.post("/v1/tournaments/import", content=EXPORT.read_bytes()), 201)
    path = f"/v1/tournaments/{copy['id']}"
    assert (copy["date"], copy["details"]["place"], copy["lists"]) == ("2027-03-13", "Бастион", "revealed")
    [own] = every_item(server.admin, f"{path}/players/p1/lists")
    assert (own["text"], own["points"]) == ("Великан (450 очков)", 450)
    english, russian = (
        answer(server.admin.get(f"{path}/history", headers={"accept-language": language}), 200)["items"]
        for language in ("en", "ru")
    )
    assert {each["type"] for each in english} >= {kind.__struct_config__.tag for kind in get_args(DayEvent)}
    assert all(one["text"] != other["text"] for one, other in zip(english, russian, strict=True))
