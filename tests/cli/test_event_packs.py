import pytest

from tests.cli import test_tournament
from tests.cli.test_tournament import rows

run = test_tournament.run


def test_an_organiser_runs_a_pack_from_the_terminal(run, tmp_path):
    run("new", "Pack Cup", "--rounds", "any", "--preset", "20-0", "--bye", 13, "--vary-tables")
    run("extra", "paint", "--name", "Painting", "--most", 10, "--weight", "0,5", "--tiebreak", 2)
    assert "points from games + 2 × Painting" in run("award", "overall", "game_points", "paint=2")
    run("cut", 2, "--drawn-game", "official")
    shown = run("show")
    assert all(part in shown for part in ("6+ 11–9", "bye 13", "sos, paint, esos", "top 2 go through after round 1"))
    run("add", "--from", "-", input="Anna\nBoris\nVera\nGleb\n")
    run("edit", "Vera", "--table", 7)
    assert "Bye: Anna" in run("publish", "--bye", "Anna", "--bye", "Boris")
    run("add", "Nina")
    assert "nobody drew a bye" in run("seat", "Nina", status=1)
    assert rows(run("seat", "Nina", "Boris"))[1].startswith("1 Nina (red) – Boris (blue)")
    run("result", 1, 80, 20)
    run("result", 7, 50, 50)
    assert "must be from 0 to 10" in run("score", "paint", "Vera", 11, status=1)
    run("score", "paint", "Vera", 8, "Gleb", 2, "Anna", 1)
    assert rows(run("score", "paint", "Anna", "-"))[1:] == []
    assert rows(run("score", "paint"))[1:] == ["Vera 8", "Gleb 2"]
    assert run("penalty", "Gleb", -1, "List on time").strip() == "Bonus 1: Gleb, +1."
    assert "No cut has begun" in run("bracket", status=1)
    assert "Final" not in run("pair", "--mission", "any", "--cut", "none")
    run("publish")
    run("result", 7, 1, 1, "--winner", "Vera")
    assert rows(run("bracket"))[1] == "Final 7 (1) Nina – (2) Vera 1 : 1 Vera"
    assert [row.split()[1:3] for row in rows(run("standings"))[2:]] == [
        ["Vera", "14"],
        ["Nina", "20"],
        ["Anna", "13"],
        ["Gleb", "12"],
        ["Boris", "0"],
    ]
    assert rows(run("awards", "--lang", "ru"))[1] == "overall overall очки за партии + 2 × Painting Vera 26"
    run("standings", "--words", "-o", tmp_path / "standings.csv")
    assert "Strength of schedule" in (tmp_path / "standings.csv").read_text(encoding="utf-8")


def test_the_standings_head_their_sums_with_words_in_russian_and_with_ids_in_english(run):
    run("new", "Headings", "--tiebreaks", "sos,victory_points")
    run("extra", "paint", "--name", "Покрас [/армии]", "--tiebreak", 1)
    russian = rows(run("standings", "--lang", "ru"))[1]
    assert russian == "Место Игрок Клуб Очки Сила соперников Победные очки Покрас [/армии]"
    assert rows(run("standings"))[1] == "Rank Player Club Points sos victory_points paint"


def test_bands_are_given_one_by_one_and_go_when_points_come_from_elsewhere(run):
    run("new", "Bands", "--band", "0:2:1", "--band", "2,5:3:0")
    assert "by the margin (0+ 2–1, 2.5+ 3–0), bye 3" in run("show")
    assert "is not a band" in run("set", "--band", "0:2", status=2)
    assert "win 3" in run("set", "--points", "result")


@pytest.mark.parametrize(
    ("option", "written", "item"),
    [
        ("--rounds", "football,,shards", 2),
        ("--rounds", ",football", 1),
        ("--rounds", "football, ,shards", 2),
        ("--tiebreaks", "sos,,esos", 2),
    ],
)
def test_a_gap_in_a_list_is_refused(run, option, written, item):
    assert f"Item {item} of" in run("new", "Gaps", option, written, status=2)
    assert "Gaps" not in run("list")
