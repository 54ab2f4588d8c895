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
from tests.support.files import fault, source

SAMPLES = Path(__file__).parents[3] / "shared" / "samples" / "results"
HEADER = "round,table,player,score\n"


def read(rows):
    return read_results(source(HEADER + rows.replace(" ", "\n")))


def imported(event):
    return Club.from_past(event, scoring=scoring_for(event, Scoring(points="score")), tiebreaks=("sos", "esos"))


@pytest.mark.skipif(not SAMPLES.exists(), reason="the samples of real events are not part of the project")
@pytest.mark.parametrize("name", ["swiss-9-players", "swiss-40-players"])
def test_a_real_event_reproduces_its_published_standings(name):
    standings = imported(read_results(file := source((SAMPLES / f"{name}.csv").read_bytes()))).standings()
    assert file.warnings.sentences() == ()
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
    (round,) = read_results(source(data)).rounds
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
    event = read_results(file := source(HEADER + "1,1,A,\n1,1,B,"))
    assert file.warnings.sentences() == ("Row 2: table 1 of round 1 has no result yet.",)
    assert len(imported(event).state.unsettled()) == 1


def test_two_spellings_are_one_player_unless_they_share_a_round():
    event = read("1,1,Пётр,1 1,1,max,0 2,1,ПЕТР,1 2,1,max,0 2,2,Max,3")
    assert [player.name for player in event.players] == ["Пётр", "max", "Max"]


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
        ("1,1,A,3 1,1,B,0 1,1,C,0 1,1,D,0 1,1,E,0", "row 6", "more than 4 players"),
        ("1,1,A,3 1,2,B,0 1,3,C,3", "file", "every row would be a bye"),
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


def test_far_too_many_players_are_refused_before_the_rest_is_read():
    with pytest.raises(Invalid, match="at most 2,048 players"):
        read(" ".join(f"1,1,P{number},0" for number in range(7000)) + " 1,1,more,cells,than,the,header")


def points(file, **how):
    """Each player's points at 3, 1 and 0, as `name points` in the order of names, and the warnings as one text."""
    earned = Club.from_past(read_results(file := source(file, **how))).points()
    return ", ".join(f"{name} {earned[name]}" for name in sorted(earned)), " ".join(file.warnings.sentences())


def sheet(text):
    return text.replace(" / ", "\n")


TWO_ROUNDS = "Anna 6, Boris 3, Gleb 3, Vera 0"
A_WINS = "A 3, B 0"
WITH_A_BYE = "A 3, B 0, C 3"
NOBODY = "—", "---", "n/a", "*BYE*", "Bye 1", "No opponent", "Free win", "нет соперника", "свободен", "Бай"


