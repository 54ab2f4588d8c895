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

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid
from letopis.formats.text import at_row
from letopis.formats.uploads import UploadTooLarge, is_archive, unpack

MAX_ROWS = 100_000
MAX_COLUMNS = 256
MAX_LINE_LENGTH = 100_000
MAX_WORKSHEETS = 50
MAX_CELL_TAGS = 1_000_000
MAX_OTHER_TAGS = 100_000
MAX_ROW_TAGS = 100_000

_LINE = re.compile(r".*\n|.+")
_ROW_END = re.compile(rb"</(?:\w+:)?(?:row|si)>")
_DELIMITERS = {",": 0, ";": 0.2, "\t": 0.3, "|": 0.1}
"""Each with its edge over another that is in as many lines: a name holds a comma sooner than a tab."""
_SAMPLE_LENGTH = 100_000
_DOCUMENTS = {
    "JSON": re.compile(r"""\s*(\[\s*["'{\[\]]|\{\s*["'}]|\[\s*\n)"""),
    "HTML": re.compile(r"\s*<(!doctype|html|head|meta|body|div|table|[uo]l|p)[\s>]", re.IGNORECASE),
    "XML": re.compile(r"\s*<(\?xml|\w[^<>\n]*>\s*<\w)"),
    "RTF": re.compile(r"\{\\rtf"),
    "vCard": re.compile(r"BEGIN:VCARD"),
}
_THOUSANDTHS = re.compile(r"-?\d{1,3}\.\d{3}")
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
    likelihood: float = 0


def text_grids(text: str) -> list[Grid]:
    """The text split at each delimiter in turn."""
    for kind, opening in _DOCUMENTS.items():
        if opening.match(text):
            raise Invalid("file", Phrase("files.not_a_sheet", kind=kind))
    lines = text[:_SAMPLE_LENGTH].splitlines()
    return [
        Grid(partial(_text_lines, text, mark), mark, likelihood=sum(mark in line for line in lines) + edge)
        for mark, edge in _DELIMITERS.items()
    ]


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
                raise Invalid(at_row(number), Phrase("files.open_quote"))
            _check_row(number)
            if "".join(cells).strip():
                if "".join(cells[MAX_COLUMNS:]).strip():
                    raise UploadTooLarge(at_row(number), Phrase("files.limit.cells", limit=MAX_COLUMNS))
                yield number, cells[:MAX_COLUMNS]
    except csv.Error as error:
        raise Invalid(at_row(number + 1), Phrase("files.endless_cell")) from error


def _short_lines(text: str) -> Iterator[str]:
    for number, line in enumerate(_LINE.finditer(text), 1):
        if line.end() - line.start() > MAX_LINE_LENGTH:
            raise UploadTooLarge(at_row(number), Phrase("files.limit.line", limit=MAX_LINE_LENGTH))
        yield line[0]


def _check_row(number: int) -> None:
    if number > MAX_ROWS:
        raise UploadTooLarge(at_row(number), Phrase("files.limit.rows", limit=MAX_ROWS))


def worksheets(data: bytes) -> list[Grid]:
    """The visible worksheets of a workbook."""
    # Imported here because it takes a fifth of a second, which every command would otherwise pay.
    from openpyxl import load_workbook

    if data.startswith(_OLD_OFFICE):
        raise Invalid("file", Phrase("files.old_workbook"))
    files = unpack(data)
    if "content.xml" in files:
        raise Invalid("file", Phrase("files.open_document"))
    if "[Content_Types].xml" not in files:
        raise Invalid("file", Phrase("files.not_a_workbook"))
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
        raise UploadTooLarge("file", Phrase("files.limit.worksheets", limit=MAX_WORKSHEETS))
    for sheet in sheets:
        # Some programs state the used range wrongly, and openpyxl would stop where they say.
        sheet.reset_dimensions()
    return [Grid(partial(_workbook_lines, sheet.iter_rows), worksheet=sheet.title) for sheet in sheets]


def _check_tags(files: dict[str, bytes]) -> None:
    """A tag of four bytes costs openpyxl an object of hundreds, and most of all among the styles."""
    tags = {name: content.count(b"<") for name, content in files.items()}
    cells = sum(count for name, count in tags.items() if "/worksheets/" in name or "sharedStrings" in name)
    if cells > MAX_CELL_TAGS or sum(tags.values()) - cells > MAX_OTHER_TAGS:
        raise UploadTooLarge("file", Phrase("files.limit.tags", cells=MAX_CELL_TAGS, others=MAX_OTHER_TAGS))
    if any(_has_endless_row(files[name]) for name, count in tags.items() if count > MAX_ROW_TAGS):
        raise UploadTooLarge("file", Phrase("files.limit.row_tags", limit=MAX_ROW_TAGS))


def _has_endless_row(part: bytes) -> bool:
    """openpyxl holds a whole row at once. A comment could feign a row's end, and no spreadsheet writes one there."""
    rows = [part] if b"<!" in part or part.count(b"<?") > 1 else _ROW_END.split(part)
    return any(row.count(b"<") > MAX_ROW_TAGS for row in rows)


def _workbook_lines(iter_rows: Callable[..., Iterator[tuple[object, ...]]]) -> Lines:
    try:
        for number, values in enumerate(iter_rows(max_col=MAX_COLUMNS, values_only=True), 1):
            _check_row(number)
            if values.count(None) < len(values):
                cells = ["" if value is None else _as_text(value) for value in values]
                while cells and not cells[-1].strip():
                    cells.pop()
                if cells:
                    yield number, cells
    except Invalid:
        raise
    except Exception as error:
        raise _broken_workbook(error) from error


def _as_text(value: object) -> str:
    """A number is never written as "1.234", which in a cell of text could be a thousand and more."""
    if not isinstance(value, float):
        return str(value)
    return f"{written}0" if _THOUSANDTHS.fullmatch(written := f"{value:.15g}") else written


def _broken_workbook(error: BaseException) -> Invalid:
    if "EntitiesForbidden" in f"{error!r} {error.__cause__!r}":
        return Invalid("file", Phrase("files.workbook_entities"))
    return Invalid("file", Phrase("files.broken_workbook"))
