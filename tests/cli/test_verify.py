import json
import re

import msgspec
import pytest
from click.testing import CliRunner

from letopis.cli import main
from letopis.record.signatures import Signer
from tests.support.chronicle import SIGNER, Chronicle, sealed
from tests.support.russian import english_in


@pytest.fixture(scope="module")
def log():
    return Chronicle.of_example()


@pytest.fixture
def verify(tmp_path):
    def run(lines, *options, keys=None, receipts=None, encoding="utf-8"):
        files = {
            "game.jsonl": b"\n".join(lines) + b"\n",
            "keys.json": keys or msgspec.json.encode({"items": [SIGNER.key], "next": None}),
            "receipts.json": receipts or b"",
        }
        for name, content in files.items():
            (tmp_path / name).write_text(content.decode(), encoding=encoding)
        brought = ["--receipts", str(tmp_path / "receipts.json")] if receipts else []
        arguments = ["verify", str(tmp_path / "game.jsonl"), "--key", str(tmp_path / "keys.json"), *brought, *options]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_honest_export_verifies_however_it_was_saved(verify, log, encoding):
    result = verify(log.export(), encoding=encoding)
    assert (result.exit_code, result.output.splitlines()[-1]) == (0, "Verified.")


def test_a_correction_is_verified_when_the_game_is_too_long_to_keep_in_memory(verify, monkeypatch):
    monkeypatch.setattr("letopis.cli.verify._MOST_IN_MEMORY", 1000)
    log = Chronicle.of_example()
    log.verdict(log.dispute("57.1"), "overturned", {"type": "void", "seq": 57})
    assert verify(log.export()).exit_code == 0


def test_the_report_and_its_faults_are_in_the_readers_language(verify, log):
    lines = log.export()
    sound, cut = (verify(each, "--lang", "ru").output for each in (lines, lines[:9] + lines[10:]))
    assert sound.splitlines()[-1] == "Проверка пройдена."
    assert "запись 10: запись пропала или переставлена" in cut
    assert english_in(re.sub(r"[0-9a-f-]{16,}", "", sound + cut)) == {"football", "Error"}


def test_each_part_is_reported_separately(verify, log):
    report = json.loads(verify(log.export(), "--json").output)
    expected = ["passed", "skipped", "skipped", "passed"]
    assert [report[part]["result"] for part in ("chain", "receipts", "dice", "rules")] == expected


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda lines: [*lines[:3], lines[3].replace(b"[8]", b"[9]"), *lines[4:]], "seq 4: the entry was changed"),
        (lambda lines: lines[:9] + lines[10:], "seq 10: the entry is missing"),
        (lambda lines: [*lines[:9], lines[10], lines[9], *lines[11:]], "seq 10: the entry is missing or out of place"),
        (lambda lines: lines[:20] + lines[-1:], "seq 21: the seal covers"),
        (lambda lines: lines[:20], "seq 20: no seal"),
        (lambda lines: lines[:-1], "no seal"),
        (lambda lines: sealed(lines[:-1], signer=Signer(b"x" * 32)), "not one of the trusted keys"),
        (lambda lines: [*lines, b"garbage"], "after"),
        (lambda lines: [], "empty"),
    ],
)
def test_a_fault_fails_with_its_seq(verify, log, damage, said):
    result = verify(damage(log.export()))
    assert result.exit_code == 1
    assert said in result.output


@pytest.mark.parametrize("shape", [b"%s", b"[%s]", b'{"seq": 1, "receipt": %s}\n{"receipt": null}\n'])
def test_a_receipt_in_any_saved_answer_exposes_a_cut_tail(verify, log, shape):
    receipts = shape % msgspec.json.encode(SIGNER.receipt(log.game.head))
    assert verify(log.export(), receipts=receipts).exit_code == 0
    result = verify(sealed(log.lines[:-1]), receipts=receipts)
    assert result.exit_code == 1
    assert f"seq {log.game.seq}: the server signed" in result.output


def test_receipts_for_another_game_do_not_pass_as_checked(verify, log):
    result = verify(log.export(), receipts=msgspec.json.encode(SIGNER.receipt(Chronicle.opened(7).game.head)))
    assert (result.exit_code, "None of the receipts" in result.output) == (1, True)


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"keys": b"{}"}, "GET /v1/keys"),
        ({"keys": b"<html>"}, "GET /v1/keys"),
        ({"receipts": b"[]"}, "no receipt"),
        ({"receipts": b"{"}, "not JSON"),
        ({"receipts": b'{"signature": 1}'}, "malformed"),
    ],
)
def test_a_wrong_file_is_named_with_the_cause(verify, log, files, said):
    result = verify(log.export(), **files)
    assert result.exit_code == 1
    assert f"{next(iter(files))}.json" in result.output
    assert said in result.output
