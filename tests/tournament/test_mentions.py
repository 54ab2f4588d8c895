import pytest

from letopis.tournament.mentions import naming


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Boris", "That was BORIS’s roll"),
        ("Анна К.", "Спор с Анной"),
        ("Пётр", "у Петра"),
        ("Павел", "по словам Павла"),
        ("Сергей Белый", "жалоба Белого"),
        ("Ян", "Яну засчитан гол"),
        ("Лев", "ход Льва"),
        ("x_(y)*", "x_ moved"),
    ],
)
def test_a_name_is_found_in_any_letter_case_and_any_grammatical_one(name, text):
    assert naming(name)(text)


@pytest.mark.parametrize(("name", "text"), [("Анна К.", "Как Жанна"), ("Anna", "Joanna"), ("…", "Anything")])
def test_an_initial_or_the_middle_of_a_word_is_no_mention(name, text):
    assert not naming(name)(text)
