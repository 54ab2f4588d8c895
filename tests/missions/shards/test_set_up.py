"""Rosters, the table, the seats, deployment and reserves."""

import pytest

from letopis.engine.values import Invalid
from tests.missions.shards.scenes import CENTRAL, EAST, WEST, Table, hero, new_game, scene, seated, squad, vehicle


@pytest.mark.parametrize(
    ("units", "field", "words"),
    [
        ([squad(s=None, i=None)], "seats[0].roster.units[0].models[0].s", "Strength (s), Initiative (i)"),
        ([squad(), squad(ld=None, name="Warrior")], "seats[0].roster.units[1].models[0].ld", "Warrior has no Lead"),
        ([vehicle(rear=None)], "seats[0].roster.units[0].models[0].vehicle.rear", "no rear armour"),
        ([squad(w=0)], "seats[0].roster.units[0].models[0].w", "at least 1 Wound"),
        ([squad(vehicle={})], "seats[0].roster.units[0].models[0].vehicle", "type is infantry"),
        ([squad(2, ["independent_character"])], "seats[0].roster.units[0].rules", "one model"),
        ([vehicle(["independent_character"])], "seats[0].roster.units[0].rules", "a vehicle cannot"),
        ([squad(2, id="twin")], "seats[0].roster.units[0]", "twin is already in use"),
        ([squad(1, id=WEST)], "seats[0].roster.units[0]", "west_shard is already in use"),
        ([squad(995)], "seats", "at most 1000 models"),
    ],
)
def test_a_roster_that_cannot_be_played_is_refused_with_the_reason(units, field, words):
    with pytest.raises(Invalid) as refusal:
        new_game(red=units)
    assert refusal.value.field == field
    assert words in str(refusal.value.message)


def test_the_mission_is_for_exactly_three():
    with pytest.raises(Invalid, match="exactly 3 seats, not 2"):
        Table({"mission": "shards", "seats": [{"seat": "red"}, {"seat": "blue"}]})


def test_ids_are_given_out_around_those_in_use_and_only_once():
    game = new_game(red=[squad(2), {"id": "R1", "models": [{"id": "R2a"}, {}]}])
    assert [(unit.id, unit.models) for unit in game.state.play.army("red")] == [
        ("R2", ("R2b", "R2c")),
        ("R1", ("R2a", "R1a")),
    ]
    assert game.mission.prepare(game.state.setup) == game.state.setup


def test_seats_with_one_initial_get_different_ids():
    game = Table({"mission": "shards", "seats": [{"seat": "anna"}, {"seat": "anton"}, {"seat": "vera"}]})
    assert list(game.state.play.units) == ["P1-1", "P1-2", "P2-1", "P2-2", "BT", "V1", "V2"]


@pytest.mark.clause("S01", "S14", "S15")
def test_the_daughters_lie_at_the_centres_of_the_empty_corner_squares():
    game = new_game(table={"width": 90, "depth": 60})
    assert game.ruling("S01").facts == {"side": 30}
    assert {name: piece.at for name, piece in game.state.board.items()} == {WEST: (15, 45), EAST: (75, 45)}
    assert (game.view.shards[0].id, game.view.shards[0].status) == (CENTRAL, "absent")


@pytest.mark.parametrize(
    ("table", "clause"),
    [
        ({"width": 48, "depth": 48}, "S01"),
        ({"width": 48, "depth": 32}, "SA1"),
        ({"terrain": [{"id": "rock", "polygon": [[10, 34], [14, 34], [14, 38], [10, 38]]}]}, "S14"),
        ({"terrain": [{"id": "lake", "polygon": [[5, 5], [19, 5], [19, 19], [5, 19]]}]}, "S03"),
    ],
)
def test_a_table_on_which_the_mission_is_impossible_is_refused(table, clause):
    game = new_game(table=table)
    assert game.last.refused
    assert [ruling.clause for ruling in game.last.rulings] == [clause]


@pytest.mark.clause("S02")
def test_seats_are_chosen_chequerwise_in_the_order_of_the_roll_off():
    game = new_game().throw(4, 4, 2, 1, 6)
    assert game.refusal("take_square", square="north_west") == {"S02"}
    game.do("take_square", "blue", square="north_middle")
    assert game.refusal("take_square", "red", square="north_middle") == {"S02"}
    game.do("take_square", "red", square="south_east")
    assert game.view.squares == {"blue": "north_middle", "red": "south_east", "green": "south_west"}
    assert game.refusal("deploy_army", "red") == {"W01"}


@pytest.mark.parametrize("faces", [[7], [0], [3, 3], []])
def test_dice_that_were_not_asked_for_are_refused_with_what_was_expected(faces):
    game = new_game()
    assert "Expected 1D6" in game.words(game.refuse(game.act("roll", faces=faces))["G05"])


