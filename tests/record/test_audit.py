import json
from hashlib import sha256

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from letopis.record.seeds import face
from letopis.record.signatures import Signer
from tests.support.chronicle import SIGNER, Chronicle, audited, sealed, seq_of

PASS = seq_of("pass")


@pytest.fixture(scope="module")
def log():
    log = Chronicle.of_example()
    log.verdict(log.dispute(f"{PASS}.1"), "overturned", {"type": "void", "seq": PASS})
    return log


def forged(lines, seq, change):
    """What an operator with the signing key can do: change an entry, mend the chain, and seal it anew."""
    entries, mended = [json.loads(line) for line in lines], []
    change(entries[seq - 1]["body"])
    for entry in entries:
        mended.append(msgspec.json.encode(entry | {"prev": sha256(mended[-1]).hexdigest() if mended else "0" * 64}))
    return sealed(mended)


def results(report):
    return [check.result for check in (report.chain, report.receipts, report.dice, report.rules)]


def rolled():
    log = Chronicle.opened()
    log.play("request_roll", "red")
    return log


def test_an_honest_record_passes_each_part(log):
    report = audited(log.export(), [SIGNER.receipt(log.game.head)])
    assert (report.ok, results(report)) == (True, ["passed", "passed", "skipped", "passed"])


def test_a_foreign_key_fails_though_the_file_agrees_with_itself(log):
    report = audited(sealed(log.lines, signer=Signer(b"x" * 32)))
    assert (report.ok, results(report)) == (False, ["failed", "skipped", "skipped", "passed"])


def test_a_history_that_was_rewritten_and_signed_anew_fails_against_a_receipt_alone():
    honest, rewritten = Chronicle.of_example(until=3), Chronicle.of_example(until=3)
    honest.play("roll", "red", faces=[8])
    rewritten.play("roll", "red", faces=[2])
    assert audited(rewritten.export()).ok
    report = audited(rewritten.export(), [SIGNER.receipt(honest.game.head)])
    assert (report.ok, [fault.seq for fault in report.receipts.faults]) == (False, [4])


def test_a_tail_that_was_cut_and_sealed_anew_fails_against_a_receipt(log):
    report = audited(sealed(log.lines[:-2]), [SIGNER.receipt(log.game.head)])
    assert [fault.seq for fault in report.faults] == [log.game.seq]


def test_a_forged_receipt_accuses_nobody(log):
    [fault] = audited(log.export(), [Signer(b"x" * 32).receipt(log.game.head)]).faults
    assert "proves nothing" in str(fault.message)


def test_a_validly_signed_ruling_that_the_rules_do_not_give_is_named(log):
    report = audited(forged(log.lines, PASS, lambda body: body["rulings"][0].update(verdict="waived")))
    assert results(report) == ["passed", "skipped", "skipped", "failed"]
    assert report.faults[0].seq == PASS
    assert 'body.rulings[0].verdict is "waived"' in str(report.faults[0].message)


@pytest.mark.parametrize(
    ("seq", "change"),
    [
        (1, lambda body: body["events"].append({"type": "points_scored", "seat": "red", "points": 1, "ruling": "1.1"})),
        (1, lambda body: body.update(rules_revision=99)),
        (6, lambda body: body.update(type="action_played")),
        (7, lambda body: body["action"].update(at=[36, 13])),
        (PASS, lambda body: body["events"].append({"type": "pieces_moved", "to": {"nobody": None}})),
        (PASS + 3, lambda body: body.update(clause="F01")),
        (PASS + 4, lambda body: body.update(remedies=[])),
        (PASS + 4, lambda body: body.update(dispute=2)),
        (PASS + 4, lambda body: body.update(base=PASS + 9)),
    ],
)
def test_any_entry_that_the_rules_do_not_give_is_named(log, seq, change):
    assert audited(forged(log.lines, seq, change)).rules.faults[0].seq == seq


def test_dice_wait_for_the_end_of_the_game():
    log = rolled()
    assert (audited(log.export()).ok, audited(log.export()).dice.result) == (True, "pending")
    log.play("concede", "red")
    assert audited(log.export()).dice.result == "passed"


def test_a_die_that_the_seed_does_not_give_is_named(monkeypatch):
    monkeypatch.setattr("letopis.record.play.face", lambda *die: 1 + face(*die) % 10)
    log = rolled()
    log.play("concede", "red")
    report = audited(log.export())
    assert (results(report), report.faults[0].seq) == (["passed", "skipped", "failed", "passed"], 2)


@pytest.mark.parametrize("change", [lambda body: body.update(seed="0" * 64), lambda body: body.pop("seed")])
def test_a_seed_that_is_swapped_or_withheld_is_named(change):
    log = rolled()
    log.play("concede", "red")
    assert audited(forged(log.lines, 3, change)).dice.faults[0].seq == 3


def leaves(value):
    members = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, member in members:
        yield value, key
        yield from leaves(member)


@settings(max_examples=60, deadline=None)
@given(st.data())
def test_an_audit_reports_on_whatever_a_sealed_file_holds(log, data):
    def change(body):
        holder, key = data.draw(st.sampled_from(list(leaves(body))))
        holder[key] = data.draw(st.sampled_from([None, 0, -1, 2, 1e308, "", "red", "R1", "9.9", True, [], {}]))

    seq = data.draw(st.sampled_from([1, 2, 10, PASS, PASS + 2, PASS + 3, PASS + 4]))
    report = audited(forged(log.lines, seq, change))
    assert report.chain.result == "passed"
    assert all(fault.seq >= seq for fault in report.faults)
