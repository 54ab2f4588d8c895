"""Seeded random games of both missions. `Game` itself compares replayed and live state after every action."""

import os
import random

import msgspec
import pytest

from letopis.engine.game import decide
from letopis.engine.referee import Context
from letopis.missions.catalogue import AnyAction
from tests.support.anima_player import blind_version, propose, random_game, random_setup, with_distances
from tests.support.random_player import assert_worded, play_at_random, replay_without_positions, seeded_dice
from tests.support.table import Game

SEEDS = range(int(os.environ.get("LETOPIS_RANDOM_GAMES", "3")))
pytestmark = [pytest.mark.parametrize("seed", SEEDS), pytest.mark.parametrize("mission", ["football", "leaders"])]


def assert_sound(game):
    state, models = game.state, game.state.play.models.values()
    for model in models:
        assert 0 <= model.ap <= model.card.max_ap
        assert model.lp is None or 0 <= model.lp <= model.card.lp
        assert (model.id in state.board) == (model.status == "on_table")
    artifacts = [piece for piece in state.board.values() if piece.kind == "artifact"]
    assert len(artifacts) <= 1
    for carrier in (state.play.models[piece.bearer] for piece in artifacts if piece.bearer):
        assert carrier.status == "on_table"
        assert state.prompt or state.setup.mode == "record" or (carrier.lp and not carrier.hidden)
    if state.setup.mission == "football":
        assert sum(state.score.values()) <= state.turn
    assert_worded(game)


@pytest.mark.parametrize("positions", [1.0, 0.6, 0.0])
def test_a_random_game_reaches_its_last_turn_soundly(mission, seed, positions):
    game = random_game(mission, seed, positions=positions, check=assert_sound, reload=seed == 0)
    assert (game.state.turn, game.state.outcome.reason) == (5, "points")


def test_a_random_game_with_its_fouls_let_stand_stays_sound(mission, seed):
    game = random_game(mission, seed, positions=0.9, check=assert_sound, mode="record")
    assert game.state.outcome.reason == "points"
    assert any(ruling.verdict == "foul" for ruling in game.rulings)


def test_a_random_game_with_activations_checked_reaches_its_end(mission, seed):
    game = random_game(mission, seed, positions=0.9, check=assert_sound, base_game={"check_activations": True})
    assert game.state.outcome.reason == "points"
    assert game.ruling("A17", "").verdict == "applied"


def test_a_game_finishes_though_a_judge_waives_every_prompt(mission, seed):
    def waive(game):
        while game.prompt is not None:
            game.play({"type": "waive_prompt", "seat": game.prompt.seat})
            assert_sound(game)

    game = Game(random_setup(mission, seed), reload=False)
    waive(game)
    play_at_random(game, random.Random(seed), lambda *turn: propose(*turn, positions=0.8), waive)
    assert game.state.outcome.reason == "points"


@pytest.mark.parametrize("told", [blind_version, with_distances])
def test_a_game_replayed_without_positions_has_the_same_score_outcome_and_dice(mission, seed, told):
    """So the log never rules out what is true."""
    actions = random_game(mission, seed).actions
    true, blind = replay_without_positions(random_setup(mission, seed), actions, seeded_dice(seed), told)
    assert (blind.state.score, blind.state.outcome) == (true.state.score, true.state.outcome)
    assert blind.view.models == true.view.models
    assert all(piece.at is None for piece in blind.state.board.values() if piece.kind == "model")


def test_the_rules_take_every_report_that_is_offered(mission, seed):
    """Those of the base game are offered without trying their rules out."""
    least = {"spend_ap": {"ap": 1}, "gain_ap": {"ap": 1}, "gain_lp": {"lp": 1}, "displace": {"cause": "neutral"}}
    least |= {"lose_lp": {"lp": 1, "source": "other"}, "move": {"kind": "free"}}
    least |= {kind: {} for kind in ("activate", "hide", "slay", "revive", "summon", "hypnotise", "release")}
    tried = set()

    def check(game):
        for seat, offers in game.pending.actions.items() if game.seq % 10 == 0 else ():
            for offer in (each for each in offers if each.type in least):
                for model in offer.choices["model"]:
                    action = {"type": offer.type, "seat": seat, "model": model} | least[offer.type]
                    decision = decide(game.mission, game.state, msgspec.convert(action, AnyAction), Context(0))
                    assert not decision.refused, (action, decision.rulings)
                    tried.add(offer.type)

    random_game(mission, seed, positions=0.7, check=check, base_game={"check_activations": seed % 2 == 1})
    assert {"move", "hide", "slay", "hypnotise"} <= tried
