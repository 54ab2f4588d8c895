"""The encoding that a request declares for its file."""

from email.message import Message
from typing import TypeVar

from msgspec.structs import replace

from letopis.api.http.operation import Call
from letopis.formats.source import ReadAs
from letopis.formats.uploads import is_archive

How = TypeVar("How", bound=ReadAs)


def with_charset(how: How, call: Call, file: bytes) -> How:
    """`how` with the `charset` of `Content-Type`, unless it names an encoding itself or the file is no text."""
    header = Message()
    header["content-type"] = call.header("content-type") or ""
    charset = header.get_content_charset()
    return replace(how, encoding=charset) if charset and not how.encoding and not is_archive(file) else how
