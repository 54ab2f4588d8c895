"""Reading a file: its shorthands, its mistakes and its limits."""

import msgspec
import pytest

from letopis.formats.mission_file import Mistaken, read_mission
from letopis.missions.declared.format.basics import MAX_WORK
from letopis.missions.declared.format.definition import Definition
from letopis.missions.declared.format.work import work_of
from tests.support.file_missions import NAMES, example

SOUND = """\
format = 1
id = "wells"
title = "Wells"
rounds = 3
# [[rule]] = "a comment is no heading"
summary = '''
points = 1
[counts]'''

[places.wells]
markers = { A = [12, 24], "B" = [24, 24] }
within = 3

[counts]
held = { held = "wells" }
twice = "2 x held"

[[rule]]
when = "end of round"
if = [
  "round >= 2",   # a comment, with a ] in it
  "held > rival held",
]
points = 1
text = "More wells."

[[rule]]
when = "end of game"
roll = "D6"
text.ru = "Бросок."

[[rule.results]]
on = "1-3"

[[rule.results]]
on = "4+"
points = "twice"
"""


def mistakes(text):
    with pytest.raises(Mistaken) as refusal:
        read_mission(text if isinstance(text, bytes) else text.encode())
    return refusal.value.mistakes


@pytest.mark.parametrize(
    ("right", "wrong", "line", "key", "said"),
    [
        ("within = 3", "witin = 3", 12, "places.wells.witin", "did you mean “within”?"),
        ("within = 3", "within = 300", 12, "places.wells.within", "from 0 to 240"),
        ("within = 3", 'held_by = "mots"', 12, "places.wells.held_by", "did you mean “most”?"),
        ("within = 3", "rounds = 3", 12, "places.wells.rounds", "belongs at the top"),
        ("within = 3", 'with = "hero"', 12, "places.wells.with", "no tag or status “hero”"),
        ("within = 3", "claim = {}", 12, "places.wells.claim", 'held_by = "last claim"'),
        ("within = 3", "areas.Z = [0, 0, 0, 9]", 12, "places.wells.areas.Z", "has no area"),
        ("[24, 24]", "[24, 49]", 11, "places.wells.markers.B", "off the table"),
        ("[24, 24]", "[24]", 11, "places.wells.markers.B", "a list of 2 numbers"),
        ('"held > rival held"', '"hled > rival held"', 22, "rule[1].if[2]", "did you mean “held”?"),
        ('"held > rival held"', '"held > rivl held"', 22, "rule[1].if[2]", "did you mean “rival”?"),
        ('"held > rival held"', '"held => 2"', 22, "rule[1].if[2]", "“=>” is not a sign"),
        ('"held > rival held"', '"held > 1 or held < 0"', 22, "rule[1].if[2]", "no “and” or “or”"),
        ('"held > rival held"', '"held / 2 > 1"', 22, "rule[1].if[2]", "divided_by"),
        ('"held > rival held"', '"wells > 1"', 22, "rule[1].if[2]", "is a place, not a number"),
        ('"held > rival held"', '"roll > 1"', 22, "rule[1].if[2]", "a rule that rolls dice"),
        ('points = 1\ntext = "More', 'points = 1.5\ntext = "More', 24, "rule[1].points", "a whole number"),
        ('points = 1\ntext = "More', 'text = "More', 18, "rule[1]", "does nothing"),
        (
            'points = 1\ntext = "More',
            'remove = "this"\ntext = "More',
            24,
            "rule[1].remove",
            "none of this rule’s moments",
        ),
        ('points = 1\ntext = "More', 'add.glory = 1\ntext = "More', 24, "rule[1].add.glory", "no tally “glory”"),
        ('text = "More wells."', "", 18, "rule[1].text", "“text” is missing"),
        ('text = "More wells."', 'text = "x"\nclause = "G07"', 26, "rule[1].clause", "taken by Letopis"),
        ('when = "end of game"', "", 27, "rule[2].when", "“when” is missing"),
        ('when = "end of game"', 'wen = "end of game"', 28, "rule[2].wen", "did you mean “when”?"),
        ('on = "4+"', 'on = "3+"', 36, "rule[2].results[2].on", "already has the total 3"),
        ('on = "4+"', "on = 7", 36, "rule[2].results[2].on", "D6 gives from 1 to 6"),
        ('roll = "D6"', 'roll = "six"', 29, "rule[2].roll", 'such as "D6"'),
        ('"2 x held"', '"2 x twice"', 16, "counts.twice", "only those above it"),
        ('"2 x held"', '{ value = "held", divided_by = 2 }', 16, "counts.twice.divided_by", "rounded"),
        ('{ held = "wells" }', '{ held = "wells", kills = "game" }', 15, "counts.held", "exactly one of: held, kills"),
        ('{ held = "wells" }', '{ held = "wells", up_to = 2 }', 15, "counts.held.up_to", "does not go with held"),
        ("rounds = 3", "tallies = ['held']\nrounds = 3", 16, "counts.held", "already used in tallies"),
        ("rounds = 3", "", 1, "rounds", "nothing ends the game"),
        ('id = "wells"', 'id = "shards"', 2, "id", "taken by Letopis"),
        ("format = 1", "format = 2", 1, "format", "only format = 1"),
        ('title = "Wells"', "title = Wells", 3, "title", "words go in quotation marks"),
        ('title = "Wells"', "title = «Wells»", 3, "title", "straight quotation marks"),
        ('title = "Wells"', 'title = "Wells', 3, "title", "not closed"),
        ('title = "Wells"', 'title: "Wells"', 3, "title", "then “=”"),
        ('title = "Wells"', 'название = "Wells"', 3, "название", "Latin letters"),
        ("rounds = 3", "rounds = 3\nrounds = 4", 5, "rounds", "given already"),
        ('{ held = "wells" }', '{ held = "wells",\n}', 15, "held", "on one line"),
        ("within = 3", "radius = 3", 12, "places.wells.radius", "did you mean “within”?"),
        ("within = 3", 'within = "3"', 12, "places.wells.within", "write 3 with no quotation marks"),
        ("within = 3", "kept = True", 12, "kept", "in small letters"),
        ("within = 3", "within\N{NO-BREAK SPACE}= 3", 12, "within", "invisible character"),
        ("within = 3", 'text = "Within 3" of it."', 12, "text", "inside the text"),
        ("within = 3", 'text = "Worth {points}."', 12, "places.wells.text", "there are none here"),
        ("within = 3", 'clause = "Ц1"', 12, "places.wells.clause", "“Ц” is not Latin"),
        ("More wells.", "Worth {pionts}.", 25, "rule[1].text", "did you mean “points”?"),
        ("rival held", "enemy held", 22, "rule[1].if[2]", "did you mean “rival”?"),
        ("rival held", "rival h\N{CYRILLIC SMALL LETTER IE}ld", 22, "rule[1].if[2]", "is not Latin"),
        ('"2 x held"', '"round x held"', 16, "counts.twice", "to multiply two names"),
        ('"2 x held"', '{ kills = "now", against = "held" }', 16, "counts.twice.against", "the log always knows"),
        ('points = "twice"', 'remove = "my held"', 37, "rule[2].results[2].remove", "choose from: rival"),
        ('[[rule]]\nwhen = "end of game"', '[rule]\nwhen = "end of game"', 27, "", "double square brackets"),
        ('"round >= 2",', '"round >= 2"', 22, "", "lacks a comma"),
    ],
)
def test_a_mistake_is_named_with_its_line_and_key(right, wrong, line, key, said):
    assert SOUND.count(right) == 1
    [mistake] = mistakes(SOUND.replace(right, wrong))
    assert (mistake.line, mistake.key) == (line, key)
    assert said in mistake.detail.worded("en")
    assert mistake.detail.worded("ru").startswith(f"строка {line}")


