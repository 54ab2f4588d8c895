import pytest

from letopis.engine.values import Invalid
from letopis.formats.players import read_players
from letopis.formats.sheet_export import write_xlsx
from letopis.tournament.registration import NewPlayer
from tests.support.files import fault, source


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
    assert read_players(source(data)) == [NewPlayer("Аня", "Бастион"), NewPlayer("Борис")]


def test_the_commonest_mark_parts_the_cells():
    assert read_players(source(b"Anna;),Bastion\nBoris,Keep")) == [
        NewPlayer("Anna;)", "Bastion"),
        NewPlayer("Boris", "Keep"),
    ]


def test_a_roster_column_is_the_players_army():
    assert read_players(source(b"player,roster\nAnna,Necrons\n")) == [NewPlayer("Anna", army="Necrons")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n\n", "file: the list has no players"),
        ("Anna\nBoris\nANNA", "row 3: 'ANNA' is in row 1 too"),
        ("Anna, Boris, Vera, Gleb", "row 1: the row has more than a name"),
        ("name,club\n,Bastion", "row 2: name is empty"),
        ("Liam O'Hara\nLiam O’Hara", "row 2: .* is in row 1 too"),
        ("name,club\nanna@example.org,Bastion", "row 2: an address"),
        (fault("06-names.json"), "this is JSON"),
        ('{"players": ["Анна"]}', "this is JSON"),
        ("<ul><li>Anna</li></ul>", "this is HTML"),
    ],
)
def test_a_bad_list_is_refused_with_its_row(text, cause):
    with pytest.raises(Invalid, match=cause):
        read_players(source(text))


def read(file, **how):
    """Each player as `name/club/army`, and the warnings as one text."""
    players = read_players(file := source(file, **how))
    texts = ["/".join(text or "" for text in (each.name, each.club, each.army)).rstrip("/") for each in players]
    return texts, " ".join(file.warnings.sentences())


@pytest.mark.parametrize(
    ("file", "players"),
    [
        (fault("01-player-called-nik.txt"), "Анна, Борис, Глеб, Ник, Вера, Ольга"),
        ("Анна, Бастион\nНик, Север\nВера, Юг", "Анна/Бастион, Ник/Север, Вера/Юг"),
        ("Анна\nНик\nВера", "Анна, Ник, Вера"),
        ("Nick\nAnna", "Nick, Anna"),
        ("Anna,Keep\nNick,Team\nVera,Keep", "Anna/Keep, Nick/Team, Vera/Keep"),
        ("+------+\n| Name |\n+------+\n| Anna |", "Anna"),
        ("Имя\nАнна\nНик", "Анна, Ник"),
        (fault("05-name-and-surname.csv"), "Anna Petrova/Bastion, Boris Orlov/North Gate"),
        (fault("05-first-and-last-name.csv"), "Anna Petrova/Bastion, Boris Orlov/North Gate"),
        ("№;Фамилия;Имя;Отчество;Город\n1;Петрова;Анна;Львовна;Тверь\n2;;;;", "Анна Львовна Петрова"),
        ("Player,Surname\nAnna Petrova,Petrova\nBoris,Orlov", "Anna Petrova, Boris Orlov"),
        (fault("06-markdown-table.txt"), "Anna/Bastion, Boris/North Gate"),
        ("| 1 | Анна | Юг |\n|:-:|---|---|\n| 2 | Борис | |", "Анна/Юг, Борис"),
        (fault("06-sign-up-form.csv"), "Anna Petrova//Necrons, Boris Orlov//Tau"),
        ("First Name,Last Name,Email,Faction,Team\nAnna,Petrova,a@example.org,Tau,Keep", "Anna Petrova/Keep/Tau"),
        ("Timestamp,Email Address,Your name,Club\n4/2/2026 9:15:00,a@example.org,Anna,Keep", "Anna/Keep"),
        (
            "Отметка времени;Адрес электронной почты;Как вас зовут?;Ваш клуб;Какой армией играете?\n"
            "02.04.2026 9:15:00;a@example.org;Анна;Юг;Тау",
            "Анна/Юг/Тау",
        ),
        ("No Name, Team Rocket\nAnna, Keep", "No Name/Team Rocket, Anna/Keep"),
        ("[ABC] Anna\n@boris\nAnna,,Tau", "[ABC] Anna, @boris, Anna//Tau"),
        ("1. @anna\n2. **Boris**\n* **Vera** (Keep)", "@anna, Boris, Vera/Keep"),
        ("Имя;Клуб;Согласие на обработку данных\nАнна;нет;Да\nБорис;—;Да\nВера;Юг;Да", "Анна, Борис, Вера/Юг"),
        ("Фамилия;Имя;Ник\nПетрова;Анна;Гроза", "Анна Петрова"),
        ("Vera at Home.Base\nAnna", "Vera at Home.Base, Anna"),
        ("Petrova, Keep\nOrlov, Bastion", "Petrova/Keep, Orlov/Bastion"),
        ("[list]\n[*][b]Anna[/b]\n[*]Boris\n[/list]", "Anna, Boris"),
    ],
)
def test_an_ordinary_list_is_read_whole_with_no_warning(file, players):
    assert read(file) == (players.split(", "), "")


