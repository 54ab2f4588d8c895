import re
from typing import get_args

import pytest
from click.testing import CliRunner

from letopis.cli import main
from letopis.cli.tournament.terminal import word
from letopis.tournament.results import OutingKind
from letopis.tournament.state import TournamentStatus
from tests.support.api import answer


@pytest.fixture
def run(server):
    """Runs `letopis tournament ...` as a new organiser, and gives what it printed."""
    token = answer(server.admin.post("/v1/tokens", json={"role": "organiser"}), 201)["token"]
    runner = CliRunner(env={"LETOPIS_URL": server.url, "LETOPIS_TOKEN": token})

    def run(*arguments, status=0, input=None, stderr=False):
        result = runner.invoke(main, ["tournament", *map(str, arguments)], input=input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.stderr if status or stderr else result.stdout

    return run


def rows(printed):
    return [" ".join(line.split()) for line in printed.splitlines()]


def test_an_organiser_runs_a_day_from_the_terminal(run, tmp_path):
    run("new", "Terminal Cup", "--rounds", "football,shards", "--win", 2, "--tiebreaks", "victory_points")
    assert run("add", "--from", "-", input="Аня (Бастион)\n[red]Boris\n").count("lt_") == 2
    assert "lt_" in run("judge", "Pavel")
    assert run("judge", "pav", "--dismiss") == "Dismissed the judge Pavel.\n"
    assert "No judge goes by" in run("judge", "Pavel", "--dismiss", status=1)
    assert "a preview" in run("pair")
    assert rows(run("publish"))[2] == rows(run("tables"))[2]
    assert "#token=lt_" in run("slips")
    assert "round 1 table 1 has no result" in run("publish", status=1)
    assert "needs a score for each" in run("result", 1, 3, status=2)
    run("result", 1, "1,5", "1.5", "--winner", "аня")
    run("add", "Vera", "--club", "Old Guard")
    run("drop", "boris")
    run("return", "p2")
    run("publish")
    run("result", 1, "--forfeit", "Vera", "--winner", "Boris")
    run("penalty", "Vera", "-0.5", "Helped to clear up")
    run("set", "--places", 5, 2, 0)
    assert rows(run("standings"))[2:] == ["1 [red]Boris 5 1.5", "2 Аня Бастион 4 1.5", "3 Vera Old Guard 0.5 0"]
    assert "Below [red]Boris on points: 4 against 5." in run("why", "Аня")
    assert "2-е место из 3" in run("why", "Аня", "--lang", "ru")
    assert "won 1, drew 0, lost 1" in run("versus", "Аня", "[red]Boris")
    assert "Terminal Cup 2 of 3 4" in rows(run("history", "аня"))[1]
    assert "green" in run("statistics", "shards")
    assert "finished" in run("finish")

    run("results", "-o", tmp_path / "results.xlsx")
    run("export", tmp_path / "cup.jsonl")
    sheet, copy = (run("import", tmp_path / name).strip() for name in ("results.xlsx", "cup.jsonl"))
    assert "3 players" in run("show", "-t", sheet)
    assert "finished" in run("show", "-t", copy)
    assert "fits more than one tournament" in run("show", "-t", "terminal cup", status=1)


def test_changes_pass_over_an_imported_copy_and_reading_does_not(run, tmp_path):
    # The server also lists the public tournaments of other tests.
    original = run("new", "Twin Trophy").strip()
    run("add", "Anna")
    run("export", tmp_path / "cup.jsonl")
    copy = run("import", tmp_path / "cup.jsonl").strip()
    run("add", "Boris")
    run("add", "Vera", "-t", "twin trophy")
    assert [len(rows(run("players", *which))) - 1 for which in ([], ["-t", original])] == [1, 3]
    assert "read-only copy. -t ID" in run("standings", stderr=True)
    assert "read-only" in run("add", "Gleb", "-t", copy, status=1)
    assert f"({copy}, an imported copy), Twin Trophy ({original})" in run("show", "-t", "twin trophy", status=1)
    copies = run("list", stderr=True)
    assert copies.startswith(f"Imported copies, which are read-only: {copy}") and original not in copies


def test_a_name_that_fits_two_players_is_not_guessed(run):
    assert "not a number" in run("new", "Namesakes", "--win", "nan", status=2)
    run("new", "Namesakes")
    run("add", "--from", "-", input="Ivan Petrov\nIvan Orlov\n")
    assert "Ivan Petrov (p1), Ivan Orlov (p2)" in run("drop", "Ivan", status=1)
    assert "Ivan Orlov has dropped" in run("drop", "orlov")


def test_the_commands_and_the_services_refusals_speak_russian_when_asked(run):
    run("new", "Кубок", "--rounds", "football")
    run("add", "--from", "-", input="Аня\nБорис\n")
    assert rows(run("publish", "--lang", "ru"))[:2] == ["Тур 1, Футбол, опубликован", "Стол Игроки Счёт Результат"]
    assert "в туре 1 за столом 1 нет результата" in run("finish", "--lang", "ru", status=1)
    assert "'x' — не число" in run("result", 1, "x", "--lang", "ru", status=2)
    assert "тур 1, 2 игрока" in run("show", "--lang", "ru")
    for command in ("show", "tables", "log"):
        assert not re.search("[g-z]", run(command, "--lang", "ru"))  # An id has the letters up to f.
    run("erase", "p1", "--yes")
    assert "Игрок p1 (" in run("tables", "--lang", "ru")
    assert re.search(r"Round 1, football.*(  |– )p1 \((red|blue)\)", run("tables"), re.DOTALL)


def test_every_status_and_kind_of_result_has_a_word_which_in_english_is_its_code():
    codes = [*get_args(TournamentStatus), *get_args(OutingKind)]
    assert [*map(word, codes)] == codes


def test_a_file_is_previewed_corrected_and_then_imported(run, tmp_path):
    run("new", "Cup")
    listed = tmp_path / "list.txt"
    listed.write_bytes("Список\nАнна;Петрова\n".encode("koi8-r"))
    flags = ["add", "--from", listed, "--encoding", "koi8-r", "--header-row", 0, "--column", "2=surname"]
    assert {"Encoding: koi8-r", "Header: none", "2 = surname Петрова", "p1 Анна Петрова"} <= {
        line.replace("| ", "") for line in rows(run(*flags, "--dry-run"))
    }
    assert "Анна" not in run("players")
    assert "Анна Петрова" in run(*flags)

    before = run("list")
    sheet = "Runda;Gracz;Rywal;Wynik\n1;A;B;15-5"
    assert "no header was found" in run("import", "-", "--name", "Old", "--dry-run", input=sheet, status=1)
    shown = run(
        "import", "-", "--name", "Old", "--dry-run", "--columns", "Runda=round,2=player,3=opponent,4=score", input=sheet
    )
    assert {"3 Rywal = opponent B", "1 1 A 15 win", "1 A 3"} <= set(rows(shown))
    assert run("list") == before
