import pytest

from tests.support.rosters import read_roster


@pytest.mark.parametrize("total", ["Итого:", "Всего очков", "Grand total"])
def test_a_russian_sheet_is_answered_in_russian_and_its_totals_are_not_models(total):
    sheet = f"Отряд;Модель;Очки;Стойкость\r\nСтража;Ёж;12,5;4\r\n;Подытог;12,5;\r\n{total};;20;\r\n"
    roster = read_roster(sheet.encode("cp1251"), language="ru")
    assert [model.name for unit in roster.units for model in unit.models] == ["Ёж"]
    assert "Итог в файле — 20, а сумма его позиций — 12,5." in roster.warnings
    assert "Размер базы не указан, принята круглая база 25 мм: Ёж." in roster.warnings


@pytest.mark.parametrize("flight", ["Полёт", "полет", "Flight"])
def test_an_anima_rule_is_either_used_or_reported(flight):
    roster = read_roster(f"Имя;Жизни;Правила\nЁж;12;{flight}, Призыв, Берсерк\n".encode("cp1251"))
    (model,) = roster.units[0].models
    assert (model.flies, model.summon, model.leader) == (True, True, False)
    assert "These rules play no part in the mission, and were left out: Берсерк." in roster.warnings


def test_special_rules_are_read_under_their_russian_names():
    roster = read_roster("Отряд;Стойкость;Правила\nЛорд;4;Контратака, Независимый персонаж\n".encode("cp1251"))
    assert roster.units[0].rules == ("counter_attack", "independent_character")


def test_warnings_that_change_play_come_before_routine_ones():
    warnings = read_roster(b"unit,T,colour\nGuards,3,red\n").warnings
    openings = ("These columns", "No unit type", "Before play", "No base size")
    places = [next(at for at, each in enumerate(warnings) if each.startswith(words)) for words in openings]
    assert places == sorted(places)
