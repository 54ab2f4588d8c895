"""The rules of Anima Tactics, tried in games of Football with the artifact out of the way."""

import pytest

from letopis.engine.values import Invalid
from tests.support.anima_games import END_TURN, AnimaGame, act, blue, football, football_at_deployment, kill, red, walk

APART = {"R1": (10, 10), "R2": (10, 14), "B1": (20, 10)}
WALL = {"terrain": [{"id": "wall", "polygon": [(12, 8), (13, 8), (13, 11), (12, 11)]}]}


@pytest.mark.clause("A01")
def test_a_seat_acts_only_with_its_own_living_models_even_in_record_mode():
    game = football(APART, mode="record")
    game.play(kill("R2"))
    for action in (walk("R7"), walk("R2"), walk("R1", seat="blue"), kill("B1", by="R1", ap=2)):
        assert set(game.refuse(action)) == {"A01"}


@pytest.mark.clause("A02")
def test_a_model_is_deployed_once_and_a_seat_with_more_models_finishes_alone():
    game = football_at_deployment({"R1": {}, "R2": {}, "R3": {}, "R4": {"summon": True}, "B1": {}})
    game.play(act("deploy", "R1"), act("deploy", "B1"), act("deploy", "R2"))
    for action in (act("deploy", "R1"), act("deploy", "R4"), blue("end_deployment")):
        assert set(game.refuse(action)) == {"A02"}
    assert set(game.refuse(walk("R1"))) == {"A03"}
    game.play(act("deploy", "R3"))
    assert game.state.turn == 1


@pytest.mark.clause("A02")
def test_advanced_deployment_keeps_four_inches_from_an_enemy_that_has_it_too():
    game = football_at_deployment(base_game={"advanced_deployment": 20})
    game.play(act("deploy", "R3", at=(5, 22)))
    assert game.outcome_of(act("deploy", "B3", at=(5, 26.181)), "A02") == (False, 3)


@pytest.mark.clause("A03")
def test_neither_seat_can_end_a_turn_alone():
    game = football(APART)
    game.play(red("end_turn"))
    assert set(game.refuse(red("end_turn"))) == {"A03"}
    assert "end_turn" not in game.offered("red")
    game.play(walk("B1"), act("spend_ap", "R1", ap=1))
    assert game.state.turn == 1
    game.play(blue("end_turn"))
    assert game.state.turn == 2


@pytest.mark.clause("A04")
def test_ap_stay_between_zero_and_the_maximum_and_recover_each_turn():
    game = football(APART, {"R1": {"max_ap": 5, "recovery": 2, "starting_ap": 1}})
    assert game.outcome_of(act("spend_ap", "R1", ap=2), "A04") == (False, 1)
    game.play(*END_TURN)
    assert (game.model("R1").ap, game.model("R2").ap) == (3, 4)
    game.play(act("gain_ap", "R1", ap=9))
    assert game.model("R1").ap == 5


@pytest.mark.clause("A05")
@pytest.mark.parametrize(("kind", "most", "cost"), [("free", 2, 0), ("walk", 8, 1), ("run", 12, 2)])
def test_each_basic_move_has_its_length_and_cost_and_is_the_only_one_that_turn(kind, most, cost):
    game = football(APART)
    assert game.outcome_of(act("move", "R2", kind=kind, to=(10, 14.1 + most)), "A05") == (False, most + 0.1)
    game.play(act("move", "R2", kind=kind, to=(10, 14 + most)))
    assert game.model("R2").ap == 4 - cost
    assert game.refuse(act("move", "R2", kind="free"))["A05"].code == "once"
    assert game.offered("red")["move"]["model"] == ("R1",)


def test_a_move_is_as_long_as_its_path_and_a_bonus_adds_to_the_allowance():
    game = football(APART)
    assert game.outcome_of(walk("R1", (10, 10), via=[(5, 10)]), "A05") == (False, 10)
    assert game.outcome_of(walk("R1", (10, 10), via=[(5, 10)], bonus=2), "A05") == (True, 10)


def test_a_move_without_a_destination_takes_a_stated_distance_or_none_and_forgets_the_position():
    game = football(APART)
    assert game.outcome_of(walk("R1", distance=8.5), "A05") == (False, 8.5)
    assert game.outcome_of(walk("R1"), "A05") == (True, None)
    assert (game.at("R1"), game.ruling("A05").origin, game.model("R1").ap) == (None, "attested", 3)


def test_a_club_can_change_the_unconfirmed_numbers():
    game = football(APART, base_game={"free_move": 4, "costs": {"free": 1}})
    game.play(act("move", "R1", kind="free", to=(6, 10)))
    assert game.model("R1").ap == 3