@pytest.mark.parametrize(
    ("file", "standings"),
    [
        (fault("02-row-for-each-match.csv"), TWO_ROUNDS),
        (fault("02-players-a-and-b.csv"), TWO_ROUNDS),
        (fault("05-results-with-surnames.csv"), "Anna Petrova 3, Anna Sokol 3, Boris Orlov 0"),
        (fault("09-dash-for-opponent.csv"), "Anna 3, Boris 0, Vera 3"),
        *(
            (sheet(text), standings)
            for text, standings in [
                ("Score 2,Player 2,Round,Player 1,Score 1 / 5,B,1,A,15", A_WINS),
                ("Round,P1,P1 VP,P2,P2 VP,P1 Faction / 1,A,15,B,5,Tau", A_WINS),
                ("Round,Table,Player,Score,Player,Score / 1,1,A,15,B,5", A_WINS),
                ("Round,Opponent,Score,Player,Score / 1,B,5,A,15", A_WINS),
                ("Тур;Стол;Игрок 1;Очки 1;Очки 2;Игрок 2 / 1;1;A;15;5;B / 1;2;C;10;;—", WITH_A_BYE),
                ("Тур;Игрок А;Игрок Б;Счёт / 1;B;A;5:15 / 1;бай;C;0:20", WITH_A_BYE),
                ("Тур;Игрок;Соперник;Очки;Очки соперника / 1;A;B;15;5 / 1;B;A;5;15 / 1;C;;10;", WITH_A_BYE),
                ("Round,Table,Player,Opponent,Score / 1,1,A,B,15 / 1,1,B,A,5", A_WINS),
                ("Round,White,Black,Result / 1,B,A,0-1 / 2,A,B,½-½ / 3,A,B,1/2-1/2", "A 5, B 2"),
                ("Round,Player 1,Player 2,Winner / 1,B,A,A / 2,A,B,Draw / 3,B,A,Player 2", "A 7, B 1"),
                ("Round,Player 1,Player 2,Result / 1,B,A,-/+ / 2,A,B,1F-0F / 3,B,A,A wins", "A 9, B 0"),
                ("Тур;Победитель;Проигравший / 1;A;B", A_WINS),
                ("Round,Winner,Loser,Winner score,Loser score / 1,A,B,5,2", A_WINS),
                ("Тур;Игрок №1;Счёт 1;vs;Счёт 2;Игрок №2 / 1;A;2;vs;1;B / 1;C (бай);2;;;", WITH_A_BYE),
                ("Round,Player,Opponent,Result / 1,B,A,L", A_WINS),
                ("Round,White,Black,Result / 1,A,B,1½-½", A_WINS),
                ("Round,Bo.,White,Result,Black / 1,1,A,+ - -,B / 2,1,B,--+,A", "A 6, B 0"),
                ("Round,Your name,Your score,Opponent's name,Opponent's score / 1,A,15,B,5", A_WINS),
                ("Round,Player,Score,Played against,Their score / 1,A,15,B,5 / 1,C,,BYE,", WITH_A_BYE),
                ("Тур;Стол;Игрок;ТО;ВП / 1;1;A;3;15 / 1;1;B;0;5", A_WINS),
                ("Тур;Стол;Игрок;Результат / 1;1;A;Победа / 1;1;B;Поражение / 1;2;C;бай", WITH_A_BYE),
                ("Тур;Стол;Игрок;Очки;Результат / 1;1;A;0;тех. победа / 1;1;B;;неявка", A_WINS),
                ("round,table,player,result / 1,1,A,15 / 1,1,B,5", A_WINS),
                ("round,table,player,score,result / 1,1,A,7,win / 1,1,B,7,loss", A_WINS),
                ("round,table,player,score,result / 1,1,A,15,1-0 / 1,1,B,5,0-1", A_WINS),
                ("round,table,player,score,place,army / 1,1,A,15,7,Tau / 1,1,B,5,2,Orks", A_WINS),
                (
                    "Round 1 / Table,Player,Score / 1,A,1 / 1,B,0 / Тур 2 / Table,Player,Score / 1,A,1 / 1,B,0",
                    "A 6, B 0",
                ),
                ("round,table,player,score / 1,1,A,9 / 1,1,B,7 / 1,1,C,5 / 1,1,D,3", "A 3, B 2, C 1, D 0"),
                ("Round,P1,P2,P3,Score 1,Score 2,Score 3 / 1,A,B,C,1,3,2", "A 0, B 3, C 1"),
                (
                    "round,table,player,score,result,points / 1,1,A,1,place,3 / 1,1,B,5,place,0 / 1,1,C,5,place,1",
                    "A 3, B 0, C 1",
                ),
            ]
        ),
        *(
            (sheet(f"round,table,player,score / 1,1,A,3 / 1,1,B,0 / 1,2,C,3 / 1,2,{nobody},"), WITH_A_BYE)
            for nobody in NOBODY
        ),
    ],
)
def test_what_organisers_keep_is_read_with_no_warning(file, standings):
    assert points(file) == (standings, "")


