"""Reserves that come on through difficult terrain, tried in games of Shards."""

import pytest

from tests.missions.shards.scenes import scene, squad

WOOD = {"terrain": [{"id": "wood", "kind": "difficult", "polygon": [[14, 0], [22, 0], [22, 3], [14, 3]]}]}


def due(unit=None, **setup):
    """R2 has passed its reserve roll. A wood lies along the edge of red's square."""
    red = [squad(), (unit or squad(1)) | {"reserve": "reserve"}]
    return scene(2, asked="W09", red=red, table=WOOD, **setup).throw(6)


@pytest.mark.clause("W05")
def test_a_reserve_that_crosses_the_wood_goes_the_higher_of_two_dice():
    game = due().do("arrive_unit", unit="R2", at=(18, 5)).throw(23)
    assert (game.asked, game.prompt.facts["inches"], game.unit("R2").station) == (("W05", "red"), 3, "reserve")
    assert game.refusal("arrive_unit", unit="R2", at=(18, 2.6)) == {"S08"}
    assert game.refusal("arrive_unit", unit="R2", at=(10, 5)) == {"S08"}
    assert game.do("arrive_unit", unit="R2", at=(18, 2.5)).at("R2") == (18, 2.5)


def test_it_stays_where_it_was_placed_if_the_dice_take_it_there():
    assert due().do("arrive_unit", unit="R2", at=(18, 5)).throw(16).at("R2") == (18, 5)


@pytest.mark.parametrize(
    ("setup", "at"), [({}, (10, 5)), ({"unit": squad(1, type="bike")}, (18, 5)), ({"rules_revision": 1}, (18, 5))]
)
def test_open_ground_a_bike_and_the_first_revision_call_for_no_roll(setup, at):
    game = due(**setup).do("arrive_unit", unit="R2", at=at)
    assert (game.at("R2"), game.cited("W05", "")) == (at, [])


def test_without_positions_the_stated_terrain_and_distance_serve():
    game = due().do("arrive_unit", unit="R2", terrain="difficult", distance=6).throw(44)
    assert game.refusal("arrive_unit", unit="R2", distance=5) == {"S08"}
    assert game.do("arrive_unit", unit="R2", distance=4).unit("R2").station == "table"
    assert due().do("arrive_unit", unit="R2", terrain="difficult").throw(11).unit("R2").station == "table"


def test_the_lowest_roll_still_gets_a_large_base_onto_the_table():
    game = due(squad(1, base=50.8)).do("arrive_unit", unit="R2", at=(18, 4)).throw(11)
    assert game.do("arrive_unit", unit="R2", at=(18, 1)).unit("R2").station == "table"


def test_a_table_that_forgot_the_roll_still_has_its_unit():
    game = due(mode="record").do("arrive_unit", unit="R2", at=(18, 5)).do("decline")
    assert (game.at("R2"), game.ruling("G03").verdict) == ((18, 5), "foul")


@pytest.mark.parametrize(("revision", "verdict"), [(1, "instructed"), (2, "applied")])
def test_a_deep_strike_that_hits_has_nothing_to_move(revision, verdict):
    game = scene(2, asked="W09", red=[squad(), squad(reserve="deep_strike")], rules_revision=revision).throw(4)
    game.do("arrive_unit", unit="R2").do("scatter", hit=True)
    assert game.cited("S09")[-1].verdict == verdict
