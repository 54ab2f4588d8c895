"""Reports are read back by real parsers of Markdown and BBCode."""

import json
from html.parser import HTMLParser
from typing import get_args
from uuid import UUID

import bbcode
import pytest
from hypothesis import example as trying
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from letopis.engine.phrases import Phrase
from letopis.formats.board.scene import Scene
from letopis.formats.report import write_report
from letopis.formats.report.markup import Bullets, Heading, Line, Quote, write
from letopis.formats.text import tidy
from letopis.missions.declared.setup import set_up
from letopis.record.play import open_game
from letopis.record.remedies import Remedy
from tests.support import file_missions
from tests.support.api import example
from tests.support.chronicle import Chronicle, derive, stamp

NAMES = ("Анна", "Boris", "Вера", "Gleb")
FORUM = bbcode.Parser(replace_links=False, newline="\n")
FORUM.REPLACE_COSMETIC = ()
PARSERS = {
    "markdown": MarkdownIt("commonmark").enable(["table", "strikethrough"]).render,
    "bbcode": FORUM.format,
}


class Rendered(HTMLParser):
    def __init__(self, source, markup="markdown"):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(PARSERS[markup](source))
        self.close()

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.text += "\n" * (tag == "li")

    def handle_data(self, data):
        self.text += data


def report(log, language="en", markup="markdown"):
    game = log.game
    scene = Scene(game.mission, game.state, game.seq, language, dict(zip(game.state.score, NAMES, strict=False)))
    return write_report(scene, log.history, {each.digest: each.text for each in log.texts}, None, markup)


def lines(log, language="en"):
    return [line for line in Rendered(report(log, language)).text.splitlines() if line]


def gains(log):
    """By name, the sum of the bold figures that open the turning points."""
    leads = [line.split("**")[1].split() for line in report(log).splitlines() if line.startswith("- **")]
    return [sum(int(lead[1]) for lead in leads if lead[0] == name) for name in NAMES[: len(log.score)]]


PIECES = [
    *"\\`*_[]()<>&|~#!-+=.:\"' \n\ta1я",
    "[b]",
    "[/b]",
    "[/list]",
    "[*]",
    "[url=",
    "<b>",
    "&amp;",
    "http://a.b",
    "```",
]


@pytest.mark.parametrize("markup", PARSERS)
@settings(max_examples=80, deadline=None)
@given(text=st.lists(st.sampled_from(PIECES), max_size=8).map("".join).filter(str.strip))
@trying(text="1. ![x](http://a.b/c.png) <script> #")
def test_any_text_stays_text_wherever_it_stands(markup, text):
    def rendered(said, quoted):
        blocks = [Heading(1, said), Line(said), Bullets([Line(said), Line(said, said)]), Quote(quoted)]
        return Rendered(write(blocks, markup), markup)

    hostile = rendered(text, text)
    paragraphs = "\n".join("Anna" for line in text.splitlines() if line.strip())
    assert hostile.tags == rendered("Anna", paragraphs).tags
    assert hostile.text.replace("［", "[").replace("］", "]").split() == tidy(text).split() * 6


def test_a_claim_keeps_its_paragraphs():
    claim = [Quote("One.\r\n\r\nTwo.")]
    assert [write(claim, markup) for markup in PARSERS] == ["> One.\n>\n> Two.\n", "[quote]One.\n\nTwo.[/quote]\n"]


def test_a_game_is_told_turn_by_turn():
    told = lines(Chronicle.of_example("football"))
    assert told[0] == "Football: Анна – Boris"
    turns = [line for line in told if line.startswith("Turn")]
    assert turns == ["Turn 1 · 0 : 0", "Turn 2 · 0 : 1", "Turn 3 · 1 : 1", "Turn 4 · 2 : 1"]
    assert told[told.index(turns[0]) + 1 : told.index(turns[1])] == [
        "Artifact: taken by R3 for Анна.",
        "Artifact: dropped by R3.",
        "Artifact: taken by B3 for Boris.",
        "Анна loses R3.",
    ]
    sources = told.index("What the points were for")
    assert told[sources - 2 : sources] == ["4 │" + "█" * 12 + " 2", "  │" + "▒" * 6 + " 1"]
    assert [line[:11] for line in told[sources + 1 : told.index("Result")]] == ["F18 · 1 : 1", "F54 · 1 : 0"]
    assert told[-2:] == ["Анна: 2 points", "Boris: 1 point"]


