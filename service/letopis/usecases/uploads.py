"""An uploaded file that may be an export, and so far larger than memory should hold."""

from contextlib import suppress
from hashlib import sha256
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import BinaryIO, cast

from letopis.engine.phrases import Phrase
from letopis.formats.evidence import export_lines
from letopis.formats.uploads import MAX_UPLOAD_BYTES
from letopis.usecases.errors import TooLarge, Unavailable

MAX_EXPORT_BYTES = 4 << 30
MAX_LINE_BYTES = 200 << 20
"""A line is read whole, and PostgreSQL takes no string of 256 MB in JSON."""
_IN_MEMORY = 1 << 20
_START = 64


def scratch_file() -> BinaryIO:
    """An empty file that moves to the temporary folder when it grows, and is gone once it is closed."""
    return cast(BinaryIO, SpooledTemporaryFile(_IN_MEMORY))


class Upload:
    """A file as it arrives. Only one that begins as an export does may pass the limit of other uploads."""

    def __init__(self, announced: int = 0) -> None:
        self.file = scratch_file()
        self.hash = sha256()
        self.start = b""
        self._announced, self._size, self._line = announced, 0, 0
        self._check()

    def write(self, chunk: bytes) -> None:
        self.hash.update(chunk)
        self.start += chunk[: _START - len(self.start)]
        self._size += len(chunk)
        self._line = len(chunk) - last - 1 if (last := chunk.rfind(b"\n")) >= 0 else self._line + len(chunk)
        self._check()
        try:
            self.file.write(chunk)
        except OSError as error:
            raise Unavailable(Phrase("request.no_room", reason=error.strerror)) from error

    def close(self) -> None:
        # What it has yet to flush may find the disk full.
        with suppress(OSError):
            self.file.close()

    def rewound(self) -> BinaryIO:
        self.file.seek(0)
        return self.file

    def begins_with(self, text: bytes) -> bool:
        """Whatever mail, editors and PowerShell have added or re-encoded."""
        return b"".join(export_lines(BytesIO(self.start))).lstrip(b"\xef\xbb\xbf \t\r\n").startswith(text)

    def _check(self) -> None:
        size = max(self._announced, self._size)
        if size > MAX_EXPORT_BYTES or self._line > MAX_LINE_BYTES:
            limits = {"other": MAX_UPLOAD_BYTES >> 20, "line": MAX_LINE_BYTES >> 20, "file": MAX_EXPORT_BYTES >> 30}
            raise TooLarge(Phrase("request.export_too_large", **limits))
        if size > MAX_UPLOAD_BYTES and len(self.start) == _START and not self.begins_with(b'{"format":'):
            raise TooLarge(Phrase("request.upload_too_large", megabytes=MAX_UPLOAD_BYTES >> 20))