@pytest.mark.parametrize(
    ("file", "players", "warning"),
    [
        (fault("06-heading.txt"), "Anna, Boris", "row 1 'Entrants'"),
        ("Список участников\nАнна\nРезерв\nБорис\nВсего: 2", "Анна, Борис", "row 3 'Резерв'; row 5 'Всего: 2'"),
        ("Spring Cup 2026\nAnna\nBoris", "Anna, Boris", "row 1 'Spring Cup 2026'"),
        ("Saturday\n1. Anna\n2. Boris", "Anna, Boris", "row 1 'Saturday'"),
        ("Saturday\n\nAnna\nBoris", "Saturday, Anna, Boris", "Row 1: 'Saturday' is taken for a player"),
        ("Anna\nBoris\nPlayer\nVera", "Anna, Boris, Player, Vera", "Row 3: 'Player' is taken for a player"),
        ("Кто идёт\nАнна", "Анна", "row 1 'Кто идёт'"),
        ("Players for Saturday\nAnna\nPage 1 of 1", "Anna, Page 1 of 1", "Row 3: 'Page 1 of 1' is taken"),
        ("2 апреля 2026 09:15;Анна;ул. Мира 5\n10:20;Борис;9123456789", "Анна, Борис", "left out (1, 3)"),
        ("46114.385,Anna\n46115.7,Boris", "Anna, Boris", "left out (1)"),
        ("Apr 2 2026 9:15,Anna,12 High Street", "Anna", "left out (1, 3)"),
        ("Saturday\nName\nAnna", "Anna", "row 1 'Saturday'"),
        ("Name,Club\nAnna,Keep\nWaiting list,\nBoris,\nTotal,2", "Anna/Keep, Boris", "row 3 'Waiting list'; row 5"),
        ("Confirmed\nAnna\nГруппа Б\nBoris", "Anna, Boris", "row 1 'Confirmed'; row 3 'Группа Б'"),
        ("Name,Club\nGroup A,\nAnna,Keep", "Anna/Keep", "row 2 'Group A'"),
        ("№;ФИО;Взнос\n1;Анна;500\n;Итого;500", "Анна", "row 3 'Итого'"),
        ("1. Anna\n2. Boris (Keep)\n3.\n4. Vera", "Anna, Boris/Keep, Vera", "row 3 '3.'"),
        ("Anna, Boris, Vera", "Anna/Boris/Vera", "Row 1: 'Boris' is taken for a club"),
        ("Анна;Петрова\nБорис;Орлов", "Анна/Петрова, Борис/Орлов", "Row 1: 'Петрова' is taken for a club"),
        (
            "Ann\nBob\nEve\nKim, Keep\nLev, l@example.org\nJo, j@example.org",
            "Ann, Bob, Eve, Kim/Keep, Lev, Jo",
            "row 5",
        ),
        ("Anna @anna_p\nBoris (@borya)\nVera - vera at example dot org", "Anna, Boris, Vera", "was left out"),
        ("name,club\nAnna,@anna_p\nBoris,Keep", "Anna, Boris/Keep", "left out: row 2"),
        ("Ник\nАнна\nБорис", "Анна, Борис", "Row 1: 'Ник' is taken for the header"),
        ("Когда,Кто\n02.04.2026 09:15,Анна", "Анна", "its column 'Кто' for the players' names"),
        ("Who,Club\nAnna,Keep", "Anna/Keep", "its column 'Who' for the players' names"),
        ("Name,Shoes\nAnna,red", "Anna", "not understood: Shoes"),
        ("Anna Petrova\nPetrova Anna", "Anna Petrova, Petrova Anna", "Row 2: 'Petrova Anna' is like 'Anna Petrova'"),
        (fault("10-emails.txt"), "Anna/Petrova, Boris/Orlov", "left out (3)"),
        ("02.04.2026 09:15;Анна;+7 (912) 345-67-89;Юг;@anna_p", "Анна/Юг", "left out (1, 3, 5)"),
        ("Anna <anna@example.org>\nBoris (b@example.org)\nVera - 8 912 345 67 89", "Anna, Boris, Vera", "was left out"),
        ("Anna, Keep\nBoris, b@example.org", "Anna/Keep, Boris", "left out: row 2"),
        ("name,club,army\nAnna,a@пример.рф,vk.com/anna", "Anna", "left out: row 2"),
    ],
)
def test_what_is_passed_over_or_guessed_is_named(file, players, warning):
    found, warnings = read(file)
    assert found == players.split(", ")
    assert warning in warnings


