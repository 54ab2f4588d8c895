"""Where positions are known, a unit keeps together and goes around other models, tried in games of Shards."""

import pytest

from tests.missions.shards.scenes import BASE, scene, seated, squad, vehicle


@pytest.mark.parametrize(("gap", "stands"), [(2, True), (2.1, False)])
def test_a_move_ends_with_each_model_within_two_inches_of_the_chain(gap, stands):
    game = scene(at={"R1": (20, 20)})
    to = {"R1a": (20, 22), "R1b": (21.5, 22), "R1c": (21.5 + BASE + gap, 22)}
    assert game.attempt(game.act("move_unit", unit="R1", to=to)).refused != stands


def test_two_pairs_are_not_one_unit():
    to = {"R1a": (18, 22), "R1b": (19, 22), "R1c": (25, 22), "R1d": (26, 22)}
    assert scene(red=[squad(4)], at={"R1": (20, 20)}).refusal("move_unit", unit="R1", to=to) == {"W04"}


def test_a_unit_that_losses_have_split_moves_as_it_stands_but_no_wider_apart():
    game = scene(red=[squad(4)], at={"R1": (20, 20)}).do("report_wounds", unit="R1", models=["R1b", "R1c"])
    assert game.refusal("move_unit", unit="R1", to={"R1a": (19, 24), "R1d": (24.5, 24)}) == {"W04"}
    assert game.do("move_unit", unit="R1", by=(0, 4)).at("R1d") == (24.5, 24)


@pytest.mark.parametrize(("gap", "stands"), [(4, True), (4.1, False)])
def test_a_squadron_keeps_within_four_inches(gap, stands):
    squadron = {"type": "vehicle", "models": [{"base": 50.8, "vehicle": {}}] * 2}
    game = scene(red=[squadron], at={"R1a": (20, 20), "R1b": (24, 20)})
    to = {"R1a": (20, 22), "R1b": (22 + gap, 22)}
    assert game.attempt(game.act("move_unit", unit="R1", to=to)).refused != stands


def test_a_unit_is_deployed_and_gets_out_in_coherency():
    assert seated().refusal("deploy_unit", unit="R2", to={"R2a": (10, 12), "R2b": (14, 12)}) == {"W04"}
    game = scene(red=[squad(2), vehicle()], aboard={"R1": "R2"}, at={"R2": (20, 20)})
    assert game.refusal("disembark_unit", unit="R1", to={"R1a": (17, 20), "R1b": (23, 20)}) == {"W04"}


@pytest.mark.clause("W04")
@pytest.mark.parametrize("other", ["R2", "B1"])
def test_a_model_goes_around_friend_and_foe(other):
    game = scene(red=[squad(1), squad(1)], blue=[squad(1)], at={"R1": (20, 20), other: (20, 22.5)})
    assert game.refuse(game.act("move_unit", unit="R1", by=(0, 5)))["W04"].subjects == ("R1", other)
    game.do("move_unit", unit="R1", to={"R1": (20, 25)}, via={"R1": [(18.8, 22.5)]})


def test_a_hull_does_not_fit_where_a_base_would():
    at = {"R1": (20, 20), "R2": (21.5, 25)}
    assert scene(red=[vehicle(), squad(1)], at=at).refusal("move_unit", unit="R1", by=(0, 10)) == {"W04"}
    assert scene(red=[squad(1), squad(1)], at=at).do("move_unit", unit="R1", by=(0, 6)).at("R1") == (20, 26)


@pytest.mark.parametrize("flyer", [squad(1, type="jump_infantry"), vehicle(skimmer=True)])
def test_a_flying_model_passes_over_others(flyer):
    game = scene(red=[flyer], at={"R1": (20, 20), "B1": (20, 25)})
    assert game.do("move_unit", unit="R1", by=(0, 10)).at("R1") == (20, 30)


def test_a_units_own_models_are_not_in_its_way():
    assert scene(at={"R1": (20, 20)}).do("move_unit", unit="R1", by=(6, 0)).at("R1a") == (26, 20)
