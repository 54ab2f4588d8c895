"""The worked game, red 2 : blue 1. Every figure here was worked out apart from the service."""

import msgspec
import pytest

from letopis.engine.game import decide
from letopis.engine.referee import Context
from letopis.missions.catalogue import MISSIONS, AnyAction
from tests.support.anima_games import example
from tests.support.random_player import assert_worded
from tests.support.table import Game


@pytest.fixture(scope="module")
def played():
    """Each action of the example with its decision."""
    file = example("football")
    game = Game(file["game"])
    return [(action, game.attempt(action)) for action in file["actions"]]


def accepted(played, kind):
    return [(action, decision) for action, decision in played if action["type"] == kind and not decision.refused]


def measured(decision, *clauses):
    return [each.value for ruling in decision.rulings if ruling.clause in clauses for each in ruling.measurements]


def ap(decision, *models):
    return tuple(decision.state.play.models[model].ap for model in models)


def test_ten_steps_are_refused_each_for_its_own_clauses(played):
    refusals = [
        {ruling.clause: [(each.value, each.limit) for each in ruling.measurements] for ruling in decision.rulings}
        for _, decision in played
        if decision.refused
    ]
    assert refusals == [
        {"F04": [(11, 12)]},
        {"F07": [(7.589, 12)]},
        {"F11": [(11.492, 12)], "F13": []},
        {"F15": [(8.668, 0.05)]},
        {"F52": [(0, 0.05)]},
        {"FA9": []},
        {"F50": [(3.19, 1)], "FA23": []},
        {"F44": [(10.839, 8)]},
        {"F45": [(0, 1)]},
        {"F25": [(1, 0.05)]},
    ]


@pytest.mark.parametrize(
    ("broken", "kept", "value"), [("F07", "F06", 12), ("F52", "F44", 7.847), ("F45", "F44", 6.096)]
)
def test_a_refused_step_keeps_the_limit_that_it_is_not_refused_for(played, broken, kept, value):
    action, refusal = next(each for each in played if each[1].refused and each[1].rulings[0].clause == broken)
    as_a_foul = decide(
        MISSIONS["football"], refusal.state, msgspec.convert(action, AnyAction), Context(1, lenient=True)
    )
    assert measured(as_a_foul, kept) == [value]
    assert [ruling.clause for ruling in as_a_foul.rulings if ruling.verdict == "foul"] == [broken]


def test_the_set_up_is_measured(played):
    _, (_, second_altar) = accepted(played, "place_altar")
    assert measured(second_altar, "F06", "F07") == [12, 24]
    assert second_altar.state.play.edges == {"red": "south", "blue": "north"}
    assert [measured(decision, "F11") for _, decision in accepted(played, "deploy")[-2:]] == [[12.409], [12.409]]


def test_each_move_has_its_length_and_leaves_its_ap(played):
    moves = [
        (action["model"], measured(decision, "A05", "F34")[0], *ap(decision, action["model"]))
        for action, decision in accepted(played, "move")
    ]
    assert moves == [
        *(("R1", 12, 2), ("R2", 12, 2), ("B1", 12, 2), ("B2", 12, 2), ("R3", 11.819, 2), ("B3", 11.017, 2)),
        *(("B3", 11.082, 2), ("B1", 7.819, 3), ("B2", 7.819, 3), ("R1", 9, 2), ("R2", 9.055, 2)),
        *(("R2", 10.094, 1), ("B2", 4.819, 1), ("R1", 5.859, 3)),
    ]


def test_each_pick_up_makes_a_carrier_and_leaves_its_ap(played):
    taken = [(d.state.board["artifact"].bearer, *ap(d, action["model"])) for action, d in accepted(played, "pick_up")]
    assert taken == [("R3", 1), ("B3", 1), ("B1", 3), ("B1", 3), ("B2", 0), ("R1", 2)]


