import csv
import struct
import zipfile
from datetime import datetime
from io import BytesIO

import pytest
from openpyxl import Workbook, load_workbook

from letopis.engine.values import Invalid
from letopis.formats.sheet_export import write_csv, write_xlsx
from letopis.formats.sheets import Column, MissingHeader, Row, read_sheet
from letopis.formats.uploads import UploadTooLarge, unpack
from tests.support.rosters import zipped

COLUMNS = (Column("player", ("name", "игрок"), required=True), Column("score", ("очки",), required=True))


def scores(data):
    return [(row.number, row.text("player"), row.decimal("score")) for row in read_sheet(data, COLUMNS).rows]


def workbook(**sheets):
    book = Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    saved = BytesIO()
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251"])
@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_a_sheet_is_read_however_it_was_saved(encoding, delimiter, newline):
    lines = ["Кубок, тур 1", "", " ИГРОК ~Очки (VP)", 'Пётр~"2,5"', "~", "ИГРОК~Очки (VP)", "Ann  Lee~3"]
    data = newline.join(lines).replace("~", delimiter).encode(encoding)
    assert scores(data) == [(4, "Пётр", 2.5), (7, "Ann Lee", 3)]


def test_a_sheet_copied_from_a_chat_loses_its_code_fence():
    assert scores(b"```csv\nplayer,score\nAnn,1\n```\n") == [(3, "Ann", 1)]


def test_western_names_are_not_read_as_russian():
    assert scores("player,score\nJörg Müller,1".encode("cp1252")) == [(2, "Jörg Müller", 1)]


def test_a_workbook_is_read_from_the_worksheet_that_has_the_header():
    data = workbook(Notes=[["hello"]], Results=[["Cup"], [], [None, "Score", "Player"], [None, 0.1 + 0.2, 7]])
    assert scores(data) == [(4, "7", 0.3)]


def test_a_columns_own_name_outranks_an_alias():
    sheet = read_sheet(b"name,player,score\nCup,Ann,1", COLUMNS)
    assert (sheet.rows[0].text("player"), sheet.ignored) == ("Ann", ("name",))


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("2,5", 2.5),
        ("−3", -3),
        ("1 234,5", 1234.5),
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("0,125", 0.125),
        ("", None),
    ],
)
def test_a_number_is_read_in_any_spelling(written, value):
    assert Row(2, {"score": written}).decimal("score") == value


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'player,score\nAnn,"1,234"', "row 2: .*ambiguous"),
        (b"player;score\nAnn;1.234", "row 2: .*ambiguous"),
        (b"player,score\nAnn,2,5", "row 2: .*more cells than the header"),
        (b"player,score\nAnn,nan", "row 2: .*not a number"),
        (b"player,score\nAnn,1e99", "row 2: .*too large"),
        (b'player,score\nAnn,1\n"Bob,2\nCid,3', "row 3: .*never closed"),
        (b'player,score\n"Ann,1\n"Bob",2', "row 2: .*several rows"),
        (b"player,score,Score\nAnn,1,2", "row 1: .*both mean score"),
        ("player,score\nПётр,1\nB".encode() + b"\xff,2", "line 3: .*UTF-8"),
        (b"\x89PNG\r\n\x1a\n\x00", "not a text file"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old .xls"),
        (zipped({"content.xml": "<a/>"}), "OpenDocument"),
        (zipped({"[Content_Types].xml": "<"}), "workbook is broken"),
        (zipped({"[Content_Types].xml": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}), "XML entities"),
        (zipped({"a": "b"}, zipfile.ZIP_BZIP2), "compression method"),
        (workbook(A=[["player", "score"], ["Ann", datetime(2026, 5, 2)]]), "row 2: .*date"),
        (workbook(A=[["player", "score"]], B=[["player", "score"]]), "'A', 'B'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_ambiguous_or_broken_is_refused_with_its_place(data, cause):
    with pytest.raises(Invalid, match=cause):
        scores(data)


def test_a_missing_column_is_named():
    with pytest.raises(MissingHeader, match="row 2: the header lacks score"):
        scores(b"Cup\nplayer,club\nAnn,North")


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: b"x" * (32 * 2**20 + 1), "32 MB"),
        (lambda: b"player,score" + b"\n" * 100_001 + b"Ann,1", "100,000 rows"),
        (lambda: b"player,score\n" + b"," * 100_001, "100,000 characters"),
        (lambda: zipped({"[Content_Types].xml": "", "xl/styles.xml": "<xf/>" * 100_001}), "100,000 of formatting"),
        (lambda: zipped({"[Content_Types].xml": "", "xl/worksheets/a.xml": "<c/>" * 1_000_001}), "XML tags of cells"),
        (lambda: zipped({str(n): "" for n in range(1001)}), "1,000 files"),
    ],
)
def test_a_limit_is_named(make, limit):
    with pytest.raises(UploadTooLarge, match=limit):
        scores(make())


def test_an_archive_that_understates_its_size_is_broken():
    archive = bytearray(zipped({"a": b"0" * 2**20}))
    struct.pack_into("<I", archive, archive.index(b"PK\x01\x02") + 24, 10)
    with pytest.raises(Invalid, match="archive is broken"):
        unpack(bytes(archive))


FORMULAS = ["=1+1", "+7", "-x", "@SUM(A1)", "\t=1", "Ann;=1"]


def test_text_in_a_csv_file_never_begins_a_formula_but_a_number_keeps_its_sign():
    text = write_csv(["player", "score"], [[name, -1] for name in FORMULAS]).decode("utf-8-sig")
    _, *rows = csv.reader(text.splitlines())
    assert rows == [[name, "-1"] for name in ["'=1+1", "'+7", "'-x", "'@SUM(A1)", "'=1", "Ann;'=1"]]


def test_text_in_a_workbook_is_stored_as_text():
    sheet = load_workbook(BytesIO(write_xlsx(["player", "score"], [["=1+1", 2], ["#REF!", 3]], "Cup: 1/2"))).active
    assert [[cell.data_type for cell in row] for row in sheet["A2:B3"]] == [["s", "n"]] * 2


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
def test_what_is_written_reads_back_the_same(write):
    data = write(["player", "score"], [[name, 1.5] for name in FORMULAS])
    assert [(name, score) for _, name, score in scores(data)] == [(name.strip(), 1.5) for name in FORMULAS]


def test_a_file_sent_as_a_form_is_refused_rather_than_read_with_its_boundary_as_a_row():
    form = b'--x1\r\nContent-Disposition: form-data; name="file"\r\n\r\nname\r\nAnna\r\n--x1--\r\n'
    with pytest.raises(Invalid, match="multipart form"):
        read_sheet(form, [Column("name")])
