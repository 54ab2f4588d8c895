"""Text as people save it: any byte-order mark, any line ending, Unicode or a Windows code page."""

import codecs
import re
import unicodedata

from letopis.engine.values import Invalid
from letopis.formats.uploads import check_size

DASHES = ("-", "–", "—")
"""What people write in a cell that does not apply."""

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_SAMPLE_BYTES = 1 << 20
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_INVISIBLE = re.compile(r"[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_FORM_UPLOAD = re.compile(rb"--[!-~]{1,70}\r?\ncontent-(disposition|type):", re.IGNORECASE)
_RUSSIAN_WORD = re.compile(rb"[\xc0-\xff]{3}")
_ACCENTED_WORD = re.compile(rb"[A-Za-z][\xc0-\xff]|[\xc0-\xff][A-Za-z]")


def decode_text(data: bytes) -> str:
    """The file's text, with `\\n` for every line ending."""
    check_size(data)
    if _FORM_UPLOAD.match(data):
        raise Invalid("file", "this is a multipart form; send the file itself as the body, as curl --data-binary does")
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise Invalid(f"line {line}", f"the text is not valid {encoding.upper()}; save the file as UTF-8") from error
    # DOS programs end a file with Ctrl-Z.
    text = text.lstrip("\ufeff").rstrip("\x1a\x00").replace("\r\n", "\n").replace("\r", "\n")
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise Invalid(f"line {line}", f"this is not a text file: it holds the control code {ord(control[0])}")
    # What is copied from a chat or a forum brings its code fence along. The empty line keeps the lines' numbers.
    return _FENCE.sub("", text) if text.startswith("```") else text


def tidy(text: str) -> str:
    """One line with single spaces and no invisible marks, so that what looks equal compares equal."""
    visible = _UNPRINTABLE.sub(" ", _INVISIBLE.sub("", text))
    return " ".join(unicodedata.normalize("NFC", visible).split())


def fold(text: str) -> str:
    """A key for matching a header or keyword, blind to case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold().replace("ё", "е"))


def shorten(text: str, length: int = 40) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    sample = data[:_SAMPLE_BYTES]
    # In UTF-16 every other byte of Latin text is 0, and of Cyrillic text 4.
    even, odd = (half.count(0) + half.count(4) for half in (sample[::2], sample[1::2]))
    if max(even, odd) > len(sample) / 4:
        return "utf-16-le" if odd > even else "utf-16-be"
    # Text that is mostly UTF-8 is damaged UTF-8: reading it by a code page would garble every name in silence.
    readable = sample.decode("utf-8", "ignore")
    unreadable = len(sample) - len(readable.encode())
    if unreadable <= len(readable) - len(readable.encode("ascii", "ignore")):
        return "utf-8"
    # The bytes that are whole words in Russian are single letters amid Latin ones in Western languages.
    return "cp1252" if len(_ACCENTED_WORD.findall(sample)) > len(_RUSSIAN_WORD.findall(sample)) else "cp1251"