def test_every_turn_starts_on_full_ap_with_the_artifact_held_or_at_the_centre(played):
    starts = [decision.state for _, decision in accepted(played, "end_turn")[1:-1:2]]
    assert [state.turn for state in starts] == [2, 3, 4]
    assert all(state.play.models[model].ap == 4 for state in starts for model in ("R1", "R2", "B1", "B2", "B3"))
    artifacts = [state.board["artifact"] for state in starts]
    assert [piece.bearer or piece.at for piece in artifacts] == ["B3", (36, 24), (36, 24)]


def test_the_artifact_falls_where_each_rule_puts_it(played):
    (_, melee), (_, shot) = accepted(played, "lose_lp")
    assert (melee.state.board["artifact"].at, melee.state.prompt.clause) == ((37.09, 23.546), "F24")
    [(_, teleport)] = accepted(played, "displace")
    assert (teleport.state.board["artifact"].at, ap(teleport, "B2")) == ((36, 25.181), (2,))
    assert (shot.state.prompt.seat, "B2" in shot.state.board, ap(shot, "R2")) == ("blue", True, (2,))
    [(_, placed)] = accepted(played, "place_artifact")
    assert (placed.state.board["artifact"].at, "B2" in placed.state.board) == ((38.362, 25.181), False)
    assert placed.state.prompt is None


def test_the_first_pass_is_intercepted_and_the_second_cannot_be(played):
    (_, first), (_, second) = accepted(played, "pass")
    line = next(ruling.facts for ruling in first.rulings if ruling.clause == "F47")
    assert (line["start"], line["end"]) == ((36.591, 25.181), (41.409, 25.181))
    assert (measured(first, "F44"), measured(first, "F50")[0], ap(first, "B1", "B2")) == ([4.819], 0.59, (2, 3))
    assert first.state.prompt.choices == {"model": ("R2",)}
    [(_, caught)] = accepted(played, "intercept")
    assert (caught.state.board["R2"].at, ap(caught, "R2", "B1", "B2")) == ((39, 25.181), (3, 2, 3))
    assert (measured(second, "F44"), measured(second, "F50")[0], ap(second, "R1", "R2")) == ([7.6], 8.608, (1, 1))


def test_red_wins_by_two_goals_to_one(played):
    rulings = [ruling for _, decision in played for ruling in decision.rulings]
    goals = [(ruling.clause, ruling.seat, *ruling.subjects) for ruling in rulings if "points" in ruling.facts]
    assert goals == [("F18", "blue", "B3"), ("F18", "red", "R2"), ("F54", "red", "R2")]
    last = played[-1][1]
    assert (last.state.score, last.state.outcome.winner) == ({"red": 2, "blue": 1}, "red")
    assert ap(last, "R1", "R2", "B1", "B3") == (1, 1, 3, 4)
    standing = {piece.id: piece.at for piece in last.state.board.values() if piece.kind == "model"}
    assert standing == {"R1": (38.362, 26.362), "R2": (36, 34.819), "B1": (36, 18), "B3": (36.207, 13.163)}


def test_a_refusal_reads_well_in_both_languages(played):
    [ruling] = [each for _, decision in played if decision.refused for each in decision.rulings if each.clause == "F44"]
    game = Game({"mission": "football"})
    assert game.words(ruling).endswith("the receiver is 10.839″ away and the control zone is 8″.")
    assert game.words(ruling, "ru").endswith("до принимающего 10,839″, а зона контроля — 8″.")


def test_the_same_game_without_coordinates_has_the_same_result():
    file = example("football-no-positions")
    game = Game(file["game"])
    for action in file["actions"]:
        assert not action.keys() & {"at", "to", "via", "pieces"}
        game.play(action)
        assert_worded(game)
    assert len(file["actions"]) <= 60
    assert (game.state.score, game.state.outcome.winner) == ({"red": 2, "blue": 1}, "red")
    assert not [ruling for ruling in game.rulings if ruling.origin == "measured"]
