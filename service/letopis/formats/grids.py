"""The cells of a CSV file or an xlsx workbook, before anything is known of their meaning."""

import csv
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO
from itertools import chain

from msgspec import Struct

from letopis.engine.values import Invalid
from letopis.formats.text import decode_text
from letopis.formats.uploads import UploadTooLarge, check_size, is_archive, unpack

MAX_ROWS = 100_000
MAX_COLUMNS = 256
MAX_LINE_LENGTH = 100_000
MAX_WORKSHEETS = 50
MAX_CELL_TAGS = 1_000_000
MAX_OTHER_TAGS = 100_000
MAX_ROW_TAGS = 100_000

_LINE = re.compile(r".*\n|.+")
_ROW_END = re.compile(rb"</(?:\w+:)?(?:row|si)>")
_DELIMITERS = ",;\t|"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
# Decoded text never holds this code, so it is read as a row of its own unless a quote is still open.
_END = "\x03"

Lines = Iterator[tuple[int, list[str]]]
"""The rows that are not blank, each with the number that a spreadsheet shows beside it."""


class Grid(Struct, frozen=True):
    """One way to see a file as cells: a worksheet, or the text split at one delimiter."""

    lines: Callable[[], Lines]
    delimiter: str = ""
    worksheet: str = ""


def read_grids(data: bytes) -> list[Grid]:
    """Every grid that the file might be. The header tells which is meant."""
    check_size(data)
    if data.startswith(_OLD_OFFICE):
        raise Invalid("file", "this is an old .xls workbook, or has a password; save it as plain .xlsx or CSV")
    if is_archive(data):
        return _worksheets(unpack(data))
    text = decode_text(data)
    return [Grid(partial(_text_lines, text, delimiter), delimiter) for delimiter in _DELIMITERS]


def is_workbook(data: bytes) -> bool:
    """Whether a spreadsheet program saved this in a form of its own. An archive lists its files' names unpacked."""
    return data.startswith(_OLD_OFFICE) or (is_archive(data) and (b"xl/workbook." in data or b"content.xml" in data))


def _text_lines(text: str, delimiter: str) -> Lines:
    number = 0
    try:
        rows = csv.reader(chain(_short_lines(text), [_END]), delimiter=delimiter, skipinitialspace=True)
        for number, cells in enumerate(rows, 1):
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                raise Invalid(f"row {number}", "a quotation mark opens a cell and is never closed")
            _check_row(number)
            if "".join(cells).strip():
                if "".join(cells[MAX_COLUMNS:]).strip():
                    raise UploadTooLarge(f"row {number}", f"the row has more than the limit of {MAX_COLUMNS} cells")
                yield number, cells[:MAX_COLUMNS]
    except csv.Error as error:
        raise Invalid(f"row {number + 1}", "a cell is far too long; is a quotation mark left open?") from error


def _short_lines(text: str) -> Iterator[str]:
    for number, line in enumerate(_LINE.finditer(text), 1):
        if line.end() - line.start() > MAX_LINE_LENGTH:
            raise UploadTooLarge(f"row {number}", f"the row is longer than the limit of {MAX_LINE_LENGTH:,} characters")
        yield line[0]


def _check_row(number: int) -> None:
    if number > MAX_ROWS:
        raise UploadTooLarge(f"row {number}", f"the sheet is longer than the limit of {MAX_ROWS:,} rows")


def _worksheets(files: dict[str, bytes]) -> list[Grid]:
    # Imported here because it takes a fifth of a second, which every command would otherwise pay.
    from openpyxl import load_workbook

    if "content.xml" in files:
        raise Invalid("file", "this is an OpenDocument file; save it as .xlsx or CSV")
    if "[Content_Types].xml" not in files:
        raise Invalid("file", "the archive is not an .xlsx workbook")
    # Pictures are left behind rather than counted, since a crafted workbook could name one as its worksheet.
    files = {name: content for name, content in files.items() if "/media/" not in name}
    _check_tags(files)
    # openpyxl trusts the sizes that an archive claims, so it gets one made of what was really unpacked.
    repacked = BytesIO()
    try:
        with zipfile.ZipFile(repacked, "w") as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        with warnings.catch_warnings(action="ignore"):
            workbook = load_workbook(repacked, read_only=True, data_only=True, keep_links=False)
    except Exception as error:  # openpyxl has no error of its own for a damaged part
        raise _broken_workbook(error) from error
    sheets = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
    if len(sheets) > MAX_WORKSHEETS:
        raise UploadTooLarge("file", f"the workbook has more than the limit of {MAX_WORKSHEETS} worksheets")
    for sheet in sheets:
        # Some programs state the used range wrongly, and openpyxl would stop where they say.
        sheet.reset_dimensions()
    rows = [partial(sheet.iter_rows, max_col=MAX_COLUMNS, values_only=True) for sheet in sheets]
    return [
        Grid(partial(_workbook_lines, each), worksheet=sheet.title) for sheet, each in zip(sheets, rows, strict=True)
    ]


def _check_tags(files: dict[str, bytes]) -> None:
    """A tag of four bytes costs openpyxl an object of hundreds, and most of all among the styles."""
    tags = {name: content.count(b"<") for name, content in files.items()}
    cells = sum(count for name, count in tags.items() if "/worksheets/" in name or "sharedStrings" in name)
    if cells > MAX_CELL_TAGS or sum(tags.values()) - cells > MAX_OTHER_TAGS:
        limit = f"{MAX_CELL_TAGS:,} XML tags of cells or {MAX_OTHER_TAGS:,} of formatting"
        raise UploadTooLarge("file", f"the workbook passes the limit of {limit}; save the sheet as CSV")
    if any(_has_endless_row(files[name]) for name, count in tags.items() if count > MAX_ROW_TAGS):
        raise UploadTooLarge("file", f"a row of the workbook passes the limit of {MAX_ROW_TAGS:,} XML tags")


def _has_endless_row(part: bytes) -> bool:
    """openpyxl holds a whole row at once. A comment could feign a row's end, and no spreadsheet writes one there."""
    rows = [part] if b"<!" in part or part.count(b"<?") > 1 else _ROW_END.split(part)
    return any(row.count(b"<") > MAX_ROW_TAGS for row in rows)


def _workbook_lines(rows: Callable[[], Iterator[tuple[object, ...]]]) -> Lines:
    try:
        for number, values in enumerate(rows(), 1):
            _check_row(number)
            if values.count(None) < len(values):
                cells = ["" if value is None else _as_text(value) for value in values]
                if "".join(cells).strip():
                    yield number, cells
    except Invalid:
        raise
    except Exception as error:
        raise _broken_workbook(error) from error


def _as_text(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _broken_workbook(error: BaseException) -> Invalid:
    if "EntitiesForbidden" in f"{error!r} {error.__cause__!r}":
        return Invalid("file", "the workbook declares XML entities, which are not allowed")
    return Invalid("file", "the .xlsx workbook is broken; open it and save it again")
