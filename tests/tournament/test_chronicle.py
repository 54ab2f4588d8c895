import re
from contextlib import suppress
from typing import get_args
from unittest.mock import MagicMock

import msgspec
import pytest

from letopis.engine.phrases import Phrase
from letopis.record.entries import Role
from letopis.tournament import events
from letopis.tournament.chronicle import moments, tell
from letopis.tournament.chronicle.changes import WORDED
from letopis.tournament.corrections import corrected_since
from letopis.tournament.opening import TournamentChange, change_settings
from letopis.tournament.registration import PlayerChange, change_player
from letopis.tournament.scorekeeping import NewPenalty, NewResult, enter_result, give_penalty
from letopis.tournament.settings import RoundPlan, Scoring, TournamentSettings
from letopis.tournament.state import Player
from tests.support.club import Club


def last(club, language="en"):
    *_, moment = moments(None, club.lines, club.texts, {})
    return [each.worded(language) for each in tell(moment.entry.body, moment)]


@pytest.mark.parametrize("kind", get_args(events.TournamentEvent))
def test_every_type_of_entry_has_its_sentence(kind):
    blank = kind(**dict.fromkeys(kind.__struct_fields__))
    # A sentence may trip over the blanks. A type that has none reaches `assert_never`, which fails the test.
    with suppress(AttributeError, TypeError):
        next(tell(blank, MagicMock()))


def test_every_setting_field_of_a_player_and_role_has_a_name():
    settings = {*TournamentSettings.__struct_fields__, *Scoring.__struct_fields__} - {"rounds", "scoring"}
    fields = {*events.Registration.__struct_fields__} & {*Player.__struct_fields__} - {"id", "rosters"}
    groups = {"setting": settings, "field": fields, "by": get_args(Role)}
    for key in (f"history.{group}.{name}" for group, names in groups.items() for name in names):
        assert Phrase(key).worded("ru") != Phrase(key).worded("en")


def test_a_corrected_result_tells_the_old_one_and_the_rounds_that_were_paired_from_it():
    club = Club(2)
    club.play({"A": 2, "B": 1})
    assert last(club) == ["Round 1, table 1: A 2, B 1."]
    club.seat([["p2", "p1"]])
    club.do(enter_result, NewResult(1, 1, {"p1": 1.5, "p2": 1.5}, winner="p2", note="On appeal"))
    assert last(club) == [
        "Round 1, table 1: the result was changed from “A 2, B 1” to “A 1.5 (place 2), B 1.5 (place 1)”.",
        "Rounds that were paired before this change, and stay as they are: 2.",
        "Note: On appeal",
    ]
    assert "«A 2, B 1» исправлен на «A 1,5 (место 2)" in last(club, "ru")[0]
    assert club.state.round(1).table(1).corrected
    assert corrected_since(club.state, club.state.round(2)) == (events.TableRef(1, 1),)
    club.do(enter_result, NewResult(1, 1, {"p1": 2, "p2": 1}))
    assert corrected_since(club.state, club.state.round(2)) == ()


def test_a_cancelled_round_is_told_with_its_pairings():
    club = Club(3)
    club.seat([["p3", "p1"]], byes=["p2"])
    club.apply(events.RoundCancelled(1))
    assert last(club) == ["Cancelled round 1. Its pairings were:", "Table 1: C, A", "Bye: B"]


def test_a_change_tells_only_what_changed_and_from_what():
    club = Club(2, rounds=(RoundPlan("football"),))
    club.do(change_player, "p1", PlayerChange(name="Anna", club="Bastion"))
    assert last(club) == ["Corrected the entry of Anna.", "Name: A → Anna", "Club: — → Bastion"]
    plans = (RoundPlan("football", {"turns": 4}),)
    club.do(change_settings, TournamentChange(name="Open", scoring=Scoring(win=2), rounds=plans))
    assert last(club)[1:] == [
        "Name: Cup → Open",
        "Points for a win: 3 → 2",
        "The plan of round 1: (mission: Football) → (mission: Football, options: (turns: 4))",
    ]


def test_missions_and_settings_are_told_in_words():
    club = Club(2)
    club.do(change_settings, TournamentChange(tiebreaks=("buchholz",), rounds=(RoundPlan("leaders", mode="record"),)))
    assert not re.search("[a-z]", "".join(last(club, "ru")))
    assert "(миссия: Лидеры, " in last(club, "ru")[-1]


def test_every_field_and_choice_in_the_settings_has_words():
    fields = [field for kind in (*WORDED, Scoring, TournamentSettings) for field in msgspec.structs.fields(kind)]
    codes = {code for field in fields for code in get_args(field.type) if isinstance(code, str)}
    for code in codes.union(*(kind.__struct_fields__ for kind in WORDED)):
        assert not Phrase(f"history.code.{code}").worded("ru").isascii()


@pytest.mark.parametrize(("points", "told"), [(1, "Took 1 point from A"), (-18, "Gave A a bonus of 18 points")])
def test_a_negative_penalty_is_a_bonus(points, told):
    club = Club(2)
    club.do(give_penalty, NewPenalty("p1", points, "Why"))
    assert last(club) == [f"{told} in round 1: Why"]