def test_the_sender_can_correct_a_list_with_no_header():
    assert read("Ник\nАнна", header_row=0) == (["Ник", "Анна"], "")
    assert read(fault("10-emails.txt"), columns=("2=surname",)) == (["Anna Petrova", "Boris Orlov"], "")
    assert read("a,Anna,c,Keep", columns=("ignore", "name", "ignore", "club")) == (["Anna/Keep"], "")


def test_an_address_is_left_out_even_of_a_column_that_the_sender_named():
    assert read(fault("10-emails.txt"), columns=("player", "surname", "army"))[0] == ["Anna Petrova", "Boris Orlov"]


def test_a_name_that_looks_like_one_entered_before_is_warned_of():
    read_players(file := source("Liam O’Hara"), entered=["Liam O'Hara"])
    assert "is like 'Liam O'Hara'" in file.warnings.sentences()[0]


@pytest.mark.parametrize(
    ("name", "encoding", "first"),
    [
        ("04-polish.windows-1250.csv", "windows-1250", "Łukasz Żółtowski/Twierdza"),
        ("04-simon.windows-1252.csv", "cp1252", "Šimon Novak/Bastion"),
        ("04-russian.koi8-r.csv", "KOI8-R", "Анна Петрова/Бастион"),
        ("04-russian.cp866.csv", "ibm866", "Анна Петрова/Бастион"),
    ],
)
def test_a_declared_encoding_is_obeyed_and_a_guessed_one_is_named(name, encoding, first):
    players, warnings = read(fault(name), encoding=encoding)
    assert (players[0], warnings) == (first, "")
    assert "its encoding was guessed" in read(fault(name))[1]


def test_the_usual_code_pages_are_guessed_rightly():
    assert read(fault("04-simon.windows-1252.csv"))[0][0] == "Šimon Novak/Bastion"
    assert read(fault("04-russian.cp866.csv"))[0][0] == "Анна Петрова/Бастион"
    assert read("ИВАНОВ\nПЕТРОВ\n".encode("cp1251"))[0] == ["ИВАНОВ", "ПЕТРОВ"]


def test_text_that_is_not_in_its_declared_encoding_is_refused_with_its_line():
    with pytest.raises(Invalid, match="line 2: the text is not valid utf-8"):
        read("Anna\nБорис".encode("cp1251"), encoding="utf-8")


def test_a_list_may_end_as_dos_ends_a_file():
    assert read(b"Anna\r\nBoris\r\n\x1a") == (["Anna", "Boris"], "")


def test_a_list_that_is_too_long_to_read_whole_is_refused_rather_than_cut_short():
    with pytest.raises(Invalid, match="limit of 6,143 rows"):
        read("Anna\n" + "Reserves:\n" * 7000 + "Boris")
