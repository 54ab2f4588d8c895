"""The limits on a file that a user brings, and unpacking within them."""

import zipfile
import zlib
from io import BytesIO

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid

MAX_UPLOAD_BYTES = 32 * 1024 * 1024
MAX_ARCHIVE_FILES = 1000

# bzip2 and LZMA are left out because `zipfile` cannot stop them at a given size.
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_ENCRYPTED = 0x1
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, OverflowError, ValueError)


class UploadTooLarge(Invalid):
    """A file that passes a limit. The message names the limit."""


def check_size(data: bytes) -> None:
    """Refuse an empty or oversized file."""
    if not data:
        raise Invalid("file", Phrase("files.empty"))
    if len(data) > MAX_UPLOAD_BYTES:
        raise UploadTooLarge("file", Phrase("files.limit.size", limit=MAX_UPLOAD_BYTES >> 20))


def is_archive(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def unpack(data: bytes) -> dict[str, bytes]:
    """The files of a zip archive by name. No more is inflated than the limit, whatever the archive claims."""
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if not member.filename.endswith("/")]
            if len(members) > MAX_ARCHIVE_FILES:
                raise UploadTooLarge("file", Phrase("files.limit.files", limit=MAX_ARCHIVE_FILES))
            if sum(member.file_size for member in members) > MAX_UPLOAD_BYTES:
                raise UploadTooLarge("file", Phrase("files.limit.unpacked", limit=MAX_UPLOAD_BYTES >> 20))
            return {member.filename: _inflate(archive, member) for member in members}
    except _DAMAGE as error:
        raise Invalid("file", Phrase("files.broken_archive")) from error


def _inflate(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & _ENCRYPTED:
        raise Invalid("file", Phrase("files.password"))
    if member.compress_type not in _BOUNDED_METHODS:
        raise Invalid("file", Phrase("files.compression"))
    with archive.open(member) as packed:
        return packed.read(member.file_size + 1)
