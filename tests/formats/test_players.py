import pytest

from letopis.engine.values import Invalid
from letopis.formats.players import read_players
from letopis.formats.sheet_export import write_xlsx
from letopis.tournament.registration import NewPlayer


@pytest.mark.parametrize(
    "data",
    [
        "Аня, Бастион\nБорис\n".encode(),
        "1. Аня (Бастион)\r\n\r\n2) Борис\r\n".encode("cp1251"),
        "1\tАня\tБастион\n2\tБорис\t\n".encode("utf-16"),
        "sep=;\n# 1 мая\nУчастники:\n- Аня; Бастион\n- Борис".encode(),
        "Запись на турнир\n№;Клуб;ФИО\n1;Бастион;Аня\n2;;Борис\n".encode(),
        write_xlsx(["Name", "Club"], [["Аня", "Бастион"], ["Борис", None]]),
        write_xlsx(["Аня", "Бастион"], [["Борис", None]]),
    ],
    ids=["commas", "forum", "cells", "bullets", "header", "xlsx", "xlsx-without-header"],
)
def test_a_list_is_read_as_people_paste_it(data):
    assert read_players(data) == [NewPlayer("Аня", "Бастион"), NewPlayer("Борис")]


def test_the_commonest_mark_parts_the_cells():
    assert read_players(b"Anna;),Bastion\nBoris,Keep") == [NewPlayer("Anna;)", "Bastion"), NewPlayer("Boris", "Keep")]


def test_a_roster_column_is_the_players_army():
    assert read_players(b"player,roster\nAnna,Necrons\n") == [NewPlayer("Anna", army="Necrons")]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("\n\n", "file: the list has no players"),
        ("Anna\nBoris\nANNA", "row 3: 'ANNA' is in row 1 too"),
        ("Anna, Boris, Vera, Gleb", "row 1: the row has more than a name"),
        ("name,club\n,Bastion", "row 2: player is empty"),
    ],
)
def test_a_bad_list_is_refused_with_its_row(text, fault):
    with pytest.raises(Invalid, match=fault):
        read_players(text.encode())