@pytest.mark.clause("A06")
def test_a_charge_goes_straight_into_contact():
    game = football(APART)
    assert game.outcome_of(act("move", "R1", kind="charge", to=(17.819, 10)), "A06") == (False, 1)
    assert game.refuse(act("move", "R1", kind="charge", via=[(14, 11)], to=(18.819, 10)))["A06"].code == "straight"
    game.play(act("move", "R1", kind="charge", to=(18.819, 10)))
    assert game.model("R1").ap == 2


@pytest.mark.clause("A07")
@pytest.mark.parametrize(
    ("to", "code"),
    [((10, 0.4), "edge"), ((10, -1), "edge"), ((10, 13), "overlap"), ((12.5, 9), "terrain"), ((16, 10), "path")],
)
def test_a_base_needs_room(to, code):
    game = football(APART, table=WALL)
    assert game.refuse(act("move", "R1", kind="run", to=to))["A07"].code == code


def test_a_wall_can_be_walked_around_or_flown_over():
    football(APART, table=WALL).play(walk("R1", (15, 10), via=[(11.5, 11.7), (13.5, 11.7)]))
    football(APART, {"R1": {"flies": True}}, table=WALL).play(walk("R1", (15, 10)))


@pytest.mark.clause("A08")
def test_an_effect_moves_a_model_without_using_its_move_and_its_cause_must_fit_its_source():
    game = football(APART)
    assert set(game.refuse(act("displace", "R1", cause="enemy_effect", by="R2"))) == {"A08"}
    assert set(game.refuse(blue("displace", model="R1", cause="friendly_effect"))) == {"A01"}
    game.play(act("displace", "R1", cause="arbiter_order", by="R2", ap=1, to=(40, 40)), walk("R1", (44, 40)))
    assert (game.at("R1"), game.model("R2").ap) == ((44, 40), 3)


@pytest.mark.clause("A09")
def test_lp_are_lost_and_healed_up_to_the_card():
    game = football(APART, {"R2": {"lp": None}})
    game.play(blue("lose_lp", model="R1", lp=4, source="ranged", by="B1", ap=2))
    assert (game.model("R1").lp, game.model("B1").ap) == (6, 2)
    game.play(act("gain_lp", "R1", lp=7))
    assert game.model("R1").lp == 10
    assert set(game.refuse(kill("R2"))) == {"A09"}


@pytest.mark.clause("A10")
def test_a_blow_in_melee_needs_a_striker_in_contact():
    game = football(APART)
    assert set(game.refuse(kill("R1", "melee"))) == {"A10"}
    assert game.outcome_of(kill("R1", "melee", by="B1"), "A10") == (False, 8.819)


@pytest.mark.clause("A11")
def test_a_model_dies_at_no_lp_and_can_be_revived():
    game = football(APART)
    assert set(game.refuse(act("revive", "R1"))) == {"A11"}
    game.play(kill("R1"))
    assert "R1" not in game.state.board
    game.play(act("revive", "R1", at=(30, 30), lp=3))
    assert (game.at("R1"), game.model("R1").lp) == ((30, 30), 3)


@pytest.mark.clause("A12")
def test_a_summon_enters_during_play_even_at_the_centre_and_can_carry():
    game = football(APART, {"R3": {"summon": True}})
    assert set(game.refuse(act("summon", "R2"))) == {"A12"}
    game.play(act("summon", "R3", by="R1", ap=3, at=(36, 23)), act("pick_up", "R3"))
    assert (game.view.carrier, game.model("R1").ap) == ("R3", 1)


@pytest.mark.clause("A13")
@pytest.mark.parametrize(
    "giveaway", [blue("reveal", model="R1"), kill("B1", by="R1"), act("move", "R1", kind="charge", to=(18.819, 10))]
)
def test_a_model_stays_hidden_until_it_attacks_or_is_found(giveaway):
    game = football(APART)
    game.play(act("hide", "R1"), *END_TURN)
    assert game.model("R1").hidden
    game.play(giveaway)
    assert not game.model("R1").hidden


@pytest.mark.clause("A14")
def test_counters_come_and_go():
    game = football(APART)
    game.play(red("place_counter", at=(5, 5)), red("place_counter"), blue("remove_counter", counter="counter.1"))
    assert game.offered("red")["remove_counter"] == {"counter": ("counter.2",)}
    assert set(game.refuse(red("remove_counter", counter="artifact"))) == {"A14"}


@pytest.mark.clause("A16")
def test_a_hypnotised_model_obeys_the_enemy_until_it_is_released():
    game = football(APART)
    assert set(game.refuse(act("hypnotise", "R1"))) == {"A16"}
    game.play(blue("hypnotise", model="R1"), act("spend_ap", "R1", seat="blue", ap=1))
    assert set(game.refuse(walk("R1"))) == {"A01"}
    game.play(act("release", "R1"), walk("R1"))
    assert game.model("R1").ap == 2


