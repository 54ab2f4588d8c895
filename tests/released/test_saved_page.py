"""A game that a phone saved as a page verifies for good, and no changed copy does. The fixture is never regenerated."""

import json
import lzma
from pathlib import Path

import msgspec
import pytest

from letopis.engine.values import Invalid
from letopis.formats.saved.signature import read_page, signed
from letopis.record.signatures import Signer
from tests.support.saved import verify

KEYS = Path(__file__).parent / "2" / "replay.keys.json"
PAGE = lzma.decompress(KEYS.with_name("replay.html.xz").read_bytes())
END = PAGE.rindex(b"</html>")


@pytest.fixture
def file(tmp_path):
    def written(content, name="replay.html"):
        (tmp_path / name).write_bytes(content)
        return tmp_path / name

    return written


def test_it_verifies_with_its_receipt_by_the_servers_keys_or_by_those_that_the_phone_kept(file):
    for keys in (KEYS, file(PAGE)):
        result = verify(file(PAGE), keys, "--json")
        report = json.loads(result.output)
        assert (result.exit_code, [report[part]["result"] for part in ("chain", "receipts", "rules")]) == (
            0,
            ["passed"] * 3,
        )


def test_no_byte_can_be_changed_added_or_removed():
    """Every byte from the end of the page on, and a sample of those before, which one hash covers."""
    for at in [*range(0, END, 1999), *range(END, len(PAGE))]:
        for middle in (bytes([PAGE[at] ^ 1]), b"", PAGE[at : at + 1] * 2):
            with pytest.raises(Invalid):
                read_page(PAGE[:at] + middle + PAGE[at + 1 :])


@pytest.mark.parametrize(
    "changed",
    [
        PAGE.replace(b"Leaders", b"Losers", 1),
        PAGE + b"<script>alert(1)</script>",
        PAGE + PAGE[PAGE.rindex(b"<!--") :],
        PAGE[:END],
        b"x" + PAGE[1:],
        b"\xef\xbb\xbf" + PAGE,
        PAGE.replace(b"\n", b"\r\n"),
        PAGE.decode().encode("utf-16"),
        b"".join(line for line in PAGE.splitlines(keepends=True) if not line.startswith(b"<!-- letopis receipt")),
    ],
    ids=["a word", "a script", "signed twice", "cut", "first byte", "mark", "line ends", "UTF-16", "no receipt"],
)
def test_a_changed_page_fails(file, changed):
    assert verify(file(changed), KEYS).exit_code == 1


def test_a_page_that_a_forger_signed_anew_fails_although_its_export_is_true(file):
    forger = Signer(bytes(32))
    forged = file(signed(PAGE[:END].decode().replace("Leaders", "Losers", 1) + "</html>", forger))
    result = verify(forged, KEYS)
    assert (result.exit_code, f"signed by key {forger.key.id}" in result.output) == (1, True)
    refusal = verify(forged, forged).output
    assert ("holds no key that a phone kept" in refusal, "changed" in refusal) == (True, False)
    both = file(msgspec.json.encode({"items": [forger.key, read_page(PAGE).key]}), "keys.json")
    assert verify(forged, both).exit_code == 0
