"""Close combat, and Victory to the Strong."""

import pytest

from tests.missions.shards.scenes import BASE, CENTRAL, EAST, WEST, melee, squad, vehicle


def beaten(**setup):
    """Red has charged and beaten B1, which bears the west shard."""
    return melee(**{"holds": {WEST: "B1b"}} | setup).do("report_combat", caused={"R1": 1, "B1": 0})


@pytest.mark.clause("S84", "S85", "S87")
def test_a_beaten_carrier_falls_back_three_dice_untested_and_the_winner_takes_its_shard():
    game = beaten().throw(234)
    assert game.refusal("choose", choices=["R2a"]) == game.refusal("decline") == {"G04"}
    game.choose("R1c")
    assert (game.at("B1a"), game.unit("B1").falling_back, game.bearer(WEST)) == ((30, 21), True, "R1c")
    assert game.state.score == {"red": 1, "blue": 0, "green": 0}
    assert not game.cited("W13")


@pytest.mark.clause("S84")
def test_a_combat_over_a_shard_must_be_reported_and_a_draw_changes_nothing():
    game = melee(holds={WEST: "B1b"})
    assert game.refusal("end_phase") == {"S84"}
    game.do("report_combat", caused={"R1": 1, "B1": 1})
    assert (game.bearer(WEST), game.refusal("report_combat", caused={"R1": 2})) == ("B1b", {"W12"})
    assert game.until(3, "green", "assault").pending.duties == ()


@pytest.mark.clause("S86")
def test_fearless_does_not_hold_a_beaten_carrier():
    assert beaten(blue=[squad(rules=["fearless"])]).throw(111).at("B1a") == (30, 27)


@pytest.mark.clause("S88", "S89")
def test_the_winner_neither_sweeps_nor_consolidates():
    game = beaten().throw(234).waive()
    assert game.refusal("sweep_unit", unit="R1", target="B1") == {"S88"}
    assert game.refusal("roll_distance", unit="R1") == {"S89"}


@pytest.mark.clause("S87", "S110")
def test_the_winner_takes_the_shard_of_a_loser_that_it_wiped_out_after_the_blast():
    game = melee(holds={WEST: "B1"}, blue=[squad(1), squad()]).do("report_wounds", unit="B1", models=["B1"])
    assert game.asked == ("S110", "red")
    game.throw(1, 11, 11)
    assert game.refusal("take_shard", bearer="R1a", shard=WEST) == {"S16"}
    game.do("report_combat", caused={"R1": 1}).choose("R1b")
    assert game.bearer(WEST) == "R1b"


@pytest.mark.parametrize("winner", [squad(1, type="monster"), vehicle(type="walker")], ids=["monster", "walker"])
def test_a_winner_that_cannot_carry_leaves_the_shard_on_the_bearers_spot(winner):
    game = beaten(red=[winner]).throw(234)
    assert (game.at(WEST), game.bearer(WEST)) == ((31.5, 30), None)
    assert game.refusal("roll_distance", unit="R1") == {"S89"}


@pytest.mark.parametrize(("caused", "dice", "taker"), [(2, (), "R2"), (1, (2, 5), "R2"), (1, (5, 2), "R1")])
def test_of_several_winners_the_deadliest_takes_it_and_a_tie_is_rolled_off(caused, dice, taker):
    game = melee(holds={WEST: "B1b"}).do("move_unit", unit="R2", target="B1")
    game.do("report_combat", caused={"R1": 1, "R2": caused}).throw(*dice, 111).waive()
    assert game.state.play.holder(WEST).id == taker


def test_in_a_combat_of_three_the_winner_takes_the_shards_of_both_losers():
    game = melee(holds={WEST: "R1a", EAST: "B1c"}, at={"G1": (30, 30 + 3 + BASE)})
    game.do("report_combat", caused={"R1": 0}).until(3, "green", "assault")
    game.do("move_unit", unit="G1", target="B1", by=(0, -3)).do("report_combat", caused={"G1": 2, "R1": 1})
    game.throw(111, 111).waive()
    assert game.state.score == {"red": 0, "blue": 0, "green": 2}


@pytest.mark.clause("S18", "S87")
def test_a_winner_that_so_comes_to_hold_all_three_wins_the_game():
    game = melee(holds={WEST: "B1a", EAST: "B1b", CENTRAL: "G1a"}).do("report_combat", caused={"R1": 0})
    game.until(3, "green", "assault").stand(R1=(30, 20), G1=(30, 16))
    game.do("move_unit", unit="G1", target="R1", by=(0, 4 - BASE)).throw(666)
    assert game.state.outcome is None
    assert game.do("report_combat", caused={"G1": 1}).state.outcome.winner == "green"


def test_a_carrier_that_cuts_its_enemy_down_has_won_whatever_it_suffered():
    game = melee(holds={WEST: "R1a"}, blue=[squad(1), squad()])
    game.do("report_wounds", unit="R1", models=["R1b", "R1c"]).do("report_wounds", unit="B1", models=["B1"])
    game.do("report_combat", caused={"R1": 1, "B1": 2})
    assert (game.ruling("W12", "result").facts["losers"], game.bearer(WEST), game.prompt) == (("B1",), "R1a", None)


def test_a_winner_that_the_bearers_blast_destroys_has_still_won():
    game = melee(holds={WEST: "B1a"}, red=[squad(1), squad()]).do("report_wounds", unit="B1", models=["B1a"])
    game.throw(1, 11, 66, 11, 11, 11).do("report_combat", caused={"R1": 1})
    assert (game.unit("R1").station, game.asked, game.at(WEST)) == ("destroyed", ("S85", "blue"), (30, 30))
