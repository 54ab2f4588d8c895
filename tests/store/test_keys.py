from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from uuid import uuid4

import pytest
from msgspec.structs import replace

from letopis.record.entries import Head
from letopis.store.keys import DamagedKey, KeyRing

HEAD = Head(uuid4()).after(b"{}")


def test_processes_that_start_together_agree_on_their_keys(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        rings = list(pool.map(KeyRing, [tmp_path] * 8))
    assert len({(ring.signer().key, ring.derive("seed")) for ring in rings}) == 1


def test_only_the_owner_can_read_a_key(tmp_path):
    KeyRing(tmp_path)
    assert {path.stat().st_mode & 0o777 for path in tmp_path.iterdir()} == {0o600}


def test_a_receipt_outlives_a_rotation(tmp_path):
    ring = KeyRing(tmp_path)
    written, receipt, seed = datetime.now(UTC), ring.signer().receipt(HEAD), ring.derive("seed")
    new = KeyRing(tmp_path).rotate()
    assert receipt.is_signed_by(ring.public_keys())
    assert ring.signer().key == new
    assert new.id != receipt.key
    assert ring.former_signer(None, written).receipt(HEAD) == receipt
    assert ring.derive("seed") == seed


def test_a_rotation_holds_though_the_clock_is_behind_the_last_one(tmp_path):
    ring = KeyRing(tmp_path)
    second = ring.rotate()
    max(tmp_path.glob("signing-*")).rename(tmp_path / "signing-29990101T000000.000000Z.key")
    ring = KeyRing(tmp_path)
    assert ring.signer().key == second
    third = ring.rotate()
    assert ring.signer().key == KeyRing(tmp_path).signer().key == third != second
    assert ring.former_signer(second.id, datetime.now(UTC)).key == second


def test_a_receipt_holds_for_one_entry_under_one_server(tmp_path):
    ring = KeyRing(tmp_path / "ours")
    receipt = ring.signer().receipt(HEAD)
    assert not replace(receipt, seq=2).is_signed_by(ring.public_keys())
    assert not receipt.is_signed_by(KeyRing(tmp_path / "theirs").public_keys())


def test_a_damaged_key_is_named_and_never_replaced(tmp_path):
    KeyRing(tmp_path)
    [path] = tmp_path.glob("signing-*")
    path.write_text("oops")
    with pytest.raises(DamagedKey, match=path.name):
        KeyRing(tmp_path)
