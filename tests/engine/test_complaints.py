"""Each complaint is provoked in msgspec itself, so a version that words one otherwise fails here."""

from datetime import datetime
from typing import Annotated, Literal
from uuid import UUID

import msgspec
import pytest
from msgspec import Meta

from letopis.engine.complaints import located, reason
from letopis.engine.values import Count, Id, Inches, Invalid, Name, Point, Value
from letopis.missions.anima.actions import Infiltrate


class Part(Value, frozen=True):
    length: Inches


def complaint(kind, text):
    with pytest.raises(msgspec.ValidationError) as caught:
        msgspec.json.decode(text, type=kind)
    return located(caught.value)


@pytest.mark.parametrize(
    ("kind", "text", "words"),
    [
        (Count, '"1"', "must be a whole number"),
        (Count | None, "1.5", "must be a whole number"),
        (Inches, "true", "must be a number"),
        (Name, "1", "must be text"),
        (bool, "null", "must be true or false"),
        (list[int], "{}", "must be a list"),
        (Part, "[]", "must be an object"),
        (UUID, '"x"', "must be a UUID"),
        (UUID, "1", "must be a UUID"),
        (datetime, '"noon"', "must be a time with its zone"),
        (Annotated[datetime, Meta(tz=True)], '"2030-01-01T00:00:00"', "must be a time with its zone"),
        (Count, "-1", "must be at least 0"),
        (Inches, "1000.5", "must be at most 1000"),
        (Annotated[float, Meta(le=1_000_000)], "1e7", "must be at most 1000000"),
        (Annotated[float, Meta(ge=0.25)], "0", "must be at least 0.25"),
        (Annotated[int, Meta(le=2**62 + 1)], str(2**62 + 2), f"must be at most {2**62 + 1}"),
        (Inches, "1e999", "is too large a number"),
        (Name, '""', "must not be empty"),
        (Id, f'"{"a" * 65}"', "must have at most 64 characters"),
        (Annotated[str, Meta(min_length=2)], '"a"', "must have at least 2 characters"),
        (Annotated[list[int], Meta(min_length=2)], "[1]", "must have at least 2 items"),
        (Annotated[dict[str, int], Meta(max_length=1)], '{"a": 1, "b": 2}', "must have at most 1 item"),
        (Point, "[1]", "must have exactly 2 items"),
        (Point, "[1, 2, 3]", "must have exactly 2 items"),
        (Id, '"я"', "must be Latin letters"),
        (Name, r'"\u0000"', "holds a character that is not allowed"),
        (Annotated[str, Meta(pattern="^a+$")], '"b"', "must have the form `^a+$`"),
        (Part, "{}", "needs the field `length`"),
        (Part, '{"width": 1}', "has the unknown field `width`"),
        (Literal["a"], '"b"', "cannot be 'b'"),
        (Annotated[int, Meta(multiple_of=2)], "3", "is not valid (Expected `int` that's a multiple of 2)"),
    ],
)
def test_a_complaint_is_put_in_plain_words_in_both_languages(kind, text, words):
    phrase = reason(complaint(kind, text)[1])
    assert str(phrase).startswith(words)
    assert phrase.worded("ru") != str(phrase)


def test_a_complaint_is_parted_from_its_path():
    assert complaint(list[Part], '[{"length": 1}, {"length": -1}]')[0] == "[1].length"


def test_a_structs_own_check_is_told_under_its_field():
    action = {"type": "infiltrate", "seat": "red", "model": "R1", "counters": [None, None], "real": 3}
    with pytest.raises(msgspec.ValidationError) as caught:
        msgspec.convert([action], list[Infiltrate])
    fault = Invalid.of(caught.value, "actions")
    assert (fault.field, fault.code) == ("actions[0].real", "input.not_a_counter")
