"""How the artifact leaves its carrier, and when it does not."""

import pytest

from tests.support.anima_games import act, blue, football, kill, red, walk

DUEL = {"R1": (20, 20), "B1": (21.181, 20)}
LARGE = {"R1": {"base": 50}}
"""A 50 mm base touches a 30 mm one with their centres 1.575 apart, and a 30 mm marker does so at 1.181."""


@pytest.mark.clause("F21", "F22", "F24")
def test_a_melee_kill_drops_the_artifact_on_the_spot_and_offers_it_to_the_killer():
    game = football(DUEL | {"B2": (18.819, 20)}, carrier="R1")
    game.play(kill("R1", "melee", by="B1"))
    assert (game.at("artifact"), game.model("R1").status) == ((20, 20), "dead")
    assert set(game.refuse(walk("B2", (10, 20)))) == {"G03"}
    assert set(game.refuse(act("pick_up", "B2"))) == {"F24"}
    game.play(act("pick_up", "B1"))
    assert (game.view.carrier, game.model("B1").ap) == ("B1", 3)


@pytest.mark.clause("F22")
def test_the_drop_shifts_as_little_as_it_must_to_touch_every_neighbour_friends_included():
    game = football({"R1": (20, 20), "B1": (21.575, 20), "R2": (20, 21.575)}, LARGE, carrier="R1")
    game.play(kill("R1", "melee", by="B1"))
    # On the diagonal, (1.575 - t)² + t² = 1.181² gives t = 0.510.
    assert game.at("artifact") == pytest.approx((20.51, 20.51), abs=0.002)


@pytest.mark.clause("F23")
def test_a_drop_that_cannot_touch_all_touches_the_killer():
    game = football({"R1": (20, 20), "B1": (21.575, 20), "B2": (18.425, 20)}, LARGE, carrier="R1")
    game.play(kill("R1", "melee", by="B2"))
    assert game.at("artifact") == pytest.approx((19.606, 20), abs=0.002)
    assert game.prompt.choices == {"model": ("B2",)}


def test_a_drop_among_models_of_unknown_position_is_left_to_the_table():
    game = football({"R1": (20, 20), "B1": (21.575, 20), "B2": None}, LARGE, carrier="R1")
    game.play(kill("R1", "melee", by="B1"))
    assert (game.at("artifact"), game.ruling("F21").verdict, game.prompt.clause) == (None, "instructed", "F24")


@pytest.mark.parametrize(("card", "spent"), [({"lp": None}, 1), ({}, 4)])
def test_a_killer_with_no_lp_or_no_ap_gets_no_offer(card, spent):
    game = football(DUEL, {"B1": card}, carrier="R1")
    game.play(act("spend_ap", "B1", ap=spent), kill("R1", "melee", by="B1"))
    assert (game.prompt, game.view.artifact) == (None, "free")


def test_a_killer_may_decline():
    game = football(DUEL, carrier="R1")
    game.play(kill("R1", "melee", by="B1"), blue("decline"))
    assert (game.view.artifact, game.model("B1").ap) == ("free", 4)


@pytest.mark.clause("F25", "F26", "F27")
@pytest.mark.parametrize("death", [kill("R1", "ranged", by="B1"), kill("R1", "other"), act("slay", "R1")])
def test_any_other_death_waits_for_the_owner_to_place_the_artifact(death):
    game = football(DUEL, carrier="R1")
    game.play(death)
    assert game.model("R1").status == "on_table"
    assert set(game.refuse(blue("place_artifact", at=(20, 21.181)))) == {"G04"}
    assert game.outcome_of(red("place_artifact", at=(20, 22.181)), "F25") == (False, 1)
    game.play(red("place_artifact", at=(20, 21.181)))
    assert (game.at("artifact"), game.model("R1").status, game.prompt) == ((20, 21.181), "dead", None)
    assert set(game.refuse(red("place_artifact"))) == {"F26"}


