import json
from datetime import UTC, datetime
from hashlib import sha256
from uuid import UUID

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from letopis.record.entries import Broken, Head, Stamp, Submitter, write_entry
from letopis.record.exports import read_export, write_seal
from letopis.record.signatures import Signer
from letopis.record.texts import Redactor, pack, unpack

NOON = datetime(2026, 5, 9, 12, tzinfo=UTC)
STAMP = Stamp(NOON, Submitter("admin", "admin"), b"entropy")
SIGNER = Signer(bytes(32))


def export(stream=1, erased=False):
    """Five entries, of which the first holds a name, and their seal."""
    head, lines, redactor = Head(UUID(int=stream)), [], Redactor(STAMP.entropy)
    for body in [{"name": redactor.redact("Мария Иванова", "red")}, *({"points": n} for n in range(4))]:
        lines.append(write_entry(head, STAMP, "red", body))
        head = head.after(lines[-1])
    return [*lines, write_seal(head, [] if erased else redactor.texts, NOON, SIGNER)]


def seals(lines):
    return [section.finish() for section in read_export(lines)]


def fault(lines):
    with pytest.raises(Broken) as caught:
        seals(lines)
    return caught.value


def test_every_line_names_the_hash_of_the_line_before_it():
    lines = export()
    assert [json.loads(line)["prev"] for line in lines] == ["0" * 64, *(sha256(x).hexdigest() for x in lines[:-1])]


def test_a_name_travels_in_the_last_line_alone():
    lines = export()
    assert ["Мария".encode() in line for line in lines] == [False] * 5 + [True]
    assert [text.text for text in seals(lines)[0].texts] == ["Мария Иванова"]


def test_an_export_verifies_after_a_name_is_erased():
    assert export(erased=True)[:-1] == export()[:-1]
    assert seals(export(erased=True))[0].texts == ()


def test_the_same_name_gets_another_digest_each_time():
    redactor = Redactor(b"entropy")
    assert (
        len(
            {
                redactor.redact("Мария", "red"),
                redactor.redact("Мария", "red"),
                Redactor(b"other").redact("Мария", "red"),
            }
        )
        == 3
    )


def test_a_text_comes_back_from_the_store_as_it_went_in():
    redactor = Redactor(b"entropy")
    redactor.redact("  two  spaces\nand a line ", "red")
    assert unpack(pack(redactor.texts)) == redactor.texts


@pytest.mark.parametrize("seq", [2, 3, 4, 5])
def test_an_edited_entry_is_named(seq):
    lines = export()
    lines[seq - 1] = lines[seq - 1].replace(b'"points":', b'"points":9')[:-3] + b"}}"
    assert fault(lines).seq == seq


@pytest.mark.parametrize("seq", [1, 3, 5])
def test_a_dropped_entry_is_named(seq):
    lines = export()
    del lines[seq - 1]
    assert fault(lines).seq == seq


def test_swapped_entries_are_named_by_the_first():
    lines = export()
    lines[1], lines[2] = lines[2], lines[1]
    assert fault(lines).seq == 2


def test_a_file_without_its_seal_is_broken():
    assert "no seal" in str(fault(export()[:-1]).message)


def test_a_changed_text_is_broken():
    lines = export()
    lines[-1] = lines[-1].replace("Мария".encode(), "Дарья".encode())
    assert "text" in str(fault(lines).message)


def test_whoever_holds_an_export_can_erase_a_text_from_it():
    *lines, seal = export()
    [section] = read_export([*lines, json.dumps(json.loads(seal) | {"texts": []}).encode()])
    assert section.erased == 1


def test_an_entry_after_the_seal_is_broken():
    assert "after its seal" in str(fault([*export(), export()[0]]).message)


def test_a_file_may_hold_several_streams():
    assert [seal.stream.int for seal in seals(export(1) + export(2))] == [1, 2]


def test_what_an_editor_adds_around_lines_does_no_harm():
    lines = [line + b"\r\n" for line in export()]
    assert seals([b"\xef\xbb\xbf" + lines[0], *lines[1:], b"\r\n"]) == seals(export())


@pytest.mark.parametrize("lines", [[], [b"\n"], [b"[]"], [b"\xff\xfe{\x00"], [b'{"a":' * 100_000], export()[-1:]])
def test_a_file_that_is_no_export_is_broken(lines):
    assert fault(lines).message


@settings(max_examples=300, deadline=None)
@given(st.data())
def test_no_byte_of_an_export_can_change_what_it_says_unnoticed(data):
    file = bytearray(b"\n".join(export()))
    at = data.draw(st.integers(0, len(file) - 1))
    file[at] ^= data.draw(st.integers(1, 255))
    try:
        read = seals(bytes(file).split(b"\n"))
    except Broken:
        return
    assert read == seals(export())


def test_no_text_breaks_a_line_for_a_reader_that_knows_unicodes_line_breaks():
    said, head, redactor = "one\u2028two\u2029three\x85\\\u2028", Head(UUID(int=1)), Redactor(STAMP.entropy)
    entry = write_entry(head, STAMP, "red", {"unit": said, "claim": redactor.redact(said, "red")})
    file = b"\n".join([entry, write_seal(head.after(entry), redactor.texts, NOON, SIGNER)]).decode()
    lines = [line.encode() for line in file.splitlines()]
    assert (json.loads(lines[0])["body"]["unit"], seals(lines)[0].texts[0].text) == (said, said)