@pytest.mark.clause("S04")
def test_no_model_deploys_within_eighteen_inches_of_any_shard_or_of_the_central_ones_place():
    game = seated(red=[squad(1)])
    assert game.refusal("deploy_unit", unit="R1", at=(12, 18)) == {"S03", "S04"}
    assert game.refusal("deploy_unit", unit="R1", at=(18, 12)) == {"S03", "S04"}
    assert game.do("deploy_unit", unit="R1", at=(12, 17.5)).ruling("S04").measurements[0].value == 18.008


def test_a_rectangular_hull_fits_the_zone_only_with_its_corners():
    game = seated(red=[vehicle(hull={"length": 203.2, "width": 50.8})])
    assert game.refusal("deploy_unit", unit="R1", at=(12, 9), facing=0) == {"S03"}
    assert game.do("deploy_unit", unit="R1", at=(12, 9), facing=90).state.board["R1"].facing == 90


@pytest.mark.clause("W02", "W04")
def test_a_unit_is_deployed_whole_and_on_nobody_else():
    game = seated().do("deploy_unit", unit="R2", at=(12, 12))
    assert game.refusal("deploy_unit", unit="R1", to={"R1a": (10, 10)}) == {"W02"}
    assert game.refusal("deploy_unit", unit="R1", at=(12, 12.5)) == {"W04"}
    assert game.refusal("deploy_unit", unit="B1") == {"W02"}
    assert game.refusal("deploy_unit", unit="nobody") == {"W02"}


@pytest.mark.clause("S05", "S06", "S07")
def test_three_of_seven_units_may_be_half_but_two_may_not():
    game = seated(red=[squad(1)] * 7)
    for unit in ("R1", "R2", "R3", "R4"):
        game.do("deploy_unit", unit=unit, reserve="reserve")
    assert game.refusal("deploy_unit", unit="R5", reserve="reserve") == {"S05"}
    assert game.do("deploy_army").ruling("S06").facts == {"present": 3, "total": 7}
    assert game.state.active == "blue"


def test_passengers_of_a_reserve_count_as_reserves():
    game = seated(red=[vehicle(), squad(), hero()]).do("join_unit", character="R3", unit="R2")
    game.do("deploy_unit", unit="R1", reserve="reserve")
    assert game.refusal("deploy_unit", unit="R2", aboard="R1") == {"S05"}


def test_a_judge_may_let_a_whole_army_start_in_reserve():
    game = seated(red=[squad(reserve="reserve")])
    assert game.refusal("deploy_army") == {"S05"}
    assert game.do("waive_clause", clause="S05").do("deploy_army").ruling("S05").verdict == "waived"


def test_deep_strike_and_outflank_need_their_rules():
    game = seated(red=[squad(), squad(), squad(rules=["infiltrate"])])
    assert game.refusal("deploy_unit", unit="R1", reserve="deep_strike") == {"S09"}
    assert game.refusal("deploy_unit", unit="R1", reserve="outflank") == {"S10"}
    assert game.do("deploy_unit", unit="R3", reserve="outflank").unit("R3").station == "reserve"


@pytest.mark.clause("S11")
def test_an_infiltrator_deploys_like_the_rest_and_makes_one_scout_move():
    army = [squad(1, ["infiltrate", "scout"]), squad(1)]
    assert seated(red=army).refusal("deploy_unit", unit="R1", at=(12, 3)) == {"S03", "S11"}
    game = scene(0, phase="scouting", red=army, at={"R1": (12, 29.1), "G1": (26, 30)})
    assert game.refusal("move_unit", unit="R1", by=(2, 0)) == {"S11"}
    assert game.refusal("move_unit", unit="R2", by=(1, 0)) == {"W03"}
    game.do("move_unit", unit="R1", by=(0, 6))
    assert game.refusal("move_unit", unit="R1", by=(0, -1)) == {"W03"}
    assert game.refusal("take_shard", bearer="R1", shard=WEST) == {"S16"}
    assert game.until(1).state.play.covered == {}


def reserve(turn, arrival="reserve", seat="red", **setup):
    army = {seat: [squad(), squad(1, reserve=arrival)]}
    return scene(turn, asked="W09", **army | setup)


@pytest.mark.clause("W09")
@pytest.mark.parametrize(("turn", "needed"), [(2, 4), (3, 3), (4, 2)])
def test_a_reserve_arrives_more_easily_each_turn(turn, needed):
    assert reserve(turn).throw(needed - 1).asked == ("S34", "red")
    assert reserve(turn).throw(needed).asked == ("S08", "red")


@pytest.mark.clause("S08")
def test_before_turn_four_a_reserve_comes_on_in_its_own_square():
    game = reserve(3).throw(6)
    assert game.refusal("arrive_unit", unit="R2", at=(40, 3)) == {"S08"}
    assert game.refusal("arrive_unit", unit="R2", at=(20, 6)) == {"S08"}
    game.do("arrive_unit", unit="R2", at=(20, 5.5)).waive()
    assert game.refusal("move_unit", unit="R2", by=(0, 1)) == {"W03"}


