"""Every texts/*.toml of the package: the two languages agree, and the missions' texts are whole."""

import re
import tomllib
from pathlib import Path

import msgspec
import pytest

import letopis
from letopis.engine.words import texts
from letopis.missions.catalogue import MISSIONS

PACKAGE = Path(letopis.__file__).parent
STEMS = sorted({path.relative_to(PACKAGE).as_posix().rsplit(".", 2)[0] for path in PACKAGE.rglob("*.??.toml")})
COMMON_READINGS = {"GA1", "GA2", "GA3", "GA4", "X1"}


def read(stem, language):
    return tomllib.loads((PACKAGE / f"{stem}.{language}.toml").read_text(encoding="utf-8"))


def phrases(table, path=()):
    """Each phrase by its path. Links to readings are in English only, and a term's cases count as one phrase."""
    match path, table:
        case ("clauses", _, "readings") | ("options", _, "reading"), _:
            return {}
        case ("terms", _), dict():
            return {path: table["name"]}
        case _, dict():
            return {at: text for key, value in table.items() for at, text in phrases(value, (*path, key)).items()}
        case _:
            return {path: str(table)}


def placeholders(phrase):
    """The names alone: what follows a colon picks a grammatical case, which differs by language."""
    return set(re.findall(r"\{(\w+)(?::\w+)?\}", phrase))


def numbered(prefix, first, last, digits=1):
    return [f"{prefix}{number:0{digits}}" for number in range(first, last + 1)]


@pytest.mark.parametrize("stem", STEMS)
def test_english_and_russian_hold_the_same_phrases(stem):
    assert phrases(read(stem, "en")).keys() == phrases(read(stem, "ru")).keys()


@pytest.mark.parametrize("stem", STEMS)
def test_a_phrase_has_the_same_placeholders_in_both_languages(stem):
    english, russian = phrases(read(stem, "en")), phrases(read(stem, "ru"))
    both = english.keys() & russian.keys()
    assert {at: placeholders(english[at]) for at in both} == {at: placeholders(russian[at]) for at in both}


@pytest.mark.parametrize(
    ("mission", "clauses", "readings"),
    [
        ("football", numbered("F", 1, 55, 2), [*numbered("FA", 1, 25), "X2", "X3", "X4"]),
        ("leaders", numbered("L", 1, 11, 2), [*numbered("LA", 1, 10), "X2", "X5"]),
        ("shards", numbered("S", 1, 122, 2), [*numbered("SA", 1, 49), *numbered("X", 6, 14)]),
    ],
)
def test_a_mission_words_every_clause_and_links_every_reading(mission, clauses, readings):
    words = read(f"missions/{mission}/texts/clauses", "en")
    assert list(words["clauses"]) == clauses
    assert list(words["readings"]) == readings
    linked = {reading for clause in words["clauses"].values() for reading in clause["readings"]}
    assert linked == {*readings, *COMMON_READINGS}


def test_the_options_in_words_are_those_that_a_mission_takes():
    for mission in MISSIONS.values():
        words = texts(mission.packages, "en")
        fields = msgspec.inspect.type_info(type(mission.setup().options)).fields
        assert set(words.options) == {field.name for field in fields}, mission.id
        for field in fields:
            option = words.options[field.name]
            assert option.reading in words.readings, field.name
            if isinstance(field.type, msgspec.inspect.LiteralType):
                assert set(option.values) == set(map(str, field.type.values)), field.name
            if isinstance(field.type, msgspec.inspect.BoolType):
                assert set(option.values) == {"true", "false"}, field.name
