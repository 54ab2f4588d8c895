"""Release of Power, Death of the Bearer, Might of the Past and Punishment of the Weak."""

import pytest

from tests.missions.shards.scenes import BASE, CENTRAL, EAST, WEST, hero, melee, scene, squad, vehicle

TOGETHER = {WEST: (20, 30), EAST: (20.5, 30)}


def released(**setup):
    """The daughters meet six inches north of R1."""
    return scene(**{"at": {"R1": (20, 24), "G1": (60, 44), "G2": (60, 46)}} | setup).stand(**TOGETHER)


@pytest.mark.clause("S102", "S103", "S104")
def test_a_release_hits_at_strength_four_and_ap_two_and_the_owner_rolls():
    game = released(red=[squad(save=2)]).throw(3)
    assert game.refusal("roll", "blue", faces=[4, 4, 4]) == {"G04"}
    game.throw(346).choose("R1a", "R1c")
    assert (game.unit("R1").models, game.prompt) == (("R1b",), None)


@pytest.mark.parametrize(("toughness", "needing"), [(2, 2), (3, 3), (5, 5), (6, 6), (7, 6), (8, None)])
def test_toughness_sets_the_roll_to_wound(toughness, needing):
    prompt = released(red=[squad(t=toughness)]).throw(1).prompt
    assert (prompt and prompt.facts["needing"]) == needing


@pytest.mark.clause("W15")
def test_twice_the_toughness_kills_outright():
    assert released(red=[squad(1, t=2, w=3)]).throw(1, 2).unit("R1").station == "destroyed"
    assert released(red=[squad(1, t=3, w=3)]).throw(1, 3).state.play.models["R1"].wounds == 2


def test_wounds_are_shared_out_before_different_saves_are_rolled():
    game = scene(
        red=[squad(2), hero(invulnerable=4)], at={"R1": (20, 24), "R2": (20, 22), "G1": (60, 44), "G2": (60, 46)}
    )
    game.do("join_unit", character="R2", unit="R1").stand(**TOGETHER).throw(1, 6).choose("R2")
    assert len(game.throw(4).unit("R1").models) == 3


@pytest.mark.clause("S105", "W16")
def test_a_release_only_glances_rear_armour_ten_and_spares_the_passengers():
    game = released(red=[vehicle(front=14, side=14), squad()], aboard={"R2": "R1"}).throw(2, 56, 6)
    assert (game.ruling("W16", "").facts["result"], game.prompt) == ("immobilised", None)


def test_a_release_fires_again_only_after_the_shards_have_parted():
    game = released().waive().stand(**{EAST: (20.6, 30)})
    assert len(game.cited("S102", "")) == 1
    assert len(game.stand(**{EAST: (30, 30)}).stand(**TOGETHER).cited("S102", "")) == 2


@pytest.mark.parametrize("takes", [True, False])
def test_a_bearer_that_reaches_a_free_shard_sets_off_one_release_whether_it_takes_it_or_not(takes):
    game = scene(holds={WEST: "R1a"}, red=[squad()], at={"R1": (60, 32)}).do("move_unit", unit="R1", by=(0, 4 - BASE))
    game.do("take_shard", bearer="R1a", shard=EAST) if takes else game.do("decline")
    [release] = game.waive().cited("S102", "")
    assert release.facts["at"] == ((60, 36) if takes else (60, 35.508))


@pytest.mark.parametrize(("bearer", "releases"), [("B1a", 1), ("B1c", 0)])
def test_a_charge_sets_off_a_release_only_if_the_bearers_themselves_touch(bearer, releases):
    assert len(melee(holds={WEST: "R1a", EAST: bearer}).cited("S102", "")) == releases


def slain(**setup):
    """Red shoots dead the bearer B1a."""
    return scene(phase="shooting", **{"holds": {WEST: "B1a"}} | setup).do("report_wounds", unit="B1", models=["B1a"])


@pytest.mark.clause("S110", "S111", "S112")
def test_the_killer_rolls_a_blast_that_hits_friend_and_foe_but_no_vehicle():
    game = slain(red=[squad(t=9), vehicle()], at={"B1": (20, 20), "R1": (20, 23), "R2": (17, 20), "B2": (20, 15)})
    assert game.refusal("roll", "blue", faces=[3]) == {"G04"}
    assert game.throw(3).ruling("S110", "within").facts["found"] == ("R1", "B1")
    assert game.throw(12, 346).asked == ("W15", "red")
    game.throw(31).choose("R1b")
    assert game.asked == ("S111", "red")