@pytest.mark.clause("S08")
def test_from_turn_four_it_comes_on_anywhere_along_its_edge_and_on_turn_five_without_a_roll():
    game = reserve(4).throw(1).until(5, asked="S08")
    assert [ruling.verdict for ruling in game.cited("W09")] == ["not_met"]
    assert reserve(4).throw(2).do("arrive_unit", unit="R2", at=(40, 3)).at("R2") == (40, 3)


@pytest.mark.clause("S10")
@pytest.mark.parametrize(("seat", "face", "x"), [("red", 2, 3), ("red", 3, 69), ("green", 1, 69), ("green", 4, 3)])
def test_outflankers_come_on_to_the_left_or_right_of_their_own_edge(seat, face, x):
    game, unit = reserve(2, "outflank", seat).throw(4, face), f"{seat[0].upper()}2"
    assert game.refusal("arrive_unit", unit=unit, at=(72 - x, 30)) == {"S10"}
    assert game.do("arrive_unit", unit=unit, at=(x, 30)).unit(unit).station == "table"


def test_on_a_five_or_six_the_outflanker_chooses():
    assert reserve(2, "outflank").throw(4, 5).prompt.options == ("west", "east")


@pytest.mark.clause("S09")
def test_a_deep_strike_scatters_and_then_neither_moves_nor_charges():
    game = reserve(2, "deep_strike").throw(4).do("arrive_unit", unit="R2", at=(50, 20))
    game.do("scatter", arrow=90).throw(23).waive()
    assert game.at("R2") == (55, 20)
    assert game.refusal("move_unit", unit="R2", by=(0, 1)) == {"W03"}
    game.until(2, phase="assault").stand(B1=(55, 23))
    assert game.refusal("move_unit", unit="R2", target="B1", by=(0, 2.016)) == {"W12"}


def test_a_deep_strike_lands_in_rings():
    game = scene(2, asked="W09", red=[squad(), squad(2, reserve="deep_strike")]).throw(4)
    assert game.refusal("arrive_unit", unit="R2", to={"R2a": (20, 20), "R2b": (22.5, 20)}) == {"S09"}


def mishap(face):
    game = reserve(2, "deep_strike").throw(4).do("arrive_unit", unit="R2", at=(58, 6.1))
    return game.do("scatter", hit=True).throw(face)


@pytest.mark.clause("W10")
def test_landing_within_an_inch_of_the_enemy_destroys_misplaces_or_delays():
    assert mishap(2).unit("R2").station == "destroyed"
    assert mishap(5).unit("R2").station == "reserve"
    game = mishap(3)
    assert game.asked == ("W10", "blue")
    assert game.do("arrive_unit", unit="R2", at=(70, 46)).at("R2") == (70, 46)


@pytest.mark.parametrize(("ban", "station"), [("until_it_appears", "table"), ("whole_game", "destroyed")])
def test_the_deep_strike_ban_ends_when_the_central_shard_appears_unless_the_club_says_otherwise(ban, station):
    game = reserve(2, "deep_strike", options={"deep_strike_ban": ban}).throw(4)
    game.do("arrive_unit", unit="R2", at=(36, 15)).do("scatter", hit=True)
    if game.asked == ("W10", "red"):
        game.throw(1)
    assert game.unit("R2").station == station


@pytest.mark.parametrize(
    ("unit", "pace"),
    [
        (squad(), (6, 6)),
        (squad(type="jump_infantry"), (12, 6)),
        (squad(type="beast"), (6, 12)),
        (squad(type="bike", move=9), (9, 6)),
    ],
)
def test_a_unit_moves_and_charges_as_its_type_does_unless_the_roster_says_otherwise(unit, pace):
    fielded = new_game(red=[unit]).unit("R1")
    assert (fielded.move, fielded.charge) == pace


def test_a_model_named_for_its_unit_or_a_unit_for_its_model_is_put_right():
    game = scene()
    assert "Name its unit, R1" in game.words(game.refuse(game.act("move_unit", unit="R1b"))["W02"])
    assert "R2a, R2b" in game.words(game.refuse(game.act("take_shard", bearer="R2", shard=WEST))["W02"])


def test_scouts_that_board_first_take_their_transport_round_the_flank():
    game = seated(red=[squad(rules=["scout"]), vehicle(), squad(), squad()])
    assert game.refusal("deploy_unit", unit="R2", reserve="outflank") == {"S10"}
    game.do("deploy_unit", unit="R1", aboard="R2").do("deploy_unit", unit="R2", reserve="outflank")
    assert game.refusal("deploy_unit", unit="R3", reserve="reserve") == {"S05"}


def test_a_character_that_is_deployed_aboard_joins_the_passengers_if_there_is_room():
    aboard = {"R1": "R3", "R2": "R3"}
    assert seated(red=[hero(), squad(), vehicle(capacity=3)]).refusal("deploy_army", aboard=aboard) == {"W07"}
    game = seated(red=[hero(), squad(), vehicle(capacity=4)]).do("deploy_army", aboard=aboard)
    assert (game.unit("R2").models, game.unit("R2").within) == (("R2a", "R2b", "R2c", "R1"), "R3")
