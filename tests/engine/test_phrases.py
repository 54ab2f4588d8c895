import pytest

from letopis.engine.phrases import Phrase, formatter
from letopis.engine.values import Invalid


def fill(wording, language="en", **fields):
    return formatter(language).fill(wording, fields, "code")


@pytest.mark.parametrize(
    ("word", "numbers"),
    [("тур", [1, 21, 101, -1]), ("тура", [2, 4, 23, 1.5]), ("туров", [0, 5, 11, 12, 14, 20, 111])],
)
def test_a_russian_word_agrees_with_its_number(word, numbers):
    assert {fill("{n:тур|тура|туров}", "ru", n=number) for number in numbers} == {word}


def test_an_english_word_is_singular_for_one_alone():
    assert [fill("{n} {n:round|rounds}", n=n) for n in (0, 1, 21)] == ["0 rounds", "1 round", "21 rounds"]


def test_a_part_in_brackets_is_left_out_when_its_field_is_unknown_and_double_brackets_stay():
    wording = "seats[[{index}]][ in round {round}]"
    assert fill(wording, index=0, round=None) == "seats[0]"
    assert fill(wording, index=0, round=2) == "seats[0] in round 2"


def test_numbers_and_lists_are_written_as_the_language_writes_them():
    fields = {"length": 2.5, "count": 10**20, "names": ["Ann", "Bo"]}
    assert fill("{length:in}; {count}; {names}", "ru", **fields) == "2,5″; 100000000000000000000; Ann, Bo"


@pytest.mark.parametrize("name", ["red", "{name}", "[x]", "[[1.5]]"])
def test_a_persons_text_is_never_translated_or_read_as_a_wording(name):
    assert Phrase("input.at", field=None, message=name).worded("ru") == name


def test_a_term_is_declined_where_the_wording_asks():
    assert fill("ход {seat:gen}", "ru", seat="red") == "ход красного"


def test_a_phrase_within_a_phrase_is_in_the_same_language():
    fault = Invalid("seat", Phrase("play.refused"))
    assert (str(fault), fault.detail.worded("ru")) == ("seat: refused", "seat: отказ")
