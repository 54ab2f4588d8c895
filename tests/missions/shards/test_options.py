"""The mission's own numbers as a club sets them, and contact apart from the tolerance."""

import pytest

from tests.missions.shards.scenes import BASE, CENTRAL, EAST, WEST, gifted, new_game, scene, seated, squad


@pytest.mark.parametrize("turns", [3, 9])
def test_a_game_lasts_as_many_turns_as_the_club_says(turns):
    game = scene(turns, "green", options={"turns": turns})
    assert game.do("end_player_turn", obstacle="terrain_in_the_way").waive().state.outcome.clause == "S29"
    assert game.state.turn == turns


@pytest.mark.parametrize(("limit", "too_far"), [(8, 8.1), (20, 20.1)])
def test_the_weight_of_ages(limit, too_far):
    game = scene(red=[squad(move=24)], options={"movement_limit": limit})
    assert "S40" in game.refusal("move_unit", unit="R1", by=(0, too_far))
    game.do("move_unit", unit="R1", by=(0, limit))


@pytest.mark.parametrize(("radius", "hit"), [(6, ("R1",)), (15, ("R1", "B1"))])
def test_the_reach_of_a_release(radius, hit):
    spots = {"R1": (30, 24), EAST: (30, 24), "B1": (44, 24), "G1": (60, 44), "G2": (60, 46)}
    game = scene(holds={WEST: "R1b"}, options={"release_radius": radius}, at=spots)
    game.do("take_shard", bearer="R1a", shard=EAST).choose("fleet")
    assert game.ruling("S102", "within").facts["found"] == hit


@pytest.mark.parametrize(("radius", "tests"), [(5, False), (10, True)])
def test_the_reach_of_gift_one(radius, tests):
    game = gifted(1, options={"aura_radius": radius}).until(3).stand(R1=(20, 20), R2=(20, 28))
    assert (game.do("move_unit", unit="R2", by=(0, 1)).asked == ("W06", "red")) is tests


def test_the_deployment_zone_and_its_distance_from_the_shards():
    game = seated(red=[squad(1), squad()], options={"deployment_radius": 10, "shard_clearance": 15})
    assert game.refusal("deploy_unit", unit="R1", at=(12, 2.3)) == {"S03"}
    assert game.refusal("deploy_unit", unit="R1", at=(12, 20.7)) == {"S04"}
    game.do("deploy_unit", unit="R1", at=(12, 20.5))


@pytest.mark.parametrize(("multiplier", "verdict"), [(2, "not_met"), (4, "met")])
def test_sight_in_the_fog(multiplier, verdict):
    game = scene(1, phase="shooting", options={"fog_multiplier": multiplier}, at={"R1": (20, 10), "B1": (20, 21)})
    assert game.do("declare_target", unit="R1", target="B1").throw(12).ruling("S12").verdict == verdict


@pytest.mark.parametrize(("first", "last", "turns"), [(2, 3, [2, 3]), (5, 0, [])])
def test_the_turns_of_the_punishment(first, last, turns):
    game, struck = scene(1, options={"first_punishment": first, "last_punishment": last}), []
    for turn in range(1, 7):
        struck += [turn] * len(game.set().until(turn + 1).cited("S118"))
    assert struck == turns


def arriving(rules=(), reserve="reserve", **setup):
    """R2 is due on turn 2."""
    return scene(2, asked="W09", red=[squad(), squad(1, rules, reserve=reserve)], **setup).throw(6)


def test_the_turn_from_which_reserves_have_the_whole_edge():
    assert arriving().refusal("arrive_unit", unit="R2", at=(40, 3)) == {"S08"}
    arriving(options={"whole_edge_turn": 2}).do("arrive_unit", unit="R2", at=(40, 3))


@pytest.mark.parametrize(("radius", "verdict"), [(3, "not_met"), (9, "met")])
def test_the_reach_of_the_deep_strike_ban(radius, verdict):
    game = arriving(
        ["deep_strike"], "deep_strike", options={"deep_strike_radius": radius, "deep_strike_ban": "whole_game"}
    )
    game.do("arrive_unit", unit="R2", at=(36, 18)).do("scatter", hit=True)
    assert game.ruling("S101").verdict == verdict


@pytest.mark.parametrize(
    ("option", "value", "clause", "english", "russian"),
    [
        ("turns", 5, "S29", "game turn 5", "5-го игрового"),
        ("movement_limit", 15.5, "S40", "15.5″", "15,5″"),
        ("release_radius", 9, "S102", "9″", "9″"),
        ("aura_radius", 9, "S46", "9″", "9″"),
        ("deployment_radius", 9, "S03", "9″", "9″"),
        ("shard_clearance", 9, "S04", "9″", "9″"),
        ("deep_strike_radius", 9, "S101", "9″", "9″"),
        ("whole_edge_turn", 3, "S08", "turn 3", "3-го"),
        ("fog_multiplier", 4, "S12", "by 4", "на 4"),
        ("first_punishment", 3, "S118", "from 3 to 6", "с 3-го по 6-й"),
        ("last_punishment", 7, "S118", "from 5 to 7", "с 5-го по 7-й"),
    ],
)
def test_a_clause_shows_the_number_in_force(option, value, clause, english, russian):
    game = new_game(options={option: value})
    assert english in game.mission.words("en", game.state.setup).clauses[clause].text
    assert russian in game.mission.words("ru", game.state.setup).clauses[clause].text


def test_so_does_a_ruling():
    game = scene(holds={WEST: "R1a"}, options={"movement_limit": 20}).do("move_unit", unit="R1", by=(1, 0))
    assert game.words(game.ruling("S41")) == "R1 carries a shard, so the 20″ limit does not bind it."


def charge(short, **setup):
    """R1 charges B1, and ends this short of it and 0.8 inches from G1."""
    spots = {"R1": (20, 20), "B1": (20, 24 + BASE + short), "G1": (20 + BASE + 0.8, 24)}
    game = scene(phase="assault", red=[squad(1)], blue=[squad(1)], green=[squad(1)], at=spots, **setup)
    game.attempt(game.act("move_unit", unit="R1", target="B1", by=(0, 4)))
    return game.state.play.combats


@pytest.mark.clause("W12")
def test_a_wide_tolerance_is_not_the_range_of_melee():
    wide = {"tolerance": 1}
    assert (charge(0, options=wide), charge(0.4, options=wide)) == ((("R1", "B1"),), ())
    assert (charge(0.2, options=wide), charge(0.2)) == ((("R1", "B1"),), ())
    assert charge(0.4, options=wide, rules_revision=1) == (("R1", "B1", "G1"),)
    assert charge(0.4, options={"contact": 0.5}) == (("R1", "B1"),)


@pytest.mark.parametrize(("revision", "winner"), [(1, "red"), (2, None)])
def test_nor_does_it_join_shards_across_the_inch_that_enemies_keep(revision, winner):
    holds, spots = {WEST: "R1a", EAST: "B1a", CENTRAL: "B1b"}, {"R1": (20, 20), "B1": (20, 24 + BASE)}
    game = scene(holds=holds, at=spots, options={"tolerance": 1}, rules_revision=revision)
    outcome = game.do("move_unit", unit="R1", by=(0, 3)).state.outcome
    assert (outcome and outcome.winner) == winner
