"""Tables written for a spreadsheet program, in which text never becomes a formula."""

import csv
import re
from collections.abc import Iterable, Sequence
from io import BytesIO, StringIO

from letopis.formats.text import tidy

CSV_MEDIA_TYPE = "text/csv"
XLSX_MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

Cell = str | int | float | None

# Excel in a Russian locale splits a CSV file at semicolons, so a cell may begin after one.
_FORMULA_START = re.compile(r"(^|;)(?= *[=+@-])")
_WIDEST_COLUMN = 50


def write_csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    """UTF-8 with the mark that Excel needs. Text that would be a formula gets an apostrophe before it."""
    text = StringIO()
    csv.writer(text).writerows(
        [_FORMULA_START.sub(r"\1'", tidy(cell)) if isinstance(cell, str) else cell for cell in row]
        for row in (header, *rows)
    )
    return text.getvalue().encode("utf-8-sig")


def write_xlsx(header: Sequence[str], rows: Iterable[Sequence[Cell]], title: str = "Sheet") -> bytes:
    """A workbook of one worksheet with a frozen header. Text is stored as text, exactly as it is."""
    # Imported here because it takes a fifth of a second, which every command would otherwise pay.
    from openpyxl import Workbook
    from openpyxl.styles import Font

    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title = re.sub(r"[\\/*?:\[\]']", " ", tidy(title))[:31].strip() or "Sheet"
    for row in (header, *rows):
        sheet.append([tidy(cell) if isinstance(cell, str) else cell for cell in row])
    for column in sheet.columns:
        for cell in column:
            if isinstance(cell.value, str):
                cell.data_type = "s"
        column[0].font = Font(bold=True)
        longest = max(len(str(cell.value)) for cell in column)
        sheet.column_dimensions[column[0].coordinate[:-1]].width = min(longest + 3, _WIDEST_COLUMN)
    sheet.freeze_panes = "A2"
    saved = BytesIO()
    workbook.save(saved)
    return saved.getvalue()
