"""However a player reshuffles his units, the turn ends only if every compulsory move was made.

`LETOPIS_DODGE_DEPTH` sets how many actions he may take in the Movement phase.
"""

import os

import pytest

from tests.missions.shards.dodger import HERO, SQUAD, TRANSPORT, Dodger, Owed
from tests.missions.shards.scenes import CENTRAL, EAST, WEST, hero, scene, squad, vehicle

DEPTH = int(os.environ.get("LETOPIS_DODGE_DEPTH", "3"))
ENEMY = "B1"
APART = {SQUAD: (36, 30), HERO: (37.2, 28.3), TRANSPORT: (37, 34), ENEMY: (58, 30), "G1": (60, 46)}
NEAR = {SQUAD: (12, 31), HERO: (14, 31), TRANSPORT: (8, 33)}


def desire(model):
    return Owed("desire", model, WEST)


def pull(model, goal=CENTRAL):
    return Owed("pull", model, goal)


SCENES = {
    "a desiring squad": ([desire(SQUAD)], {}),
    "a desiring squad within reach": ([desire(SQUAD)], {"at": NEAR}),
    "a desiring character within reach": ([desire(HERO)], {"at": NEAR}),
    "a desiring squad and a pod": ([desire(SQUAD)], {"speed": 0}),
    "a desiring squad in a pod": ([desire(SQUAD)], {"speed": 0, "aboard": {SQUAD: TRANSPORT}}),
    "a desiring character and a carrier": ([desire(HERO), pull(SQUAD)], {"holds": {EAST: SQUAD}}),
    "a desiring squad and a bearer": ([desire(SQUAD), pull(HERO)], {"holds": {EAST: HERO}}),
    "a bearer and a desiring squad aboard": (
        [desire(SQUAD), pull(HERO)],
        {"holds": {EAST: HERO}, "aboard": {SQUAD: TRANSPORT}},
    ),
    "a carrier and a pod": ([pull(SQUAD)], {"holds": {WEST: SQUAD}, "speed": 0}),
    "two carriers": ([pull(HERO, EAST)], {"holds": {CENTRAL: HERO, WEST: SQUAD}}),
    "a frenzied squad": ([Owed("frenzy", SQUAD, ENEMY)], {"holds": {WEST: SQUAD}}),
    "a frenzied character": ([Owed("frenzy", HERO, ENEMY)], {"holds": {WEST: HERO}}),
}

every_scene = pytest.mark.parametrize("name", SCENES)
with_and_without_positions = pytest.mark.parametrize("blind", [False, True], ids=["positions", "none"])


def dodger(name, blind, revision):
    """Red's Movement phase of turn 3 has begun, with the duties that the scene lists."""
    duties, setup = SCENES[name][0], dict(SCENES[name][1])
    at = APART | setup.pop("at", {})
    game = scene(
        asked="S30",
        red=[squad(1), hero(), vehicle(speed=setup.pop("speed", 12), skimmer=True)],
        blue=[squad(1)],
        green=[squad(1)],
        at={unit: spot for unit, spot in at.items() if unit not in setup.get("aboard", ())},
        options={"subjugation_wounds": False},
        rules_revision=revision,
        **setup,
    ).do("waive_prompt")
    named = next((duty.model for duty in duties if duty.kind == "desire"), None)
    if duties[0].kind == "frenzy":
        game.throw(666, 3)
    if named:
        game.until(3, asked="S34").do("name_desire", unit=named, shard=WEST)
    return Dodger(game.until(3), duties, blind=blind)


@every_scene
@with_and_without_positions
def test_the_turn_ends_when_every_duty_is_met_and_never_otherwise(name, blind):
    endings = list(dodger(name, blind, 2).endings(DEPTH))
    assert endings, "an honest player cannot end the turn"
    assert [(actions, neglected) for actions, neglected in endings if neglected] == []


@pytest.mark.parametrize("name", [name for name in SCENES if name != "a desiring squad"])
@with_and_without_positions
def test_the_same_player_gets_away_with_it_under_revision_one(name, blind):
    assert any(neglected for _, neglected in dodger(name, blind, 1).endings(DEPTH))
