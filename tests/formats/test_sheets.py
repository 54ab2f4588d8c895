import csv
import struct
import zipfile
from datetime import datetime
from io import BytesIO

import pytest
from openpyxl import Workbook, load_workbook

from letopis.engine.values import Invalid
from letopis.formats.headers import Column, Form, find_header
from letopis.formats.rows import Row
from letopis.formats.sheet_export import write_csv, write_xlsx
from letopis.formats.sheets import read_sheet
from letopis.formats.uploads import UploadTooLarge, unpack
from tests.support.files import source
from tests.support.rosters import zipped

FORM = Form([Column("player", ("name", "игрок")), Column("score", ("очки",))], needs=[["player"], ["score"]])


def sheet_of(file):
    return read_sheet(file, find_header(file, FORM))


def scores(data, **how):
    return [(row.number, row.text("player"), row.decimal("score")) for row in sheet_of(source(data, **how)).rows]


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
    file = source("name,player,score\nCup,Ann,1")
    assert sheet_of(file).rows[0].text("player") == "Ann"
    assert file.warnings.sentences() == ("These columns were not understood: name.",)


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
        (b"player\tscore\nAnn\t1.250\nBob\t980,5", "row 2: .*ambiguous"),
        (b"player,score\nAnn,1.250\nBob,980", "row 2: .*ambiguous"),
        (workbook(A=[["player", "score"], ["Ann", "1.250"]]), "row 2: .*ambiguous"),
        (b"<table><tr><td>player", "this is HTML"),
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
    with pytest.raises(Invalid, match="row 2: the header lacks score"):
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
        scores(form)


def test_a_fraction_with_three_places_is_read_where_it_cannot_be_thousands():
    assert scores(workbook(A=[["player", "score"], ["Ann", 1.234], ["Bob", 980]]))[0] == (2, "Ann", 1.234)
    assert scores(b"player,score\nAnn,1.234\nBob,2.5")[0] == (2, "Ann", 1.234)


def test_a_worksheet_can_be_named_and_the_others_are_reported():
    file = source(workbook(A=[["player", "score"], ["Ann", 1]], B=[["player", "score"], ["Bob", 2]]), worksheet="B")
    assert [row.text("player") for row in sheet_of(file).rows] == ["Bob"]
    assert (file.reading.worksheet, file.reading.worksheets) == ("B", ["Sheet", "A", "B"])
    sheet_of(file := source(workbook(Notes=[["hello"]], Results=[["player", "score"]])))
    assert file.warnings.sentences() == ("These worksheets were not read: Notes.",)


@pytest.mark.parametrize(
    ("text", "how"),
    [
        ("Cup\nKto;Wynik\nAnn;3", {"header_row": 2, "columns": ("1=player", "2=score")}),
        ("\nKto;Wynik\nAnn;3", {"columns": ("kto=player", "Wynik=очки")}),
        ("\n\n3;x;Ann", {"header_row": 0, "columns": ("score", "ignore", "player")}),
        ("\nplayer;score;vp\nAnn;1;3", {"columns": ("3=score",)}),
    ],
)
def test_the_sender_can_name_the_header_and_the_columns(text, how):
    assert scores(text, **how) == [(3, "Ann", 3)]


@pytest.mark.parametrize(
    ("how", "cause"),
    [
        ({"columns": ("1=judge",)}, "columns: 'judge' is not one of player, score, ignore"),
        ({"columns": ("Club=player",)}, "columns: 'Club' is not the number or the title"),
        ({"columns": ("1=score", "2=score")}, "lacks player"),
        ({"header_row": 9}, "header_row: row 9 is empty"),
        ({"worksheet": "B", "encoding": "rot13"}, "encoding: 'rot13' is not a known encoding"),
    ],
)
def test_a_bad_correction_is_named(how, cause):
    with pytest.raises(Invalid, match=cause):
        scores("player,score\nAnn,1", **how)
