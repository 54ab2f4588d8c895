from typing import Literal

import msgspec
import pytest

from letopis.api.http.decoding import QueryDecoder, decode_json, preferred_language
from letopis.engine.values import Count, Id, Inches, Invalid, Name, Value


class Part(Value):
    length: Inches
    name: Name = "part"


class Order(Value):
    count: Count = 1
    parts: list[Part] = []


class Filter(Value):
    count: Count = 1
    names: list[Name] | None = None


class Walk(Value, tag_field="type", tag="walk"):
    pace: Literal["slow", "fast"] | None = None


class Ride(Value, tag_field="type", tag="ride"):
    pace: Literal["trot", "gallop"] = "trot"


class Journey(Value):
    legs: list[Walk | Ride] = []
    days: list[Literal["mon", "tue"]] = []


def fault(body):
    with pytest.raises(Invalid) as caught:
        decode_json(msgspec.json.Decoder(Order), body)
    return caught.value


@pytest.mark.parametrize(
    ("body", "field"),
    [
        (b'{"colour": 1}', "colour"),
        (b'{"count": "1"}', "count"),
        (b'{"count": 1e30}', "count"),
        (b'{"count": 123456789012345678901234567890}', "count"),
        (b'{"parts": [{}]}', "parts[0].length"),
        (b'{"parts": [{"length": "nan"}]}', "parts[0].length"),
        (b'{"parts": [{"length": 1e999}]}', "parts[0].length"),
        (b'{"parts": [{"length": 1}, {"length": 1, "x": 2}]}', "parts[1].x"),
        (b'{"parts": [{"length": 1, "name": "a\\u0000b"}]}', "parts[0].name"),
        (b'{"parts": [{"length": 1, "name": "\\ud800"}]}', "body"),
        (b'{"parts": [{"length": 1, "name": "\xff"}]}', "body"),
        (b'{"parts": [{"length": NaN}]}', "body"),
        (b'{"count": 1', "body"),
        (b"[]", "body"),
    ],
)
def test_malformed_json_is_named_by_its_field(body, field):
    assert fault(body).field == field


@pytest.mark.parametrize(
    ("kind", "text", "words"), [(Id, "синий", "Latin letters"), (Name, "a\0", "control character")]
)
def test_a_wrong_character_is_explained_in_words_and_not_by_a_pattern(kind, text, words):
    with pytest.raises(Invalid, match=words):
        decode_json(msgspec.json.Decoder(kind), msgspec.json.encode(text))


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (b'{"legs": [{"type": "swim"}]}', "'swim' is not one of ride, walk"),
        (b'{"legs": [{"type": "walk"}, {"type": "ride", "pace": "slow"}]}', "'slow' is not one of gallop, trot"),
        (b'{"legs": [{"type": "walk", "pace": "trot"}]}', "'trot' is not one of fast, slow"),
        (b'{"legs": [{"type": "swim"}, ', "cannot be 'swim'"),
    ],
)
def test_a_wrong_word_is_answered_with_the_right_ones(body, message):
    with pytest.raises(Invalid) as caught:
        decode_json(msgspec.json.Decoder(Journey), body)
    assert str(caught.value.message) == message


def test_a_wrong_word_in_a_query_is_answered_with_the_right_ones():
    with pytest.raises(Invalid, match="'sun' is not one of mon, tue"):
        QueryDecoder(Journey, strict=True).decode(b"days=mon,sun")


def test_json_may_be_nested_32_deep_and_no_deeper():
    assert decode_json(msgspec.json.Decoder(), b"[" * 32 + b"]" * 31 + b",[]]")
    assert "32" in str(fault(b"[" * 33 + b"]" * 33))


def test_brackets_in_a_string_are_not_nesting():
    assert decode_json(msgspec.json.Decoder(), b'["\\"' + b"[" * 99 + b'"]') == ['"' + "[" * 99]


@pytest.mark.parametrize("string", [b'""', b'"]]"', b'"\\\\"', b'"\\"]"', b'"\\n"', b'"","]",""'])
def test_no_string_hides_the_nesting_after_it(string):
    assert "32" in str(fault((b"[" + string + b",") * 33 + b"0" + b"]" * 33))


def test_an_empty_body_and_a_byte_order_mark_are_harmless():
    assert decode_json(msgspec.json.Decoder(Order), b"") == Order()
    assert decode_json(msgspec.json.Decoder(Order), b'\xef\xbb\xbf{"count": 2}') == Order(count=2)


def test_a_list_in_a_query_is_written_with_commas_or_by_repeating():
    assert QueryDecoder(Filter, strict=True).decode(b"names=a,b&names=%D1%8F&count=3") == Filter(3, ["a", "b", "я"])


def test_only_a_strict_query_refuses_an_unknown_name():
    assert QueryDecoder(Filter, strict=False).decode(b"cuont=2") == Filter()
    with pytest.raises(Invalid, match="cuont"):
        QueryDecoder(Filter, strict=True).decode(b"cuont=2")


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("", "en"),
        ("RU", "ru"),
        ("ru-RU,ru;q=0.9,en;q=0.8", "ru"),
        ("en;q=0.5, ru;q=0.7", "ru"),
        ("de, ru;q=0.2", "ru"),
        ("en-GB, ru", "en"),
        ("ru;q=0", "en"),
        ("rue, *", "en"),
    ],
)
def test_the_language_is_the_best_ranked_one_that_we_have(header, language):
    assert preferred_language(header) == language
