import os
import subprocess
import sys

from click.testing import CliRunner

from letopis.cli import main
from tests.support.api import EXAMPLES
from tests.support.files import FAULTS


def test_a_roster_is_shown_with_no_server():
    result = CliRunner().invoke(main, ["roster", str(EXAMPLES / "rosters" / "wh40k.csv")])
    assert result.exit_code == 0
    assert "2+/5+" in result.output and "Points: 245. Units: 3. Models: 9." in result.output


def test_a_name_is_shown_as_it_is_and_defaults_are_warned_of():
    result = CliRunner().invoke(main, ["roster", "-", "--mission", "leaders"], input=b"name\n[/b]Ada\n")
    assert "1 [/b]Ada" in result.output and "values are assumed: Base, mm = 30" in result.output


def test_a_bad_file_fails_with_its_row(tmp_path):
    (tmp_path / "party.csv").write_text("name,lp\nAda,ten\n")
    result = CliRunner().invoke(main, ["roster", str(tmp_path / "party.csv")])
    assert result.exit_code == 1
    assert "party.csv, row 2: lp is 'ten'" in result.output


def test_a_character_that_the_output_cannot_encode_fails_no_command():
    command = [sys.executable, "-m", "letopis", "roster", FAULTS / "15-cyrillic-roster.csv", "--mission", "leaders"]
    done = subprocess.run(
        command, env=os.environ | {"PYTHONIOENCODING": "cp1252", "COLUMNS": "200"}, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"\\u0421" in done.stdout and b"Points: 50" in done.stdout


def test_a_dry_run_shows_how_the_columns_were_taken():
    flags = ["--dry-run", "--encoding", "koi8-r", "--column", "2=lp", "--lang", "ru"]
    result = CliRunner().invoke(main, ["roster", "-", *flags], input="Имя;Здоровье\nЁж;7".encode("koi8-r"))
    assert "Кодировка: koi8-r\nШапка: строка 1" in result.output
    assert "Здоровье = lp" in result.output and "Моделей: 1." in result.output
