"""Free rolls, apps' own ids, batches' keys and seasons as stored. The files are never regenerated: mend the code."""

import json
from pathlib import Path

import msgspec
from click.testing import CliRunner

from letopis.cli import main
from letopis.tournament.seasons.identities import Decision
from letopis.tournament.seasons.standings import SeasonRules
from letopis.usecases.idempotency import seqs_in
from tests.support.api import answer, every_item

FOLDER = Path(__file__).parent / "2"


def test_free_rolls_verify_offline_through_an_undo_and_a_correction():
    arguments = ["verify", str(FOLDER / "free-rolls.jsonl"), "--key", str(FOLDER / "apps.keys.json")]
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert (result.exit_code, result.output.splitlines()[-1]) == (0, "Verified.")
    assert "6 dice" in result.output


def test_a_stored_key_of_a_batch_names_its_entries():
    stream, last, signer, count = "0f" * 16, "00000031", "ab" * 8, "00000030"
    assert seqs_in(bytes.fromhex(stream + last + signer + count)) == range(2, 50)
    # The first release bound a batch's own key to nothing.
    assert not seqs_in(b"")


def test_labels_and_apps_own_ids_come_back_with_an_import(server):
    game, cup = (
        answer(server.admin.post(f"/v1/{kind}/import", content=(FOLDER / file).read_bytes()), 201)
        for kind, file in (("games", "free-rolls.jsonl"), ("tournaments", "external-ids.jsonl"))
    )
    log = every_item(server.admin, f"/v1/games/{game['id']}/log")
    assert [*log[1]["texts"].values()] == ["На попадание"]
    game = answer(server.admin.get(f"/v1/games/{game['id']}"), 200)
    players = every_item(server.admin, f"/v1/tournaments/{cup['id']}/players")
    assert [each["external_id"] for each in (game, cup, *players)] == ["vtt-7", "club-2", "user-1"]


def test_a_seasons_rules_and_each_decision_about_a_person_read_as_they_were_stored():
    stored = json.loads((FOLDER / "seasons.json").read_text())
    for kind, value in ((SeasonRules, stored["rules"]), (list[Decision], stored["decisions"])):
        assert json.loads(msgspec.json.encode(msgspec.convert(value, kind))) == value
