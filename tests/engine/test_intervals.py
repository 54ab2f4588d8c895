"""What the log knows of a length settles a question where it can, and is held against the answer where it cannot."""

import pytest

from letopis.engine.geometry import Interval
from letopis.engine.prompts import Answer
from letopis.engine.referee import Context, Referee, Unanswered
from letopis.engine.rulings import Clause

RANGE = Clause("F01")


@pytest.fixture
def referee(rolling_off):
    return Referee(rolling_off.state, Context(1), "red", 1)


def question(find):
    with pytest.raises(Unanswered) as asked:
        find()
    return asked.value.prompt


@pytest.mark.parametrize(("length", "holds"), [(Interval(0, 12.05), True), (Interval(12.06), False)])
def test_a_length_that_lies_to_one_side_of_the_limit_is_not_asked_about(referee, length, holds):
    assert referee.find_length(RANGE, "red", length, "at_most", 12) is holds
    assert [ruling.origin for ruling in referee.rulings] == ["computed"]


@pytest.mark.parametrize("relation", ["at_most", "at_least", "exactly"])
def test_one_that_may_lie_on_either_side_is(referee, relation):
    assert question(lambda: referee.find_length(RANGE, "red", Interval(10, 14), relation, 12)).limit == 12


@pytest.mark.parametrize(("stated", "verdicts"), [(9.95, ["met"]), (9, ["violated", "met"])])
def test_a_stated_figure_lies_within_what_the_log_allows(referee, stated, verdicts):
    referee.answers = (Answer("F01:0:red", "attested", number=stated),)
    referee.find_length(RANGE, "red", Interval(10, 14), "at_most", 12)
    assert [ruling.verdict for ruling in referee.rulings] == verdicts


@pytest.mark.parametrize("named", [("unsure",), ("near", "unsure")])
def test_only_the_doubtful_are_asked_about_and_the_certain_count_named_or_not(referee, named):
    lengths = {"near": Interval(0, 3), "unsure": None, "far": Interval(20)}
    prompt = question(lambda: referee.find_within(RANGE, "red", lengths, 12))
    assert (prompt.options, prompt.known) == (("unsure",), ("near",))
    assert not prompt.fits(Answer(prompt.topic, "attested", choices=("far",)))
    referee.answers = (Answer(prompt.topic, "attested", choices=named),)
    assert referee.find_within(RANGE, "red", lengths, 12) == ["near", "unsure"]


def test_where_some_must_be_named_none_is_no_answer_and_the_only_one_is_not_asked_for(referee):
    assert question(lambda: referee.find_which(RANGE, "red", {"a": None, "b": None}, at_least=1)).least == 1
    assert referee.find_which(RANGE, "red", {"a": None, "b": False}, at_least=1) == ["a"]
    prompt = question(lambda: referee.find_count(RANGE, "red", None, 3, at_least=1))
    assert [prompt.fits(Answer(prompt.topic, "attested", number=float(n))) for n in (0, 1)] == [False, True]
