"""Text as people save it: any byte-order mark, any line ending, Unicode or a code page."""

import codecs
import re
import unicodedata

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid
from letopis.formats.uploads import check_size

DASHES = ("-", "–", "—")
"""What people write in a cell that does not apply."""

CODE_PAGES = ("cp1251", "cp1252", "cp866")
"""What an undeclared file may be besides Unicode. KOI8-R would take Windows-1251 in capitals for its own, and
Windows-1250 many Western names, so those two must be declared."""

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CHARSET = re.compile(r"(utf|cp|iso|koi8|mac|euc|gb|big5|shift|ascii|tis|kz|ptcp).*")
"""Python's codecs that are character sets, as `rot13` and `punycode` are not."""
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_INVISIBLE = re.compile(r"[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_FORM_UPLOAD = re.compile(rb"--[!-~]{1,70}\r?\ncontent-(disposition|type):", re.IGNORECASE)


def decode_text(data: bytes, declared: str | None = None) -> tuple[str, str]:
    """The file's text, with `\\n` for every line ending, and the name of the encoding in which it was read."""
    # Imported here because it takes a tenth of a second, which every command would otherwise pay.
    import chardet

    check_size(data)
    if _FORM_UPLOAD.match(data):
        raise Invalid("file", Phrase("files.multipart"))
    # DOS programs end a file with Ctrl-Z, which is no part of its text.
    content, candidates = data.removesuffix(b"\x1a"), (*_UNICODE, *CODE_PAGES)
    encoding = declared or chardet.detect(content, max_bytes=len(data), include_encodings=candidates)["encoding"]
    if encoding is None:
        raise Invalid("file", Phrase("files.not_text"))
    name = _charset(encoding)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise Invalid(at_line(line), Phrase("files.undecodable", encoding=name)) from error
    text = text.lstrip("\ufeff").rstrip("\x1a\x00").replace("\r\n", "\n").replace("\r", "\n")
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise Invalid(at_line(line), Phrase("files.control_code", code=ord(control[0])))
    # What is copied from a chat or a forum brings its code fence along. The empty line keeps the lines' numbers.
    return _FENCE.sub("", text) if text.startswith("```") else text, name


def _charset(encoding: str) -> str:
    """The name under which the web knows this encoding."""
    try:
        name = codecs.lookup(encoding).name
    except (LookupError, ValueError):
        name = ""
    if not _CHARSET.fullmatch(name):
        raise Invalid("encoding", Phrase("files.unknown_encoding", encoding=shorten(tidy(encoding))))
    return name.replace("cp125", "windows-125").removesuffix("-sig")


def at_line(number: int) -> Phrase:
    return Phrase("files.line", number=number)


def at_row(number: int) -> Phrase:
    return Phrase("files.row", number=number)


def tidy(text: str) -> str:
    """One line with single spaces and no invisible marks, so that what looks equal compares equal."""
    visible = text if text.isprintable() else _UNPRINTABLE.sub(" ", _INVISIBLE.sub("", text))
    return " ".join(unicodedata.normalize("NFC", visible).split())


def fold(text: str) -> str:
    """A key for matching a header or keyword, blind to case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold().replace("ё", "е"))


def shorten(text: str, length: int = 40) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"
