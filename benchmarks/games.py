"""The games that the benchmarks play: the worked game of Football, and one that goes on as long as is wanted."""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, cycle, islice
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

import msgspec

from benchmarks.load import Script, post


class Step(NamedTuple):
    """An action, and the status with which the referee answers it."""

    seat: str
    body: bytes
    status: int


class Table(msgspec.Struct):
    """A game that has been opened."""

    id: str
    tokens: dict[str, str]
    scorekeeper_token: str = ""


class _Stop(msgspec.Struct):
    index: int


class _Uploaded(msgspec.Struct):
    stopped: _Stop | None


def _step(action: dict) -> Step:
    refused = action.get("note", "").startswith("Refused")
    return Step(action["seat"], msgspec.json.encode(action), 422 if refused else 201)


_FILE = json.loads((Path(__file__).parents[1] / "examples/football.json").read_text())
SETUP = msgspec.json.encode(_FILE["game"])
WORKED_GAME = [_step(action) for action in _FILE["actions"]]
LAWFUL_GAME = [step for step in WORKED_GAME if step.status == 201]


@cache
def long_game(actions: int) -> list[Step]:
    """The worked game until R3 holds the artifact. Then R2 and R3 pass it back and forth, and B1 is pushed about."""
    first_pick_up = _FILE["actions"].index({"type": "pick_up", "seat": "red", "model": "R3"})
    rally = [
        {"type": "displace", "seat": "red", "model": "R2", "cause": "neutral", "to": [38, 18]},
        {"type": "gain_ap", "seat": "red", "model": "R3", "ap": 2},
        {"type": "gain_ap", "seat": "red", "model": "R2", "ap": 2},
        {"type": "pass", "seat": "red", "model": "R3", "receiver": "R2"},
        {"type": "displace", "seat": "blue", "model": "B1", "cause": "neutral", "to": [30, 33]},
        {"type": "displace", "seat": "red", "model": "R2", "cause": "neutral", "to": [39, 19]},
        {"type": "pass", "seat": "red", "model": "R2", "receiver": "R3"},
        {"type": "displace", "seat": "blue", "model": "B1", "cause": "neutral", "to": [36, 33]},
    ]
    return list(islice(chain(WORKED_GAME[: first_pick_up + 1], cycle(map(_step, rally))), actions))


def opening(token: str) -> Script:
    """Opens a game, and returns its `Table`."""
    return msgspec.json.decode((yield post("/v1/games", token, uuid4(), SETUP), 201), type=Table)


def playing(
    table: Table, steps: Iterable[Step], first_key: int = 0, *, refereed: bool = True, brief: bool = False
) -> Script:
    """Posts each step with its seat's token and an idempotency key. Where there is no referee, every one stands."""
    path = f"/v1/games/{table.id}/actions"
    for key, (seat, body, status) in enumerate(steps, first_key):
        yield post(path, table.tokens[seat], key, body, brief=brief), status if refereed else 201


def uploading(table: Table, steps: Sequence[Step], *, brief: bool, keyed: bool) -> Script:
    """Posts the steps as one batch under a key, and if `keyed` each under its own. It goes on after a refusal."""
    while steps:
        keys = msgspec.json.encode([str(left) for left in range(len(steps), 0, -1)] if keyed else None)
        body = b'{"actions":[%s],"keys":%s}' % (b",".join(step.body for step in steps), keys)
        request = post(f"/v1/games/{table.id}/actions/batch", table.scorekeeper_token, len(steps), body, brief=brief)
        stopped = msgspec.json.decode((yield request, 200), type=_Uploaded).stopped
        refused = next((index for index, step in enumerate(steps) if step.status == 422), None)
        assert (stopped and stopped.index) == refused
        steps = steps[stopped.index + 1 :] if stopped else ()