def test_a_waived_placement_leaves_the_artifact_where_the_carrier_died():
    game = football(DUEL, carrier="R1")
    game.play(kill("R1"), red("waive_prompt"))
    assert (game.at("artifact"), game.model("R1").status) == ((20, 20), "dead")


def test_without_a_position_the_owner_is_told_what_to_do_and_not_asked():
    game = football({"R1": None}, carrier="R1")
    game.play(kill("R1"))
    assert (game.ruling("F26").verdict, game.prompt, game.model("R1").status) == ("instructed", None, "dead")


@pytest.mark.clause("F28")
def test_a_carrier_that_fights_on_at_no_lp_drops_the_artifact_beside_it():
    game = football(DUEL, carrier="R1")
    game.play(act("lose_lp", "R1", lp=9, source="melee", by="B1"))
    assert game.view.carrier == "R1"
    game.play(kill("R1", "melee", by="B1", stays=True), red("place_artifact", at=(19, 20)))
    assert (game.view.artifact, game.model("R1").status, game.prompt) == ("free", "on_table", None)


@pytest.mark.clause("F29", "F30")
def test_hiding_drops_the_artifact_in_contact():
    game = football({"R1": (20, 20)}, carrier="R1")
    game.play(act("hide", "R1", ap=2))
    assert game.outcome_of(red("place_artifact", at=(22.181, 20)), "F30") == (False, 1)
    game.play(red("place_artifact", at=(21.181, 20)))
    assert (game.view.carrier, game.model("R1").hidden, game.model("R1").ap) == (None, True, 2)


@pytest.mark.clause("F33")
@pytest.mark.parametrize(
    "cause",
    [
        pytest.param("own_special", marks=pytest.mark.clause("F35")),
        pytest.param("arbiter_order", marks=pytest.mark.clause("F36")),
        pytest.param("friendly_effect", marks=pytest.mark.clause("F37")),
    ],
)
def test_friendly_movement_leaves_the_artifact_behind_even_on_the_way_to_the_altar(cause):
    game = football({"R1": (36, 30)}, carrier="R1")
    game.play(act("displace", "R1", cause=cause, to=(36, 35)))
    assert (game.at("R1"), game.at("artifact"), game.view.carrier, game.score) == ((36, 35), (36, 30), None, (0, 0))


@pytest.mark.parametrize(
    "cause",
    [
        pytest.param("enemy_effect", marks=pytest.mark.clause("F38")),
        pytest.param("neutral", marks=pytest.mark.clause("FA19")),
    ],
)
def test_other_movement_takes_the_artifact_along_and_can_score(cause):
    game = football({"R1": (20, 24)}, carrier="R1")
    game.play(blue("displace", model="R1", cause=cause, to=(30, 24)))
    assert game.view.carrier == "R1"
    game.play(blue("displace", model="R1", cause=cause, to=(36, 35)))
    assert game.score == (1, 0)


@pytest.mark.clause("F38", "F39")
def test_a_hypnotist_can_move_the_carrier_but_not_make_it_let_go():
    game = football({"R1": (36, 28), "R2": (40, 28)}, carrier="R1")
    game.play(blue("hypnotise", model="R1"))
    for order in (act("pass", "R1", receiver="R2"), act("hide", "R1"), act("displace", "R1", cause="own_special")):
        assert set(game.refuse(order | {"seat": "blue"})) == {"F39"}
    game.play(walk("R1", (36, 35), seat="blue"))
    assert game.score == (1, 0)


def test_only_its_own_side_can_hide_a_hypnotised_carrier():
    game = football({"R1": (20, 20), "R2": (24, 20)}, carrier="R1")
    game.play(act("hypnotise", "R1", seat="blue"))
    assert game.offered("blue")["hide"]["model"] == ("B9",)
    game.play(act("hide", "R1", by="R2", ap=2), red("place_artifact", at=(21, 20)))
    assert (game.view.carrier, game.model("R1").hidden) == (None, True)