def test_models_without_ids_are_numbered_by_their_seats_initial():
    roster = {"units": [{"name": "Twins", "models": [{}, {}]}]}
    named = {"units": [{"models": [{"id": "A2"}]}, {}]}
    game = AnimaGame("football", None, seats=[{"seat": "anna", "roster": roster}, {"seat": "alex", "roster": named}])
    assert [(model.id, model.name) for model in game.view.models] == [
        ("A1", "Twins"),
        ("A3", "Twins"),
        ("A2", None),
        ("A4", None),
    ]


@pytest.mark.parametrize(
    ("models", "field"),
    [
        ([{"id": "X"}, {"id": "X"}], r"models\[1\].id"),
        ([{"id": "artifact"}], r"models\[0\].id"),
        ([{"starting_ap": 5}], "starting_ap"),
        ([{"summon": True}], "roster: a party needs"),
        ([{}] * 999, "at most 1000 models"),
    ],
)
def test_a_roster_that_cannot_be_played_is_invalid(models, field):
    with pytest.raises(Invalid, match=field):
        AnimaGame(
            "football", None, seats=[{"seat": "red", "roster": {"units": [{"models": models}]}}, {"seat": "blue"}]
        )


@pytest.mark.parametrize(
    ("action", "clause", "code"),
    [
        (walk("R1", (10, 1), bonus=1), "A05", "bonus"),
        (act("gain_ap", "R1", ap=1), "A04", "gained"),
        (act("gain_lp", "R1", lp=1), "A09", "regained"),
        (kill("R1"), "A09", "lost"),
    ],
)
def test_what_rests_on_a_players_word_is_marked_as_attested(action, clause, code):
    game = football(APART)
    game.play(action)
    assert game.ruling(clause, code).origin == "attested"


def test_the_known_part_of_a_path_is_checked_though_its_end_is_not_given():
    game = football(APART, table=WALL)
    assert game.refuse(walk("R1", via=[(10, 1)]))["A05"].measurements[0].value == 9
    assert game.refuse(walk("R1", via=[(15, 10)]))["A07"].facts == {"terrain": ("wall",)}
    game.play(walk("R1", via=[(10, 5)]))
    assert game.ruling("A05").origin == "attested"


def test_a_friend_can_still_move_a_hypnotised_model():
    game = football(APART)
    game.play(act("hypnotise", "R1", seat="blue"))
    assert set(game.refuse(act("displace", "R1", cause="own_special"))) == {"A01"}
    game.play(act("displace", "R1", cause="friendly_effect", by="R2", to=(5, 5)))
    assert game.at("R1") == (5, 5)


def test_an_advance_is_not_called_measured_clear_of_an_enemy_whose_position_is_unknown():
    game = football_at_deployment()
    game.play(act("deploy", "R1"), act("deploy", "B1", at=(5, 46)), act("deploy", "R2"), act("deploy", "B3"))
    assert game.outcome_of(act("deploy", "R3", at=(5, 19), from_enemy=3), "A02") == (False, 3)
    game.play(act("deploy", "R3", at=(5, 19)))
    assert game.ruling("A02", "advanced").origin == "attested"


@pytest.mark.parametrize("to", [(15, 10), (12.5, 10), (10, 13.5)])
def test_a_wall_or_a_base_in_the_way_is_a_measured_fact(to):
    assert football(APART, table=WALL).refuse(walk("R1", to))["A07"].origin == "measured"


@pytest.mark.parametrize(
    "effect",
    [
        kill("B1", "ranged", by="R2"),
        act("displace", "R1", cause="friendly_effect", by="R2"),
        act("hide", "R1", by="R2"),
        act("hypnotise", "B1", seat="red", by="R2"),
    ],
)
def test_a_dead_model_causes_nothing_but_the_harm_that_it_left_behind(effect):
    game = football(APART, mode="record")
    game.play(kill("R2"))
    assert game.refuse(effect)["A01"].subjects == ("R2",)
    game.play(kill("B1", "other", by="R2"))


def test_a_move_says_which_melee_it_enters_and_which_it_leaves():
    game = football(APART | {"B2": (8.819, 10)})
    game.play(walk("R1", (18, 10), bonus=1), act("move", "R2", kind="charge", to=(20, 11.181)))
    left = game.ruling("A10", "left")
    assert (left.origin, game.words(left)) == ("attested", "R1 breaks away from its melee with B2. (Attested.)")
    assert game.words(game.ruling("A06")) == "The charge of R2 ends in melee with B1."
    game.play(walk("B2", (16.819, 10)))
    assert game.words(game.ruling("A10", "entered"), "ru") == "B2 вступает в рукопашную с R1."


def test_a_counter_can_be_taken_back_during_deployment():
    game = football_at_deployment()
    game.play(red("place_counter"))
    assert game.offered("red")["remove_counter"] == {"counter": ("counter.1",)}
    game.play(red("remove_counter", counter="counter.1"))