@pytest.mark.parametrize(
    ("file", "standings", "warning"),
    [
        (fault("07-result-column.csv"), "Anna 3, Boris 0, Gleb 0, Vera 3", "Row 4: the result disagrees"),
        (fault("08-two-apostrophes.csv"), "Anna 0, Liam O'Hara 6", "Row 4: 'Liam O’Hara' is taken to be"),
        ("1,1,Пётр,1 / 1,1,B,0 / 2,1,ПЕТР,1 / 2,1,B,0", "B 0, Пётр 6", "Row 4: 'ПЕТР' is taken to be 'Пётр'"),
        ("1,1,Вера,1 / 1,1,D,0 / 2,1,Вepa,1 / 2,1,D,0", "D 0, Вера 6", "is taken to be 'Вера'"),
        ("1,1,Li-Na,1 / 1,1,D,0 / 2,1,Li – Na,1 / 2,1,D,0", "D 0, Li-Na 6", "is taken to be 'Li-Na'"),
        ("1,1,José,1 / 1,1,D,0 / 2,1,Jose,1 / 2,1,D,0", "D 0, Jose 3, José 3", "Row 4: 'Jose' is like 'José'"),
        ("1,1,Ян,1 / 1,1,D,0 / 2,1,Ян (дроп),1 / 2,1,D,0", "D 0, Ян 3, Ян (дроп) 3", "'Ян (дроп)' is like 'Ян'"),
        ("1,1,A,3 / 1,1,No show,0", "A 3, No show 0", "Row 3: 'No show' is taken for a player"),
        ("1,1,A,3 / 1,1,B,0 / 1,2,C,", WITH_A_BYE, "Row 4: the bye has no score"),
        ("1,1,A,3 / 1,1,B,0 / 1,,Round total,3", A_WINS, "row 4 'Round total'"),
        ("1,1,max,1 / 1,1,Max,0", "Max 0, max 3", "taken for two players"),
        ("1,1,A,3 / 1,1,B,0 / 3,1,A,3 / 3,1,B,0", "A 6, B 0", "Row 4: the sheet skips rounds before this one (2)"),
        ("1,1,A,3 / 1,1,B,0 / Итого,,,3 / ,,Total,3", A_WINS, "row 4 'Итого'; row 5 'Total'"),
        ("1,1,A,3 / 1,1,B,0 / Round 1 total,,,3", A_WINS, "row 4 'Round 1 total'"),
        ("round,table,player,score,notes / 1,1,A,0, / 1,1,B,0,no show", "A 1, B 1", "Row 3 has the note"),
        ("round,table,player,score,result / 1,1,A,3,2 / 1,1,B,0,1", A_WINS, "the scores are followed"),
        ("Morning,,, / 1,1,A,3 / 1,1,B,0", A_WINS, "row 2 'Morning'"),
        ("1,1,A,3 / 1,1,B,0 / 1,2,C,8 / 1,3,D,12", "A 3, B 0, C 3, D 3", "each gets a bye: row 4; row 5"),
        ("1,1,A,3 / 1,1,B,0 / 1,1,bye,", A_WINS, "Row 4 is taken for an empty chair"),
        ("1,1,A,3 / 1,1,Dummy,0", "A 3, Dummy 0", "Row 3: 'Dummy' is taken for a player"),
        ("1,1,A,3 / 1,1,B,0 / 1,2,C,no show", A_WINS, "Row 4: 'C' has no opponent and did not play"),
        (
            "1,1,A,4 / 1,1,B,3 / 1,1,C,2 / 1,1,D,1 / 1,2,E,1 / 1,2,F,1",
            "A 3, B 2, C 1, D 0, E 1, F 1",
            "check its number",
        ),
        ("round,player,opponent,result / 1,B,A,forfeit", A_WINS, "does not say who forfeited"),
        ("round,table,player,score,result / 1,1,A,3,wow / 1,1,B,0,", A_WINS, "Row 2: the result 'wow' is not"),
        ("round,table,player,score,result / 1,1,A,3,0 / 1,1,B,0,1", A_WINS, "the scores are followed"),
        ("round,table,player,score,points / 1,1,A,3,2 / 1,1,B,0,0", A_WINS, "Row 2 gives 2 tournament points"),
        ("round,table,player,score,club / 1,1,A,3,X / 1,1,B,0, / 2,1,A,3,Y", "A 6, B 0", "Row 4: 'A' has another club"),
    ],
)
def test_what_could_mean_two_things_is_warned_of_with_its_row(file, standings, warning):
    if isinstance(file, str):
        file = sheet(file if file.startswith("round") else HEADER + file)
    found, warnings = points(file)
    assert found == standings
    assert warning in warnings


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (fault("03-table-without-number.csv"), "row 4: this row and row 5 have scores but no table"),
        (fault("03-bye-shares-a-table.csv"), "row 7: table 2 has a bye and 3 players"),
        (fault("11-thousands-point.xlsx"), "row 2: .*'1.250', which is ambiguous"),
        ("round,table,player,result / 1,1,A,win / 1,1,B,win", "row 3: the results at this table contradict"),
        ("round,table,player,score / 1,1,A,15-5 / 1,1,B,15-5", "row 2: row 3 gives 'B' another score"),
        ("round,table,player,result / 1,1,A,wow / 1,1,B,", "row 2: the result 'wow' is not understood"),
        ("round,table,p1,p2,score / 1,1,A,B,2-1 / 1,1,C,D,2-1", "row 3: row 2 has another game at this table"),
        ("round,player,opponent,score / 1,A,B,15", "row 2: the score is empty for 'B'"),
        ("round,table,player,result / 1,1,A,win / 1,1,B,loss / 1,2,C,loss", "row 4: 'C' has the result of a game"),
        ("table,player,score / 1,A,1", "row 1: the header lacks round"),
    ],
)
def test_what_cannot_be_settled_is_refused_with_its_row(file, cause):
    with pytest.raises(Invalid, match=cause):
        points(sheet(file) if isinstance(file, str) else file)


def test_a_forfeit_is_no_game_played_and_a_skipped_round_keeps_its_number():
    first, skipped, third = read_results(source(sheet("round,p1,p2,result / 1,A,B,+:- / 3,A,B,not played"))).rounds
    assert (first.tables[0].forfeits, skipped.players, third.tables[0].unplayed) == (("B",), [], True)


def test_columns_in_any_language_can_be_named():
    file = "Runda;Gracz;Rywal;Wynik\n1;A;B;15-5"
    assert points(file, header_row=1, columns=("round", "player", "opponent", "score")) == (A_WINS, "")


def test_warnings_and_refusals_come_in_russian():
    read_results(file := source(sheet("Тур;Стол;Игрок;Очки / 1;1;Аня;1 / 1;1;Ян;0 / Итого;;;1"), "ru"))
    assert file.warnings.sentences() == ("Пропущено как название, заголовок, итог или примечание: строка 4 «Итого».",)
    with pytest.raises(Invalid) as refusal:
        read_results(source("Тур;Стол;Игрок;Очки\n1;1;Аня;три", "ru"))
    assert refusal.value.detail.worded("ru") == "строка 2: в столбце «Очки» стоит «три», а это не число"
