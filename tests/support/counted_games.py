"""The games whose taps are counted in docs/at-the-table.md. Neither keeps positions."""

from pathlib import Path
from random import Random

SAMPLES = Path(__file__).parents[3] / "shared" / "samples" / "rosters"
ARMIES = {"red": "wh40k7-necron-1845.rosz", "blue": "hh1-dark-angels.ros", "green": "hh3-newrecruit-small-game.rosz"}


def _by(seat, action, **values):
    return {"type": action, "seat": seat, **values}


FOOTBALL_SET_UP = [
    _by("red", "roll", faces=[8]),
    _by("blue", "roll", faces=[3]),
    _by("red", "place_altar"),
    _by("red", "attest", choices=["south"]),
    _by("blue", "place_altar"),
    _by("red", "choose", choices=["red"]),
    _by("red", "end_deployment"),
    _by("blue", "end_deployment"),
]
FOOTBALL_TURNS = [
    [],
    [_by("red", "pick_up", model="R3", after="run")],
    [_by("red", "goal", kind="run")],
    [_by("blue", "pick_up", model="B1", after="run")],
    [_by("blue", "pass", receiver="B2"), _by("red", "intercept", model="R2"), _by("red", "attest", holds=False)],
    [_by("blue", "slay", model="R2", by="B3"), _by("blue", "pick_up", model="B3"), _by("blue", "attest", holds=False)],
    [_by("blue", "goal", kind="run")],
    [_by("red", "pick_up", model="R1", after="run")],
    [_by("red", "pass", receiver="R3"), _by("blue", "decline"), _by("red", "attest", holds=False)],
    [_by("red", "goal", kind="run")],
]
"""What is entered in each turn before both seats end it. A pick-up comes `after` a move, and the kill is in melee."""

PRIZES = {"red": (3, "west_shard"), "green": (3, "east_shard"), "blue": (4, "central_shard")}
"""By seat, the turn in which it picks up a shard."""
GIFTS = (2, 6, 1, 4, 3)


def armies(client):
    """The seats of Shards: with real army lists where there are samples, and otherwise with the stock ones."""

    def roster(name):
        read = client.post("/v1/rosters", params={"mission": "shards"}, content=(SAMPLES / name).read_bytes())
        return read.raise_for_status().json()

    return [{"seat": seat, **({"roster": roster(name)} if SAMPLES.exists() else {})} for seat, name in ARMIES.items()]


def quiet_shards(game):
    """The next action of a game in which nobody fights, every test is passed, and nothing is hit or touched."""
    if prompt := game["pending"]["prompt"]:
        return _by(prompt["seat"], **_answer(game, prompt))
    seat, duties = game["active"], game["pending"]["duties"]
    if game["turn"] == 0:
        return _by(seat, "deploy_army" if game["phase"] == "deployment" else "end_phase")
    if not duties:
        return _by(seat, "end_player_turn")
    unit, (turn, shard) = duties[0]["subjects"][0], PRIZES[seat]
    if duties[0].get("code") == "roll_first":
        return _by(seat, "roll_distance", unit=unit)
    if game["turn"] == turn and duties[0]["clause"] == "S34":
        return _by(seat, "take_shard", bearer=_models(game, unit)[-1], shard=shard)
    return _by(seat, "move_unit", unit=unit)


def _models(game, unit):
    return [model["id"] for each in game["play"]["units"] if each["id"] == unit for model in each["models"]]


def _answer(game, prompt):
    match prompt:
        case {"type": "dice"}:
            return {"action": "roll", "faces": _faces(game, prompt)}
        case {"type": "scatter"}:
            return {"action": "scatter"}
        case {"type": "yes_no"}:
            return {"action": "attest", "holds": False}
        case {"type": "which", "options": options, "least": least}:
            return {"action": "attest", "choices": options[:least]}
        case {"type": "choice", "least": 0}:
            return {"action": "decline"}
        case {"type": "choice", "options": options, "least": least}:
            return {"action": "choose", "choices": options[:least]}
        case {"action": "take_square", "choices": {"square": squares}}:
            return {"action": "take_square", "square": squares[0]}
        case {"action": "choose_boons"}:
            return {"action": "choose_boons", "characteristics": ["ws", "s", "a"]}
        case {"action": "name_desire", "choices": {"unit": units, "shard": free}}:
            _, shard = PRIZES[prompt["seat"]]
            unit = max(units, key=lambda each: len(_models(game, each)))
            return {"action": "name_desire", "unit": unit, "shard": shard if shard in free else free[0]}
    raise AssertionError(f"a quiet game has no answer to {prompt}")


def _faces(game, prompt):
    place = list(PRIZES).index(prompt["seat"])
    if prompt["clause"] == "S45":
        return [GIFTS[(game["turn"] + place) % len(GIFTS)]]
    if prompt["clause"] == "S30" or game["turn"] == 0:
        return [6 - 2 * place]
    if game["phase"] == "start_of_turn" and prompt["clause"] != "S92":
        return [1] * prompt["count"]
    return Random(prompt["key"]).choices(range(2, 7), k=prompt["count"])
