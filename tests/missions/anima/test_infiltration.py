"""Infiltration, and the secret of which counter is real."""

from hashlib import sha256

import msgspec
import pytest

from letopis.missions.anima.actions import Infiltrate, Reveal
from tests.support.anima_games import act, blue, football_at_deployment, red, walk

COUNTERS = [(5, 30), (10, 30), (60, 40)]


def infiltrated(**secret):
    game = football_at_deployment({"R1": {"deployment": "infiltrate"}, "B1": {}})
    game.play(act("infiltrate", "R1", counters=COUNTERS, **secret), blue("end_deployment"))
    return game


@pytest.mark.clause("A15", "G15")
def test_the_model_appears_only_under_the_counter_that_was_committed_to():
    game = infiltrated(real=2)
    assert set(game.refuse(walk("R1"))) == {"A01"}
    assert set(game.refuse(act("reveal", "R1", counter=3))) == {"G15"}
    assert set(game.refuse(act("reveal", "R1", counter=4))) == {"A15"}
    game.play(act("reveal", "R1", counter=2))
    assert game.at("R1") == (10, 30)
    assert not [piece for piece in game.state.board.values() if piece.kind == "counter"]


def test_games_that_differ_in_the_secret_differ_in_nothing_but_the_hash():
    def readable(real):
        game = infiltrated(real=real)
        everything = msgspec.json.encode([game.state, game.rulings, game.view, game.pending])
        return everything.replace(game.model("R1").commitment.encode(), b"")

    assert readable(1) == readable(2) == readable(3)


def test_the_logged_actions_hold_a_hash_that_only_the_right_reveal_opens():
    def salt(label):
        return sha256(f"secret:{label}".encode()).hexdigest()

    state = infiltrated().state
    logged = Infiltrate("R1", (None,) * 3, real=2, seat="red").concealed(state, salt)
    wrong, right = (Reveal("R1", number, seat="red").concealed(state, salt) for number in (1, 2))
    assert b"real" not in msgspec.json.encode(logged)
    assert sha256(f"{right.salt}:2".encode()).hexdigest() == logged.commitment
    assert sha256(f"{wrong.salt}:2".encode()).hexdigest() != logged.commitment


def test_a_reveal_that_comes_too_early_is_refused_without_its_secret_being_logged():
    game = football_at_deployment({"R1": {"deployment": "infiltrate"}, "B1": {}})
    game.play(act("infiltrate", "R1", counters=COUNTERS, real=2))
    assert Reveal("R1", 2, seat="red").concealed(game.state, str) == Reveal("R1", seat="red")
    assert set(game.refuse(act("reveal", "R1", counter=2))) == {"A03"}


@pytest.mark.parametrize(("seat", "model"), [("blue", "R1"), ("red", "B1"), ("red", "R7")])
def test_a_reveal_for_the_wrong_seat_or_model_is_logged_without_its_secret(seat, model):
    assert Reveal(model, 2, seat=seat).concealed(infiltrated(real=2).state, str) == Reveal(model, seat=seat)


def test_a_refused_attempt_with_fewer_counters_says_nothing_of_the_next():
    state = football_at_deployment().state
    alone, among_three = (Infiltrate("R1", (None,) * n, real=1, seat="red").concealed(state, str) for n in (1, 3))
    assert alone.commitment != among_three.commitment


def test_a_client_may_keep_the_secret_from_the_service_too():
    game = infiltrated(commitment=sha256(b"pepper:3").hexdigest())
    assert set(game.refuse(act("reveal", "R1", counter=1, salt="pepper"))) == {"G15"}
    game.play(act("reveal", "R1", counter=3, salt="pepper"))
    assert game.at("R1") == (60, 40)


def test_a_secret_kept_at_the_table_is_revealed_on_its_owners_word():
    game = infiltrated()
    game.play(act("reveal", "R1", counter=1))
    assert game.ruling("G15").origin == "attested"


def test_the_opponent_learns_nothing_by_guessing():
    game = infiltrated(real=2)
    for number in (1, 2, 3):
        assert set(game.refuse(blue("reveal", model="R1", counter=number))) == {"A01"}
        assert set(game.refuse(blue("remove_counter", counter=f"R1.{number}"))) == {"A01"}


def test_giving_up_the_real_counter_as_a_decoy_comes_out_at_the_reveal():
    game = infiltrated(real=2)
    game.play(red("remove_counter", counter="R1.1"), red("remove_counter", counter="R1.2"))
    assert game.refuse(red("remove_counter", counter="R1.3"))["A15"].code == "last"
    assert game.refuse(act("reveal", "R1", counter=2))["A15"].code == "discarded"


def test_only_a_model_with_the_ability_infiltrates_and_among_the_counters_that_it_has():
    game = football_at_deployment()
    assert set(game.refuse(act("infiltrate", "R1", counters=COUNTERS))) == {"A15"}
    with pytest.raises(msgspec.ValidationError, match="real"):
        game.attempt(act("infiltrate", "R1", counters=COUNTERS, real=4))


@pytest.mark.parametrize(("at", "code"), [((0.3, 30), "edge"), ((9.8, 30), "terrain"), ((30, 44.5), "overlap")])
def test_a_counter_needs_the_room_that_its_model_will(at, code):
    wall = {"id": "wall", "polygon": [(10, 28), (12, 28), (12, 32), (10, 32)]}
    game = football_at_deployment({"R1": {"deployment": "infiltrate"}, "R2": {}, "B1": {}}, table={"terrain": [wall]})
    game.play(act("deploy", "R2", at=(30, 3)), act("deploy", "B1", at=(30, 45)))
    assert game.refuse(act("infiltrate", "R1", counters=[(5, 20), at]))["A07"].code == code
