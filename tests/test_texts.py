"""Every texts/*.toml: the two languages agree, the source and its phrases fit, and the missions have all words."""

import ast
import re
import tomllib
from pathlib import Path

import msgspec
import pytest

import letopis
from letopis.api.routes import operations
from letopis.engine.phrases import FIELD
from letopis.engine.words import texts
from letopis.missions.catalogue import MISSIONS, REVISIONS
from letopis.usecases.errors import Failure
from tests.support.russian import english_in

PACKAGE = Path(letopis.__file__).parent
STEMS = sorted({path.relative_to(PACKAGE).as_posix().rsplit(".", 2)[0] for path in PACKAGE.rglob("*.??.toml")})
COMMON_READINGS = {"GA1", "GA2", "GA3", "GA4", "X1"}
WORDED_BY_THE_PAGE = {"seat", "note", "number", "score", "winner"}
TYPED = {
    "texts/cluster": "bin root",
    "texts/database": "ENCODING TEMPLATE conf postgresql",
    "texts/doctor": "chmod",
    "texts/files": "column curl encoding header_row multipart type utf windows worksheet",
    "texts/mistake": "at_least at_most cap carry divided_by en end for_each format from game held if kills lose mine "
    "of points rival rivals roll round rounds ru rule text this tiers times to turn win",
}
"""What the reader of these texts has to type, or will see, just so."""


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
    return {name for name, _ in FIELD.findall(phrase)} - {"english"}


def wordings():
    """The English of everything that a `Phrase` can name, by key."""
    subjects = [stem.removeprefix("texts/") for stem in STEMS if stem.startswith("texts/")]
    return {
        ".".join(at): text for name in subjects for at, text in phrases(read(f"texts/{name}", "en"), (name,)).items()
    }


def patterns(key):
    """What an expression may come to as a key, as regular expressions. A key that is passed in gives none."""
    match key:
        case ast.Constant(value):
            return [re.escape(value)]
        case ast.IfExp(body=one, orelse=other):
            return patterns(one) + patterns(other)
        case ast.JoinedStr(parts):
            return ["".join(re.escape(part.value) if isinstance(part, ast.Constant) else ".+" for part in parts)]
    return []


@pytest.fixture(scope="module")
def source():
    return [(path.name, node) for path in PACKAGE.rglob("*.py") for node in ast.walk(ast.parse(path.read_bytes()))]


@pytest.fixture(scope="module")
def uses(source):
    """Each `Phrase(...)`: its place, the pattern of its key, and the names of its fields, with None for `**`."""
    return [
        (f"{file}:{node.lineno}", pattern, {keyword.arg for keyword in node.keywords})
        for file, node in source
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) == "Phrase"
        for pattern in patterns(node.args[0])
    ]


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


@pytest.mark.parametrize("stem", STEMS)
def test_no_english_is_left_in_russian(stem):
    russian = phrases(read(stem, "ru"))
    found = {at: english_in(FIELD.sub("", text)) - set(TYPED.get(stem, "").split()) for at, text in russian.items()}
    assert {at: words for at, words in found.items() if words or "{english}" in russian[at]} == {}


@pytest.mark.parametrize(("language", "count"), [("en", 2), ("ru", 3)])
def test_a_word_that_agrees_with_a_number_has_every_form(language, count):
    forms = [
        form for stem in STEMS for text in phrases(read(stem, language)).values() for _, form in FIELD.findall(text)
    ]
    assert [form for form in forms if "|" in form and len(form.split("|")) != count] == []


def test_every_phrase_that_the_source_names_exists_and_is_given_its_fields(uses):
    known, faults = wordings(), []
    for place, pattern, given in uses:
        needs = [placeholders(known[key]) for key in filter(re.compile(pattern).fullmatch, known)]
        if not needs or (None not in given and not set().union(*needs) <= given):
            faults.append((place, pattern))
    assert faults == []


def test_every_phrase_is_named_by_the_source(source, uses):
    strings = {node.value for _, node in source if isinstance(node, ast.Constant)}
    named = re.compile("|".join(pattern for _, pattern, _ in uses))
    assert [key for key in wordings() if key not in strings and not named.fullmatch(key)] == []


def test_every_kind_of_problem_has_a_title():
    kinds = [Failure, *(kind for operation in operations() for kind in operation.problems)]
    for kind in kinds:
        kinds += set(kind.__subclasses__()) - set(kinds)
    assert {kind.title().key for kind in kinds} == {key for key in wordings() if key.startswith("problem.")}


@pytest.mark.parametrize(
    ("mission", "clauses", "readings"),
    [
        ("football", numbered("F", 1, 55, 2), [*numbered("FA", 1, 25), "X2", "X3", "X4"]),
        ("leaders", numbered("L", 1, 11, 2), [*numbered("LA", 1, 10), "X2", "X5"]),
        ("shards", numbered("S", 1, 122, 2), [*numbered("SA", 1, 49), *numbered("X", 6, 18)]),
    ],
)
def test_a_mission_words_every_clause_and_links_every_reading(mission, clauses, readings):
    words = read(f"missions/{mission}/texts/clauses", "en")
    assert list(words["clauses"]) == clauses
    assert list(words["readings"]) == readings
    linked = {reading for clause in words["clauses"].values() for reading in clause.get("readings", ())}
    assert linked == {*readings, *COMMON_READINGS}


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_clause_that_names_no_section_stays_in_the_one_before_it(language):
    written = read("missions/leaders/texts/clauses", language)["clauses"]
    named = {id: clause["section"] for id, clause in written.items() if "section" in clause}
    clauses = MISSIONS["leaders"].words(language).clauses
    assert [clauses[id].section for id in written] == [named["L01"]] * 6 + [named["L07"]] * 5


def codes_in(kind):
    """The names of the fields, and the fixed values, that a form for this type shows."""
    if isinstance(kind, msgspec.inspect.StructType):
        return {code for field in kind.fields for code in (field.encode_name, *codes_in(field.type))}
    if isinstance(kind, msgspec.inspect.LiteralType):
        return {value for value in kind.values if isinstance(value, str)}
    parts = (getattr(kind, name, None) for name in ("type", "item_type", "key_type", "value_type"))
    return {code for part in (*parts, *getattr(kind, "types", ())) if part for code in codes_in(part)}


@pytest.mark.parametrize("id", REVISIONS)
def test_every_action_has_russian_for_its_name_its_fields_and_their_values(id):
    mission = REVISIONS[id][max(REVISIONS[id])]
    terms = {code.removesuffix(".field") for code in mission.words("ru").terms}
    actions = [msgspec.inspect.type_info(kind) for kind in mission.rules]
    shown = {code for action in actions for code in (action.tag, *codes_in(action))}
    assert shown - terms - WORDED_BY_THE_PAGE - set(mission.field_roles.derived) == set()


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
