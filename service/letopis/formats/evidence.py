"""The files that a player brings to an audit: an export, a server's keys, and their own receipts."""

import codecs
import io
import json
import re
from collections.abc import Iterator
from typing import BinaryIO

import msgspec

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid
from letopis.formats.text import decode_text
from letopis.record.signatures import KeyList, PublicKey, Receipt

_SPACE = re.compile(r"\s*")


def export_lines(file: BinaryIO) -> Iterator[bytes]:
    """The lines of an export, one at a time. PowerShell saves a download as UTF-16, which is turned back."""
    is_wide = file.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    file.seek(0)
    return _narrowed(file) if is_wide else iter(file)


def _narrowed(file: BinaryIO) -> Iterator[bytes]:
    """The file stays open, to be read again."""
    text = io.TextIOWrapper(file, "utf-16", "replace")
    try:
        yield from (line.encode() for line in text)
    finally:
        if not file.closed:
            text.detach()


def read_keys(data: bytes) -> list[PublicKey]:
    """The keys in a saved answer of `GET /v1/keys`."""
    try:
        return msgspec.json.decode(decode_text(data)[0], type=KeyList).items
    except (msgspec.DecodeError, RecursionError) as error:
        raise Invalid("", Phrase("audit.file.not_keys", english=error)) from None


def read_receipts(data: bytes) -> list[Receipt]:
    """Every receipt in JSON or JSON Lines, wherever it stands: alone, in a list, or in a saved answer of the API."""
    try:
        receipts = [
            msgspec.convert(found, Receipt) for value in _values(decode_text(data)[0]) for found in _signed(value)
        ]
    except json.JSONDecodeError as error:
        raise Invalid(
            Phrase("audit.file.line", line=error.lineno), Phrase("audit.file.not_json", english=error.msg)
        ) from None
    except (ValueError, RecursionError) as error:
        raise Invalid("", Phrase("audit.file.bad_receipt", english=error)) from None
    if not receipts:
        raise Invalid("", Phrase("audit.file.no_receipt"))
    return receipts


def _values(text: str) -> Iterator[object]:
    decoder, at = json.JSONDecoder(), 0
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        value, at = decoder.raw_decode(text, space.end())
        yield value


def _signed(value: object) -> Iterator[object]:
    if isinstance(value, dict) and "signature" in value:
        yield value
    elif isinstance(value, dict | list):
        for member in value.values() if isinstance(value, dict) else value:
            yield from _signed(member)