def test_a_verdict_is_quoted_and_what_it_voided_is_not_told():
    log = Chronicle.of_example("football-disputed")
    [remedy] = example("football-disputed")["disputes"][0]["verdict"]["remedies"]
    dispute = log.dispute(f"{remedy['seq']}.1")
    assert lines(log)[-1] == "The result is provisional until the judge has ruled."
    log.verdict(dispute, "overturned", remedy)
    assert lines(log)[1].endswith("1 : 1 · A draw · on points")
    log.correct({"type": "adjust_score", "seat": "blue", "points": -3})
    told = lines(log)
    assert gains(log) == [1, -2]
    assert told[told.index("That was wrong.") :][1:4] == [
        "Verdict: the ruling is overturned. Ordered: “Pass: R1 → R2” (Анна, turn 4) is struck out. "
        "The score of 2 : 1 became 1 : 1.",
        "I saw it.",
        "The record was corrected. Ordered: Boris -3. The score of 1 : 1 became 1 : -2.",
    ]
    assert {"After the game · 1 : -2", "      │ -2"} <= set(told)
    log.texts = []
    assert lines(log, "ru").count("(стёрто)") == 3


@pytest.mark.parametrize(
    ("remedy", "told"),
    [
        ({"type": "rewind", "to": 1}, "all play after entry 1 (set-up) is taken back"),
        (
            {"type": "replace", "seq": 2, "action": {"type": "roll", "seat": "red", "faces": [7]}},
            "(Анна, set-up) is replaced by “Report the dice” (Анна)",
        ),
        ({"type": "insert", "after": 2, "action": {"type": "roll", "seat": "blue", "faces": [3]}}, "(Boris) is put in"),
    ],
)
def test_a_correction_names_the_actions_that_it_changed(remedy, told):
    log = Chronicle.opened(mission="football")
    log.play("roll", "red", faces=[6])
    log.correct(remedy)
    assert told in "".join(lines(log))


def test_a_score_sheet_is_told_by_its_rounds_however_late_they_were_written():
    log = Chronicle.opened(mission="any")
    assert "The game is not over." in lines(log)
    for game_round, red, blue in ((2, 5, 0), (1, 9, 2), (1, 1, 2)):
        log.play("report_score", "red", game_round=game_round, score={"red": red, "blue": blue})
    assert [line for line in lines(log) if line.startswith("Turn")] == ["Turn 1 · 1 : 2", "Turn 2 · 6 : 2"]


def worked_game(name):
    if name not in file_missions.NAMES:
        return Chronicle.of_example(name)
    file = json.loads((file_missions.EXAMPLES / f"{name}.json").read_text(encoding="utf-8"))
    log = Chronicle(open_game(UUID(int=1), set_up(file_missions.example(name), file["game"]), stamp(), derive))
    for action in file["actions"]:
        log.post(**action)
    return log


@pytest.mark.parametrize("name", ["leaders", "shards-no-positions", "any", *file_missions.NAMES])
def test_every_point_of_every_mission_is_accounted_for(name):
    log = worked_game(name)
    assert gains(log) == list(log.score)
    forums = [Rendered(report(log, "ru", markup), markup).text.split() for markup in PARSERS]
    assert forums[0] == forums[1]


def test_a_draw_with_unequal_scores_is_explained():
    assert "a win takes a lead of 200" in lines(worked_game("carry-the-loads"))[-3]


def test_every_remedy_has_words():
    for remedy in get_args(Remedy):
        assert Phrase(f"report.remedy.{remedy.__struct_config__.tag}").worded("ru")
