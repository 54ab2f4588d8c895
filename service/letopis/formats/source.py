"""A file on its way in: what its sender says of it, and the account of how it was read."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from letopis.engine.phrases import Language, Phrase
from letopis.engine.values import Invalid, Name, Value
from letopis.formats.contacts import masked
from letopis.formats.grids import MAX_COLUMNS, MAX_ROWS, Grid, is_workbook, text_grids, worksheets
from letopis.formats.text import decode_text, shorten
from letopis.formats.uploads import check_size, is_archive
from letopis.formats.warnings import Warnings

_PASSED_OVER_SHOWN = 1000


class ReadAs(Value, frozen=True):
    """Corrections to how a file is read. Whatever is left out is worked out from the file."""

    encoding: Name | UnsetType = UNSET
    """The text's encoding, such as `koi8-r`. It outranks a `charset` in `Content-Type`."""
    worksheet: Name | UnsetType = UNSET
    """The name of the worksheet to read."""
    header_row: Annotated[int, Meta(ge=0, le=MAX_ROWS)] | UnsetType = UNSET
    """The number of the row that names the columns, or 0 if there is none."""
    columns: Annotated[tuple[Name, ...], Meta(max_length=MAX_COLUMNS)] | UnsetType = UNSET
    """What columns mean, each by its number or its title: `2=player,Team=club,5=ignore`. A preview's `reading` lists
    the meanings. Meanings alone go to the columns in order."""


class ColumnReading(Struct, frozen=True):
    """A column of the file, and what it was taken for."""

    number: int
    """Its place from the left, from 1."""
    title: str
    """Its cell in the header, or nothing."""
    meaning: str | None
    """One of `meanings`, or null if the column is left out."""
    values: list[str]
    """Its first cells, with addresses and timestamps masked."""


class PassedOverRow(Struct, frozen=True):
    """A row that holds something, and that became no data: a title, a heading, a total or a note."""

    row: int
    """The number that a spreadsheet or an editor shows beside it."""
    text: str
    """How it begins."""


class FileReading(Struct):
    """How a file was read, as far as the reading got. A parameter of the same name corrects a part of it."""

    encoding: str | None = None
    """The text's encoding. Null for a workbook."""
    encoding_guessed: bool = False
    """Whether it is a code page that nobody declared."""
    worksheet: str | None = None
    """The worksheet that was read."""
    worksheets: list[str] = []
    """The workbook's visible worksheets."""
    header_row: int | None = None
    """The header's row: 0 if there is none, and null if the file is no sheet."""
    columns: list[ColumnReading] = []
    """The columns, from the left."""
    meanings: dict[str, str] = {}
    """What a column may mean besides `ignore`, each with its label."""
    passed_over: list[PassedOverRow] = []
    """The first 1,000 rows that were passed over."""


class UploadOptions(ReadAs, frozen=True):
    """How to read a file, and whether to go on and write."""

    dry_run: bool | UnsetType = UNSET
    """Answer as the real request would, with the `reading` of the file, and write nothing."""


class Unreadable(Invalid):
    """A file that is refused, with how far it was read, so that its sender can correct the reading."""

    def __init__(self, fault: Invalid, reading: FileReading) -> None:
        super().__init__(fault.field, fault.message)
        self.detail = fault.detail
        self.reading = reading


class Source:
    """A file to import. A reader takes its text or its cells from here, and leaves `reading` and `warnings`."""

    def __init__(self, data: bytes, how: ReadAs | None = None, language: Language = "en") -> None:
        self.data = data
        self.how = how or ReadAs()
        self.language = language
        self.reading = FileReading()
        self.warnings = Warnings(language)

    @cached_property
    def text(self) -> str:
        return self.decode(self.data)

    def decode(self, data: bytes) -> str:
        """The text of the file, or of a file packed in it."""
        text, encoding = decode_text(data, self.how.encoding or None)
        self.reading.encoding = encoding
        self.reading.encoding_guessed = not (self.how.encoding or encoding.startswith("utf") or text.isascii())
        if self.reading.encoding_guessed:
            self.warnings.add(Phrase("files.encoding_guessed", encoding=encoding))
        return text

    @cached_property
    def grids(self) -> list[Grid]:
        """Every grid that the file might be. The header tells which is meant."""
        check_size(self.data)
        if not (is_workbook(self.data) or is_archive(self.data)):
            return text_grids(self.text)
        grids = worksheets(self.data)
        self.reading.worksheets = [grid.worksheet for grid in grids]
        if self.how.worksheet and self.how.worksheet not in self.reading.worksheets:
            raise Invalid("worksheet", Phrase("files.no_worksheet", names=self.reading.worksheets))
        return [grid for grid in grids if self.how.worksheet in (UNSET, grid.worksheet)]

    def pass_over(self, row: int, text: str, *, routine: bool = False) -> None:
        shown = shorten(masked(text))
        if len(self.reading.passed_over) < _PASSED_OVER_SHOWN:
            self.reading.passed_over.append(PassedOverRow(row, shown))
        say = self.warnings.note if routine else self.warnings.add
        say(Phrase("files.passed_over"), Phrase("files.quoted_row", number=row, text=shown))

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Gives a refusal the reading so far. One for passing a limit has nothing to correct, and keeps its type."""
        try:
            yield
        except Invalid as fault:
            raise (Unreadable(fault, self.reading) if type(fault) is Invalid else fault) from fault.__cause__
