"""The order of play, the fog, the end of the game, and a seat that leaves it."""

import pytest

from tests.missions.shards.scenes import CENTRAL, EAST, WEST, scene, squad
from tests.support.random_player import seeded_dice


@pytest.mark.clause("S30")
def test_the_highest_roll_goes_first_with_no_penalty_on_turn_one():
    game = scene(1, asked="S30").throw(6, 2, 5)
    assert (game.state.play.order, game.state.active) == (("red", "green", "blue"), "red")
    assert not game.cited("S31")


@pytest.mark.clause("S31")
def test_last_turns_first_player_subtracts_one():
    assert scene(2, asked="S30").throw(5, 5, 1).state.play.order == ("blue", "red", "green")


def test_a_three_way_tie_is_rolled_until_it_is_settled():
    assert scene(1, asked="S30").throw(2, 2, 2, 3, 6, 3, 1, 4).state.play.order == ("blue", "green", "red")


@pytest.mark.clause("W01")
def test_a_seat_acts_in_its_own_turn_and_in_the_right_phase():
    game = scene()
    assert game.refusal("move_unit", "blue", unit="B1", by=(0, 1)) == {"W01"}
    assert game.refusal("end_phase", "blue") == {"W01"}
    assert game.refusal("declare_target", unit="R1", target="B1") == {"W01"}
    assert game.refusal("name_desire", unit="R1", shard=WEST) == {"G04"}


def test_a_turn_runs_order_central_shard_tests_players_gifts_and_drift():
    game = scene(1, asked="S34", at={"R1": (12, 35.1)}).waive().do("take_shard", bearer="R1a", shard=WEST)
    game.until(2, asked="S30")
    asked = []
    while game.state.turn == 2:
        asked += [game.prompt.clause] if game.prompt else []
        game.do("waive_prompt") if game.prompt else game.do("end_player_turn", obstacle="terrain_in_the_way")
    assert asked == ["S30", "S92", "S62", "S34", "S34", "S34", "S45", "S71", "S71"]


def test_one_request_rolls_everything_up_to_the_next_real_choice():
    game = scene(2, asked="S71")
    game.dice = seeded_dice(1)
    game.do("request_roll", all=True)
    assert (game.state.turn, game.prompt.clause, len(game.cited("S71"))) == (3, "S34", 3)


def fogged():
    return scene(1, phase="shooting").do("declare_target", unit="R1", target="B1").throw(11)


@pytest.mark.clause("S13")
def test_a_unit_lost_in_the_fog_causes_no_losses_picks_no_other_target_and_does_not_run():
    game = fogged()
    assert game.refusal("report_wounds", unit="B1", models=["B1a"], by="R1") == {"S13"}
    assert game.refusal("declare_target", unit="R1", target="G1") == {"S13"}
    assert game.refusal("roll_distance", unit="R1") == {"S13"}


@pytest.mark.clause("S12")
def test_on_turn_one_losses_need_a_fog_roll_even_if_no_attacker_is_named():
    game = scene(1, phase="shooting", at={"B1": (20, 8)})
    assert game.refusal("report_wounds", unit="B1", models=["B1a"]) == {"S12"}
    game.do("declare_target", unit="R1", target="B1").throw(22).do("report_wounds", unit="B1", models=["B1a"])
    assert game.unit("B1").models == ("B1b", "B1c")


@pytest.mark.clause("W11")
def test_from_turn_two_there_is_no_fog_but_a_unit_still_shoots_or_runs():
    game = scene(2, phase="shooting").do("declare_target", unit="R1", target="B1")
    assert game.prompt is None
    assert game.refusal("roll_distance", unit="R1") == {"W11"}
    assert game.refusal("declare_target", unit="R2", target="B1", using={"bs": 5}) == {"W11"}


def ended(**setup):
    game = scene(7, "green", "assault", holds={WEST: "R1a", EAST: "R1b", CENTRAL: "B1a"}, **setup)
    return game.do("end_phase").waive().state.outcome


@pytest.mark.clause("S29")
def test_after_turn_seven_nobody_has_won():
    outcome = ended()
    assert (outcome.winner, outcome.placing) == (None, {"red": 1, "blue": 1, "green": 1})


@pytest.mark.clause("S29")
def test_a_club_may_give_the_game_to_whoever_holds_most_shards():
    outcome = ended(options={"no_winner": "most_shards"})
    assert (outcome.winner, outcome.placing) == ("red", {"red": 1, "blue": 2, "green": 3})


def test_a_wiped_out_player_is_skipped_and_a_sole_survivor_has_not_won():
    game = scene(phase="shooting", blue=[squad(1)], green=[squad(1)])
    game.do("report_wounds", unit="B1", models=["B1"]).do("report_wounds", unit="G1", models=["G1"])
    game.do("end_player_turn").throw(11, 11, 11)
    assert (game.state.outcome, game.state.turn, game.asked) == (None, 4, ("S34", "red"))


def test_a_seat_that_concedes_in_its_turn_leaves_its_shard_and_the_next_plays_on():
    game = scene(holds={WEST: "R1a"}, at={"R1": (20, 20)}).do("concede")
    assert (game.at(WEST), game.bearer(WEST), game.state.score["red"]) == ((20, 20), None, 0)
    assert (game.state.active, game.cited("S110")) == ("blue", [])
    assert "R1a" not in game.state.board


def test_a_seat_that_concedes_while_it_is_asked_blocks_nobody_and_comes_last():
    game = scene(7, asked="S34").do("concede")
    assert game.asked == ("S34", "blue")
    game.until(7, "green", "assault").do("end_phase").waive()
    assert game.state.outcome.placing == {"red": 3, "blue": 1, "green": 1}


def test_in_record_mode_an_illegal_move_stands_as_one_cited_foul():
    game = scene(mode="record", red=[squad(move=14)]).do("move_unit", unit="R1", by=(0, 14))
    assert [ruling.clause for ruling in game.rulings if ruling.verdict == "foul"] == ["S40"]
    assert game.at("R1a") == (6, 22)
    assert game.refusal("take_shard", bearer="B1a", shard=WEST) == {"W02"}


def test_a_seat_with_no_part_in_an_attack_reports_nothing_of_it():
    game = scene(phase="shooting", holds={WEST: "B1a"})
    assert game.refusal("report_fall_back", "green", unit="B1") == {"W02"}
    refusal = game.refuse(game.act("report_wounds", "green", unit="B1", models=["B1b"]))["W02"]
    assert refusal.facts["parties"] == ("blue", "red")
    assert game.do("report_wounds", "blue", unit="B1", models=["B1b"]).unit("B1").models == ("B1a", "B1c")


@pytest.mark.parametrize(("revision", "wounds"), [(1, [3, 2]), (2, [])])
def test_an_army_that_concedes_leaves_without_a_wound(revision, wounds):
    game = scene(rules_revision=revision).do("concede")
    assert [ruling.facts["wounds"] for ruling in game.rulings if "wounds" in ruling.facts] == wounds
    assert game.state.play.army("red") == []
