"""Missions from files, played straight against the engine."""

import json
from functools import cache
from pathlib import Path

import msgspec

from letopis.formats.mission_file import read_mission
from letopis.missions.declared.setup import set_up
from tests.support.table import Game

EXAMPLES = Path(__file__).parents[2] / "examples" / "missions"
NAMES = sorted(path.stem for path in EXAMPLES.glob("*.toml"))


@cache
def example(name):
    return read_mission((EXAMPLES / f"{name}.toml").read_bytes())


def game_of(definition, request=(), **how):
    return Game(msgspec.json.decode(msgspec.json.encode(set_up(definition, dict(request)))), **how)


def worked(path):
    """A worked game's file: the game before its first action, and the actions."""
    file = json.loads(path.read_text(encoding="utf-8"))
    return game_of(example(file["game"]["mission"]), file["game"]), file["actions"]
