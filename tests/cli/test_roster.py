from click.testing import CliRunner

from letopis.cli import main
from tests.support.api import EXAMPLES


def test_a_roster_is_shown_with_no_server():
    result = CliRunner().invoke(main, ["roster", str(EXAMPLES / "rosters" / "wh40k.csv")])
    assert result.exit_code == 0
    assert "2+/5+" in result.output and "Points: 245. Units: 3. Models: 9." in result.output


def test_a_name_is_shown_as_it_is_and_defaults_are_warned_of():
    result = CliRunner().invoke(main, ["roster", "-", "--mission", "leaders"], input=b"name\n[/b]Ada\n")
    assert "1 [/b]Ada" in result.output and "Warning: No base size" in result.output


def test_a_bad_file_fails_with_its_row(tmp_path):
    (tmp_path / "party.csv").write_text("name,lp\nAda,ten\n")
    result = CliRunner().invoke(main, ["roster", str(tmp_path / "party.csv")])
    assert result.exit_code == 1
    assert "party.csv, row 2: lp is 'ten'" in result.output