def test_mistakes_of_shape_and_of_sense_are_all_named_at_once():
    text = SOUND.replace("within", "witin").replace("rival held", "rival hled").replace('"D6"', '"D6"\nonce = 1')
    assert [mistake.line for mistake in mistakes(text)] == [12, 22, 30]


def test_what_is_read_has_its_defaults_its_clauses_and_no_shorthand():
    pinned = msgspec.to_builtins(read_mission(SOUND.encode()))
    assert (pinned["format"], pinned["players"], pinned["places"]["wells"]["held_by"]) == (1, (2,), "most")
    assert [(rule["clause"], rule["when"]) for rule in pinned["rule"]] == [
        ("M1", ("end of round",)),
        ("M2", ("end of game",)),
    ]
    assert msgspec.convert(pinned, Definition) == read_mission(SOUND.encode())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_a_file_saved_by_notepad_is_read(encoding):
    text = SOUND.replace('"Wells"', '"Три колодца в пустыне, и каждый из них нужен обоим"').replace("\n", "\r\n")
    assert read_mission(text.encode(encoding)).title.ru.startswith("Три колодца")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (SOUND + "#\n" * 100_000, "at most 200,000 bytes"),
        (SOUND + '[[rule]]\nwhen = "kill"\n' * 199, "at most 200 of these"),
        (SOUND + "a." * 4000 + "a = 1", "a key 20 parts"),
        (SOUND + "a = " + "[\n" * 5000, "nested too deeply"),
        (SOUND.replace("rounds = 3", "rounds = " + "9" * 5000), "too many digits"),
        (SOUND.replace("rounds = 3", "rounds = 0x" + "f" * 5000), "from 1 to 200"),
        (SOUND.replace("within = 3", "within = nan"), "this must be"),
        (
            "players = 6\n"
            + SOUND
            + '[[rule]]\nwhen = ["kill", "loss"]\npoints = "twice"\nclause = "M1"\ntext = "x"\n' * 150,
            "units of work",
        ),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x01", "not a text"),
        ("# nothing", "“format” is missing"),
    ],
    ids=range(10),
)
def test_what_is_past_a_limit_is_refused(text, said):
    assert said in str(mistakes(text)[0].detail)


def test_the_limit_of_work_is_far_above_the_examples():
    assert 8 * max(work_of(example(name)) for name in NAMES) < MAX_WORK