def test_two_shards_on_one_model_make_one_blast_and_no_new_release():
    game = slain(holds={WEST: "B1a", EAST: "B1a"}).throw(1, 11, 11)
    assert (game.prompt, len(game.cited("S110", "")), len(game.cited("S26")), game.cited("S102")) == (None, 1, 2, [])


def test_a_blast_that_kills_a_second_bearer_is_finished_before_the_next():
    game = slain(holds={WEST: "B1a", EAST: "R1"}, red=[squad(1), squad()], at={"B1": (20, 20), "R1": (20, 23)})
    game.throw(3, 11, 61, 1)
    assert (game.unit("R1").station, game.prompt.key) == ("destroyed", "S111:3:B1+B1a")
    game.throw(11, 11)
    assert (game.prompt.key, game.bearer(WEST)) == ("S110:3:R1", None)
    assert (game.throw(1).at(EAST), game.state.score["red"]) == ((20, 23), 0)


STRIKE = {"squares": ["south_middle", "south_east"], "aims": [(40, 20), (50, 20)]}


def striking(**setup):
    return scene(phase="shooting", **{"holds": {WEST: "R1a"}} | setup)


@pytest.mark.clause("S113", "S116", "S117", "W17")
def test_the_strike_always_scatters_and_hits_each_model_under_five_inches_at_strength_eight():
    game = striking(at={"B1": (45, 20)}).do("call_strike", **STRIKE).do("scatter", hit=True, arrow=90).throw(13)
    assert (game.ruling("S117").facts["at"], game.prompt.count, game.prompt.facts) == ((44, 20), 2, {"needing": 2})
    game.throw(12).choose("cover_4")
    game.throw(3).choose("B1a")
    assert game.do("scatter", arrow=0).throw(66).refusal("call_strike", **STRIKE) == {"S113"}


@pytest.mark.clause("S114")
def test_the_strike_needs_a_shard_at_the_start_of_the_shooting_phase():
    late = striking(holds={}, at={"R1": (12, 34)}).do("roll_distance", unit="R1").throw(2)
    late.do("move_unit", unit="R1", by=(0, 2)).do("take_shard", bearer="R1a", shard=WEST)
    assert late.refusal("call_strike", **STRIKE) == {"S114"}
    lost = striking().do("report_fall_back", unit="R1").throw(11)
    assert lost.do("call_strike", **STRIKE).asked == ("S117", "red")


@pytest.mark.clause("S115")
@pytest.mark.parametrize(
    "call",
    [
        {"squares": ["south_west", "north_middle"]},
        {"squares": ["south_east", "north_west"]},
        {"squares": ["south_west", "south_west"]},
        {"squares": ["south_west"]},
        {"squares": ["south_west", "south_middle"], "aims": [(10, 10), (20, 10)]},
    ],
)
def test_the_strike_is_one_blast_in_each_of_two_squares_that_share_a_side(call):
    assert striking().refusal("call_strike", **call) == {"S115"}


def test_without_positions_the_table_says_who_is_under_the_blast_and_how_many():
    game = striking().do("call_strike", squares=STRIKE["squares"]).do("scatter").throw(34)
    game.do("attest", choices=["B1"]).do("attest", number=2)
    assert (game.prompt.subjects, game.prompt.count) == (("B1",), 2)


@pytest.mark.parametrize(("y", "side", "total"), [(20, "side", 13), (16.5, "front", 9), (23.5, "rear", 9)])
def test_ordnance_keeps_the_higher_die_at_half_strength_unless_the_hole_is_over_the_hull(y, side, total):
    game = striking(blue=[vehicle(front=13)], at={"B1": (42, y)}).do("call_strike", **STRIKE)
    facts = game.do("scatter", arrow=90).throw(11, 25).ruling("W16", "penetration").facts
    assert (facts["side"], facts["totals"]) == (side, (total,))


