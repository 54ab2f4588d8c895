"""Rulings call players, units and models as the table does."""

import pytest

from letopis.engine.rulings import Measurement, Ruling
from tests.support.table import Game

SQUAD = {"name": "Терминаторы", "models": [{"name": "Sergeant"}, {"name": "Trooper"}, {"name": "Trooper"}, {}]}
RHINO = {"name": "Rhino", "type": "vehicle", "models": [{}]}
ARMIES = {"red": [SQUAD, RHINO], "blue": [RHINO], "green": [{"models": [{"name": "Lord"}]}, {"models": [{}]}]}


def words(language, armies=ARMIES, **players):
    game = Game({"mission": "shards", "seats": [{"seat": seat, "roster": {"units": armies[seat]}} for seat in armies]})
    return game.mission.table_words(language, game.state.setup, players)


def ruling(key, *subjects, verdict="applied", seat=None, measurements=(), **facts):
    clause, _, code = key.partition(".")
    return Ruling("2.1", clause, verdict, "computed", code, seat, subjects, facts, measurements)


def test_an_id_is_shown_only_to_tell_namesakes_apart():
    label = words("en").label
    assert [*map(label, ["R1", "R1a", "R1b", "R2", "B1"])] == [
        "Терминаторы (R1)",
        "Sergeant",
        "Trooper (R1b)",
        "Rhino (R2)",
        "Rhino (B1)",
    ]
    assert [*map(label, ["R1d", "G1", "G2"])] == ["Терминаторы (R1d)", "Lord", "G2"]


def test_players_of_one_name_are_told_apart_by_their_seats():
    assert [*map(words("en", red="Ann", blue="ann").label, ARMIES)] == ["Ann (red)", "ann (blue)", "Green"]
    assert words("ru", red="Зелёный").label("red") == "Зелёный (красный)"


@pytest.mark.parametrize(
    ("said", "english", "russian"),
    [
        (ruling("G07", seat="red"), "anna {0} concedes.", "anna {0} сдаётся."),
        (ruling("G07", seat="blue"), "Blue concedes.", "Синий сдаётся."),
        (
            ruling("G12", seat="red", points=1),
            "The score of anna {0} changes by 1.",
            "Счёт игрока «anna {0}» изменён на 1.",
        ),
        (
            ruling("G06", pieces=("R1a", "R1b", "R1c", "G2")),
            "The board is brought into step with the table: Sergeant, Trooper (R1b, R1c), G2.",
            "Положение сверено со столом: «Sergeant», «Trooper» (R1b, R1c), G2.",
        ),
        (ruling("G06.edge", "G1", verdict="violated"), "Lord would be off", "Отряд «Lord» окажется за краем"),
        (ruling("G06.edge", "R1a", verdict="violated"), "Sergeant would be off", "Модель «Sergeant» окажется за краем"),
    ],
)
def test_a_name_is_written_as_it_was_given_and_a_noun_takes_its_case(said, english, russian):
    assert words("en", red="anna {0}").ruling(said).startswith(english)
    assert words("ru", red="anna {0}").ruling(said).startswith(russian)


def test_a_seat_that_is_called_after_an_edge_does_not_rename_the_edge():
    game = Game({"mission": "leaders", "seats": [{"seat": "north"}, {"seat": "south"}]})
    game.play({"type": "roll", "seat": "north", "faces": [9]}, {"type": "roll", "seat": "south", "faces": [1]})
    game.play({"type": "choose", "seat": "north", "choices": ["south"]})
    named = game.mission.table_words("en", game.state.setup, {"north": "Anna", "south": "Boris"})
    assert "Anna takes the south edge, and places a leader first." in map(named.ruling, game.last.rulings)


def test_a_unit_that_had_to_close_and_went_back_has_moved_farther_away():
    english = words("en")
    [key] = [key for key, forms in english.wordings.items() if forms.get("violated", "").startswith("Rage: {0} must")]
    went_back = Measurement("at_least", 6, False, "computed", -3.929)
    assert english.ruling(ruling(key, "G1", verdict="violated", measurements=(went_back,))) == (
        "Rage: Lord must close 6″ on the nearest enemy, but has moved 3.929″ farther away."
    )
