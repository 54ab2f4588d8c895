"""A virtual tabletop's positions are slightly off. docs/integration.md gives these counts."""

from functools import cache
from itertools import cycle, islice
from random import Random

import pytest

from letopis.engine.geometry import vector
from tests.support.api import example
from tests.support.table import Game

GAMES = list(islice(cycle(["football", "leaders", "shards"]), 20))
ERROR = 0.1


@cache
def worked(name):
    """A worked game, with each unit's shift as the points that a tabletop would report; and how it went."""
    file = example(name)
    game, actions, refusals = Game(file["game"], reload=False), [], []
    for action in file["actions"]:
        if isinstance(by := action.get("by"), list):
            models = [piece for piece in game.state.board.values() if piece.unit == action["unit"]]
            ends = {piece.id: [piece.at[0] + by[0], piece.at[1] + by[1]] for piece in models}
            action = action | {"by": None, "to": ends}
        actions.append(action)
        refusals.append(game.attempt(action).refused)
    return file["game"], actions, refusals, (game.state.score, game.state.outcome)


def off(value, random):
    """Each point anywhere within the error of where it was."""
    if isinstance(value, dict):
        return {key: off(each, random) for key, each in value.items()}
    if isinstance(value, list) and value and isinstance(value[0], int | float):
        dx, dy = vector(random.uniform(0, 360), ERROR * random.random() ** 0.5)
        return [value[0] + dx, value[1] + dy]
    return [off(each, random) for each in value] if isinstance(value, list) else value


def replays_rightly(name, seed, options):
    setup, actions, refusals, result = worked(name)
    game, random = Game(setup | {"options": setup.get("options", {}) | options}, reload=False), Random(seed)
    for action, refused in zip(actions, refusals, strict=True):
        rough = {
            field: off(action[field], random) for field in ("at", "to", "via", "pieces", "aims") if field in action
        }
        if game.attempt(action | rough).refused != refused:
            return False
    return (game.state.score, game.state.outcome) == result


@pytest.mark.parametrize(("options", "right"), [({"tolerance": 0}, 2), ({}, 5), ({"tolerance": 0.2}, 20)])
def test_worked_games_with_errors_of_a_tenth_of_an_inch_all_replay_only_with_twice_that_leeway(options, right):
    assert sum(replays_rightly(name, seed, options) for seed, name in enumerate(GAMES)) == right