@pytest.mark.clause("S118", "S121")
def test_six_blasts_scatter_from_the_centres_of_the_squares_on_turns_five_and_six_only():
    game = scene(4).until(5, asked="S121")
    assert len(game.cited("S118")) == 1
    for _ in range(6):
        game.do("scatter", "green", hit=True, arrow=0).throw(66)
    landed = [ruling.facts["at"] for ruling in game.cited("S121")]
    assert landed == [(12, 24), (36, 24), (60, 24), (12, 48), (36, 48), (60, 48)]
    game.until(7, "green", "assault").do("end_phase").waive()
    assert len(game.cited("S118")) == 2


def test_no_punishment_falls_while_the_three_shards_are_together():
    game = scene(5).stand(**TOGETHER, **{CENTRAL: (21, 30)}).until(6)
    assert (game.ruling("S118").code, game.cited("S119")) == ("whole", [])


def punished(**setup):
    game = scene(5, "green", "assault", at={"R1": (12, 20)}, **setup).until(5, asked="S121")
    return game.do("scatter", arrow=0).throw(44)


@pytest.mark.clause("S119", "S120", "S122")
def test_punishment_rerolls_ones_and_allows_neither_armour_nor_cover():
    game = punished(red=[squad(save=2, t=8)]).throw(112, 13)
    game.choose("R1a", "R1b")
    assert (game.unit("R1").models, game.prompt.subjects) == (("R1c",), ("south_middle",))


@pytest.mark.clause("S119")
def test_punishment_is_a_lance_and_adds_one_on_the_damage_table():
    game = punished(red=[vehicle(side=14)]).throw(13, 4)
    assert (game.ruling("W16", "penetration").facts["armour"], game.unit("R1").station) == (12, "destroyed")
    assert game.ruling("W16", "").facts["result"] == "wrecked"


@pytest.mark.clause("S110")
def test_a_bearer_that_dies_in_a_transport_bursts_from_the_hull_and_spares_the_other_passengers():
    red = [squad(), vehicle(hull={"length": 127, "width": 76.2})]
    game = scene(red=red, holds={WEST: "R1a"}, aboard={"R1": "R2"}, at={"R2": (20, 20), "B1": (20, 24.5 + BASE / 2)})
    game.do("report_wounds", unit="R1", models=["R1a"]).throw(2)
    assert game.ruling("S110", "within").facts["found"] == ("B1",)


def test_without_positions_a_charge_is_asked_about_a_third_carrier_that_it_may_have_touched_too():
    game = scene(phase="assault", holds={WEST: "R1a", EAST: "B1a", CENTRAL: "G1a"})
    game.do("move_unit", unit="R1", target="B1")
    assert game.do("attest", choices=[CENTRAL]).state.outcome.winner == "red"


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("aims", [STRIKE["aims"], []])
def test_the_table_is_told_which_way_a_blast_scatters(aims, language):
    game = striking().do("call_strike", squares=STRIKE["squares"], aims=aims).do("scatter", arrow=137).throw(34)
    assert "137°" in game.words(game.ruling("S117"), language)


def test_touching_a_unit_is_not_touching_the_shard_that_it_has_dropped_since():
    game = scene(phase="assault", holds={WEST: "R1a", EAST: "B1a"}).do("move_unit", unit="R1", target="B1").waive()
    game.do("report_fall_back", unit="B1").throw(11).waive().do("take_shard", bearer="R1b", shard=CENTRAL)
    assert (game.state.outcome, game.prompt.options) == (None, (EAST,))


def test_without_positions_a_unit_is_asked_again_what_it_touches_once_its_own_shards_have_fallen():
    game = scene(holds={WEST: "R1a", EAST: "R1a"}).do("roll_distance", unit="R1").throw(123)
    game.do("move_unit", unit="R1", touching=[]).do("report_wounds", unit="R1", models=["R1a"]).waive()
    assert EAST in game.do("take_shard", bearer="R1b", shard=WEST).prompt.options


def test_without_positions_a_unit_is_asked_again_what_it_touches_once_a_carrier_has_moved():
    game = scene(holds={WEST: "R2a"}).do("move_unit", unit="R1", touching=[EAST, "R2"])
    game.do("move_unit", unit="R2", touching=[])
    assert WEST in game.do("take_shard", bearer="R1a", shard=EAST).prompt.options


def test_the_pages_are_told_that_a_strike_needs_its_bearing_on_a_hit():
    game = striking()
    assert not game.mission.display(game.state).hit_scatters
    game.do("call_strike", **STRIKE)
    assert game.mission.display(game.state).hit_scatters
