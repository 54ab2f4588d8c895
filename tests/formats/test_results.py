import csv
from fractions import Fraction
from pathlib import Path

import pytest

from letopis.engine.values import Invalid
from letopis.formats.results import read_results
from letopis.formats.sheet_export import write_xlsx
from letopis.tournament.past import PastBye, PastTable, scoring_for
from letopis.tournament.settings import Scoring
from tests.support.club import Club

SAMPLES = Path(__file__).parents[3] / "shared" / "samples" / "results"
HEADER = "round,table,player,score\n"


def read(rows):
    return read_results((HEADER + rows.replace(" ", "\n")).encode())


def imported(event):
    return Club.from_past(event, scoring=scoring_for(event, Scoring(points="score")), tiebreaks=("sos", "esos"))


@pytest.mark.skipif(not SAMPLES.exists(), reason="the samples of real events are not part of the project")
@pytest.mark.parametrize("name", ["swiss-9-players", "swiss-40-players"])
def test_a_real_event_reproduces_its_published_standings(name):
    standings = imported(read_results((SAMPLES / f"{name}.csv").read_bytes())).standings()
    ours = {
        player: (row.points, row.tiebreaks["sos"].value, row.tiebreaks["esos"].value)
        for player, row in standings.items()
    }
    rows = csv.DictReader((SAMPLES / f"{name}.standings.csv").read_text().splitlines())
    published = {row["player"]: tuple(Fraction(row[column]) for column in ("points", "sos", "esos")) for row in rows}
    assert ours == published
    assert list(ours.values()) == list(published.values())


@pytest.mark.parametrize(
    "data",
    [
        "Кубок клуба\r\n\r\nТУР;Стол;Игрок;Очки\r\n1;1;Аня;1,5\r\n1;1;Борис;0\r\n1;2;Вера;3\r\n".encode("cp1251"),
        "Player\tScore\tRound\tTable\nАня\t1.5\tRound 1\t#1\nБорис\t0\tR1\t1\nВера\t3\t1\tBYE\n".encode("utf-16"),
        (HEADER + "1,1,Аня,1.5\n1,2,Вера,3\n1,2,(Bye),0\n1.0,1,Борис,0\n").encode(),
        write_xlsx(
            ["Раунд", "№ стола", "Участник", "Счёт"], [[1, 1, "Аня", 1.5], [1, 1, "Борис", 0], [1, None, "Вера", 3]]
        ),
    ],
    ids=["russian-excel", "labels", "bye-as-a-player", "xlsx"],
)
def test_a_sheet_is_read_as_people_save_it(data):
    (round,) = read_results(data).rounds
    assert (round.tables, round.byes) == ((PastTable(1, ("Аня", "Борис"), (1.5, 0)),), (PastBye("Вера", 3),))


def test_only_those_missing_from_the_last_round_count_as_dropped():
    players = imported(read("1,1,A,3 1,1,B,0 2,1,A,3 2,1,Late,0 3,1,B,3 3,1,Late,0")).state.players.values()
    assert [(each.name, each.first_round, each.dropped) for each in players] == [
        ("A", 1, True),
        ("B", 1, False),
        ("Late", 2, False),
    ]


def test_an_opponent_met_twice_counts_twice_and_one_who_only_had_byes_has_no_schedule():
    club = imported(read("1,1,A,6 1,1,B,0 1,2,D,6 1,3,C,0 2,1,A,3 2,1,B,3 3,1,A,0 3,1,C,6"))
    assert club.points() == {"A": 9, "B": 3, "C": 6, "D": 6}
    assert club.tiebreak("sos") == {"A": (1.5 + 1.5 + 3) / 3, "B": 3, "C": 3, "D": 0}


def test_a_later_bye_is_worth_what_the_events_byes_were():
    assert scoring_for(read("1,1,A,4 1,1,B,1 1,2,C,6"), Scoring(points="score")).bye == 6
    assert scoring_for(read("1,1,A,4 1,1,B,1"), Scoring(points="score")).bye == 4


def test_a_table_with_no_scores_has_no_result_yet():
    event = read("1,1,A, 1,1,B,")
    assert event.warnings == ("row 2: table 1 of round 1 has no result yet",)
    assert len(imported(event).state.unsettled()) == 1


def test_two_spellings_are_one_player_unless_they_share_a_round():
    event = read("1,1,Пётр,1 1,1,max,0 2,1,ПЕТР,1 2,1,max,0 2,2,Max,3")
    assert [player.name for player in event.players] == ["Пётр", "max", "Max"]
    assert event.warnings == ("'ПЕТР' is taken to be 'Пётр'",)


@pytest.mark.parametrize(
    ("rows", "where", "cause"),
    [
        ("", "file", "no results"),
        ("1,1,A,3 1,1,B,three", "row 3", "not a number"),
        ("1,1,A,3 1,1,B,", "row 3", "score is empty"),
        ("1,1,A,3 1,1,,0", "row 3", "player is empty"),
        ("1,1,A,3 ,1,B,0", "row 3", "round is empty"),
        ("1,1,A,3 1,,B,0", "row 3", "table is empty"),
        ("1,1,A,3 1,1,B,0 1,2,A,3", "row 4", "in round 1 already, in row 2"),
        ("1,1,A,3 1,1,B,0 1,1,C,0 1,1,D,0", "row 5", "more than 3 players"),
        ("1,1,A,3 1,1,B,0 22,1,A,3", "row 4", "no row has round 2"),
        ("0,1,A,3", "row 2", "from 1 to 100"),
        ("1.5,1,A,3", "row 2", "not a whole number"),
        ("1,1,A,1e9", "row 2", "beyond"),
        (f"1,1,{'A' * 201},3", "row 2", "longer than 200"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_row_and_cause(rows, where, cause):
    with pytest.raises(Invalid, match=cause) as refusal:
        read(rows)
    assert refusal.value.field == where
