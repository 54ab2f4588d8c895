"""Seeded random games. `LETOPIS_RANDOM_GAMES` sets how many are played of each kind."""

import os
import sys

import pytest

from letopis.engine.rulings import Clause
from letopis.missions.catalogue import MISSIONS
from letopis.missions.shards.citations import RESTATED
from tests.missions.shards.player import HABITS, as_told_at_the_table, assert_sound, play_random_game
from tests.support.random_player import assert_worded, replay_without_positions, seeded_dice

SEEDS = range(int(os.environ.get("LETOPIS_RANDOM_GAMES", "2")))


def check(game):
    assert_sound(game)
    assert_worded(game)
    due = game.pending
    for duty in due.duties:
        ways = game.mission.ways_to_meet(game.state, duty, due.actions[duty.seat])
        assert {way.type for way in ways} <= {offer.type for offer in due.actions[duty.seat]}


@pytest.mark.parametrize("habits", HABITS.values(), ids=HABITS)
@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_game_ends_with_three_shards_and_a_place_for_every_seat(seed, habits):
    game = play_random_game(seed, check, **habits)
    assert game.state.turn <= 7
    assert 1 in game.state.outcome.placing.values()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_game_replayed_without_positions_has_the_same_dice_score_and_outcome(seed):
    game = play_random_game(seed, setup={"table": {}}, roll_all=False)
    true, blind = replay_without_positions(game.declared, game.actions, seeded_dice(seed), as_told_at_the_table)
    assert (blind.state.outcome, blind.state.score) == (true.state.outcome, true.state.score)
    assert blind.state.play.models == true.state.play.models


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_clause_that_the_rules_name_has_a_wording(language):
    packages = MISSIONS["shards"].packages
    modules = [module for name, module in sys.modules.items() if name.startswith(packages)]
    named = {value for module in modules for value in vars(module).values() if isinstance(value, Clause)}
    named |= set(RESTATED.values())
    wordings = MISSIONS["shards"].words(language).wordings
    # The end of the game is worded by the engine, whatever its clause.
    assert {clause.key for clause in named if not {clause.key, clause.code} & wordings.keys()} == {"S29"}
