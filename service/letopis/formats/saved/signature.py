"""The signature over a whole saved page, and the export, keys and receipts that stand under it.

docs/saved.md has the format. Every page that was ever saved must go on being read by this module.
"""

import re
from collections.abc import Sequence
from hashlib import sha256
from uuid import UUID

from msgspec import Struct

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid
from letopis.record.signatures import PublicKey, Receipt, Signer

_EXPORT_START = b'\n<script type="application/jsonl" id="export">\n'
_EXPORT_END = b"</script>\n"
_PAGE_END = b"</html>\n"
_SIGNATURE_START = b"<!-- letopis page "
_SIGNATURE = re.compile(_SIGNATURE_START + rb"1 ([0-9a-f]{16})\.([0-9a-f]{64}) ([0-9a-f]{128}) -->\n")
_KEY = re.compile(rb"<!-- letopis key ([0-9a-f]{16})\.([0-9a-f]{64}) -->\n")
_RECEIPT = re.compile(
    r"<!-- letopis receipt ([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\."
    r"([0-9]{1,9})\.([0-9a-f]{64})\.([0-9a-f]{16})\.([0-9a-f]{128}) -->\n"
)
# What a browser or an editor makes of the page still starts so, in UTF-8 or in UTF-16.
_PAGE_START = re.compile(rb"[\xef\xbb\xbf\xff\xfe\x00\s]*<")


class SignedPage(Struct, frozen=True):
    """A page whose every byte is as `key` signed it. Whether that key deserves trust is for the caller to say."""

    key: PublicKey
    export: bytes | None
    """None in an event's pages, whose export is a file beside them."""
    kept_keys: Sequence[PublicKey]
    """The server's keys, as the phone that saved the page had kept them."""
    kept_receipts: Sequence[Receipt]


def export_element(export: bytes) -> str:
    """With no `<` in it, no text of a user's can end the element or open a comment."""
    return (_EXPORT_START + export.replace(b"&", b"&amp;").replace(b"<", b"&lt;") + _EXPORT_END).decode()


def signed(page: str, signer: Signer, keys: Sequence[str] = (), receipts: Sequence[str] = ()) -> bytes:
    """`keys` are written `ID.KEY`, and `receipts` `STREAM.SEQ.HASH.KEY.SIGNATURE`."""
    kept = [*(f"key {each}" for each in keys), *(f"receipt {each}" for each in receipts)]
    content = "".join([page, "\n", *(f"<!-- letopis {each} -->\n" for each in kept)]).encode()
    line = f"1 {signer.key.id}.{signer.key.public_key} {signer.sign(_message(content))} -->\n"
    return content + _SIGNATURE_START + line.encode()


def is_page(start: bytes) -> bool:
    return _PAGE_START.match(start) is not None


def read_page(file: bytes) -> SignedPage:
    """Raises `Invalid` unless the file ends in a signature of all that comes before."""
    signature = _SIGNATURE.match(file, max(0, file.rfind(_SIGNATURE_START)))
    if signature is None:
        raise Invalid("file", Phrase("saved.unsigned"))
    content, key = file[: signature.start()], _key_in(signature)
    if signature.end() < len(file) or not key.signed(_message(content), signature[3].decode()):
        raise Invalid("file", Phrase("saved.altered"))
    _, has_export, rest = content.partition(_EXPORT_START)
    export = rest.partition(_EXPORT_END)[0].replace(b"&lt;", b"<").replace(b"&amp;", b"&")
    kept = content.rpartition(_PAGE_END)[2]
    receipts = [
        Receipt(UUID(stream), int(seq), *rest) for stream, seq, *rest in _RECEIPT.findall(kept.decode("latin-1"))
    ]
    return SignedPage(key, export if has_export else None, [*map(_key_in, _KEY.finditer(kept))], receipts)


def _key_in(found: re.Match[bytes]) -> PublicKey:
    return PublicKey(found[1].decode(), "ed25519", found[2].decode())


def _message(content: bytes) -> bytes:
    return f"letopis page 1\n{sha256(content).hexdigest()}".encode()
